// Windows.Media.Ocr, and the bitmap that it reads.
import { comInterface } from "./interface.ts";
import { runtimeClass } from "./winrt_activation.ts";

export const BitmapPixelFormat_Bgra8 = 87;

export const IBuffer = comInterface("IBuffer", "905a0fe0-bc53-11df-8c49-001e4fc686da", {});

export const ICryptographicBufferStatics = comInterface(
  "ICryptographicBufferStatics",
  "320b7e22-3cb0-4cdf-8663-1d28910065eb",
  { CreateFromByteArray: { slot: 9, in: ["u32", "ptr"], out: "IBuffer" } },
);

export const ISoftwareBitmap = comInterface("ISoftwareBitmap", "689e0708-7eef-483f-963f-da938818e073", {});

export const ISoftwareBitmapStatics = comInterface("ISoftwareBitmapStatics", "df0385db-672f-4a9d-806e-c2442f343e86", {
  CreateCopyFromBuffer: { slot: 9, in: ["ptr", "i32", "i32", "i32"], out: "ISoftwareBitmap" },
});

export const ILanguage = comInterface("ILanguage", "ea79a752-f7c2-4265-b1bd-c4dec4e4f080", {
  get_LanguageTag: { slot: 6, out: "hstring" },
});

export const IOcrEngineStatics = comInterface("IOcrEngineStatics", "5bffa85a-3384-3540-9940-699120d428a8", {
  get_MaxImageDimension: { slot: 6, out: "i32" },
  get_AvailableRecognizerLanguages: { slot: 7, out: "IVectorView", nonblocking: true },
  TryCreateFromLanguage: { slot: 9, in: ["ptr"], out: "IOcrEngine" },
  TryCreateFromUserProfileLanguages: { slot: 10, out: "IOcrEngine" },
});

export const IOcrEngine = comInterface("IOcrEngine", "5a14bc41-5b76-3140-b680-8825562683ac", {
  RecognizeAsync: { slot: 6, in: ["ptr"], out: "IAsyncOperation" },
});

export const IOcrResult = comInterface("IOcrResult", "9bd235b2-175b-3d6a-92e2-388c206e2f63", {
  get_Lines: { slot: 6, out: "IVectorView" },
  get_TextAngle: { slot: 7, out: "IReference" },
});

export const IOcrLine = comInterface("IOcrLine", "0043a16f-e31f-3a24-899c-d444bd088124", {
  get_Words: { slot: 6, out: "IVectorView" },
});

export const IOcrWord = comInterface("IOcrWord", "3c2a477a-5cd9-3525-ba2a-23d1e0a68a1d", {
  get_BoundingRect: { slot: 6, in: ["ptr"] },
  get_Text: { slot: 7, out: "hstring" },
});

export const CryptographicBuffer = runtimeClass(
  "Windows.Security.Cryptography.CryptographicBuffer",
  ICryptographicBufferStatics,
);
export const SoftwareBitmap = runtimeClass("Windows.Graphics.Imaging.SoftwareBitmap", ISoftwareBitmapStatics);
export const OcrEngine = runtimeClass("Windows.Media.Ocr.OcrEngine", IOcrEngineStatics);
