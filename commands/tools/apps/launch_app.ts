import * as z from "zod";
import { launch } from "../../../platform/apps/launch.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { isRunning } from "../../../platform/process/processes.ts";
import { isElevated } from "../../../platform/process/tokens.ts";
import { awaitsAnswer, dialogSummaryInWords, readMessageBox } from "../../../platform/surface/dialog_summary.ts";
import type { Window } from "../../../platform/windows/window.ts";
import { DIALOG_MENTION } from "../../acting/dialogs.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import type { StepVerdict } from "../../runtime/step_behaviour.ts";
import { marked } from "../../runtime/marks.ts";
import { type Call, defineTool } from "../../runtime/tool.ts";
import { FOREGROUND_VERDICT, SESSION, TIMEOUT } from "../../targets/fields.ts";
import { WINDOW_ROW, windowLine, windowRows } from "../windows/list_windows.ts";

/** Chromium's flags that open a DevTools endpoint, after any of the prefixes that it takes: `-`, `--` or `/`. */
const DEBUGGING_FLAG = /(^|[\s"])(--?|\/)remote-debugging-(port|pipe)/i;

const INPUT = z.object({
  name: z.string().optional().describe("As in the Start menu, or an exe on the PATH"),
  path: z.string().optional().describe("A program, document, folder, URL or ms-settings: page"),
  launch_path: z.string().optional().describe("As list_apps gives it"),
  aumid: z.string().optional().describe("A packaged app's PackageFamily!AppId"),
  bundle_id: marked(z.string().optional().describe("An AUMID or a name"), "legacy"),
  urls: z.array(z.string().min(1)).default([]).describe(
    "URLs or files to open, in the named app or their default one. A UWP app may ignore them",
  ),
  additional_arguments: z.array(z.string()).default([]).describe("Command-line arguments, one an item"),
  start_minimized: z.boolean().default(false).describe("Start it minimised"),
  creates_new_application_instance: z.boolean().default(false).describe("Start it again though it is running"),
  exclusive: marked(
    z.boolean().default(false).describe(
      "Refuse unless it gets a new process; no other session then finds its windows by name",
    ),
    "legacy",
  ),
  webkit_inspector_port: marked(z.int().optional().describe("For macOS; it has no effect"), "legacy"),
  ...SESSION,
  ...TIMEOUT,
});

const LAUNCHED_WINDOW = WINDOW_ROW.extend(DIALOG_MENTION.pick({ text: true, buttons: true }).shape);
type LaunchedWindow = z.output<typeof LAUNCHED_WINDOW>;

const OUTPUT = z.object({
  pid: z.int().describe("The process that owns the windows; 0 if unknown"),
  bundle_id: z.string().nullable(),
  name: z.string(),
  running: z.boolean(),
  active: z.boolean(),
  already_running: z.boolean(),
  elevated: z.boolean(),
  foreground: FOREGROUND_VERDICT,
  windows: z.array(LAUNCHED_WINDOW),
});

type Arguments = z.output<typeof INPUT>;

/** The app that the arguments name. Of several names the most exact counts. */
function namedApp(args: Arguments): string | undefined {
  const bundleAumid = args.bundle_id?.includes("!") ? args.bundle_id : undefined;
  const names = [args.launch_path, args.path, args.aumid, bundleAumid, args.name, args.bundle_id];
  return names.map((name) => name?.trim()).find((name) => name);
}

function checkCommandLine(app: string | undefined, { additional_arguments, urls }: Arguments): void {
  const onlyOpensUrls = urls.length > 0 && additional_arguments.length === 0;
  if (!app && !onlyOpensUrls) throw invalidArguments("No app is named", "Pass name, path or aumid");
  const words = [app ?? "", ...additional_arguments, ...urls];
  if (words.some((word) => word.includes("\0"))) {
    throw invalidArguments("An argument holds a NUL character", "Remove it");
  }
  if (words.some((word) => DEBUGGING_FLAG.test(word))) {
    throw invalidArguments("launch_app does not open a browser's debugging endpoint", "Leave that flag out");
  }
}

/** The rows of the windows, each message box with its text and buttons. */
async function describeWindows(call: Call, windows: readonly Window[]): Promise<LaunchedWindow[]> {
  const rows = windowRows(windows);
  // Only a dialog is read, since an app's main window can take seconds to give its tree.
  const boxes = await Promise.all(windows.map((window) => awaitsAnswer(window) && readMessageBox(window, call)));
  return rows.map((row, position) => ({ ...row, ...boxes[position] }));
}

function messageBoxesInWords(windows: readonly LaunchedWindow[]): string[] {
  const boxes = windows.filter(({ text }) => text !== undefined);
  return boxes.map((box) => `It shows ${dialogSummaryInWords(box)} [window_id: ${box.window_id}]`);
}

function headline(data: z.output<typeof OUTPUT>): string {
  const verb = data.already_running ? "Already running:" : "Started";
  const elevation = data.elevated ? ", elevated" : "";
  return `${verb} ${quote(data.name)} (pid ${data.pid}${elevation})`;
}

function noWindowInWords({ running, pid }: z.output<typeof OUTPUT>): string {
  if (running) return "It has shown no window yet; look again with list_windows.";
  if (pid === 0) return "No window of it was found.";
  return "No window of it was found, and the process has ended. It may have failed, or handed over to another.";
}

function launchInWords(data: z.output<typeof OUTPUT>): string {
  const lines = [headline(data), ...data.windows.map(windowLine), ...messageBoxesInWords(data.windows)];
  if (data.windows.length === 0) lines.push(noWindowInWords(data));
  if (data.foreground === "lost") lines.push("It took the foreground, and Windows would not give it back.");
  return lines.join("\n");
}

function judgeLaunch(data: z.output<typeof OUTPUT>): StepVerdict {
  const { already_running, windows, pid } = data;
  const [first] = windows;
  if (!first) return { status: "unconfirmed", opened: { pid } };
  const shown = first.text === undefined
    ? [`Its window is ${quote(first.title, 80)} [window_id: ${first.window_id}]`]
    : [];
  const message = [headline(data), ...shown, ...messageBoxesInWords(windows)].join(". ");
  if (already_running) return { status: "already", message, opened: { window_id: first.window_id } };
  // Steps inherit the window under a message box, so that one which is meant for the app does not answer the box.
  const owner = windows.find(({ window_id }) => first.text !== undefined && window_id === first.owner_window_id);
  return { status: "done", message, opened: { window_id: (owner ?? first).window_id } };
}

export const tool = defineTool({
  name: "launch_app",
  summary: "Open an app, document, folder or URL behind the person's window, and return its windows.",
  details: "An app that is running is returned as it is, unless it is given arguments or something to open.",
  example: { name: "notepad", urls: ["C:\\Users\\Public\\notes.txt"] },
  risk: "launch",
  touches: "launch",
  timeoutMs: 15_000,
  input: INPUT,
  output: OUTPUT,
  step: {
    waits: true,
    opensWindow: true,
    judge: judgeLaunch,
  },
  async run(call, args) {
    const { permissions, deadline, cwd } = call;
    const app = namedApp(args);
    checkCommandLine(app, args);
    const request = {
      app,
      arguments: args.additional_arguments,
      open: args.urls,
      cwd,
      minimized: args.start_minimized,
      reservedFor: args.exclusive ? call.session.key : undefined,
      newInstance: args.creates_new_application_instance,
    };
    const launched = await launch(request, { deadline, permissions });
    const { start, pid } = launched;
    const windows = await describeWindows(call, launched.windows);
    const running = pid !== 0 && isRunning(pid);
    const data = {
      pid,
      bundle_id: start.kind === "package" ? start.target : null,
      name: start.target,
      running,
      active: windows.some((window) => window.foreground),
      already_running: launched.alreadyRunning,
      elevated: running && isElevated(pid),
      foreground: launched.foreground,
      windows,
    };
    return { text: launchInWords(data), data };
  },
});
