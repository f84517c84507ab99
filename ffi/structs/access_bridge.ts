// The structs of the JDK's AccessBridgePackages.h.
import { chars, type Field, i32, i64, struct, u8 } from "../struct.ts";

export const MAX_STRING_SIZE = 1024;
export const SHORT_STRING_SIZE = 256;
export const MAX_ACTION_INFO = 256;
export const MAX_ACTIONS_TO_DO = 32;

/** An array of AccessibleActionInfo, which is only a name. */
function actionNames(count: number): Field<string[]> {
  const name = chars(SHORT_STRING_SIZE);
  const size = name.size(64);
  return {
    size: () => count * size,
    align: name.align,
    read: (view, offset) => Array.from({ length: count }, (_, index) => name.read(view, offset + index * size, 64)),
    write: (view, offset, names) => names.forEach((text, index) => name.write(view, offset + index * size, text, 64)),
  };
}

export const AccessibleContextInfo = struct("AccessibleContextInfo", {
  name: chars(MAX_STRING_SIZE),
  description: chars(MAX_STRING_SIZE),
  role: chars(SHORT_STRING_SIZE),
  role_en_US: chars(SHORT_STRING_SIZE),
  states: chars(SHORT_STRING_SIZE),
  states_en_US: chars(SHORT_STRING_SIZE),
  indexInParent: i32,
  childrenCount: i32,
  x: i32,
  y: i32,
  width: i32,
  height: i32,
  accessibleComponent: i32,
  accessibleAction: i32,
  accessibleSelection: i32,
  accessibleText: i32,
  accessibleInterfaces: i32,
});

export const AccessibleTextInfo = struct("AccessibleTextInfo", { charCount: i32, caretIndex: i32, indexAtPoint: i32 });

export const AccessibleTextSelectionInfo = struct("AccessibleTextSelectionInfo", {
  selectionStartIndex: i32,
  selectionEndIndex: i32,
  selectedText: chars(MAX_STRING_SIZE),
});

export const AccessibleTableInfo = struct("AccessibleTableInfo", {
  caption: i64,
  summary: i64,
  rowCount: i32,
  columnCount: i32,
  accessibleContext: i64,
  accessibleTable: i64,
});

export const AccessibleTableCellInfo = struct("AccessibleTableCellInfo", {
  accessibleContext: i64,
  index: i32,
  row: i32,
  column: i32,
  rowExtent: i32,
  columnExtent: i32,
  isSelected: u8,
});

export const AccessibleActions = struct("AccessibleActions", {
  actionsCount: i32,
  actionInfo: actionNames(MAX_ACTION_INFO),
});

export const AccessibleActionsToDo = struct("AccessibleActionsToDo", {
  actionsCount: i32,
  actions: actionNames(MAX_ACTIONS_TO_DO),
});
