import { user32 } from "../../ffi/dlls/user32.ts";
import { failedAs } from "../../ffi/errors.ts";
import { type Element, type Operator, type Plan, sourceOperator, type Verb, type Verbs } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { backgroundUnavailable } from "../input/background_unavailable.ts";
import { messageOf, Refusal, type RefusalCode } from "../model/errors/refusal.ts";
import { alreadySo, confirmed, type Outcome, unverifiable, type Via } from "../model/input/outcome.ts";
import type { ElementState, NodeAction } from "../model/tree/node.ts";
import { describe } from "../model/tree/render.ts";

/** How long a state may take to show after the app has handled the action. */
export const READ_BACK_MS = 500;

/** An operation that has gone out, and the route that took it. */
export interface Sent {
  operator: Operator;
  plan: Plan;
}

export function requireEnabled({ state }: Element): void {
  if (state.enabled) return;
  throw new Refusal("element_disabled", {
    message: `Cannot operate ${describe(state)}: it is disabled`,
    next: "Do what the app needs first, then read the window again",
  });
}

export function unsupported(element: Element, what: string): Refusal {
  const { state } = element;
  const offered = state.actions.length > 0 ? state.actions.join(", ") : "no action";
  // A list's cell is a Text too, and can be selected.
  const isCaption = state.role === "Text" && !state.actions.includes("select");
  const advice = isCaption
    ? "This is a caption, and its field may have another name. Read the window to find that"
    : "Use an action that it offers, or another element";
  const { reason, next } = sourceOperator(element).withholdsActions ?? { reason: `it offers ${offered}`, next: advice };
  return new Refusal("action_unsupported", { message: `Cannot ${what} ${describe(state)}: ${reason}`, next });
}

function verbInWords(verb: Verb): string {
  return verb.replaceAll("_", " ");
}

/** The refusal code for an error by which an app declines an operation; undefined for any other error. */
function refusalCodeFor(error: unknown): RefusalCode | undefined {
  if (failedAs(error, "disabled")) return "element_disabled";
  if (failedAs(error, "invalid")) return "value_rejected";
  if (failedAs(error, "unsupported", "not_implemented")) return "action_unsupported";
  return undefined;
}

async function deliverPlan(action: Action, verb: Verb, { plan }: Sent): Promise<void> {
  const commands = verb === "invoke" || verb === "default_action";
  try {
    await action.deliver({ commands, ...plan });
  } catch (error) {
    const code = refusalCodeFor(error);
    if (!code) throw error;
    throw new Refusal(code, {
      message: `The app refused to ${verbInWords(verb)}: ${messageOf(error)}`,
      next: "Read the window again",
    });
  }
}

/** Sends an operation by the first route that offers it; undefined if none does. Once sent, no other route is tried. */
export async function send<V extends Verb>(
  action: Action,
  operators: readonly Operator[],
  operation: [V, Verbs[V]],
): Promise<Sent | undefined> {
  const [verb, args] = operation;
  for (const operator of operators) {
    const plan = await operator.plan(verb, args);
    if (!plan) continue;
    if (plan.activates && action.mode === "background") {
      throw backgroundUnavailable(action.window, "mouse_click", "it opens only in an active window", plan.activates);
    }
    const sent = { operator, plan };
    await deliverPlan(action, verb, sent);
    return sent;
  }
  return undefined;
}

async function tryRead(operator: Operator): Promise<ElementState | undefined> {
  try {
    return await operator.read();
  } catch {
    return undefined;
  }
}

/** Reads the element until `isDone` or the time is up, and returns the last reading. Undefined if there can be none. */
export async function readBack(
  action: Action,
  operator: Operator,
  isDone: (state: ElementState) => boolean,
): Promise<ElementState | undefined> {
  if (action.pending) return undefined;
  let state: ElementState | undefined;
  await action.deadline.within(READ_BACK_MS).poll(async () => {
    state = await tryRead(operator);
    return !state || isDone(state);
  });
  return state;
}

/** A verb that takes no arguments. */
export type SimpleVerb = { [V in Verb]: object extends Verbs[V] ? V : never }[Verb];

/** What a verb is to bring about. */
interface Goal {
  /** How a summary says that it was done. */
  done: string;
  /** Whether the verb has had its effect. Without this it has none that can be read. */
  reached?(now: ElementState, before: ElementState): boolean;
  /** Sent even when the state is already there, because a person's click on it would still reach the app. */
  always?: true;
}

const GOALS: Record<SimpleVerb, Goal> = {
  invoke: { done: "Pressed" },
  default_action: { done: "Ran the default action of" },
  realize: { done: "Realized" },
  close: { done: "Asked to close" },
  toggle: { done: "Toggled", reached: (now, before) => now.checked !== before.checked, always: true },
  select: { done: "Selected", reached: (now) => now.selected === true },
  expand: { done: "Expanded", reached: (now) => now.expanded === true },
  collapse: { done: "Collapsed", reached: (now) => now.expanded === false },
  scroll_into_view: { done: "Scrolled to", reached: (now) => !now.offscreen, always: true },
};

