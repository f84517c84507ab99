import type { ComInterface, MethodTable, Ref } from "../../../ffi/com/interface.ts";
import { failedAs, NativeError } from "../../../ffi/errors.ts";
import type { UiaElement } from "./client.ts";
import * as com from "../../../ffi/com/uia.ts";
import * as id from "../../../ffi/constants/uia.ts";

const PATTERNS = {
  Invoke: { id: id.UIA_InvokePatternId, type: com.IUIAutomationInvokePattern },
  Toggle: { id: id.UIA_TogglePatternId, type: com.IUIAutomationTogglePattern },
  SelectionItem: { id: id.UIA_SelectionItemPatternId, type: com.IUIAutomationSelectionItemPattern },
  Selection: { id: id.UIA_SelectionPatternId, type: com.IUIAutomationSelectionPattern },
  ExpandCollapse: { id: id.UIA_ExpandCollapsePatternId, type: com.IUIAutomationExpandCollapsePattern },
  Value: { id: id.UIA_ValuePatternId, type: com.IUIAutomationValuePattern },
  RangeValue: { id: id.UIA_RangeValuePatternId, type: com.IUIAutomationRangeValuePattern },
  Scroll: { id: id.UIA_ScrollPatternId, type: com.IUIAutomationScrollPattern },
  ScrollItem: { id: id.UIA_ScrollItemPatternId, type: com.IUIAutomationScrollItemPattern },
  VirtualizedItem: { id: id.UIA_VirtualizedItemPatternId, type: com.IUIAutomationVirtualizedItemPattern },
  ItemContainer: { id: id.UIA_ItemContainerPatternId, type: com.IUIAutomationItemContainerPattern },
  Grid: { id: id.UIA_GridPatternId, type: com.IUIAutomationGridPattern },
  Table: { id: id.UIA_TablePatternId, type: com.IUIAutomationTablePattern },
  Window: { id: id.UIA_WindowPatternId, type: com.IUIAutomationWindowPattern },
  LegacyIAccessible: { id: id.UIA_LegacyIAccessiblePatternId, type: com.IUIAutomationLegacyIAccessiblePattern },
  Text: { id: id.UIA_TextPatternId, type: com.IUIAutomationTextPattern },
} as const;

export type PatternName = keyof typeof PATTERNS;
export type Pattern<N extends PatternName> = Ref<typeof PATTERNS[N]["type"]>;

/** The pattern that came with the element, or null. Its methods reach the app as those of a live one do. */
export function cachedPatternOf<N extends PatternName>(element: UiaElement, name: N): Pattern<N> | null {
  const type = PATTERNS[name].type as unknown as ComInterface<MethodTable>;
  try {
    return type.adopt(element.GetCachedPatternAs(PATTERNS[name].id, type.iid)) as Pattern<N> | null;
  } catch (error) {
    if (error instanceof NativeError) return null;
    throw error;
  }
}

/** The element's live pattern, or null. A cached one can be missing where the live one works, as on WPF menu items. */
export async function patternOf<N extends PatternName>(element: UiaElement, name: N): Promise<Pattern<N> | null> {
  const type = PATTERNS[name].type as unknown as ComInterface<MethodTable>;
  try {
    const pointer = await element.GetCurrentPatternAs(PATTERNS[name].id, type.iid);
    return type.adopt(pointer) as Pattern<N> | null;
  } catch (error) {
    if (failedAs(error, "not_implemented", "unsupported")) return null;
    throw error;
  }
}
