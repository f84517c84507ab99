// What is known of the extension, in the form that the command line and the tool give.
import { extensionFolder, isInstalled, OCR_FILES, type PinnedFile, readIfIntact, RUNTIME_VERSION } from "./files.ts";

/** Its name, and trycua's for the extension that does the same job. */
export const EXTENSION_NAMES = ["ocr", "perception"] as const;

export interface ExtensionState {
  name: "ocr";
  summary: string;
  /** `damaged` also stands for the files of another release. */
  state: "not_installed" | "installed" | "damaged";
  installed: boolean;
  path: string;
  bytes: number;
  files: (PinnedFile & { intact: boolean })[];
}

/** Hashes the installed files. */
export function extensionState(): ExtensionState {
  const path = extensionFolder();
  const files = Object.values(OCR_FILES).map((file) => ({ ...file, intact: readIfIntact(path, file) !== undefined }));
  const installed = files.every(({ intact }) => intact);
  const otherwise = isInstalled() ? "damaged" : "not_installed";
  return {
    name: "ocr",
    summary: `Text recognition with PP-OCRv6 on ONNX Runtime Web ${RUNTIME_VERSION}`,
    state: installed ? "installed" : otherwise,
    installed,
    path,
    bytes: files.reduce((sum, { bytes }) => sum + bytes, 0),
    files,
  };
}

export function inMegabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A line for each file: its size, its licence and where it comes from. */
export function describeFiles({ files }: ExtensionState): string[] {
  return files.map(({ bytes, license, url }) => `${inMegabytes(bytes).padStart(9)}  ${license.padEnd(10)}  ${url}`);
}
