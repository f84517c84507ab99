// Recognises the system's file and folder dialogs by the ids and classes of their controls.
//
//   dialog                      name box                                    told by
//   IFileSaveDialog             Edit in a ComboBox in a FloatNotifySink     that box
//   IFileOpenDialog             Edit in the ComboBoxEx32 cmb13              DUIViewWndClassName
//   … with FOS_PICKFOLDERS      the Edit edt1                               DUIViewWndClassName
//   Explorer style              cmb13 or edt1                               the "Look in" box cmb2
//   without OFN_EXPLORER        edt1                                        the list of folders, lst2
//   SHBrowseForFolder           none is needed                              its tree
import { user32 } from "../../ffi/dlls/user32.ts";
import { DIALOG_CLASS } from "../model/input/quirks.ts";
import type { Permissions } from "../permissions/permissions.ts";
import { childrenOf, classOf, descendantsOf, styleOf, titleOf } from "../windows/handles.ts";
import { listWindows } from "../windows/listing.ts";
import type { Window } from "../windows/window.ts";
import { hasWordsFor, usesWordsFor } from "./file_dialog_words.ts";

import * as c from "../../ffi/constants/controls.ts";
import * as ids from "../../ffi/constants/dialogs.ts";

export type Purpose = "open" | "save" | "folder";

export interface FileDialog {
  window: Window;
  style: "item" | "explorer" | "lists" | "tree";
  /** Undefined if the app has reworded all that would tell. */
  purpose?: Purpose;
  /** The control that takes the choice: the name box, or the tree. */
  field: number;
  okButton: number;
  /** The combo box of file types. */
  typeBox?: number;
  /** Undefined where no control shows it. */
  takesSeveral?: boolean;
  /** It looks the same as a folder dialog with a title of the app's. */
  mayTakeFolder?: boolean;
}

const SAVE_NAME_ID = 1001;
const FOLDER_TREE_ID = 0x3741;
const FOLDER_TREE_HOST_CLASS = "SHBrowseForFolder ShellNameSpace Control";

export function hasClass(handle: number, className: string): boolean {
  return classOf(handle).toLowerCase() === className.toLowerCase();
}

export function childWithId(parent: number, id: number): number | undefined {
  return childrenOf(parent).find((child) => user32.GetDlgCtrlID(child) === id);
}

function descendantOfClass(parent: number | undefined, className: string): number | undefined {
  return parent ? descendantsOf(parent).find((handle) => hasClass(handle, className)) : undefined;
}

/** A toolbar of the Explorer style has the same id. */
function okButtonOf({ id }: Window): number | undefined {
  return childrenOf(id).find((child) => user32.GetDlgCtrlID(child) === ids.IDOK && hasClass(child, "Button"));
}

function folderTreeOf({ id }: Window): number | undefined {
  const plain = childWithId(id, FOLDER_TREE_ID);
  if (plain && hasClass(plain, "SysTreeView32")) return plain;
  return descendantOfClass(descendantOfClass(id, FOLDER_TREE_HOST_CLASS), "SysTreeView32");
}

/** The name box that is a control of the dialog itself. A template may have both kinds, and hide one. */
function ownNameBox({ id }: Window): number | undefined {
  const boxes = [ids.cmb13, ids.edt1].flatMap((boxId) => childWithId(id, boxId) ?? []);
  const box = boxes.find((handle) => user32.IsWindowVisible(handle));
  return box && hasClass(box, "Edit") ? box : descendantOfClass(box, "Edit");
}

/** The combo boxes that DirectUI hosts, in order: the name, the type, and then any of the app's. */
function hostedComboBoxes(view: number): number[] {
  const hosts = descendantsOf(view).filter((handle) => hasClass(handle, "FloatNotifySink"));
  return hosts.flatMap(childrenOf).filter((handle) => hasClass(handle, "ComboBox"));
}

