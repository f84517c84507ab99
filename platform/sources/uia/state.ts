import type { VariantValue } from "../../../ffi/com/variant.ts";
import { NativeError } from "../../../ffi/errors.ts";
import { CONTROL_TYPES } from "../../model/tree/control_types.ts";
import { isEmpty, type Rect } from "../../model/geometry/geometry.ts";
import { boundedValue, type ElementState } from "../../model/tree/node.ts";
import { rangeOf } from "../../model/tree/range.ts";
import type { UiaElement } from "./client.ts";
import * as id from "../../../ffi/constants/uia.ts";

/** The id of a role's control type. A role that UI Automation does not have counts as Custom. */
export function controlTypeOf(role: string): number {
  const known = CONTROL_TYPES.includes(role) ? role : "Custom";
  return id.UIA_ButtonControlTypeId + CONTROL_TYPES.indexOf(known);
}

const PROPERTIES = {
  runtimeId: id.UIA_RuntimeIdPropertyId,
  handle: id.UIA_NativeWindowHandlePropertyId,
  controlType: id.UIA_ControlTypePropertyId,
  name: id.UIA_NamePropertyId,
  automationId: id.UIA_AutomationIdPropertyId,
  help: id.UIA_HelpTextPropertyId,
  accelerator: id.UIA_AcceleratorKeyPropertyId,
  rect: id.UIA_BoundingRectanglePropertyId,
  enabled: id.UIA_IsEnabledPropertyId,
  offscreen: id.UIA_IsOffscreenPropertyId,
  focused: id.UIA_HasKeyboardFocusPropertyId,
  password: id.UIA_IsPasswordPropertyId,
  canInvoke: id.UIA_IsInvokePatternAvailablePropertyId,
  canToggle: id.UIA_IsTogglePatternAvailablePropertyId,
  canSelect: id.UIA_IsSelectionItemPatternAvailablePropertyId,
  canExpand: id.UIA_IsExpandCollapsePatternAvailablePropertyId,
  canScroll: id.UIA_IsScrollPatternAvailablePropertyId,
  hasValue: id.UIA_IsValuePatternAvailablePropertyId,
  hasRange: id.UIA_IsRangeValuePatternAvailablePropertyId,
  hasText: id.UIA_IsTextPatternAvailablePropertyId,
  toggleState: id.UIA_ToggleToggleStatePropertyId,
  selected: id.UIA_SelectionItemIsSelectedPropertyId,
  expandState: id.UIA_ExpandCollapseExpandCollapseStatePropertyId,
  value: id.UIA_ValueValuePropertyId,
  valueReadOnly: id.UIA_ValueIsReadOnlyPropertyId,
  number: id.UIA_RangeValueValuePropertyId,
  numberReadOnly: id.UIA_RangeValueIsReadOnlyPropertyId,
  min: id.UIA_RangeValueMinimumPropertyId,
  max: id.UIA_RangeValueMaximumPropertyId,
  defaultAction: id.UIA_LegacyIAccessibleDefaultActionPropertyId,
};

type Property = keyof typeof PROPERTIES;

export const CACHED_PROPERTIES: readonly number[] = Object.values(PROPERTIES);
/** Enough to know an element again. */
export const OUTLINE_PROPERTIES = [PROPERTIES.runtimeId, PROPERTIES.controlType, PROPERTIES.name, PROPERTIES.enabled];
/** The same, and which window each element is. */
export const CLASSIC_OUTLINE_PROPERTIES = [...OUTLINE_PROPERTIES, PROPERTIES.handle];

/** Undefined where the provider has no such property, and where it failed to give it. */
function cached(element: UiaElement, property: Property): VariantValue {
  try {
    return element.GetCachedPropertyValueEx(PROPERTIES[property], true);
  } catch (error) {
    if (error instanceof NativeError) return undefined;
    throw error;
  }
}

function cachedFlag(element: UiaElement, property: Property): boolean {
  return cached(element, property) === true;
}

function cachedText(element: UiaElement, property: Property): string {
  const value = cached(element, property);
  return typeof value === "string" ? value : "";
}

/** The element's runtime id, which may be empty, and its window handle, which is 0 unless it is a window. */
export function identityOf(element: UiaElement): { runtimeId: number[]; handle: number } {
  const runtimeId = cached(element, "runtimeId");
  const handle = cached(element, "handle");
  return {
    runtimeId: Array.isArray(runtimeId) ? runtimeId : [],
    handle: typeof handle === "number" ? handle >>> 0 : 0,
  };
}

