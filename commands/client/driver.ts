import { App } from "./app.ts";
import { DriverError, fromCaller } from "./driver_error.ts";
import { callInWords } from "./locator.ts";
import { requireKnownOptions } from "./options.ts";
import { Page } from "./page.ts";
import { PageScope } from "./page_scope.ts";
import type { TimeoutOptions } from "./scope.ts";
import { ToolMethods } from "./tool_methods.ts";
import type { Transport } from "./transport.ts";
import { Window } from "./window.ts";
import { WindowScope } from "./window_scope.ts";

const DEFAULT_TIMEOUT_MS = 5000;

export interface DriverOptions {
  /** How long an action waits for its element, and an assertion retries, in ms. Default 5000, at most 120000. */
  timeout?: number;
}

export interface LaunchOptions extends TimeoutOptions {
  /** Command-line arguments, one an item. */
  args?: string[];
}

export interface OpenPageOptions {
  /** Default: Chrome if it is installed, else Edge. */
  browser?: "chrome" | "edge";
}

/** A connection to the driver. Every tool is a method under its own name, such as `driver.list_windows()`. */
export class Driver extends ToolMethods implements AsyncDisposable {
  /** How long an action waits for its element, and an assertion retries, in ms. */
  timeout: number;
  readonly #transport: Transport;
  readonly #launched: App[] = [];
  #closing?: Promise<void>;

  /** Use `connect`, unless you have a transport of your own. */
  constructor(transport: Transport, options: DriverOptions = {}) {
    super(transport);
    this.#transport = transport;
    this.timeout = options.timeout ?? DEFAULT_TIMEOUT_MS;
  }

  /** The apps that it has launched, and that have not been closed. */
  get apps(): App[] {
    return this.#launched.filter((app) => !app.closed);
  }

  /** Starts a new copy of a program behind the person's window: a path, an exe on the PATH, or a Start menu name. */
  launch(program: string, options: LaunchOptions = {}): Promise<App> {
    return fromCaller(this.launch, callInWords("launch", program), async () => {
      requireKnownOptions(options, ["args", "timeout"]);
      const request = { additional_arguments: options.args, exclusive: true, timeout_ms: options.timeout };
      const result = await this.launch_app({ name: program, ...request });
      if (!result.running) {
        const reason = `"${program}" ended without showing a window`;
        const next = "Check its arguments";
        throw new DriverError({ code: "launch_failed", reason, next, result });
      }
      const app = new App(this, program, result.pid);
      this.#launched.push(app);
      return app;
    });
  }

  /**
   * A window by its title, a part of that, its process name or its id. Nothing is looked for until it is used. Those of
   * this driver's apps come first, and a name never means one that another driver has launched.
   */
  window(title: string | number): Window {
    const name = typeof title === "number" ? { window_id: title } : { window: title };
    return new Window(new WindowScope(this, callInWords("window", title), () => name));
  }

  /** Loads a URL in a new browser with an empty profile, which ends with the driver. */
  openPage(url: string, { browser }: OpenPageOptions = {}): Promise<Page> {
    const written = callInWords("openPage", url);
    return fromCaller(this.openPage, written, async () => {
      const { prepared_pid: pid, target_id } = await this.browser_prepare({ allow_launch: true, browser });
      const { tab_id, ...loaded } = await this.browser_navigate(target_id ? { url, target_id } : { url, pid });
      return new Page(new PageScope(this, "page", () => ({ target_id: loaded.target_id, tab_id })));
    });
  }

  /** Closes the apps that it has launched, and then the connection. */
  close(): Promise<void> {
    this.#closing ??= this.#end();
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #end(): Promise<void> {
    const closings = await Promise.allSettled(this.apps.map((app) => app.close()));
    await this.#transport.close();
    const failed = closings.find((closing) => closing.status === "rejected");
    if (failed) throw failed.reason;
  }
}
