// What a locator needs of the window or page that it searches. Each method is a call or two of the driver's tools.
import { DriverError, refusedAs } from "./driver_error.ts";
import { requireNoPattern } from "./options.ts";
import type { Answer, ToolCaller, ToolName } from "./tool_caller.ts";
import type { ToolArguments, ToolFields } from "./tool_types.ts";

/** One step of a locator, which searches inside the matches of the step before. */
export type Step = NonNullable<ToolArguments["click"]["locator"]>[number];

/** What must be so of a locator's matches, or of the window. */
export type Claim = Omit<ToolArguments["wait_for"], "timeout_ms">;

/** What an action did. `effect` is `confirmed` only after a read-back. */
export type ActionResult = Pick<ToolFields["click"], "effect" | "summary" | "already" | "disagrees" | "new_windows">;

export interface TimeoutOptions {
  /** How long to wait, in ms. Default: the driver's `timeout`. */
  timeout?: number;
}

export interface ActionOptions extends TimeoutOptions {
  /** Brings the window to the front and uses real input, for what cannot be done in the background. */
  foreground?: boolean;
  /** Only after the refusal `confirmation_required`, which the setting `confirmations: all` brings about. */
  confirm?: boolean;
  /** The token that came with that refusal. */
  accord?: string;
}

export interface ClickOptions extends ActionOptions {
  button?: "left" | "right" | "middle";
  /** Keys to hold, such as `["Control"]`. Not on a page. */
  modifiers?: string[];
}

export type Direction = "up" | "down" | "left" | "right";

export interface Table {
  /** The headers; empty for a list that has none. */
  columns: string[];
  rows: string[][];
}

/** The elements that a call is about, and how it is to be done. */
export type Aim<Options = ActionOptions> = Options & { locator: Step[] };

/** The arguments that name a window or a tab. */
export type Target = Pick<
  ToolArguments["read_table"],
  "window" | "pid" | "window_id" | "only_dialogs" | "target_id" | "tab_id"
>;

/** A driver, as the objects that it hands out see it. */
export type Connection = Pick<ToolCaller, "call"> & { readonly timeout: number };

/** Throws if the read-back says that the action did not do what was asked. */
export function requireEffect<Result extends ActionResult>(result: Result): Result {
  const { effect, disagrees, summary } = result;
  if (!disagrees && effect !== "partial" && effect !== "suspected_noop") return result;
  const next = "The action was sent. Look at the app before you repeat it";
  throw new DriverError({ code: "condition_not_met", reason: summary, next, result });
}

type Delivery = Pick<ToolArguments["browser_click"], "delivery_mode" | "confirm" | "accord">;

/** The arguments for how an action is to be delivered. */
export function delivery({ foreground, confirm, accord }: ActionOptions): Delivery {
  return { delivery_mode: foreground ? "foreground" : undefined, confirm, accord };
}

/** A window or a page, which is looked for anew at each call. */
export abstract class Scope {
  readonly connection: Connection;
  /** As it was written, such as `window("Orders")`. */
  readonly written: string;
  readonly target: () => Target | Promise<Target>;

  constructor(connection: Connection, written: string, target: () => Target | Promise<Target>) {
    this.connection = connection;
    this.written = written;
    this.target = target;
  }

  abstract click(aim: Aim<ClickOptions>, count: 1 | 2): Promise<ActionResult>;
  abstract hover(aim: Aim): Promise<ActionResult>;
  abstract focus(aim: Aim): Promise<ActionResult>;
  abstract scroll(aim: Aim, direction: Direction, lines: number): Promise<ActionResult>;
  abstract fill(aim: Aim, text: string): Promise<ActionResult>;
  abstract fillSecret(aim: Aim, name: string): Promise<ActionResult>;
  abstract type(aim: Aim, text: string): Promise<ActionResult>;
  abstract press(aim: Aim, keys: string): Promise<ActionResult>;
  abstract setChecked(aim: Aim, checked: boolean): Promise<ActionResult>;
  abstract select(aim: Aim, option: string): Promise<ActionResult>;
  abstract selectText(aim: Aim, phrase: string): Promise<ActionResult>;
  abstract setExpanded(aim: Aim, expanded: boolean): Promise<ActionResult>;
  abstract wait(claim: Claim, timeout: number): Promise<unknown>;

  /** Calls a tool on it. */
  async call<Name extends ToolName>(tool: Name, args: ToolArguments[Name]): Promise<Answer<Name>> {
    const aimed = { ...args, ...await this.target() };
    requireNoPattern(aimed);
    return await this.connection.call(tool, aimed);
  }

  /** The arguments that name an element, and wait for it. */
  element({ locator, timeout }: Aim<TimeoutOptions>): { locator: Step[]; find_timeout_ms: number } {
    return { locator, ...this.patience({ timeout }) };
  }

  /** The argument by which an action waits until it can be done. */
  patience({ timeout }: TimeoutOptions): { find_timeout_ms: number } {
    return { find_timeout_ms: timeout ?? this.connection.timeout };
  }

  /** Whether a claim is so at this moment. It throws if the driver cannot tell. */
  async holdsNow(claim: Claim): Promise<boolean> {
    try {
      await this.wait(claim, 0);
      return true;
    } catch (error) {
      if (refusedAs(error, "condition_not_met") && !error.result.undecided) return false;
      throw error;
    }
  }
}
