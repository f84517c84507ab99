import * as z from "zod";
import { isSelector } from "../../../platform/model/selectors/selector.ts";
import { PAGE_STEP } from "../../acting/page_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { defineTool } from "../../runtime/tool.ts";
import { onTab, PAGE_SELECTOR, PAGE_TIMEOUT_MS, TAB } from "../../targets/tabs.ts";
import { awaitCondition, checkCondition, CONDITION, WAIT_RESULT, WAIT_STEP, WAIT_TIME } from "../checks/waiting.ts";

export const tool = defineTool({
  name: "browser_wait_for",
  summary: "Wait for an element, a text or a value to appear on a web page, or to go.",
  example: { text: "Loading", gone: true, timeout_ms: 10000 },
  risk: "read",
  touches: "browser",
  input: z.object({ ...PAGE_SELECTOR, ...CONDITION, ...TAB, ...WAIT_TIME }),
  output: WAIT_RESULT,
  check(wait): void {
    checkCondition(wait);
    const sought = wait.text ?? wait.value ?? wait.value_contains ?? wait.table;
    if (!isSelector(wait) && sought === undefined) {
      throw invalidArguments("There is nothing to wait for", "Pass text or name");
    }
  },
  step: { ...PAGE_STEP, ...WAIT_STEP, shortForm: "text" },
  run(call, wait) {
    call.deadline.extend(PAGE_TIMEOUT_MS);
    const condition = { ...wait, ofAnyMatch: !wait.locator };
    return onTab(call, wait, "read", ({ surface }) => awaitCondition(call, condition, () => surface));
  },
});
