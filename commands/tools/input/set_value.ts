import * as z from "zod";
import { enterSecret } from "../../../platform/actions/secret_entry.ts";
import { retype } from "../../../platform/actions/text.ts";
import { chooseOption, setValue } from "../../../platform/actions/values.ts";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { CHECKABLE, CHOOSER, requireKind } from "../../../platform/model/tree/element_kinds.ts";
import { ACTION_RESULT } from "../../acting/action_result.ts";
import { checkSecret, withSecret } from "../../acting/secret_parameter.ts";
import { act, ACTION, required, WINDOW_ACTION_STEP } from "../../acting/window_action.ts";
import { marked } from "../../runtime/marks.ts";
import { defineTool } from "../../runtime/tool.ts";

const KINDS = { checkable: CHECKABLE, chooser: CHOOSER };

export const tool = defineTool({
  name: "set_value",
  summary: "Set what an element holds and read it back.",
  details:
    "A field's whole text, a slider's number, true or false for a check box, or an item of a combo box, list or tab strip.",
  example: { window: "Save As", name: "Encoding", role: "ComboBox", value: "UTF-8" },
  risk: "input",
  touches: "windows",
  input: withSecret("value", {
    value: marked(
      z.string().optional().describe("The text, the number, true or false, or the item's label"),
      "typed_value",
    ),
    kind: marked(z.enum(["checkable", "chooser"]).optional().describe("Refuse any other kind of element"), "for_code"),
    ...ACTION,
  }),
  output: ACTION_RESULT,
  check({ value, secret }, authority): void {
    checkSecret(secret, authority, { value });
    enforceLimit("textLength", value?.length ?? 0);
  },
  step: WINDOW_ACTION_STEP,
  cursor: "text",
  run(call, args) {
    const { value = "", secret } = args;
    const kind = args.kind ? KINDS[args.kind] : call.step?.needs;
    const write = kind === CHOOSER ? chooseOption : setValue;
    return act(call, args, ({ action, element }) => {
      const field = required(element);
      if (args.kind) requireKind(field.state, KINDS[args.kind]);
      if (secret) return enterSecret(action, field, secret);
      if (field.state.recognised) return retype(action, field, value);
      return write(action, field, value);
    }, { elementAlone: true });
  },
});
