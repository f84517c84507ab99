import { Refusal } from "../model/errors/refusal.ts";
import type { Pixels } from "../model/geometry/pixels.ts";
import type { Deadline } from "../model/time/deadline.ts";
import type { TextEngine, TextLine } from "./engine.ts";
import { ENGINES } from "./engines.ts";

export interface RecognitionOptions {
  deadline: Deadline;
}

/** The engine that reads on this machine, if there is one. */
export async function availableEngine({ deadline }: RecognitionOptions): Promise<TextEngine | undefined> {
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
