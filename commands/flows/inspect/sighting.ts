// What the person is told of the place that they point at. It never holds a field's value.
import type { Point, Rect } from "../../../platform/model/geometry/geometry.ts";
import { quoteIfNeeded } from "../../../platform/model/text/text.ts";
import { elementIn, type PointedElement } from "../../../platform/surface/element_at.ts";
import type { SurfaceTree } from "../../../platform/surface/surface.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { type Notation, NOTATIONS } from "./notation.ts";
import type { Reading } from "./readings.ts";

export interface Sighting {
  frame: Rect;
  /** What a key copies. Absent where there is no element. */
  selector?: string;
  /** What it is and where, or why there is nothing. */
  about: string;
  /** Why the selector may fail in a flow. */
  warning?: string;
}

function warningFor({ node, selector }: PointedElement, tree: SurfaceTree): string | undefined {
  if (selector.nth !== undefined) return "Only its position tells it from others, and that can change";
  if (tree.truncated) return "The window was too large to read whole, so another element may match too";
  if (node.recognised) return "This was read from the picture, and can be misread";
  if (node.role === "MenuItem") return 'For a menu, write a step such as menu: "File > Save"';
}

export function sightingAt(point: Point, window: Window, reading: Reading, notation: Notation): Sighting {
  if ("problem" in reading) return { frame: window.bounds, about: reading.problem };
  const element = elementIn(reading.tree.nodes, point);
  const place = `in ${window.label}`;
  if (!element) return { frame: window.bounds, about: `No element here ${place}` };
  const { node, selector } = element;
  return {
    frame: node.frame!,
    selector: NOTATIONS[notation](selector),
    about: `${node.password ? "Password field" : quoteIfNeeded(node.role)} ${place}`,
    warning: warningFor(element, reading.tree),
  };
}

/** One line, in which all but the selector is a comment both in a flow and in PowerShell. */
export function inOneLine({ selector, about, warning }: Sighting): string {
  const comment = warning ? `# ${about}. ${warning}` : `# ${about}`;
  return selector ? `${selector}  ${comment}` : comment;
}
