import { refusedAs } from "./driver_error.ts";
import {
  type ActionResult,
  type Aim,
  type Claim,
  type ClickOptions,
  delivery,
  type Direction,
  Scope,
} from "./scope.ts";
import type { Answer, ToolName } from "./tool_caller.ts";
import type { ToolArguments, ToolFields } from "./tool_types.ts";

/** Which tool does each of a locator's actions in a window. */
export class WindowScope extends Scope {
  /** The window, once it is open. */
  async find(timeout: number = this.connection.timeout): Promise<NonNullable<ToolFields["wait_for"]["window"]>> {
    const { window } = await this.call("wait_for", { timeout_ms: timeout });
    return window!;
  }

  /** Calls a tool that does not wait for its window, once that is open. */
  async callWhenOpen<Name extends ToolName>(
    tool: Name,
    args: ToolArguments[Name],
    timeout?: number,
  ): Promise<Answer<Name>> {
    try {
      await this.find(timeout);
    } catch (error) {
      // The tool's own refusal is the better one, since that has the nearest titles.
      if (!refusedAs(error, "condition_not_met")) throw error;
    }
    return await this.call(tool, args);
  }

  click(aim: Aim<ClickOptions>, count: 1 | 2): Promise<ActionResult> {
    return this.call(
      "click",
      { ...this.#action(aim), button: aim.button, modifier: aim.modifiers, count },
    );
  }

  hover(aim: Aim): Promise<ActionResult> {
    return this.call("hover", this.#action(aim));
  }

  focus(aim: Aim): Promise<ActionResult> {
    return this.call("click", { ...this.#action(aim), action: "focus" });
  }

  scroll(aim: Aim, direction: Direction, amount: number): Promise<ActionResult> {
    return this.call("scroll", { ...this.#action(aim), direction, amount });
  }

  fill(aim: Aim, value: string): Promise<ActionResult> {
    return this.call("set_value", { ...this.#action(aim), value });
  }

  fillSecret(aim: Aim, secret: string): Promise<ActionResult> {
    return this.call("set_value", { ...this.#action(aim), secret });
  }

  type(aim: Aim, text: string): Promise<ActionResult> {
    return this.call("type_text", { ...this.#action(aim), text, method: "keystrokes" });
  }

  press(aim: Aim, keys: string): Promise<ActionResult> {
    return this.call("hotkey", { ...this.#action(aim), keys: [keys] });
  }

  setChecked(aim: Aim, checked: boolean): Promise<ActionResult> {
    return this.call("set_value", { ...this.#action(aim), value: String(checked), kind: "checkable" });
  }

  select(aim: Aim, value: string): Promise<ActionResult> {
    return this.call("set_value", { ...this.#action(aim), value, kind: "chooser" });
  }

  selectText(aim: Aim, text: string): Promise<ActionResult> {
    return this.call("select_text", { ...this.#action(aim), text });
  }

  setExpanded(aim: Aim, expanded: boolean): Promise<ActionResult> {
    return this.call("click", { ...this.#action(aim), action: expanded ? "expand" : "collapse" });
  }

  wait(claim: Claim, timeout: number): Promise<unknown> {
    return this.call("wait_for", { ...claim, timeout_ms: timeout });
  }

  #action(aim: Aim): ToolArguments["hover"] {
    return { ...this.element(aim), ...delivery(aim) };
  }
}
