import { dll } from "../dll.ts";

let path: string | undefined;

/** Says which file `accessBridge` is. It comes with each Java runtime, and only the Java helper process may load it. */
export function useAccessBridgeAt(file: string): void {
  path = file;
}

/** The first parameter of most is the JVM's id, and the second a reference to one of its objects. */
export const accessBridge = dll("windowsaccessbridge-64.dll", {
  Windows_run: [[], "void"],
  releaseJavaObject: [["i32", "ptr"], "void"],
  getAccessibleContextFromHWND: [["hwnd", "ptr", "ptr"], "bool"],
  getAccessibleContextInfo: [["i32", "ptr", "ptr"], "bool"],
  getAccessibleChildFromContext: [["i32", "ptr", "i32"], "ptr"],
  requestFocus: [["i32", "ptr"], "bool"],

  getAccessibleActions: [["i32", "ptr", "ptr"], "bool"],
  doAccessibleActions: [["i32", "ptr", "ptr", "ptr"], "bool"],

  getAccessibleTextInfo: [["i32", "ptr", "ptr", "i32", "i32"], "bool"],
  getAccessibleTextRange: [["i32", "ptr", "i32", "i32", "ptr", "i16"], "bool"],
  getAccessibleTextSelectionInfo: [["i32", "ptr", "ptr"], "bool"],
  setTextContents: [["i32", "ptr", "wstr"], "bool"],
  selectTextRange: [["i32", "ptr", "i32", "i32"], "bool"],

  getCurrentAccessibleValueFromContext: [["i32", "ptr", "ptr", "i16"], "bool"],
  getMinimumAccessibleValueFromContext: [["i32", "ptr", "ptr", "i16"], "bool"],
  getMaximumAccessibleValueFromContext: [["i32", "ptr", "ptr", "i16"], "bool"],

  addAccessibleSelectionFromContext: [["i32", "ptr", "i32"], "void"],
  removeAccessibleSelectionFromContext: [["i32", "ptr", "i32"], "void"],
  clearAccessibleSelectionFromContext: [["i32", "ptr"], "void"],
  getAccessibleSelectionFromContext: [["i32", "ptr", "i32"], "ptr"],

  getAccessibleTableInfo: [["i32", "ptr", "ptr"], "bool"],
  getAccessibleTableColumnHeader: [["i32", "ptr", "ptr"], "bool"],
  getAccessibleTableCellInfo: [["i32", "ptr", "i32", "i32", "ptr"], "bool"],
}, () => path!);
