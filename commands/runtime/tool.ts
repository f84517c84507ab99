import type * as z from "zod";
import type { Refusal } from "../../platform/model/errors/refusal.ts";
import type { Deadline } from "../../platform/model/time/deadline.ts";
import type { ElementKind } from "../../platform/model/tree/element_kinds.ts";
import type { CursorAction } from "../../platform/overlay/cursor_timeline.ts";
import type { Permissions } from "../../platform/permissions/permissions.ts";
import type { Session } from "../../platform/store/session.ts";
import type { Authority } from "../authority/authority.ts";
import type { Aliases } from "./aliases.ts";
import type { CallRecorder, CallRecording } from "./call_recording.ts";
import type { Catalog } from "./catalog.ts";
import type { Config } from "./config.ts";
import type { StepBehaviour } from "./step_behaviour.ts";

/** What a tool can do to the person's machine, and the MCP annotations that follow from it. */
export const RISKS = {
  read: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  input: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
  state: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  discard: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  launch: { readOnlyHint: false, destructiveHint: false, idempotentHint: true, openWorldHint: true },
} as const;

export type Arguments = Record<string, unknown>;

/** What the runtime is handed by the folders above it. */
export interface Runtime {
  readonly catalog: Catalog;
  readonly startRecording: CallRecorder;
}

/** What a batch tells the tool that runs one of its steps. */
export interface StepContext {
  /** How long a selector waits for its element. */
  findMs: number;
  /** The kind of element that the step's verb applies to. */
  needs?: ElementKind;
  /** The batch does the waiting, since the window may change meanwhile. So a wait looks only once. */
  looksOnce?: boolean;
  /** The call is the batch's own question, which a recording leaves out. */
  unrecorded?: boolean;
}

/** How a client wants its calls answered. */
export interface AnswerStyle {
  /** As `--tools core` asks: a short listing, and by default every action observed and trees as markdown. */
  brief?: boolean;
  /** As `--for-model` asks: an attached picture is within the limits of a model's API and its host. */
  forModel?: boolean;
  /** As `--terse` asks: the text of a tree leaves out what goes without saying. */
  terse?: boolean;
}

/** What a handler gets besides its arguments. */
export interface Call {
  /** The tool that is running. */
  readonly tool: Tool;
  readonly runtime: Runtime;
  readonly deadline: Deadline;
  readonly authority: Authority;
  /** The authority's permissions, which the platform asks before each effect. */
  readonly permissions: Permissions;
  readonly session: Session;
  /** The caller's working folder, against which relative paths are resolved. */
  readonly cwd: string;
  /** Read on first use, and the same for the whole call. */
  config(): Config;
  readonly style: AnswerStyle;
  /** The process stays after the call. */
  readonly longRunning: boolean;
  /** Set while a recording is on, for a call that changes something. */
  readonly recording?: CallRecording;
  /** What the caller must be told besides the answer. */
  readonly notices: string[];
  /** Undoes preparations, such as spending a confirmation, if the call fails with nothing sent. */
  readonly ifNothingSent: (() => Promise<void>)[];
  /** Set for a step of a batch. */
  readonly step?: StepContext;
  /** The call is the `observe` of another one. */
  readonly isObservation?: boolean;
}

export interface Image {
  bytes: Uint8Array;
  mimeType: string;
}

export interface Answer<Data> {
  data: Data;
  /** For a person or a model. It is not a parsing interface. */
  text: string;
  image?: Image;
  /** Pictures that were taken before `image`, oldest first. */
  earlierImages?: Image[];
  /** The call failed after part of its work, which `text` and `image` still tell of. */
  refusal?: Refusal;
}

/** A tool is this one value. The command line, MCP and the manual all derive from it. */
export interface Tool<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodObject = z.ZodObject> {
  name: string;
  /** One sentence. */
  summary: string;
  /** What else a model that has never seen the tool must know. */
  details?: string;
  /** The arguments of a typical call, which the manual and the help show. */
  example: NoInfer<z.input<Input>>;
  risk: keyof typeof RISKS;
  /** The kind of resource that it is of no use without. Under a manifest that grants none, it is not offered. */
  touches: "nothing" | "focus" | "windows" | "display" | "browser" | "launch" | "terminate" | "config";
  /** It asks a server, though it changes nothing. */
  usesNetwork?: true;
  /** It needs no desktop, so it also runs on another OS. */
  anywhere?: true;
  /** The caller sees the screen by it, which lets a batch that stopped be sent again. */
  looks?: true;
  /** Calling it neither starts the session that it names nor keeps that alive. */
  leavesSession?: true;
  /** It makes no turn in a recording, though it changes something. */
  unrecorded?: true;
  /** The deadline, unless the caller gives `timeout_ms`. */
  timeoutMs?: number;
  /** Flat, with no union at the top and no references, as model APIs demand. */
  input: Input;
  aliases?: Aliases;
  /** Parameters of upstream's interface that we refuse, each with what to do instead. */
  refuses?: Record<string, string>;
  output: Output;
  /** Refuses what the schema cannot, without the desktop. A batch calls it for every step before the first runs. */
  check?(args: z.output<Input>, authority: Authority): unknown;
  /** How it behaves as a step. A tool that has this is listed with `step(…)` in the catalog. */
  step?: StepBehaviour<z.output<Input>, z.input<Output>>;
  /** A script may call it, though it is no step. */
  inScripts?: true;
  /** Whether the host has removed it. It is then neither listed nor run. */
  isSwitchedOff?(authority: Authority, config: () => Config): boolean;
  /** Its own refusal in place of `invalid_arguments`, where upstream's interface has one. */
  refuseArguments?(refusal: Refusal): Refusal;
  /** What the agent cursor shows while it runs. */
  cursor?: CursorAction;
  run(call: Call, args: z.output<Input>): Answer<z.input<Output>> | Promise<Answer<z.input<Output>>>;
}

export function defineTool<Input extends z.ZodObject, Output extends z.ZodObject>(
  tool: Tool<Input, Output>,
): Tool<Input, Output> {
  return tool;
}