/** What the address bar of a newer dialog says: a word, a colon, and the path or the name of the folder. */
export function addressOf({ window }: FileDialog): string {
  const bar = descendantOfClass(descendantOfClass(window.id, "Breadcrumb Parent"), "ToolbarWindow32");
  return bar ? titleOf(bar) : "";
}

type Layout = Omit<FileDialog, "window" | "okButton">;

function directUiLayout(window: Window, view: number): Layout | undefined {
  const own = ownNameBox(window);
  if (own) {
    const purpose = user32.GetDlgCtrlID(own) === ids.edt1 ? "folder" : "open";
    return { style: "item", purpose, field: own, typeBox: childWithId(window.id, ids.cmb1) };
  }
  const boxes = hostedComboBoxes(view);
  const nameBox = boxes.find((box) => childWithId(box, SAVE_NAME_ID));
  if (!nameBox) return undefined;
  const field = childWithId(nameBox, SAVE_NAME_ID)!;
  return { style: "item", purpose: "save", field, typeBox: boxes.find((box) => box !== nameBox), takesSeveral: false };
}

function purposeByWords(window: Window): Purpose | undefined {
  const labels = [ids.stc2, ids.stc4].map((id) => childWithId(window.id, id));
  const texts = [window.id, okButtonOf(window), ...labels].map((handle) => titleOf(handle ?? 0));
  // In this order, because a dialog starts out as an Open dialog, and may keep some of those words.
  const purpose = (["save", "folder", "open"] as const).find((meaning) => usesWordsFor(meaning, texts));
  if (purpose) return purpose;
  return hasWordsFor("save") && !hasWordsFor("open") ? "open" : undefined;
}

function classicLayout(window: Window): Layout | undefined {
  const field = ownNameBox(window);
  if (!field) return undefined;
  const common = { field, purpose: purposeByWords(window), typeBox: childWithId(window.id, ids.cmb1) };
  const view = descendantOfClass(window.id, "SHELLDLL_DefView");
  if (view) {
    const list = descendantOfClass(view, "SysListView32");
    const takesSeveral = list ? (styleOf(list) & c.LVS_SINGLESEL) === 0 : undefined;
    if (childWithId(window.id, ids.cmb2)) return { ...common, style: "explorer", takesSeveral };
    const mayTakeFolder = common.purpose === "open" && !user32.IsWindowVisible(common.typeBox ?? 0);
    return { ...common, style: "item", takesSeveral, mayTakeFolder };
  }
  const lists = [ids.lst1, ids.lst2].flatMap((id) => childWithId(window.id, id) ?? []);
  if (lists.filter((list) => hasClass(list, "ListBox")).length < 2 || !common.typeBox) return undefined;
  const takesSeveral = (styleOf(lists[0]!) & (c.LBS_EXTENDEDSEL | c.LBS_MULTIPLESEL)) !== 0;
  return { ...common, style: "lists", takesSeveral };
}

function layoutOf(window: Window): Layout | undefined {
  const tree = folderTreeOf(window);
  if (tree) return { style: "tree", purpose: "folder", field: tree, takesSeveral: false };
  const view = childrenOf(window.id).find((child) => hasClass(child, "DUIViewWndClassName"));
  return view ? directUiLayout(window, view) : classicLayout(window);
}

/** The window as a file or folder dialog, if it is one. Nothing is sent to it. */
export function asFileDialog(window: Window): FileDialog | undefined {
  if (window.className !== DIALOG_CLASS || !window.shown) return undefined;
  const okButton = okButtonOf(window);
  const layout = okButton && layoutOf(window);
  return layout ? { ...layout, window, okButton } : undefined;
}

/** The window itself if it is a file dialog, or else those that are open for it. */
export function fileDialogsOf(permissions: Permissions, window: Window): Window[] {
  if (asFileDialog(window)) return [window];
  // Some apps give their dialog no owner, or a hidden one.
  const isFor = (other: Window) => other.isOwnedBy(window) || (other.thread === window.thread && !other.owner?.shown);
  return listWindows(permissions).filter(isFor).filter(asFileDialog);
}
