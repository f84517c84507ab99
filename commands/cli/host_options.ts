// The options of `serve` and `mcp` by which an app that was written for upstream's driver starts them.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { CursorDefaults } from "../acting/cursor_defaults.ts";
import type { EmbeddingFlags } from "../daemon/embedding.ts";

export interface HostOptions extends EmbeddingFlags {
  cursorTheme?: string;
  cursorReducedMotion?: CursorDefaults["reducedMotion"];
  glideMs?: number;
  dwellMs?: number;
  idleHideMs?: number;
}

export function parseWholeNumber(text: string): number {
  if (!/^\d{1,10}$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

export function addHostOptions(command: Command): Command {
  const reducedMotion = new Option("--cursor-reduced-motion <choice>", "Whether agent cursors jump instead of gliding");
  return command
    .option("--embedded", "An app runs this driver as a part of itself")
    .option("--host-bundle-id <id>", "That app's name, which the daemon's metadata repeats")
    .option("--cursor-theme <id>", "The theme of agent cursors")
    .addOption(reducedMotion.choices(["auto", "on", "off"]))
    .option("--glide-ms <ms>", "How long an agent cursor glides", parseWholeNumber)
    .option("--dwell-ms <ms>", "How long it rests after a click", parseWholeNumber)
    .option("--idle-hide-ms <ms>", "How long it stays when idle", parseWholeNumber)
    .option("--claude-code-computer-use-compat", "No effect")
    .option("--no-permissions-gate", "No effect on Windows");
}

/** Makes the cursor options the defaults of this process's sessions. */
export async function applyCursorOptions(options: HostOptions): Promise<void> {
  const { cursorTheme: theme, cursorReducedMotion: reducedMotion, glideMs, dwellMs, idleHideMs } = options;
  if (theme !== undefined) {
    const { requireTheme } = await import("../../platform/overlay/themes.ts");
    requireTheme(theme);
  }
  const { setCursorDefaults } = await import("../acting/cursor_defaults.ts");
  const motion = { glide_duration_ms: glideMs, dwell_after_click_ms: dwellMs, idle_hide_ms: idleHideMs };
  setCursorDefaults({ theme, reducedMotion, motion });
}
