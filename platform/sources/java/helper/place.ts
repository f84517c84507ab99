// An object with the way that leads to it from its window.
import type { Rect } from "../../../model/geometry/geometry.ts";
import { rectOf } from "../../../windows/handles.ts";
import type { PathStep } from "../locator.ts";
import type { JavaInfo, JavaObject, References } from "./java_object.ts";
import { roleOf } from "./roles.ts";

export interface Place {
  object: JavaObject;
  info: JavaInfo;
  /** In our words. */
  role: string;
  path: PathStep[];
  parent?: Place;
  /** Turns Java's coordinates into physical pixels. */
  toScreen(bounds: Rect): Rect;
}

/** Whether Java's coordinates are scaled depends on its version, so the window's own bounds give the scale. */
function scaleBetween(reported: Rect, actual: Rect): Place["toScreen"] {
  const scale = reported.width > 0 ? actual.width / reported.width : 1;
  return ({ x, y, width, height }) => ({
    x: Math.round(actual.x + (x - reported.x) * scale),
    y: Math.round(actual.y + (y - reported.y) * scale),
    width: Math.round(width * scale),
    height: Math.round(height * scale),
  });
}

export function rootPlace(references: References, window: number): Place | undefined {
  const object = references.rootOf(window);
  const info = object?.info();
  if (!object || !info) return undefined;
  return { object, info, role: "Window", path: [], toScreen: scaleBetween(info.bounds, rectOf(window)) };
}

function stepTo(parent: Place, index: number, child: JavaInfo): PathStep {
  const { childCount, role: parentRole } = parent.info;
  // A tab strip goes by the name of whichever tab is selected.
  const name = child.role === "page tab list" ? "" : child.name;
  // Tooltips and menus come and go at the front of a layered pane.
  if (parentRole === "layered pane") return { index: index - childCount, role: child.role, name };
  return { index, of: childCount, role: child.role, name };
}

export function childPlace(parent: Place, index: number): Place | undefined {
  if (index < 0 || index >= parent.info.childCount) return undefined;
  const object = parent.object.child(index);
  const info = object?.info();
  if (!object || !info) return undefined;
  const path = [...parent.path, stepTo(parent, index, info)];
  return { object, info, role: roleOf(info.role, parent.role), path, parent, toScreen: parent.toScreen };
}

export function* childPlaces(parent: Place): Generator<Place> {
  for (let index = 0; index < parent.info.childCount; index++) {
    const child = childPlace(parent, index);
    if (child) yield child;
  }
}

/** The nearest first. */
export function ancestorsOf({ parent }: Place): Place[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The object at the end of a path, provided that every step on the way is as it was. */
export function followPath(root: Place, path: readonly PathStep[]): Place | undefined {
  let place = root;
  for (const step of path) {
    const child = childPlace(place, step.index < 0 ? place.info.childCount + step.index : step.index);
    const found = child?.path.at(-1);
    if (!child || found?.role !== step.role || found.name !== step.name || found.of !== step.of) return undefined;
    place = child;
  }
  return place;
}

/** The first object of a role at or below a place. */
export function firstOfRole(place: Place, role: string): Place | undefined {
  if (place.role === role) return place;
  if (place.role === "List") return undefined;
  for (const child of childPlaces(place)) {
    const found = firstOfRole(child, role);
    if (found) return found;
  }
  return undefined;
}

/** The object whose children are an element's items. A combo box keeps them in the list of its pop-up. */
export function itemHolder(place: Place): Place {
  return place.role === "ComboBox" ? firstOfRole(place, "List") ?? place : place;
}

/** The object that holds an element's text. An editable combo box has a field after its pop-up. */
export function textHolder(place: Place): Place | undefined {
  if (place.role !== "ComboBox") return place;
  const editor = childPlace(place, 1);
  return editor?.role === "Edit" ? editor : undefined;
}
