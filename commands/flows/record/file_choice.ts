import { win32 } from "node:path";
import { contains } from "../../../platform/model/geometry/geometry.ts";
import type { KeyPress, Press } from "../../../platform/model/input/person_input.ts";
import type { Entry } from "./entry.ts";
import { onScreen } from "./hits.ts";
import { DOUBTS, type RecordedStep } from "./recorded_step.ts";
import type { SeenWindow } from "./seen.ts";

/** All that the person does in one file dialog. */
export class FileChoice implements Entry {
  #path: string;
  #isOpen = true;
  #cancels = false;
  #overwrites = false;
  #lastInputAt = 0;
  /** The path was read between the last input, which closes the dialog, and the one before. */
  #isRead = true;

  constructor(private dialog: SeenWindow) {
    this.#path = dialog.fileDialog!.path;
  }

  /** Takes an input that is for the dialog, or for what it has opened. Returns whether it was. */
  takes(input: Press | KeyPress, window: SeenWindow | undefined): boolean {
    if (!this.#isOpen) return false;
    if (input.window !== this.dialog.id) {
      const isQuestion = input.title !== "" && window?.owner === this.dialog.id;
      // Any answer but yes leads back to the dialog.
      this.#overwrites ||= isQuestion;
      return isQuestion || input.title === "";
    }
    this.#overwrites = false;
    this.#cancels = this.#isCancel(input);
    this.#isRead = this.dialog.readAt > this.#lastInputAt;
    this.#lastInputAt = input.at;
    return true;
  }

  look(windows: readonly SeenWindow[]): void {
    const now = this.#isOpen ? windows.find(({ id }) => id === this.dialog.id) : undefined;
    this.#isOpen = now !== undefined;
    if (!now?.fileDialog) return;
    this.dialog = now;
    this.#path = now.fileDialog.path || this.#path;
  }

  steps(): RecordedStep[] {
    const window = this.dialog.title;
    if (this.#cancels) return this.#isOpen ? [] : [{ action: "close_window", window }];
    if (this.#path === "") return [{ window, doubt: DOUBTS.path }];
    return [{
      action: "choose_file",
      window,
      path: this.#path,
      overwrite: this.#overwrites || undefined,
      doubt: this.#doubt(),
    }];
  }

  #doubt(): string | undefined {
    if (!win32.isAbsolute(this.#path) || this.#path.includes('"')) return DOUBTS.path;
    const isRead = this.#isOpen ? this.dialog.readAt > this.#lastInputAt : this.#isRead;
    return isRead ? undefined : DOUBTS.unread;
  }

  #isCancel(input: Press | KeyPress): boolean {
    if (input.kind === "key") return input.keys === "escape" || input.keys === "alt+f4";
    const cancel = this.dialog.fileDialog?.cancel;
    return input.point.y < 0 || (cancel !== undefined && contains(cancel, onScreen(input, this.dialog)));
  }
}
