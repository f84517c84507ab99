import { messageOf, Refusal } from "../../platform/model/errors/refusal.ts";
import type { ElementState } from "../../platform/model/tree/node.ts";
import type { TreeNode } from "../../platform/model/tree/tree.ts";
import { asRefusal } from "../../platform/process/failures.ts";
import { type ActionFile, type RecordedDialog, writeTurn } from "../../platform/recording/folder.ts";
import { noteError, type Recorder, stopRecorder, takeTurnNumber } from "../../platform/recording/recorder.ts";
import { stableSelector } from "../../platform/surface/stable_selector.ts";
import type { Surface, SurfaceTree } from "../../platform/surface/surface.ts";
import { WindowSurface } from "../../platform/surface/window_surface.ts";
import { Window } from "../../platform/windows/window.ts";
import type { ActionTarget, CallRecording } from "../runtime/call_recording.ts";
import { argumentsMarked } from "../runtime/marks.ts";
import type { Answer, Arguments, Call } from "../runtime/tool.ts";
import { matchingWindows, namesWindow, windowPart } from "../runtime/window_arguments.ts";
import { actionFile } from "./action_file.ts";
import { openDialogs, signatureOf } from "./open_dialogs.ts";
import { turnFiles } from "./turn_files.ts";
import { mayLeaveField, typedArguments, typesOnlyValue } from "./typed_text.ts";
import { takeView, type View } from "./view.ts";

/** One call of a recording: what it was aimed at, how that looked before and after, and how to do it again. */
export class RecordedCall implements CallRecording {
  readonly #recorder: Recorder;
  /** The values that no file may hold. */
  readonly #redactValues: readonly string[];
  readonly #call: Call;
  readonly #args: Arguments;
  /** The names of the arguments that type. */
  readonly #typed: string[];
  #target?: ActionTarget;
  #window?: ActionFile["window"];
  #before?: View;
  #replayArguments: Arguments = {};
  /** The process that the call is about, and its dialogs by their ids. */
  #pid?: number;
  readonly #dialogs = new Map<number, RecordedDialog>();
  /** Until the target is known, any text may be meant for a password field. */
  #mayBePassword = true;
  #startedAt = Date.now();

  constructor(recorder: Recorder, redactValues: readonly string[], call: Call, args: Arguments) {
    this.#recorder = recorder;
    this.#redactValues = redactValues;
    this.#call = call;
    this.#args = args;
    this.#typed = typedArguments(call.tool, args);
  }

  async noteTarget(findTarget: () => ActionTarget | Promise<ActionTarget>): Promise<void> {
    this.#call.deadline.extend(this.#recorder.stateMs);
    try {
      await this.#lookBefore(await findTarget());
    } catch {
      // The turn is then written without a target.
    }
    this.#startedAt = Date.now();
  }

