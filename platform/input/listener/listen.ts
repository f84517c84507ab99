import type { ListenerEvent } from "../../model/input/person_input.ts";
import { readLines } from "../../model/text/lines.ts";
import { type Permissions, requireWindowGranted } from "../../permissions/permissions.ts";
import { selfCommand } from "../../process/self.ts";
import type { Window } from "../../windows/window.ts";

const LONGEST_LINE = 64 * 1024;

/** What the person does in a window's app and its dialogs, from when they press the record key. */
export class InputListener implements Disposable {
  readonly #process: Deno.ChildProcess;

  constructor(window: Window, permissions: Permissions) {
    requireWindowGranted(permissions, window);
    const request = JSON.stringify({ parentPid: Deno.pid, windowId: window.id });
    const [program, ...args] = selfCommand("input-listener", request);
    // Detached, so that Ctrl+C in the terminal reaches only the parent.
    const options = { args, detached: true, stdin: "null", stdout: "piped", stderr: "null" } as const;
    this.#process = new Deno.Command(program, options).spawn();
  }

  /** They end with the listener's process. */
  async *events(): AsyncGenerator<ListenerEvent> {
    for await (const line of readLines(this.#process.stdout, LONGEST_LINE)) {
      if (typeof line === "string") yield JSON.parse(line);
    }
  }

  [Symbol.dispose](): void {
    try {
      this.#process.kill();
    } catch {
      // It has ended already.
    }
  }
}
