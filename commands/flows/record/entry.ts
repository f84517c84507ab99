import type { RecordedStep } from "./recorded_step.ts";
import type { SeenWindow } from "./seen.ts";

/** A line of the transcript. What it comes to may depend on how the app looks afterwards. */
export interface Entry {
  steps(): RecordedStep[];
  /** Takes in a new reading. `later` are the entries after it. It may return others to stand in its place. */
  look?(windows: readonly SeenWindow[], later: readonly Entry[]): Entry[] | void;
}

/** A step that is known as soon as its input is. */
export class Command implements Entry {
  /** `leadsToMenu`: it is a key that a `menu` step replaces, if one follows. */
  constructor(public step: RecordedStep, readonly leadsToMenu = false) {}

  steps(): RecordedStep[] {
    return [this.step];
  }
}

/** A click on a dialog's frame, which was on its close button if the dialog is then gone. */
export class FrameClick implements Entry {
  constructor(private readonly window: SeenWindow) {}

  steps(): RecordedStep[] {
    return [];
  }

  look(windows: readonly SeenWindow[], later: readonly Entry[]): Entry[] | void {
    if (later.length > 0) return [];
    const { id, title } = this.window;
    if (!windows.some((open) => open.id === id)) return [new Command({ action: "close_window", window: title })];
  }
}
