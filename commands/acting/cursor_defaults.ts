// How the agent cursors of this process look and move, unless a session says otherwise. Flags set it once, at start.
import type { Settings } from "../../platform/store/records.ts";
import type { Call } from "../runtime/tool.ts";

export type CursorDefaults = Omit<NonNullable<Settings["cursor"]>, "enabled">;

let defaults: CursorDefaults = {};

export function setCursorDefaults(given: CursorDefaults): void {
  defaults = given;
}

export function defaultMotion(): NonNullable<CursorDefaults["motion"]> {
  return defaults.motion ?? {};
}

/** The theme and the motion preference that the session, or else the flags, chose. */
export function chosenLook({ session }: Call): Pick<CursorDefaults, "theme" | "reducedMotion"> {
  const own = session.settings.cursor;
  return { theme: own?.theme ?? defaults.theme, reducedMotion: own?.reducedMotion ?? defaults.reducedMotion };
}
