import { fromCaller, refusedAs } from "./driver_error.ts";
import { callInWords } from "./locator.ts";
import type { Connection, Target } from "./scope.ts";
import type { ToolFields } from "./tool_types.ts";
import { Window } from "./window.ts";
import { WindowScope } from "./window_scope.ts";

/** A program that the driver has launched. Its windows are never another copy's, even if their titles are equal. */
export class App implements AsyncDisposable {
  /** The process that owns its windows. */
  readonly pid: number;
  /** The program, as it was given to `launch`. */
  readonly name: string;
  readonly #connection: Connection;
  #closing?: Promise<void>;

  constructor(connection: Connection, name: string, pid: number) {
    this.#connection = connection;
    this.name = name;
    this.pid = pid;
  }

  /** Whether `close` has been called. */
  get closed(): boolean {
    return this.#closing !== undefined;
  }

  /** One of its windows, by its title or a part of that. Without a title, the main window. */
  window(title?: string): Window {
    const name = title === undefined ? () => this.#mainWindow() : () => ({ pid: this.pid, window: title });
    return new Window(new WindowScope(this.#connection, callInWords("app.window", title), name));
  }

  /** The windows that it has open now, dialogs included, front first. */
  windows(): Promise<Window[]> {
    return fromCaller(this.windows, "app.windows()", async () => {
      return (await this.#list()).map(({ window_id, title }) => {
        const name = () => ({ pid: this.pid, window_id });
        return new Window(new WindowScope(this.#connection, callInWords("app.window", title), name));
      });
    });
  }

  /** Ends its process, even if that is frozen or shows a dialog. To let it save first, close its window. */
  close(): Promise<void> {
    this.#closing ??= fromCaller(this.close, "app.close()", () => this.#end());
    return this.#closing;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #end(): Promise<void> {
    try {
      await this.#connection.call("kill_app", { pid: this.pid });
    } catch (error) {
      if (!refusedAs(error, "process_not_found")) throw error;
    }
  }

  async #list(): Promise<ToolFields["list_windows"]["windows"]> {
    const { windows } = await this.#connection.call("list_windows", { pid: this.pid });
    return windows;
  }

  /** The one window that no other owns. With none or several, the driver waits, or refuses with the candidates. */
  async #mainWindow(): Promise<Target> {
    const windows = await this.#list();
    const ids = new Set<number | undefined>(windows.map(({ window_id }) => window_id));
    const [main, ...others] = windows.filter(({ owner_window_id }) => !ids.has(owner_window_id));
    return { pid: this.pid, window_id: others.length === 0 ? main?.window_id : undefined };
  }
}