export const SIMPLE_VERBS = Object.keys(GOALS) as [SimpleVerb, ...SimpleVerb[]];

/** Whether the element is as the verb would leave it, so that nothing need be sent. */
export function isAlreadyDone(verb: SimpleVerb, state: ElementState): boolean {
  const { reached, always } = GOALS[verb];
  if (always || !reached) return false;
  // A selected row may be one of several, and selecting it again deselects the others.
  if (verb === "select" && (state.role === "ListItem" || state.role === "DataItem")) return false;
  return reached(state, state);
}

function checkInWords({ checked }: ElementState): string {
  if (checked === "mixed") return "mixed";
  return checked ? "checked" : "unchecked";
}

/** The outcome of a verb that has been sent, by what `reader` finds. Without a reader it cannot be verified. */
export async function judgeVerb(
  action: Action,
  before: ElementState,
  verb: SimpleVerb,
  { via, reader }: { via: Via; reader?: Operator },
): Promise<Outcome> {
  const { done, reached } = GOALS[verb];
  const summary = `${done} ${describe(before)}`;
  if (!reached || !reader) return unverifiable(via, summary);
  const after = await readBack(action, reader, (now) => reached(now, before));
  if (!after) return unverifiable(via, summary);
  if (!reached(after, before)) {
    const escalation = { target: "foreground", reason: "suspected_noop" } as const;
    return { effect: "suspected_noop", via, summary: `${summary}, but its state has not changed`, escalation };
  }
  return confirmed(via, verb === "toggle" ? `${summary}: now ${checkInWords(after)}` : summary);
}

/** Performs a verb and reads its effect back; undefined, with nothing sent, if no route offers it. */
export async function tryPerform(action: Action, element: Element, verb: SimpleVerb): Promise<Outcome | undefined> {
  const { done } = GOALS[verb];
  const before = element.state;
  const target = describe(before);
  if (isAlreadyDone(verb, before)) {
    return alreadySo(element.operators[0]!.via, `${target} was already ${done.toLowerCase()}`);
  }
  const sent = await send(action, element.operators, [verb, {}]);
  if (!sent) return undefined;

  const { via } = sent.operator;
  if (verb === "close") {
    const closed = await action.deadline.within(READ_BACK_MS).poll(() =>
      !element.window.exists || !user32.IsWindow(element.handle)
    );
    if (closed) return { ...confirmed(via, `Closed ${target}`), evidence: "window_change" };
  }
  const reader = sent.plan.blind ? element.operators.at(-1)! : sent.operator;
  return await judgeVerb(action, before, verb, { via, reader: sent.plan.leavesNoState ? undefined : reader });
}

/** Performs the first of the verbs that the element offers. */
export async function performFirst(
  action: Action,
  element: Element,
  verbs: readonly SimpleVerb[],
): Promise<Outcome | undefined> {
  for (const verb of verbs) {
    const outcome = await tryPerform(action, element, verb);
    if (outcome) return outcome;
  }
  return undefined;
}

/** Performs a verb and reads its effect back, or refuses. */
export async function perform(action: Action, element: Element, verb: SimpleVerb): Promise<Outcome> {
  requireEnabled(element);
  const outcome = await tryPerform(action, element, verb);
  if (!outcome) throw unsupported(element, verbInWords(verb));
  return outcome;
}

/** The actions that a click may stand for on an element of this role, likeliest first. */
function clickActions(role: string): (NodeAction & SimpleVerb)[] {
  switch (role) {
    case "ListItem":
    case "TreeItem":
    case "DataItem":
    case "TabItem":
    case "RadioButton":
      // A click selects a row; its Invoke is what a double click does.
      return ["select", "invoke", "toggle", "expand"];
    case "CheckBox":
      return ["toggle", "invoke"];
    case "MenuItem":
      // Qt's menu headers open by Expand alone.
      return ["expand", "invoke", "toggle", "select"];
    default:
      return ["invoke", "toggle", "select", "expand"];
  }
}

/** The verbs that stand for a click on an element, best first. */
export function clickVerbs({ role, actions, expanded }: ElementState): SimpleVerb[] {
  const verbs: SimpleVerb[] = [];
  for (const candidate of clickActions(role)) {
    if (!actions.includes(candidate)) continue;
    if (candidate === "expand") verbs.push(expanded ? "collapse" : "expand");
    else if (candidate === "invoke") verbs.push("invoke", "default_action");
    else verbs.push(candidate);
  }
  return verbs;
}
