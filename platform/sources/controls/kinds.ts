import type { Deadline } from "../../model/time/deadline.ts";
import { ExpiringCache } from "../../model/time/expiring_cache.ts";
import { classOf } from "../../windows/handles.ts";
import { learnStandardClass, standardClassesOf } from "../../windows/standard_class.ts";
import { button } from "./button.ts";
import { calendar } from "./calendar.ts";
import { comboBox } from "./combo_box.ts";
import { comboBoxEx } from "./combo_box_ex.ts";
import type { ControlKind } from "./control_kind.ts";
import { datePicker } from "./date_picker.ts";
import { edit } from "./edit.ts";
import { header } from "./header.ts";
import { hotKey } from "./hot_key.ts";
import { ipAddress } from "./ip_address.ts";
import { animation, staticLabel } from "./label.ts";
import { link } from "./link.ts";
import { listBox } from "./list_box.ts";
import { listView } from "./list_view.ts";
import { isMdiChild, mdiChild } from "./mdi_child.ts";
import { progressBar } from "./progress_bar.ts";
import { scrollBarControl } from "./scroll_bar_control.ts";
import { statusBar } from "./status_bar.ts";
import { tabs } from "./tabs.ts";
import { toolbar } from "./toolbar.ts";
import { trackbar } from "./trackbar.ts";
import { treeView } from "./tree_view.ts";
import { upDown } from "./up_down.ts";

const KINDS = [
  animation,
  button,
  calendar,
  comboBox,
  comboBoxEx,
  datePicker,
  edit,
  header,
  hotKey,
  ipAddress,
  link,
  listBox,
  listView,
  progressBar,
  scrollBarControl,
  staticLabel,
  statusBar,
  tabs,
  toolbar,
  trackbar,
  treeView,
  upDown,
];

/** Matching every kind's pattern against each control of a window takes a millisecond. */
const kindsByClass = new ExpiringCache<string, { kind?: ControlKind }>(60_000);

function kindOfClass(className: string): ControlKind | undefined {
  const find = () => ({ kind: KINDS.find((candidate) => candidate.className?.test(className)) });
  return kindsByClass.get(className, find).kind;
}

/** The kind of a standard control. Under a toolkit's own class name it may be known only after `identifyKind`. */
export function kindOf(handle: number): ControlKind | undefined {
  // The list of a combo box is built on the list box, but selecting in it by message tells nobody.
  if (classOf(handle) === "ComboLBox") return undefined;
  for (const className of standardClassesOf(handle)) {
    const kind = kindOfClass(className);
    if (kind) return kind;
  }
  return isMdiChild(handle) ? mdiChild : undefined;
}

/** As `kindOf`, but a window of an unknown class is asked what it is built on. */
export async function identifyKind(handle: number, deadline: Deadline): Promise<ControlKind | undefined> {
  const known = kindOf(handle);
  if (known) return known;
  await learnStandardClass(handle, deadline);
  return kindOf(handle);
}

/** The window to which a control's keys are posted. */
export function keyWindowOf(handle: number): number {
  return kindOf(handle)?.keyWindow?.(handle) ?? handle;
}
