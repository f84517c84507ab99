// What can be done to a Java object. Each returns false if the app declines.
import type { Operation } from "../protocol.ts";
import type { JavaObject } from "./java_object.ts";
import { ancestorsOf, childPlace, childPlaces, itemHolder, type Place, textHolder } from "./place.ts";
import { shownText } from "./roles.ts";
import { tableRowNode } from "./tables.ts";

/** A button's click, a combo box's pop-up and a tree item's expansion are each its first action. */
function press({ object }: Place): boolean {
  const [first] = object.actionNames();
  return first !== undefined && object.perform(first);
}

/**
 * Runs `work` on a tree's hidden root, which keeps the selection of the top items. The tree gives it out only while it
 * is selected.
 */
function withHiddenRoot({ object }: Place, work: (root: JavaObject) => void): void {
  object.selectChild(0);
  const root = object.firstSelected();
  object.deselectChild(0);
  if (root) work(root);
}

/** Each item of a tree keeps the selection of its own children. */
function clearTreeSelection(place: Place): void {
  place.object.clearSelection();
  const children = [...childPlaces(place)];
  if (place.role === "Tree" && children.some(({ info }) => info.states.has("selected"))) {
    withHiddenRoot(place, (root) => root.clearSelection());
  }
  children.filter(({ info }) => info.states.has("expanded")).forEach(clearTreeSelection);
}

function selectTreeItem(item: Place, index: number): void {
  const parent = item.parent!;
  const tree = ancestorsOf(item).find(({ role }) => role === "Tree")!;
  clearTreeSelection(tree);
  parent.object.selectChild(index);
  const isUnderHiddenRoot = parent === tree && !item.object.info()?.states.has("selected");
  if (isUnderHiddenRoot) withHiddenRoot(tree, (root) => root.selectChild(index));
}

function selectItem(item: Place): boolean {
  const { index } = item.path.at(-1)!;
  const parent = item.parent!;
  const comboBox = ancestorsOf(item).find(({ role }) => role === "ComboBox");
  if (item.role === "TreeItem") {
    selectTreeItem(item, index);
    return true;
  }
  if (!comboBox && parent.info.states.has("multiselectable")) parent.object.clearSelection();
  (comboBox ?? parent).object.selectChild(index);
  return true;
}

export function selectCell({ object }: Place, row: number, column: number): boolean {
  const table = object.table();
  if (!table) return false;
  object.clearSelection();
  object.selectChild(row * table.columnCount + column);
  return true;
}

function choose(place: Place, index: number, name: string): boolean {
  if (place.role === "DataGrid") {
    const table = place.object.table();
    return table !== undefined && tableRowNode(place, table, index)?.name === name && selectCell(place, index, 0);
  }
  const item = childPlace(itemHolder(place), index);
  return item !== undefined && shownText(item.info.name) === name && selectItem(item);
}

/** The bridge cannot set a number. It steps until the value is reached or passed, or no longer moves. */
function stepTo({ object }: Place, wanted: number, budgetMs: number): boolean {
  const endsAt = performance.now() + budgetMs;
  const [increment, decrement] = object.actionNames();
  let value = object.number("current");
  if (value === undefined || !increment || !decrement) return false;
  const direction = Math.sign(wanted - value);
  while ((wanted - value) * direction > 0 && performance.now() < endsAt) {
    object.perform(direction > 0 ? increment : decrement);
    const next = object.number("current");
    if (next === undefined || next === value) break;
    value = next;
  }
  return true;
}

function setText(place: Place, text: string, caret: number): boolean {
  const field = textHolder(place)?.object;
  if (!field?.setText(text)) return false;
  field.selectText({ start: caret, end: caret });
  return true;
}

export function operate(place: Place, operation: Operation): boolean {
  switch (operation.kind) {
    case "press":
      return press(place);
    case "select":
      return selectItem(place);
    case "choose":
      return choose(place, operation.index, operation.name);
    case "set_text":
      return setText(place, operation.text, operation.caret);
    case "select_text":
      return textHolder(place)?.object.selectText(operation.span) ?? false;
    case "step_to":
      return stepTo(place, operation.value, operation.budgetMs);
    case "close_menu":
      place.parent!.object.clearSelection();
      return true;
    case "focus":
      place.object.requestFocus();
      return true;
  }
}
