// The files of the `ocr` extension: where each comes from, what it must hash to, and where it is kept.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { Refusal } from "../../model/errors/refusal.ts";
import { unlessMissing } from "../../store/files.ts";
import { homePath } from "../../store/home.ts";

export interface PinnedFile {
  name: string;
  url: string;
  bytes: number;
  sha256: string;
  license: string;
}

export const RUNTIME_VERSION = "1.31.1";
export const RAPID_OCR_VERSION = "3.10.0";

const RUNTIME = `https://cdn.jsdelivr.net/npm/onnxruntime-web@${RUNTIME_VERSION}/dist`;
const MODELS = `https://www.modelscope.cn/models/RapidAI/RapidOCR/resolve/v${RAPID_OCR_VERSION}/onnx/PP-OCRv6`;

export const OCR_FILES = {
  script: {
    name: "ort.wasm.bundle.min.mjs",
    url: `${RUNTIME}/ort.wasm.bundle.min.mjs`,
    bytes: 77_024,
    sha256: "51bd7168175767324ab0acfcfc4ca94a096a3826e3ebac9ccc4f195eb865f8dd",
    license: "MIT",
  },
  wasm: {
    name: "ort-wasm-simd-threaded.wasm",
    url: `${RUNTIME}/ort-wasm-simd-threaded.wasm`,
    bytes: 14_848_852,
    sha256: "4b884c203b0fa48d057be3332c65513ff85aa3c5bddd6946acc0fab7ecda001d",
    license: "MIT",
  },
  detector: {
    name: "PP-OCRv6_det_small.onnx",
    url: `${MODELS}/det/PP-OCRv6_det_small.onnx`,
    bytes: 9_929_594,
    sha256: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
    license: "Apache-2.0",
  },
  recognizer: {
    name: "PP-OCRv6_rec_small.onnx",
    url: `${MODELS}/rec/PP-OCRv6_rec_small.onnx`,
    bytes: 21_234_383,
    sha256: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
    license: "Apache-2.0",
  },
} as const satisfies Record<string, PinnedFile>;

/** The folder appears whole or not at all, so it exists exactly when the extension is installed. */
export function extensionFolder(): string {
  return homePath("extensions", "ocr");
}

export function isInstalled(): boolean {
  return unlessMissing(() => Deno.statSync(extensionFolder())) !== undefined;
}

export function matchesPin(file: PinnedFile, content: Uint8Array): boolean {
  return createHash("sha256").update(content).digest("hex") === file.sha256;
}

/** A file's content, if it is there and is the pinned one. */
export function readIfIntact(folder: string, file: PinnedFile): Uint8Array | undefined {
  const content = unlessMissing(() => Deno.readFileSync(join(folder, file.name)));
  return content && matchesPin(file, content) ? content : undefined;
}

/** A file's content. Run these very bytes, since the file could change after the check. */
export function readVerified(folder: string, file: PinnedFile): Uint8Array {
  const content = readIfIntact(folder, file);
  if (content) return content;
  throw new Refusal("artifact_invalid", {
    message: `Cannot use the ocr extension: ${file.name} is missing, or is not the file that this release expects`,
    next: "Run `cua-driver extension update ocr`",
  });
}
