import { joinApartment } from "../../ffi/com/apartment.ts";
import { NativeError } from "../../ffi/errors.ts";
import { mapItems } from "../../ffi/com/winrt_objects.ts";
import { ILanguage, OcrEngine } from "../../ffi/com/winrt_ocr.ts";
import { packPixels } from "../helper/packed_pixels.ts";
import { WinRtHelper } from "../helper/winrt_helper.ts";
import type { Deadline } from "../model/time/deadline.ts";
import type { TextEngine } from "./engine.ts";

const helper = new WinRtHelper();
/** Shared while it is unanswered, so that a call that is stuck holds only one thread. */
let question: Promise<string[]> | undefined;

async function askForLanguages(): Promise<string[]> {
  joinApartment("multi");
  try {
    using engines = await OcrEngine.factory();
    using languages = (await engines.get_AvailableRecognizerLanguages())!;
    return mapItems(languages, ILanguage, (language) => language.get_LanguageTag());
  } catch (error) {
    if (error instanceof NativeError) return [];
    throw error;
  }
}

/** The tags of the languages that Windows can read, which are none where it lacks the engine. */
export async function windowsOcrLanguages(deadline: Deadline): Promise<string[]> {
  if (Deno.build.os !== "windows") return [];
  question ??= askForLanguages().finally(() => question = undefined);
  return await deadline.race("asking Windows for its text recognition", question);
}

/** Windows.Media.Ocr, which comes with Windows 10 and 11. */
export const windowsOcr: TextEngine = {
  name: "windows",
  isAvailable: async (deadline) => (await windowsOcrLanguages(deadline)).length > 0,
  read: (pixels, deadline) => helper.ask("readText", [packPixels(pixels)], { deadline, doing: "recognising text" }),
};
