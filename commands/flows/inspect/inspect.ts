// `cua-driver inspect`, from its start until the person ends it.
import { Hotkeys } from "../../../platform/input/hotkeys.ts";
import type { Chord } from "../../../platform/model/input/keys.ts";
import { sleep } from "../../../platform/model/time/deadline.ts";
import { requireDesktop } from "../../../platform/process/desktop.ts";
import { cursorPosition } from "../../../platform/windows/displays.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { Inspector, type InspectorOptions } from "./inspector.ts";
import { requireMayRead } from "./readings.ts";

const FRAME_MS = 50;

export interface InspectOptions extends Omit<InspectorOptions, "hint"> {
  keys: Record<"copy" | "end", Chord>;
}

export async function inspect({ keys, ...options }: InspectOptions): Promise<void> {
  requireDesktop("inspect");
  requireMayRead(options.authority);
  using hotkeys = new Hotkeys<keyof typeof keys>();
  for (const purpose of ["copy", "end"] as const) {
    if (hotkeys.add(purpose, keys[purpose])) continue;
    throw invalidArguments(`The key ${keys[purpose].name} is taken`, `Choose another with --${purpose}-key`);
  }
  const hint = `${keys.copy.name.toUpperCase()} copies, ${keys.end.name.toUpperCase()} ends`;
  using inspector = new Inspector({ ...options, hint });
  options.print(`Point at anything. ${hint}.`);

  let copying: Promise<void> = Promise.resolve();
  while (true) {
    const point = cursorPosition();
    const pressed = hotkeys.takePressed();
    if (pressed.includes("copy")) copying = copying.then(() => inspector.copy(point));
    if (pressed.includes("end")) break;
    inspector.follow(point);
    await sleep(FRAME_MS);
  }
  await copying;
}
