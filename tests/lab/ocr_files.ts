import { join } from "node:path";
import { OCR_FILES, RAPID_OCR_VERSION, RUNTIME_VERSION } from "../../platform/recognition/extension/files.ts";
import { cached } from "./cache.ts";
import { npmPackage, wheels } from "./provision.ts";

/**
 * A folder with the files of the `ocr` extension, as `extension install ocr --from` takes it. They come from their
 * makers' packages, and are the same bytes that the driver downloads.
 */
export function ocrFiles(): Promise<string> {
  return cached(
    `ocr-${RUNTIME_VERSION}-${RAPID_OCR_VERSION}`,
    "gathering the ocr extension's files",
    async (folder) => {
      const [runtime, rapidOcr] = await Promise.all([
        npmPackage(`onnxruntime-web-${RUNTIME_VERSION}`, `onnxruntime-web@${RUNTIME_VERSION}`),
        wheels(`rapidocr-${RAPID_OCR_VERSION}`, [`rapidocr==${RAPID_OCR_VERSION}`]),
      ]);
      for (const { name } of Object.values(OCR_FILES)) {
        const source = name.endsWith(".onnx") ? join(rapidOcr, "rapidocr", "models") : join(runtime, "dist");
        await Deno.copyFile(join(source, name), join(folder, name));
      }
    },
  );
}
