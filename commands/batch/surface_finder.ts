import { selectNodes, type Selector } from "../../platform/model/selectors/selector.ts";
import { ownContent } from "../../platform/surface/dialog_summary.ts";
import { readingToSeek, seek } from "../../platform/surface/seek.ts";
import type { Surface } from "../../platform/surface/surface.ts";
import { WindowSurface } from "../../platform/surface/window_surface.ts";
import { blockingDialog, shownHandles } from "../../platform/windows/listing.ts";
import { describeDialog, type DialogMention } from "../acting/dialogs.ts";
import type { Call } from "../runtime/tool.ts";
import { matchingWindows, namesAppAlone, namesWindow, type WindowArguments } from "../runtime/window_arguments.ts";
import { namedWindow } from "../targets/addressing.ts";

const READ_MS = 5000;

/** What a batch asks about the windows that its steps work on. */
export interface SurfaceFinder {
  /** What the batch's own window stands for, before any step has run. */
  atStart(args: WindowArguments): WindowArguments;
  /** The frontmost of the windows that fit, now. */
  front(args: WindowArguments): Surface | undefined;
  /** The one window that fits, waited for. An app's name alone means that app's front window. */
  only(args: WindowArguments, waitMs: number): Promise<Surface>;
  /** The ids of all windows that are open now. */
  openIds(): number[];
  /** The modal dialog that blocks a window, or the last of several. */
  dialogOver(surface: Surface): Surface | undefined;
  /** The window that a dialog belongs to, then that one's owner, and so on. */
  ownersOf(surface: Surface): Surface[];
  /** Whether a selector could mean an element of the window. That is also so if the window cannot be read. */
  mayHold(surface: Surface, selector: Selector): Promise<boolean>;
  describe(dialog: Surface): Promise<DialogMention>;
}

export function isOpen({ window }: Surface): boolean {
  return window.exists && !window.hidden;
}

/** Finds windows on the real desktop. */
export class DesktopFinder implements SurfaceFinder {
  constructor(protected readonly call: Call) {}

  atStart(args: WindowArguments): WindowArguments {
    return args;
  }

  front(args: WindowArguments): Surface | undefined {
    const [window] = namesWindow(args) ? matchingWindows(this.call, args) : [];
    return window && new WindowSurface(window);
  }

  async only(args: WindowArguments, waitMs: number): Promise<Surface> {
    const { deadline } = this.call;
    deadline.extend(waitMs);
    const mayAppear = namesWindow(args) && args.window_id === undefined;
    const found = mayAppear ? await deadline.within(waitMs).poll(() => this.front(args)) : undefined;
    return found && namesAppAlone(args) ? found : new WindowSurface(namedWindow(this.call, args));
  }

  openIds(): number[] {
    return shownHandles();
  }

  dialogOver(surface: Surface): Surface | undefined {
    const dialog = surface.isBlocked ? blockingDialog(this.call.permissions, surface.window) : undefined;
    return dialog && new WindowSurface(dialog);
  }

  ownersOf({ window }: Surface): Surface[] {
    const owners = [];
    for (let owner = window.owner; owner; owner = owner.owner) owners.push(new WindowSurface(owner));
    return owners;
  }

  async mayHold(surface: Surface, selector: Selector): Promise<boolean> {
    const { deadline, permissions } = this.call;
    deadline.extend(READ_MS);
    try {
      // Text that the window only draws must not keep a step from the dialog's own element.
      const reading = { ...readingToSeek(selector), recognition: undefined };
      const read = await surface.readTree({ permissions, deadline: deadline.within(READ_MS) }, reading);
      const tree = await seek(surface, read, selector, this.call);
      const own = new Set(ownContent(surface.window, tree.nodes, permissions).map(({ locator }) => locator));
      return tree.truncated === "deadline" || tree.doubt !== undefined ||
        selectNodes(tree.nodes, selector).some(({ locator }) => own.has(locator));
    } catch {
      return true;
    }
  }

  describe({ window }: Surface): Promise<DialogMention> {
    return describeDialog(this.call, window);
  }
}
