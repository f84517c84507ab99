import { DriverError } from "./driver_error.ts";
import { Finder, UNSHOWN } from "./locator.ts";
import type { PageScope } from "./page_scope.ts";
import type { ToolFields } from "./tool_types.ts";

/** A web page, with the same locators as a window. */
export class Page extends Finder {
  readonly #scope: PageScope;

  constructor(scope: PageScope) {
    super({ scope, steps: [], written: scope.written });
    this.#scope = scope;
  }

  /** Loads a URL. */
  goto(url: string): Promise<ToolFields["browser_navigate"]> {
    return this.run(this.goto, () => this.#scope.call("browser_navigate", { url }), [url]);
  }

  /** Says OK to the open alert, confirm or prompt. `text` is the answer to a prompt. */
  acceptDialog(text?: string): Promise<ToolFields["browser_dialog"]> {
    return this.run(
      this.acceptDialog,
      () => this.#scope.call("browser_dialog", { action: "accept", prompt_text: text }),
      text === undefined ? [] : [UNSHOWN],
    );
  }

  /** Cancels the open alert, confirm or prompt. */
  dismissDialog(): Promise<ToolFields["browser_dialog"]> {
    return this.run(this.dismissDialog, () => this.#scope.call("browser_dialog", { action: "dismiss" }));
  }

  /** A picture of what is in view, as PNG. */
  screenshot(): Promise<Uint8Array> {
    return this.run(this.screenshot, async () => {
      const args = { snapshot_format: "semantic_v2", include_screenshot: true } as const;
      const { image, screenshot_warning } = await this.#scope.call("get_browser_state", args);
      if (image) return image;
      const reason = screenshot_warning ?? "The page gave no picture";
      throw new DriverError({ code: "capture_failed", reason, next: "Restore the window if it is minimised" });
    });
  }

  /** Its elements as text, with the roles and names that locators take. */
  tree(): Promise<string> {
    return this.run(this.tree, async () => {
      return (await this.#scope.call("get_browser_state", { snapshot_format: "semantic_v2" })).text;
    });
  }
}
