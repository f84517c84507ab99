// `cua-driver flow record`: checks the request, keeps the file up to date, and tells the person what is left to do.
import { existsSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { plural, quote } from "../../../platform/model/text/text.ts";
import { Deadline } from "../../../platform/model/time/deadline.ts";
import { type Permissions, requireGranted } from "../../../platform/permissions/permissions.ts";
import { requireDesktop } from "../../../platform/process/desktop.ts";
import { requireReadable } from "../../../platform/sources/read_tree.ts";
import { saveFile } from "../../../platform/store/files.ts";
import { windowByName } from "../../../platform/windows/resolve.ts";
import { asFlow } from "./as_flow.ts";
import { asTest } from "./as_typescript.ts";
import { followUps, stepInWords } from "./commentary.ts";
import type { RecordedStep } from "./recorded_step.ts";
import { Recorder, type RecorderOptions } from "./recorder.ts";

const PROBE_MS = 5000;

export interface RecordRequest {
  file: string;
  window: string;
  as?: "yaml" | "ts";
  overwrite?: boolean;
}

function requireNewFile({ file, overwrite }: RecordRequest, permissions: Permissions): void {
  const path = resolve(file);
  const refuse = (problem: string, next: string) =>
    new Refusal("file_error", { message: `Cannot record into ${quote(file)}: ${problem}`, next });
  requireGranted(permissions.file(path, "write"), `write ${quote(file)}`);
  if (extname(path).toLowerCase() === ".json") throw refuse("JSON cannot hold its notes", "End the name with .yaml");
  if (!existsSync(dirname(path))) throw refuse("there is no such folder", "Make the folder first");
  if (!existsSync(path)) return;
  if (Deno.statSync(path).isDirectory) throw refuse("it is a folder", "Add a file name");
  if (!overwrite) throw refuse("it exists", "Give another name, or add --overwrite to replace it");
}

/** Returns whether anything was recorded. Until then, no file is written. */
export async function recordFlow(request: RecordRequest, options: Omit<RecorderOptions, "onSteps">): Promise<boolean> {
  const { permissions, tell } = options;
  requireNewFile(request, permissions);
  requireDesktop("flow record");
  const main = windowByName(permissions, { window: request.window });
  await requireReadable(main, { permissions, deadline: new Deadline(PROBE_MS) });
  const { app, title } = main;
  const isTest = request.as ? request.as === "ts" : /\.m?ts$/i.test(request.file);
  let steps: readonly RecordedStep[] = [];
  let saved: string | undefined;

  function save(): void {
    if (saved === undefined && !steps.some(({ action }) => action)) return;
    const text = (isTest ? asTest : asFlow)({ app, window: title, steps });
    if (text !== saved) saveFile(resolve(request.file), text);
    saved = text;
  }

  function onSteps(latest: readonly RecordedStep[]): void {
    steps = latest;
    try {
      save();
    } catch {
      // Another program may hold the file for a while. If it still does at the end, that is told.
    }
  }

  try {
    await new Recorder(main, { ...options, onSteps }).run();
  } finally {
    steps.filter(({ action }) => action).forEach((step, index) => tell(`${index + 1}. ${stepInWords(step)}`));
    followUps(steps, app.path).forEach((line) => tell(line));
  }
  save();
  const count = steps.filter(({ action }) => action).length;
  if (count > 0) tell(`Saved ${plural(count, "step")} in ${request.file}`);
  return count > 0;
}
