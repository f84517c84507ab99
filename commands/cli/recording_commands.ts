import type { Command } from "commander";
import { join, resolve } from "node:path";
import { LIMITS } from "../../platform/model/errors/limits.ts";
import type { Authority } from "../authority/authority.ts";
import { CATALOG } from "../tools/catalog.ts";
import { CommandError, EXIT } from "./exit.ts";
import { print, printJson, warn } from "./output.ts";
import { runShortcut } from "./shortcut.ts";
import { SOCKET_OPTION, type SocketOption } from "./socket_option.ts";

interface RecorderOptions extends SocketOption {
  session?: string;
  video?: boolean;
}

async function writeReport(dir: string, options: { out?: string }): Promise<void> {
  const { REPORT_FILE, saveReport } = await import("../../platform/recording/report.ts");
  const out = options.out ?? join(dir, REPORT_FILE);
  saveReport(resolve(dir), out);
  print(resolve(out));
}

async function exportSteps(dir: string): Promise<void> {
  const { readTurns, invalidRecording } = await import("../../platform/recording/folder.ts");
  const { stepOfTurn } = await import("../batch/turn_steps.ts");
  const folder = resolve(dir);
  const steps: object[] = [];
  for (const { name, action, problem } of readTurns(folder)) {
    if (!action) throw invalidRecording(folder, `${name}: ${problem}`, "Remove that turn, or mend it");
    const found = stepOfTurn(CATALOG, action);
    if (typeof found === "string") {
      warn(`${name} is left out: ${found}`);
      continue;
    }
    const { step, missing } = found;
    if (missing.length > 0) warn(`${name}: fill in ${missing.join(" and ")}, which was not recorded`);
    const blanks = Object.fromEntries(missing.map((parameter) => [parameter, null]));
    steps.push({ ...step, args: { ...step.args, ...blanks } });
  }
  if (steps.length > LIMITS.batchSteps.max) {
    warn(`A batch takes ${LIMITS.batchSteps.max} steps, so split these ${steps.length}`);
  }
  printJson({ steps });
}

async function render(dir: string, output: string, options: { zoom: boolean; scale: string }): Promise<void> {
  const scale = Number(options.scale);
  const isInRange = scale >= 1 && scale <= 10;
  if (!isInRange) throw new CommandError("--scale is a number from 1 to 10", EXIT.usage);
  const { renderVideo } = await import("../../platform/recording/render.ts");
  const file = resolve(output);
  const { durationMs, regions } = await renderVideo(resolve(dir), file, options.zoom ? scale : 1);
  print(`${file}\ninput_duration_ms: ${durationMs}\nzoom_region_count: ${regions}`);
}

export function addRecordingCommands(program: Command, authority: Authority): void {
  const recording = program.command("recording").description("Record what the command line's calls do, and review it");
  function addRecorderCommand(name: string, description: string): Command {
    return recording.command(name)
      .description(description)
      .option("--session <label>", "The session that owns it")
      .option(...SOCKET_OPTION);
  }
  function callRecorder(tool: string, { session, socket }: RecorderOptions, args: object = {}): Promise<void> {
    return runShortcut(tool, { ...args, session }, { authority, socket });
  }

  addRecorderCommand("start", "Start recording")
    .argument("<dir>")
    .option("--video", "Film the screen too")
    .action((dir: string, options: RecorderOptions) => {
      return callRecorder("start_recording", options, { output_dir: dir, record_video: options.video });
    });
  addRecorderCommand("stop", "Stop recording")
    .action((options: RecorderOptions) => callRecorder("stop_recording", options));
  addRecorderCommand("status", "Say whether it is recording")
    .action((options: RecorderOptions) => callRecorder("get_recording_state", options));
  recording.command("report")
    .description("Write a recording as one HTML page")
    .argument("<dir>")
    .option("--out <file>", "Default: report.html in the folder")
    .action(writeReport);
  recording.command("export")
    .description("Print a recording as the arguments of run_steps")
    .argument("<dir>")
    .action(exportSteps);
  recording.command("render")
    .description("Write its video anew, zooming to each click")
    .argument("<dir>")
    .argument("<out.mp4>")
    .option("--scale <n>", "How far to zoom", "2")
    .option("--no-zoom", "Do not zoom")
    .action(render);
}
