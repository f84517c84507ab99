import { captureScreen } from "../capture/screen.ts";
import { captureWindow, coveringWindows } from "../capture/window_capture.ts";
import type { SearchReuse } from "../elements/source.ts";
import { Refusal } from "../model/errors/refusal.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import type { Selector } from "../model/selectors/selector.ts";
import type { Table } from "../model/tables/table.ts";
import type { Deadline } from "../model/time/deadline.ts";
import { FEWEST_ROWS } from "../model/tree/long_lists.ts";
import { subtreeOf, type TreeNode } from "../model/tree/tree.ts";
import type { CallContext } from "../permissions/permissions.ts";
import { isRunning } from "../process/processes.ts";
import { findByName, WHOLE_TREE } from "../sources/find.ts";
import { elementKey, isKnownByName } from "../sources/identity.ts";
import { readTree } from "../sources/read_tree.ts";
import { findRows, openTable } from "../sources/tables.ts";
import { virtualScreen } from "../windows/displays.ts";
import { allWindows, blockingDialog } from "../windows/listing.ts";
import type { Window } from "../windows/window.ts";
import type { ElementIdentity, FoundNode, ReadingOptions, Surface, SurfaceTree } from "./surface.ts";

/** How long a process whose last window has gone may take to end. */
const EXIT_MS = 500;

export const WINDOW_IDENTITY: ElementIdentity = { keyOf: (node) => elementKey(node.locator), isKnownByName };

/** A top-level window, read through its element sources. */
export class WindowSurface implements Surface {
  readonly noun = "window";
  readonly marksPasswords = true;
  readonly keyOf = WINDOW_IDENTITY.keyOf;
  readonly isKnownByName = WINDOW_IDENTITY.isKnownByName;

  constructor(readonly window: Window, private readonly reuse: SearchReuse = {}) {}

  get place(): string {
    return `in ${this.window.label}`;
  }

  get isBlocked(): boolean {
    return !this.window.enabled;
  }

  get echoesValues(): boolean {
    return Boolean(this.window.quirk.echoesValue);
  }

  dialogLabel({ permissions }: CallContext): string | undefined {
    return this.isBlocked ? blockingDialog(permissions, this.window)?.label : undefined;
  }

  async readTree(context: CallContext, options: ReadingOptions = {}): Promise<SurfaceTree> {
    const { wholeValues, fewRows, recognition } = options;
    this.#requireOpen();
    const mostRows = fewRows ? FEWEST_ROWS : undefined;
    return await readTree(this.window, { ...WHOLE_TREE, wholeValues, mostRows, recognition }, context);
  }

  findRows(list: TreeNode, name: string, context: CallContext): Promise<TreeNode[][] | undefined> {
    return findRows(this.window, list, name, context);
  }

  openTable(table: TreeNode, nodes: readonly TreeNode[], context: CallContext): Promise<Table> {
    return openTable(this.window, subtreeOf(nodes, table), context);
  }

  findQuickly(selector: Selector & { nth?: number }, context: CallContext): Promise<FoundNode | undefined> {
    return findByName(this.window, { ...selector, ...this.reuse }, context);
  }

  async capture(context: CallContext): Promise<Pixels> {
    this.#requireOpen();
    const { pixels, route, area } = await captureWindow(this.window, context);
    if (route !== "screen_copy" || coveringWindows(this.window, area).length === 0) return pixels;
    throw new Refusal("background_occluded", {
      message: `Cannot take a picture of ${this.window.label} alone: other windows cover it`,
      next: "Work from the tree",
    });
  }

  async appHasEnded(deadline: Deadline): Promise<boolean> {
    const { pid } = this.window;
    if (allWindows().some((other) => other.pid === pid)) return false;
    return Boolean(await deadline.within(EXIT_MS).poll(() => !isRunning(pid)));
  }

  #requireOpen(): void {
    if (this.window.exists) return;
    throw new Refusal("window_target_not_found", {
      message: `Window ${this.window.id} has closed`,
      next: "Call list_windows and pick a window from its answer",
    });
  }
}

/** The whole screen, for real input that names no window. It has a picture and no tree. */
export class DesktopSurface extends WindowSurface {
  override readTree(): Promise<SurfaceTree> {
    const refusal = new Refusal("invalid_action_target", { message: "The desktop has no tree", next: "Name a window" });
    return Promise.reject(refusal);
  }

  override capture({ permissions }: CallContext): Promise<Pixels> {
    return captureScreen(permissions, virtualScreen());
  }
}
