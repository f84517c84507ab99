// Calls Windows.Media.Ocr. It runs in a helper process, which is killed if the engine does not answer.
import type { Ref } from "../../../ffi/com/interface.ts";
import { Rect } from "../../../ffi/com/winrt_foundation.ts";
import { closing, mapItems, resultOf } from "../../../ffi/com/winrt_objects.ts";
import {
  BitmapPixelFormat_Bgra8,
  CryptographicBuffer,
  ILanguage,
  type IOcrEngine,
  type IOcrEngineStatics,
  IOcrLine,
  IOcrResult,
  IOcrWord,
  type ISoftwareBitmap,
  OcrEngine,
  SoftwareBitmap,
} from "../../../ffi/com/winrt_ocr.ts";
import { Refusal } from "../../model/errors/refusal.ts";
import { isEmpty } from "../../model/geometry/geometry.ts";
import type { Pixels } from "../../model/geometry/pixels.ts";
import type { TextLine, TextWord } from "../../model/text/text_line.ts";
import { captionsOf, type Reading } from "./captions.ts";
import { preparePicture } from "./picture.ts";

type Engines = Ref<typeof IOcrEngineStatics>;

async function createForFirstLanguage(engines: Engines): Promise<Ref<typeof IOcrEngine> | null> {
  using languages = (await engines.get_AvailableRecognizerLanguages())!;
  if (languages.get_Size() === 0) return null;
  using language = ILanguage.adopt(languages.GetAt(0));
  return engines.TryCreateFromLanguage(language);
}

/** An engine for the first of the person's languages that has one, or else for any that is installed. */
async function createEngine(engines: Engines): Promise<Ref<typeof IOcrEngine>> {
  const engine = engines.TryCreateFromUserProfileLanguages() ?? await createForFirstLanguage(engines);
  if (engine) return engine;
  throw new Refusal("not_installed", {
    message: "Cannot recognise text: Windows has no language for it",
    next: "Add a language in Windows' settings, or run `cua-driver extension install ocr`",
  });
}

async function toBitmap({ width, height, data }: Pixels): Promise<Ref<typeof ISoftwareBitmap>> {
  using buffers = await CryptographicBuffer.factory();
  using bitmaps = await SoftwareBitmap.factory();
  using buffer = buffers.CreateFromByteArray(data.byteLength, data);
  return bitmaps.CreateCopyFromBuffer(buffer, BitmapPixelFormat_Bgra8, width, height)!;
}

function readWord(word: Ref<typeof IOcrWord>): TextWord {
  const rect = Rect.create();
  word.get_BoundingRect(rect);
  return { text: word.get_Text(), bounds: { x: rect.X, y: rect.Y, width: rect.Width, height: rect.Height } };
}

function readLine(line: Ref<typeof IOcrLine>): TextWord[] {
  using words = line.get_Words()!;
  return mapItems(words, IOcrWord, readWord);
}

function readAngle(result: Ref<typeof IOcrResult>): number {
  const degrees = new Float64Array(new ArrayBuffer(8));
  // Null where the engine could not tell.
  using angle = result.get_TextAngle();
  angle?.get_Value(degrees);
  return degrees[0]!;
}

async function recognize(engine: Ref<typeof IOcrEngine>, pixels: Pixels): Promise<Reading> {
  using bitmap = await toBitmap(pixels);
  using _openBitmap = await closing(bitmap);
  using operation = engine.RecognizeAsync(bitmap)!;
  using result = await resultOf(operation, IOcrResult);
  using lines = result.get_Lines()!;
  return { lines: mapItems(lines, IOcrLine, readLine), angle: readAngle(result) };
}

export async function readText(pixels: Pixels): Promise<TextLine[]> {
  if (isEmpty(pixels)) return [];
  using engines = await OcrEngine.factory();
  using engine = await createEngine(engines);
  const prepared = preparePicture(pixels, engines.get_MaxImageDimension());
  return captionsOf(await recognize(engine, prepared.pixels), prepared, pixels);
}
