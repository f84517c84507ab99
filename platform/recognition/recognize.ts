import { Refusal } from "../model/errors/refusal.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import { quote } from "../model/text/text.ts";
import type { Deadline } from "../model/time/deadline.ts";
import type { TextEngine, TextLine } from "./engine.ts";
import { ENGINES } from "./engines.ts";

export interface RecognitionOptions {
  deadline: Deadline;
}

const ENGINE_VARIABLE = "CUA_DRIVER_OCR_ENGINE";

async function engineNamed(name: string): Promise<TextEngine> {
  const engines = await Promise.all(ENGINES.map((load) => load()));
  const engine = engines.find((one) => one.name === name);
  if (engine) return engine;
  throw new Refusal("config_invalid", {
    message: `Cannot recognise text: ${ENGINE_VARIABLE} is ${quote(name)}, which is no engine`,
    next: `Unset it, or set it to one of: ${engines.map((one) => one.name).join(", ")}`,
  });
}

/** The engine that reads on this machine, if there is one. Where the user has chosen one, no other stands in for it. */
export async function availableEngine({ deadline }: RecognitionOptions): Promise<TextEngine | undefined> {
  const chosen = Deno.env.get(ENGINE_VARIABLE);
  if (chosen) {
    const engine = await engineNamed(chosen);
    return await engine.isAvailable(deadline) ? engine : undefined;
  }
  for (const load of ENGINES) {
    const engine = await load();
    if (await engine.isAvailable(deadline)) return engine;
  }
  return undefined;
}

/** The refusal for a machine that has no engine. */
export function noEngine(): Refusal {
  return new Refusal("not_installed", {
    message: "Cannot recognise text: no engine is available",
    next: "Run `cua-driver extension install ocr`",
  });
}

/** The text in a picture. */
export async function recognizeText(pixels: Pixels, options: RecognitionOptions): Promise<TextLine[]> {
  const engine = await availableEngine(options);
  if (!engine) throw noEngine();
  return await engine.read(pixels, options.deadline);
}
