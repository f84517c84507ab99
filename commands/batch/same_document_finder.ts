import { Refusal } from "../../platform/model/errors/refusal.ts";
import { stemOf } from "../../platform/model/programs/apps.ts";
import { quote, titleKey } from "../../platform/model/text/text.ts";
import { cutsWord } from "../../platform/model/text/titles.ts";
import type { Surface } from "../../platform/surface/surface.ts";
import { WindowSurface } from "../../platform/surface/window_surface.ts";
import type { Window } from "../../platform/windows/window.ts";
import { matchingWindows, namesWindow, type WindowArguments } from "../runtime/window_arguments.ts";
import { DesktopFinder } from "./surface_finder.ts";

function isOtherDocument({ id, title, app }: Window, { window: name }: WindowArguments): boolean {
  if (name === undefined || Number(name) === id || titleKey(name) === stemOf(app.name)) return false;
  return cutsWord(name, title);
}

/** Takes a part of a title only in whole words, so that "Order 1" does not mean "Order 17". */
export class SameDocumentFinder extends DesktopFinder {
  override front(args: WindowArguments): Surface | undefined {
    const windows = namesWindow(args) ? matchingWindows(this.call, args) : [];
    const window = windows.find((one) => !isOtherDocument(one, args));
    return window && new WindowSurface(window);
  }

  override async only(args: WindowArguments, waitMs: number): Promise<Surface> {
    const surface = await super.only(args, waitMs);
    if (!isOtherDocument(surface.window, args)) return surface;
    throw new Refusal("window_target_not_found", {
      message: `No window matches ${quote(args.window!, 80)}: ${quote(surface.window.title, 80)} is another document`,
      next: "Open the one that is meant",
    });
  }
}
