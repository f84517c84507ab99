import { Refusal } from "../../platform/model/errors/refusal.ts";
import { quote } from "../../platform/model/text/text.ts";
import { listWindows } from "../../platform/windows/listing.ts";
import { waitForOpening } from "../../platform/windows/opening.ts";
import { describeWindow } from "../../platform/windows/resolve.ts";
import type { Window } from "../../platform/windows/window.ts";
import type { Call } from "../runtime/tool.ts";
import { StandIns } from "./stand_ins.ts";

const IDLE_MS = 750;

export interface RecordedName {
  app: string;
  title: string;
}

function adviceFor(title: string, open: readonly Window[]): string {
  const [other, second] = new StandIns().candidates(title, open);
  if (!other || second) return "Open that window";
  return `Open that window. Only if the job is meant for ${quote(other.title, 80)}, add any_document: true`;
}

/**
 * Waits for the one window of exactly this process name and title, or else takes one that `standIns` offers. A
 * caller's names are read more loosely: "Order" would mean "Order 2" too, and a dialog titled as its app is named would
 * mean the main window.
 */
export async function recordedWindow(
  call: Call,
  { app, title }: RecordedName,
  standIns: StandIns | undefined,
  waitMs: number,
): Promise<Window> {
  const { deadline } = call;
  deadline.extend(waitMs + IDLE_MS);
  const isOfApp = (window: Window) => window.app.name.toLowerCase() === app.toLowerCase();
  const ofApp = () => listWindows(call.permissions).filter(isOfApp);
  const find = () => ofApp().filter((open) => open.title === title);
  let windows = find();
  if (windows.length === 0 && standIns) windows = standIns.known(title, ofApp());
  if (windows.length === 0) {
    windows = await waitForOpening({ find, isWatched: isOfApp, waitMs, idleMs: IDLE_MS }, deadline);
  }
  deadline.check("waiting for the window");
  if (windows.length === 0 && standIns) windows = standIns.candidates(title, ofApp());
  if (windows.length === 1) {
    standIns?.note(title, windows[0]!, ofApp());
    return windows[0]!;
  }
  const likeness = windows.some((open) => open.title !== title) ? "a title like" : "the title";
  const wanted = `of ${quote(app, 80)} with ${likeness} ${quote(title, 80)}`;
  throw windows.length === 0
    ? new Refusal("window_target_not_found", {
      message: `There is no window ${wanted}`,
      next: standIns ? "Open that window" : adviceFor(title, ofApp()),
    })
    : new Refusal("ambiguous_window_target", {
      message: `There are ${windows.length} windows ${wanted}`,
      next: "Leave only one of them open",
      details: { candidates: windows.map(describeWindow) },
    });
}