  noteChecked(surface: Surface): void {
    if (this.#call.tool.step?.surface !== "page") this.#nameCheckedWindow(surface.window);
  }

  noteField(field: ElementState | undefined): void {
    if (!this.#target || !field) return;
    // Keys for anything but a text field may be handed on to a password field inside it.
    const keepsText = field.actions.includes("text") && !mayLeaveField(this.#call.tool, this.#args);
    if (field.password) this.#mayBePassword = true;
    else if (keepsText && !this.#target.node) this.#mayBePassword = false;
  }

  noteToken(tokenParameter: string, nameParameter: string, node: TreeNode): void {
    if (!this.#target) return;
    const { name } = stableSelector(this.#target.surface, this.#before?.tree?.nodes ?? [], node);
    this.#replayArguments = { ...this.#replayArguments, [tokenParameter]: undefined, [nameParameter]: name };
  }

  /** If the turn cannot be written, the recording stops, and the call is told so. */
  async record(run: () => Promise<Answer<object>>): Promise<Answer<object>> {
    const { step } = this.#call.tool;
    if (step?.isCheck && step.surface !== "page") this.#nameCheckedWindow(this.#namedWindow());
    const work = run();
    const result = await work.then((answer) => answer.refusal ?? answer, asRefusal);
    // A check that did not hold is no part of the work, and what it looked for may be a password.
    if (step?.isCheck && (result instanceof Refusal || step.judge?.(result.data as Arguments).status === "failed")) {
      return await work;
    }
    // The look afterwards must not use up the time of the batch that this is a step of.
    this.#call.deadline.extend(this.#recorder.stateMs);
    try {
      await this.#write(result);
    } catch (error) {
      await this.#giveUp(`The recording has stopped, because a turn could not be written: ${messageOf(error)}`);
    }
    return await work;
  }

  #namedWindow(): Window | undefined {
    const named = windowPart(this.#args);
    return namesWindow(named) ? matchingWindows(this.#call, named)[0] : undefined;
  }

  /** A check keeps the words by which it names its window. An id or a pid gives way to the app's name and the title. */
  #nameCheckedWindow(window: Window | undefined): void {
    const { app, window: words, window_id, pid, hwnd } = windowPart(this.#args);
    const isByNumber = (window_id ?? pid ?? hwnd) !== undefined || Number(words) > 0;
    this.#pid = window?.pid ?? this.#pid;
    if (window) this.#window = { app_name: window.app.name, title: window.title };
    const exact = this.#window && { app: this.#window.app_name, window: this.#window.title || undefined };
    this.#replayArguments = isByNumber ? { ...exact } : { app, window: words };
  }

  async #noteDialogs(): Promise<void> {
    if (this.#pid === undefined) return;
    for (const dialog of openDialogs(this.#call, this.#pid)) {
      if (!this.#dialogs.has(dialog.id)) this.#dialogs.set(dialog.id, await signatureOf(this.#call, dialog));
    }
  }

  async #lookBefore(target: ActionTarget): Promise<void> {
    const { tool, permissions } = this.#call;
    const { surface, node, tokenTree } = target;
    const staysInElement = target.keepsText || (node !== undefined && typesOnlyValue(tool, this.#args));
    const mayStray = this.#typed.length > 0 && (!staysInElement || mayLeaveField(tool, this.#args));
    const needsTree = tokenTree !== undefined || mayStray;
    const before = await takeView(surface, { recorder: this.#recorder, permissions, needsTree });
    // If the tree came too late, the one that the token is from still tells the element from its twins.
    const selector = node && tokenTree && stableSelector(surface, before.tree?.nodes ?? tokenTree, node);

    this.#pid = surface.window.pid;
    await this.#noteDialogs();
    this.#target = target;
    this.#window = { app_name: surface.window.app.name, title: target.title };
    this.#before = before;
    this.#replayArguments = { ...target.replayArguments, ...selector };
    this.#mayBePassword = Boolean(node?.password) || (mayStray && mayHavePasswordField(surface, before.tree));
  }

  /** The target afterwards, or else the window that the call has opened. */
  async #lookAfter(result: Answer<object> | Refusal): Promise<View | undefined> {
    const options = { recorder: this.#recorder, permissions: this.#call.permissions };
    if (this.#target) return await takeView(this.#target.surface, { ...options, earlier: this.#before });
    if (result instanceof Refusal) return undefined;
    const opened = this.#call.tool.step?.judge?.(result.data as Arguments).opened;
    const window = opened && "window_id" in opened ? Window.at(opened.window_id) : undefined;
    return window && await takeView(new WindowSurface(window), options);
  }

  async #write(result: Answer<object> | Refusal): Promise<void> {
    const { tool, session } = this.#call;
    await this.#noteDialogs();
    const secrets = Object.keys(argumentsMarked(tool, this.#args, "secret"));
    const action = actionFile({
      tool,
      args: this.#args,
      hidden: this.#mayBePassword ? [...this.#typed, ...secrets] : secrets,
      replayArguments: this.#replayArguments,
      target: this.#target,
      window: this.#window,
      result,
      startedAt: this.#startedAt,
      recordingStartedAt: this.#recorder.startedAt,
    });
    if (this.#pid !== undefined) action.dialogs = [...this.#dialogs.values()];
    // A check on a window that had closed before it began cannot be named again.
    if (tool.step?.isCheck && tool.step.surface !== "page" && !namesWindow(this.#replayArguments)) action.replay = null;
    const files = await turnFiles(action, this.#before, await this.#lookAfter(result), this.#redactValues);
    const number = await takeTurnNumber(session.store, this.#recorder);
    if (number !== undefined) await writeTurn(this.#recorder.folder, number, files);
  }

  async #giveUp(notice: string): Promise<void> {
    const { store } = this.#call.session;
    this.#call.notices.push(notice);
    await noteError(store, this.#recorder, notice).catch(() => {});
    await stopRecorder(store, this.#recorder).catch(() => {});
  }
}

function mayHavePasswordField(surface: Surface, tree: SurfaceTree | undefined): boolean {
  if (!surface.marksPasswords || !tree || tree.truncated) return true;
  return tree.nodes.some(({ password }) => password);
}
