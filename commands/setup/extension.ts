// What each `extension` command does.
import { join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { ProgressListener } from "../../platform/install/download.ts";
import { installFailed } from "../../platform/install/installation.ts";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { quote } from "../../platform/model/text/text.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { extensionFolder, isInstalled, OCR_FILES } from "../../platform/recognition/extension/files.ts";
import { fetchFiles, installExtension, removeExtension } from "../../platform/recognition/extension/installer.ts";
import {
  describeFiles,
  type ExtensionState,
  extensionState,
  inMegabytes,
} from "../../platform/recognition/extension/state.ts";
import { ppOcr } from "../../platform/recognition/ppocr_engine.ts";
import { SAMPLE_WORD, samplePicture } from "../../platform/recognition/sample_word.ts";

const SELF_TEST_TIMEOUT_MS = 60_000;

const STATE_WORDS = {
  installed: "installed",
  not_installed: "not installed. Run `cua-driver extension install ocr`",
  damaged: "damaged, or from another release. Run `cua-driver extension update ocr`",
};

export interface ExtensionOptions {
  from?: string;
  selfTest?: boolean;
  onProgress?: ProgressListener;
}

export interface ExtensionReport {
  text: string;
  data: object;
  failed?: boolean;
}

/** The URL of the folder that `--from` names. */
function sourceOf({ from }: ExtensionOptions): URL | undefined {
  if (from === undefined) return undefined;
  if (!/^https?:/i.test(from)) return pathToFileURL(join(resolve(from), sep));
  const url = URL.parse(from.replace(/\/?$/, "/"));
  if (!url) throw installFailed(`Cannot use ${quote(from)}: it is not a URL`, "Give --from a folder or a URL");
  return url;
}

function stateLine({ state }: ExtensionState): string {
  return `ocr: ${STATE_WORDS[state]}`;
}

function list(): ExtensionReport {
  const state = extensionState();
  return {
    text: `${stateLine(state)}\n  ${state.summary}, ${inMegabytes(state.bytes)}`,
    data: { extensions: [state] },
  };
}

function info(): ExtensionReport {
  const state = extensionState();
  const lines = [stateLine(state), state.summary, `Folder: ${state.path}`, "Files:", ...describeFiles(state)];
  return { text: lines.join("\n"), data: state };
}

async function readSample(): Promise<{ passed: boolean; detail: string }> {
  try {
    const lines = await ppOcr.read(samplePicture(), new Deadline(SELF_TEST_TIMEOUT_MS));
    const text = lines.map((line) => line.text).join(" ");
    return { passed: text === SAMPLE_WORD, detail: `it read ${quote(text)} in a picture of ${quote(SAMPLE_WORD)}` };
  } catch (error) {
    return { passed: false, detail: messageOf(error) };
  }
}

async function status({ selfTest }: ExtensionOptions): Promise<ExtensionReport> {
  const state = extensionState();
  if (!selfTest) return { text: stateLine(state), data: state, failed: state.state === "damaged" };
  const outcome = state.installed ? await readSample() : { passed: false, detail: "there is nothing to test" };
  return {
    text: `${stateLine(state)}\nThe self-test ${outcome.passed ? "passed" : "failed"}: ${outcome.detail}`,
    data: { ...state, self_test: outcome },
    failed: !outcome.passed,
  };
}

async function inspect(options: ExtensionOptions): Promise<ExtensionReport> {
  const from = sourceOf(options);
  if (!from) return info();
  await fetchFiles(Object.values(OCR_FILES), { ...options, from });
  return {
    text: `Every file in ${options.from} has its pinned SHA-256. Nothing was installed.`,
    data: { ...extensionState(), source: from.href, source_verified: true },
  };
}

async function install(options: ExtensionOptions): Promise<ExtensionReport> {
  const changed = await installExtension({ ...options, from: sourceOf(options) });
  const state = extensionState();
  const text = changed ? `Installed ocr in ${state.path}` : "ocr is installed and up to date.";
  return { text, data: { ...state, changed } };
}

function update(options: ExtensionOptions): Promise<ExtensionReport> {
  if (isInstalled()) return install(options);
  throw installFailed("Cannot update ocr: it is not installed", "Run `cua-driver extension install ocr`");
}

async function remove(): Promise<ExtensionReport> {
  const changed = await removeExtension();
  return { text: changed ? "Removed ocr." : "ocr is not installed.", data: { ...extensionState(), changed } };
}

function path(): ExtensionReport {
  return { text: extensionFolder(), data: { name: "ocr", path: extensionFolder() } };
}

export const EXTENSION_VERBS = { list, info, status, inspect, install, update, remove, path };