export function cachedLabel(element: UiaElement): Pick<ElementState, "role" | "name"> {
  const controlType = Number(cached(element, "controlType"));
  const role = CONTROL_TYPES[controlType - id.UIA_ButtonControlTypeId] ?? "Unknown";
  return { role, name: cachedText(element, "name") };
}

/** What `OUTLINE_PROPERTIES` tell of an element. */
export function cachedOutline(
  element: UiaElement,
): Pick<ElementState, "role" | "name" | "enabled"> & { runtimeId: number[] } {
  const runtimeId = cached(element, "runtimeId");
  const enabled = cached(element, "enabled") !== false;
  return { ...cachedLabel(element), enabled, runtimeId: Array.isArray(runtimeId) ? runtimeId : [] };
}

function cachedFrame(element: UiaElement): Rect | undefined {
  const rect = cached(element, "rect");
  if (!Array.isArray(rect) || rect.length !== 4 || !rect.every(Number.isFinite)) return undefined;
  const [x, y, width, height] = rect.map(Math.round) as [number, number, number, number];
  return isEmpty({ width, height }) ? undefined : { x, y, width, height };
}

/** Adds what describes any element, whatever it offers. */
function addDescription(element: UiaElement, state: ElementState): void {
  for (const property of ["automationId", "help", "accelerator"] as const) {
    const text = cachedText(element, property);
    if (text) state[property] = text;
  }
  if (cachedFlag(element, "offscreen")) state.offscreen = true;
  if (cachedFlag(element, "focused")) state.focused = true;
  const frame = cachedFrame(element);
  if (frame) state.frame = frame;
}

/** Adds the actions that a click can stand for, each with the state that it changes. */
function addClickActions(element: UiaElement, state: ElementState): void {
  if (cachedFlag(element, "canInvoke")) state.actions.push("invoke");
  if (cachedFlag(element, "canToggle")) {
    const toggle = cached(element, "toggleState");
    state.checked = toggle === id.ToggleState_Indeterminate ? "mixed" : toggle === id.ToggleState_On;
    state.actions.push("toggle");
  }
  if (cachedFlag(element, "canSelect")) {
    state.selected = cachedFlag(element, "selected");
    state.actions.push("select");
  }
  if (cachedFlag(element, "canExpand")) {
    const expansion = cached(element, "expandState");
    if (expansion === id.ExpandCollapseState_LeafNode) return;
    state.expanded = expansion === id.ExpandCollapseState_Expanded ||
      expansion === id.ExpandCollapseState_PartiallyExpanded;
    state.actions.push("expand");
  }
}

/** Adds the text or number that the element holds, and the actions that read or change it. */
function addValue(element: UiaElement, state: ElementState, longestValue: number): void {
  const { role } = state;
  const hasValue = cachedFlag(element, "hasValue");
  const hasRange = cachedFlag(element, "hasRange");
  const hasText = cachedFlag(element, "hasText");
  const mayHoldText = hasValue || hasText || role === "Edit";
  if (mayHoldText && cachedFlag(element, "password")) state.password = true;

  if (hasRange) {
    state.value = String(cached(element, "number") ?? "");
    state.range = rangeOf(cached(element, "min"), cached(element, "max"));
  } else if (hasValue && !state.password) {
    const value = cached(element, "value");
    if (typeof value === "string") Object.assign(state, boundedValue(value, longestValue));
  }

  const takesText = hasValue && !cachedFlag(element, "valueReadOnly");
  const takesNumber = hasRange && !cachedFlag(element, "numberReadOnly");
  if (takesText || takesNumber || role === "ComboBox") {
    state.actions.push("set_value");
  } else if (hasValue && (role === "Edit" || role === "Document")) {
    state.readOnly = true;
  }
  // Every label of a XAML app has the Text pattern, and none is something to act on.
  if (hasText && role !== "Text") state.actions.push("text");
}

/** Whether an element that shows no pattern can be pressed all the same. */
function hasDefaultAction(element: UiaElement, role: string): boolean {
  if (role === "Text") return false;
  return role === "MenuItem" || cachedText(element, "defaultAction") !== "";
}

/** Reads an element from its cache, with no call into the app. A caller that has read the label passes it. */
export function cachedState(
  element: UiaElement,
  longestValue: number,
  label: Pick<ElementState, "role" | "name"> = cachedLabel(element),
): ElementState {
  const enabled = cached(element, "enabled") !== false;
  const state: ElementState = { role: label.role, name: label.name, enabled, actions: [] };
  addDescription(element, state);
  addClickActions(element, state);
  addValue(element, state, longestValue);
  if (cachedFlag(element, "canScroll")) state.actions.push("scroll");
  if (state.actions.length === 0 && hasDefaultAction(element, state.role)) state.actions.push("invoke");
  return state;
}
