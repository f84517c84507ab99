import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { plural } from "../../../platform/model/text/text.ts";
import { countMissingTurns, readTurns } from "../../../platform/recording/folder.ts";
import { CONFIRM } from "../../acting/confirmation.ts";
import { type ReplayedTurn, replayTurns, unrepeatable } from "../../batch/replay.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { grantedFolder } from "../../targets/files.ts";

const ROW = z.object({
  turn: z.string(),
  tool: z.string().optional(),
  ok: z.boolean(),
  skipped: z.boolean().optional(),
  result_summary: z.string().optional(),
  parse_error: z.string().optional(),
});

function rowOf({ turn, skipped, message, stop }: ReplayedTurn): z.input<typeof ROW> {
  const row = { turn: turn.name, tool: turn.action?.tool, ok: !stop };
  if (skipped) return { ...row, skipped: true, result_summary: `skipped: ${skipped}` };
  return { ...row, result_summary: message, parse_error: turn.problem };
}

/** The refusal for a replay's first failure. */
function refusalOf({ turn, stop }: ReplayedTurn, stopOnError: boolean, details: object): Refusal {
  const { code, message, next } = stop!;
  const resume = `from_turn: ${turn.number} starts at that turn, and leaves out those that have run`;
  return new Refusal(code, {
    message: `${turn.name}: ${message}`,
    next: stopOnError ? `${next}. ${resume}` : "Look at the window",
    details: { ...stop!.details, ...details },
  });
}

export const tool = defineTool({
  name: "replay_trajectory",
  summary: "Do a recording's actions again, also on a restarted app.",
  details:
    "It waits for each window and element by name, and runs the recorded checks. It stops at what is missing or ambiguous, and at a dialog that the recording never saw.",
  example: { dir: "C:\\Users\\Public\\recordings\\save-note", delay_ms: 0 },
  risk: "input",
  touches: "windows",
  unrecorded: true,
  input: z.object({
    dir: marked(z.string().min(1).describe("The output_dir of a recording"), "path"),
    delay_ms: z.int().min(0).max(10_000).default(500).describe("Pause between turns"),
    stop_on_error: z.boolean().default(true).describe("false goes on after a turn that failed"),
    from_turn: z.int().min(1).default(1).describe("The turn to start at, from 1; confirm is for this turn alone"),
    wait_ms: z.int().min(0).max(120_000).default(10_000).describe("How long to wait for each window and element"),
    any_document: z.boolean().optional().describe(
      "If no window has a recorded title, take the app's only one that has another document",
    ),
    ...CONFIRM,
    ...SESSION,
  }),
  output: z.object({
    directory: z.string(),
    attempted: z.int(),
    succeeded: z.int(),
    failed: z.int(),
    stop_on_error: z.boolean(),
    turns: z.array(ROW),
    first_failure: z.object({ turn: z.string(), tool: z.string().optional(), error: z.string() }).optional(),
  }),
  async run(call, args) {
    const { from_turn: firstTurn, stop_on_error: stopOnError, any_document: anyDocument, confirm, accord } = args;
    const directory = grantedFolder(call, args.dir, "read", 2);
    const stored = readTurns(directory).filter((turn) => turn.number >= firstTurn);
    if (stored.length === 0) throw unrepeatable(`The recording has no turn from ${firstTurn} on`);
    const missing = countMissingTurns(directory, firstTurn);
    if (missing > 0) call.notices.push(`The recording's folder lacks ${plural(missing, "turn")}, by their numbers.`);

    const times = { delayMs: args.delay_ms, waitMs: args.wait_ms };
    const options = { firstTurn, stopOnError, anyDocument, confirm, accord, ...times };
    const replayed = await replayTurns(call, stored, options);
    const redacted = replayed.filter(({ turn }) => turn.action?.redacted).length;
    if (redacted > 0) call.notices.push(`The job is incomplete: ${plural(redacted, "redacted turn")} did not run.`);
    const turns = replayed.map(rowOf);
    const failures = replayed.filter(({ stop }) => stop);
    const [first] = failures;
    const data = {
      directory,
      attempted: replayed.filter(({ message }) => message !== undefined).length,
      succeeded: turns.filter(({ ok, skipped }) => ok && !skipped).length,
      failed: failures.length,
      stop_on_error: stopOnError,
      turns,
      first_failure: first && { turn: first.turn.name, tool: first.turn.action?.tool, error: first.stop!.message },
    };
    const ran = replayed.filter(({ acted }) => acted).length;
    return {
      text: turns.map(({ turn, result_summary, parse_error }) => `${turn} ${result_summary ?? parse_error}`).join("\n"),
      data,
      refusal: first && refusalOf(first, stopOnError, { ...data, ran }),
    };
  },
});
