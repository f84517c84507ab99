import { withLateFocusWatch } from "../../platform/input/late_focus.ts";
import { enforceLimit } from "../../platform/model/errors/limits.ts";
import { outcomeUnknown, Refusal, refusedAs } from "../../platform/model/errors/refusal.ts";
import { Deadline, settlesWithin } from "../../platform/model/time/deadline.ts";
import { requireDesktop } from "../../platform/process/desktop.ts";
import { asRefusal } from "../../platform/process/failures.ts";
import { idleLimitMs } from "../../platform/store/expiry.ts";
import type { Origin } from "../../platform/store/records.ts";
import { DEFAULT_LABEL, Session } from "../../platform/store/session.ts";
import type { SessionStore } from "../../platform/store/session_store.ts";
import { type Authority, NO_AUTHORITY } from "../authority/authority.ts";
import { readArguments } from "./arguments.ts";
import { runOrphanedCleanups } from "./cleanups.ts";
import type { Config } from "./config.ts";
import { storeFocusNotice, takeFocusNotices, tellFocusNoticesAtEnd } from "./focus_notices.ts";
import { admit } from "./gate.ts";
import { answered, mayHaveSent, refused, type ToolResult, withNotices } from "./result.ts";
import { configOf } from "./session_config.ts";
import { watchForStop, watchHeldForeground } from "./stopping.ts";
import type { Answer, AnswerStyle, Arguments, Call, Runtime, Tool } from "./tool.ts";

export const DEFAULT_TIMEOUT_MS = 5000;
/** A handler keeps its deadline itself, and knows best what to say of it. This is for one that fails to. */
const GRACE_MS = 2000;

/** Who is calling, as far as the transport knows. */
export interface Caller {
  /** Where its sessions are kept. */
  store: SessionStore;
  origin: Origin;
  /** Without one, nothing is allowed. */
  authority?: Authority;
  cwd: string;
  signal?: AbortSignal;
  style?: AnswerStyle;
  longRunning?: boolean;
}

/** Reads a call's arguments, and refuses all that can be refused without the desktop. */
export function checkedArguments(tool: Tool, given: unknown, authority: Authority, hint?: string): Arguments {
  try {
    const args = readArguments(tool, given, hint);
    tool.check?.(args, authority);
    enforceLimit("timeoutMs", Number(args.timeout_ms ?? 0));
    return args;
  } catch (error) {
    throw tool.refuseArguments && refusedAs(error, "invalid_arguments") ? tool.refuseArguments(error) : error;
  }
}

/** Starts the handler. In a process that lives on, the apps that it acts on are watched for a while after it. */
function startHandler(call: Call, args: Arguments): Promise<Answer<object>> {
  const { tool, session, permissions } = call;
  const run = () => Promise.try(() => tool.run(call, args));
  if (!call.longRunning || tool.risk === "read") return run();
  return withLateFocusWatch((grab) => storeFocusNotice({ session, permissions }, grab), run);
}

/** Runs the handler, and gives up on it shortly after the deadline. */
async function runHandler(call: Call, args: Arguments): Promise<Answer<object>> {
  const { tool, deadline } = call;
  const work = startHandler(call, args);
  // The handler may extend the deadline while we wait.
  while (deadline.remaining > 0) {
    if (await settlesWithin(work, deadline.remaining + 1)) return work;
  }
  if (await settlesWithin(work, GRACE_MS)) return work;
  if (tool.risk === "read") deadline.check(`running ${tool.name}`);
  throw outcomeUnknown(`${tool.name} did not end by its deadline`);
}

async function admitAndRun(call: Call, args: Arguments): Promise<Answer<object>> {
  await admit(call.tool, call, args);
  try {
    return await runHandler(call, args);
  } catch (error) {
    if (error instanceof Refusal && !mayHaveSent(error)) {
      await Promise.allSettled(call.ifNothingSent.map((undo) => undo()));
    }
    throw error;
  }
}

