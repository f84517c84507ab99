// Which window a click or a key is about to reach. Nothing here sends a message, so no app can hold up the input.
import { GUI_INMENUMODE } from "../../../ffi/constants/menus.ts";
import { CWP_SKIPINVISIBLE, CWP_SKIPTRANSPARENT } from "../../../ffi/constants/windows.ts";
import { user32 } from "../../../ffi/dlls/user32.ts";
import { GUITHREADINFO } from "../../../ffi/structs/windows.ts";
import { contains, type Point } from "../../model/geometry/geometry.ts";
import { rectOf } from "../../windows/handles.ts";
import { allWindows } from "../../windows/listing.ts";
import { Window } from "../../windows/window.ts";

export function windowUnder(point: Point): Window | undefined {
  const desktop = user32.GetDesktopWindow();
  const top = Window.at(user32.ChildWindowFromPointEx(desktop, point, CWP_SKIPINVISIBLE | CWP_SKIPTRANSPARENT));
  if (!top?.cloaked) return top;
  return allWindows().find(({ id }) => contains(rectOf(id), point));
}

/** The window whose classic menu is open on this window's thread. */
export function menuOwner({ thread }: Window): Window | undefined {
  const info = GUITHREADINFO.create({ cbSize: GUITHREADINFO.byteLength });
  if (!user32.GetGUIThreadInfo(thread, info) || (info.flags & GUI_INMENUMODE) === 0) return undefined;
  return Window.at(info.hwndActive);
}
