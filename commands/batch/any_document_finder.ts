import { lastingPart, withoutUnsavedMark } from "../../platform/model/text/titles.ts";
import type { Surface } from "../../platform/surface/surface.ts";
import { matchingWindows, type WindowArguments } from "../runtime/window_arguments.ts";
import { StandIns } from "./stand_ins.ts";
import { DesktopFinder } from "./surface_finder.ts";

/**
 * Lets the batch's own title, if it fits no window, mean the one that has another document. A step's other titles stay
 * as they are: the main window must not stand in for a dialog that has failed to open.
 */
export class AnyDocumentFinder extends DesktopFinder {
  /** The batch's title, and the window that it meant at the start. */
  #own?: { title: string; window_id: number };

  override atStart(args: WindowArguments): WindowArguments {
    const { window: title, app } = args;
    if (title === undefined) return args;
    const named = matchingWindows(this.call, args);
    const alike = { ...args, window: lastingPart(title, app) ?? withoutUnsavedMark(title) };
    const [first, second] = named.length > 0
      ? named
      : new StandIns().candidates(title, matchingWindows(this.call, alike));
    if (first && !second) this.#own = { title, window_id: first.id };
    if (named.length > 0 || !first) return args;
    // A name that fits both is refused as ambiguous, but only if a step needs the window.
    return second ? alike : { window_id: first.id };
  }

  override only(args: WindowArguments, waitMs: number): Promise<Surface> {
    const own = this.#own;
    if (!own || args.window !== own.title || this.front(args)) return super.only(args, waitMs);
    // The step may also say which app it means, or that it means a dialog.
    const same = { ...args, window: undefined, window_id: args.window_id ?? own.window_id };
    return super.only(this.front(same)?.window.id === own.window_id ? same : args, waitMs);
  }
}
