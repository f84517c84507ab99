import type { TextEngine } from "./engine.ts";

/** Every engine, loaded on first use. The first that is available is the default. */
export const ENGINES: (() => Promise<TextEngine>)[] = [
  async () => (await import("./windows_engine.ts")).windowsOcr,
  async () => (await import("./ppocr_engine.ts")).ppOcr,
];
