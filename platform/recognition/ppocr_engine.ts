import { selfCommand } from "../process/self.ts";
import type { TextEngine } from "./engine.ts";
import { extensionFolder, isInstalled } from "./extension/files.ts";
import { RecognitionProcess } from "./ppocr/recognition_process.ts";

const recognition = new RecognitionProcess(selfCommand("recognition", extensionFolder()));

/** PP-OCR, which the `ocr` extension brings. */
export const ppOcr: TextEngine = {
  name: "pp-ocr",
  isAvailable: () => Promise.resolve(isInstalled()),
  read: (pixels, deadline) => recognition.read(pixels, deadline),
};
