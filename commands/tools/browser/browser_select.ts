import * as z from "zod";
import { chooseOption, findOption } from "../../../platform/browser/select.ts";
import { actOnPage, PAGE_ACTION, PAGE_ACTION_RESULT, PAGE_ACTION_STEP } from "../../acting/page_action.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { defineTool } from "../../runtime/tool.ts";
import { checkNaming, PAGE_TIMEOUT_MS } from "../../targets/tabs.ts";

const CHOICE = z.object({
  frame: z.string(),
  changed: z.boolean().describe("False if the option was chosen already, and the page got no event"),
  value: z.string(),
  label: z.string(),
});

export const tool = defineTool({
  name: "browser_select",
  summary: "Choose an option in a select of a web page, and read it back.",
  details: "Name the select, and give the option's label or its value.",
  example: { name: "Size", label: "Large" },
  risk: "input",
  touches: "browser",
  timeoutMs: PAGE_TIMEOUT_MS,
  input: z.object({
    label: z.string().optional().describe("The option's exact text"),
    value: z.string().optional().describe("The option's exact value attribute; in place of label"),
    ...PAGE_ACTION,
  }),
  output: PAGE_ACTION_RESULT.extend({ status: z.literal("ok"), ref: z.string().nullable(), ...CHOICE.shape }),
  check(args): void {
    checkNaming(args);
    if ((args.label === undefined) === (args.value === undefined)) {
      throw invalidArguments("The option needs exactly one of label and value", "Give one of them");
    }
  },
  step: PAGE_ACTION_STEP,
  cursor: "click",
  async run(call, args) {
    const { label, value, ...target } = args;
    let choice!: z.input<typeof CHOICE>;
    const answer = await actOnPage(call, target, async ({ lease, element, confirm }) => {
      const option = await findOption(lease, element, label === undefined ? "value" : "label", label ?? value!);
      choice = {
        frame: element.handle.frame.kind,
        changed: !option.selected,
        value: option.value,
        label: option.label,
      };
      // A page may act on a choice at once, as on a button.
      if (!option.selected) await confirm(option.label);
      return await chooseOption(lease, element, option);
    });
    return { ...answer, data: { ...answer.data, status: "ok" as const, ref: args.ref ?? null, ...choice } };
  },
});