/** Runs a tool through the gate, recorded if a recording is on. Calls, steps and observations all come here. */
export async function runTool(
  tool: Tool,
  context: Omit<Call, "tool" | "ifNothingSent">,
  args: Arguments,
): Promise<Answer<object>> {
  const call: Call = { ...context, tool, recording: undefined, ifNothingSent: [] };
  const isKept = (tool.risk !== "read" || tool.step?.isCheck) && !tool.unrecorded && !call.step?.unrecorded;
  const recording = isKept ? await call.runtime.startRecording(call, args) : undefined;
  if (!recording) return await admitAndRun(call, args);
  return await recording.record(() => admitAndRun({ ...call, recording }, args));
}

/** Keeps a session from expiring under a call that takes longer than the session may be idle. */
export function keepAlive(session: Session): Disposable {
  const timer = setInterval(() => session.touch().catch(() => {}), Math.min(idleLimitMs() / 3, 60_000));
  return { [Symbol.dispose]: () => clearInterval(timer) };
}

/** Notes that the caller has seen the screen, after which a batch that stopped may be sent again. */
async function noteLook(session: Session): Promise<void> {
  const { stoppedBatches = [], recordWasDamaged } = session.settings;
  if (!recordWasDamaged && stoppedBatches.every(({ seen }) => seen)) return;
  await session.set({
    stoppedBatches: stoppedBatches.map((batch) => ({ ...batch, seen: true })),
    recordWasDamaged: undefined,
  });
}

function lazyConfig(session: Session): () => Config {
  let config: Config | undefined;
  return () => {
    config ??= configOf(session);
    return config;
  };
}

async function runCall(
  runtime: Runtime,
  tool: Tool,
  given: unknown,
  caller: Caller,
  notices: string[],
): Promise<Answer<object>> {
  const { authority = NO_AUTHORITY, cwd, style = {}, longRunning = false } = caller;
  const args = checkedArguments(tool, given, authority);
  const { session: label, timeout_ms: timeoutMs } = args as { session?: string; timeout_ms?: number };
  const findMs = Number(args.find_timeout_ms ?? 0);
  if (!tool.anywhere) requireDesktop(tool.name);

  const session = new Session(caller.store, label || DEFAULT_LABEL, caller.origin);
  await using _focusNotices = tellFocusNoticesAtEnd(session, notices);
  if (!tool.leavesSession) await session.touch();
  // Such a tool may end the session, and its notices with it.
  if (tool.leavesSession && longRunning) notices.push(...await takeFocusNotices(session));
  await runOrphanedCleanups();
  using _alive = tool.leavesSession ? undefined : keepAlive(session);
  using stop = watchForStop(session.label);
  const signal = caller.signal ? AbortSignal.any([caller.signal, stop.signal]) : stop.signal;
  const deadline = new Deadline((timeoutMs ?? tool.timeoutMs ?? DEFAULT_TIMEOUT_MS) + findMs, signal);

  const { permissions } = authority;
  const config = lazyConfig(session);
  const context = { runtime, authority, permissions, deadline, session, notices, cwd, style, longRunning, config };
  let answer: Answer<object>;
  try {
    answer = await runTool(tool, context, args);
  } finally {
    if (tool.risk === "input") await watchHeldForeground(session).catch(() => {});
  }
  // The tool may have come upon expired sessions, and a one-shot process has no later call.
  await runOrphanedCleanups();
  if (tool.looks) await noteLook(session);
  return answer;
}

/** The one path of every call, whatever brought it. It never throws. */
export async function callTool(runtime: Runtime, name: string, given: unknown, caller: Caller): Promise<ToolResult> {
  const notices: string[] = [];
  try {
    const tool = await runtime.catalog.load(name);
    const answer = await runCall(runtime, tool, given, caller, notices);
    return withNotices(answered(answer), notices);
  } catch (error) {
    return withNotices(refused(asRefusal(error)), notices);
  }
}
