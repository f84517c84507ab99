import { DriverError } from "./driver_error.ts";
import { callInWords, Finder } from "./locator.ts";
import { Page } from "./page.ts";
import { PageScope } from "./page_scope.ts";
import {
  type ActionOptions,
  type ActionResult,
  delivery,
  requireEffect,
  type Target,
  type TimeoutOptions,
} from "./scope.ts";
import { WindowScope } from "./window_scope.ts";

export interface ChooseFileOptions extends TimeoutOptions {
  /** Lets a Save As dialog replace a file. */
  overwrite?: boolean;
}

/** A top-level window. It is looked for anew at each use, and an action waits until it is open. */
export class Window extends Finder {
  readonly #scope: WindowScope;

  constructor(scope: WindowScope) {
    super({ scope, steps: [], written: scope.written });
    this.#scope = scope;
  }

  /** Chooses a menu item: `menu("File > Save As")` or `menu(["File", "Save As"])`. */
  menu(path: string | string[], options: Omit<ActionOptions, "foreground"> = {}): Promise<ActionResult> {
    // The driver splits a path that is one text, though its schema lists only the list.
    const args = { path: path as string[], ...delivery(options), ...this.#scope.patience(options) };
    return this.run(
      this.menu,
      () => this.#scope.callWhenOpen("invoke_menu", args, options.timeout).then(requireEffect),
      [path],
    );
  }

  /** Presses a key or a shortcut in whatever has the window's focus, such as `Escape` or `Control+S`. */
  press(keys: string, options: ActionOptions = {}): Promise<ActionResult> {
    const args = { keys: [keys], ...delivery(options), ...this.#scope.patience(options) };
    return this.run(this.press, () => this.#scope.callWhenOpen("hotkey", args, options.timeout).then(requireEffect), [
      keys,
    ]);
  }

  /** Answers the Open, Save As or folder dialog that this window is, or has opened. */
  chooseFile(path: string | string[], { overwrite, timeout }: ChooseFileOptions = {}): Promise<ActionResult> {
    const args = Array.isArray(path) ? { paths: path, overwrite } : { path, overwrite };
    return this.run(this.chooseFile, () => this.#scope.callWhenOpen("choose_file", args, timeout).then(requireEffect), [
      path,
    ]);
  }

  /** Asks it to close. If it asks a question first, that is in `new_windows` and is left unanswered. */
  close(options: TimeoutOptions = {}): Promise<ActionResult> {
    return this.run(this.close, async () => {
      const result = await this.#scope.callWhenOpen("close_window", {}, options.timeout);
      return result.new_windows?.length ? result : requireEffect(result);
    });
  }

  /** A dialog or message box of the same process, by its title or a part of that. */
  dialog(title: string): Window {
    const written = `${this}.${callInWords("dialog", title)}`;
    const name = async () => ({ window: title, pid: await this.#pid(), only_dialogs: true });
    return new Window(new WindowScope(this.#scope.connection, written, name));
  }

  /** The web page that it shows, if it is a browser's or an Electron or WebView2 app's with a debugging port. */
  page(): Page {
    return new Page(new PageScope(this.#scope.connection, `${this}.page()`, () => this.#tab()));
  }

  /** Whether it is open now. To wait for that, use `toBeVisible`. */
  isVisible(): Promise<boolean> {
    return this.run(this.isVisible, () => this.#scope.holdsNow({}));
  }

  /** Its title now. */
  title(options: TimeoutOptions = {}): Promise<string> {
    return this.run(this.title, async () => (await this.#scope.find(options.timeout)).title);
  }

  /** A picture of it as PNG, even while it is covered. */
  screenshot(options: TimeoutOptions = {}): Promise<Uint8Array> {
    return this.run(this.screenshot, async () => {
      const args = { include_accessibility_tree: false, include_screenshot: true, image_format: "png" } as const;
      const { image, screenshot_error } = await this.#scope.callWhenOpen("get_window_state", args, options.timeout);
      if (image) return image;
      const reason = screenshot_error ?? "The window gave no picture";
      throw new DriverError({ code: "capture_failed", reason, next: "Restore the window if it is minimised" });
    });
  }

  /** Its elements as text, with the roles, labels and ids that locators take. */
  tree(options: TimeoutOptions = {}): Promise<string> {
    return this.run(this.tree, async () => {
      const args = { include_screenshot: false, tree_format: "markdown" } as const;
      return (await this.#scope.callWhenOpen("get_window_state", args, options.timeout)).text;
    });
  }

  async #pid(): Promise<number> {
    const { pid } = await this.#scope.target();
    return pid ?? (await this.#scope.find()).pid;
  }

  async #tab(): Promise<Target> {
    const { target_id } = await this.#scope.callWhenOpen("get_browser_state", {});
    return { target_id };
  }
}
