import { basename } from "node:path";
import { enforceLimit } from "../../../platform/model/errors/limits.ts";
import { messageOf, Refusal } from "../../../platform/model/errors/refusal.ts";
import { decodeText } from "../../../platform/model/text/decode.ts";
import { quote, withPlainLineBreaks } from "../../../platform/model/text/text.ts";
import { invalidArguments, isRecord } from "../../runtime/arguments.ts";
import { tool as runSteps } from "../../tools/run_steps.ts";
import { checkSteps } from "./check_steps.ts";
import { type Flow, FLOW_VERSION, type StepList } from "./flow.ts";
import { FlowText } from "./flow_text.ts";
import { checkedSlot, textsOf, withSampleCells } from "./placeholders.ts";

const FLOW_KEYS = ["version", "recovery", ...Object.keys(runSteps.input.shape)];
const STEP_FORM = 'Start each step on a line of its own, as in "- click: Save"';

async function readText(path: string): Promise<string> {
  try {
    enforceLimit("requestBytes", (await Deno.stat(path)).size);
    return withPlainLineBreaks(decodeText(await Deno.readFile(path)));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    if (error instanceof TypeError) {
      throw invalidArguments(
        `${basename(path)} is not Unicode text`,
        "In Notepad, choose Save As and the encoding UTF-8",
      );
    }
    const reason = error instanceof Deno.errors.NotFound ? "there is no such file" : messageOf(error);
    throw invalidArguments(`Cannot read the flow ${path}: ${reason}`, "Check its name and its folder");
  }
}

function asFlow(file: FlowText): Flow {
  const content = file.read();
  if (!isRecord(content)) {
    throw file.fault([], "This is no flow", 'A flow has a line "steps:", and its steps below that');
  }
  const { version = FLOW_VERSION } = content;
  if (Number(version) > FLOW_VERSION) {
    const problem = `The flow is of version ${version}, and this cua-driver reads version ${FLOW_VERSION}`;
    throw file.fault(["version"], problem, "Update cua-driver");
  }
  if (Number(version) !== FLOW_VERSION) {
    throw file.fault(
      ["version"],
      `There is no version ${quote(String(version), 20)}`,
      `Write version: ${FLOW_VERSION}`,
    );
  }
  for (const list of "recovery" in content ? ["steps", "recovery"] : ["steps"]) {
    const steps = content[list];
    if (!Array.isArray(steps)) throw file.fault([list], `The flow needs a list under "${list}:"`, STEP_FORM);
    const odd = steps.findIndex((step) => !isRecord(step));
    if (odd >= 0) throw file.fault([list, odd], "This is no step", STEP_FORM);
  }
  return content as Flow;
}

async function requireSoundSteps(file: FlowText, flow: Flow, list: StepList): Promise<void> {
  try {
    await checkSteps(withSampleCells(flow, list));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { step } = error.details;
    const unknownKey = Object.keys(flow).find((key) => !FLOW_KEYS.includes(key));
    const path = typeof step === "number" ? [list, step - 1] : [unknownKey ?? list];
    throw file.fault(path, error.message, error.next);
  }
}

/** Reads a flow from its text. `name` is the file's, for refusals. */
export async function parseFlow(name: string, text: string): Promise<Flow> {
  const file = new FlowText(name, text);
  const flow = asFlow(file);
  for (const written of textsOf(flow)) {
    try {
      checkedSlot(flow, written);
    } catch (error) {
      throw error instanceof Refusal ? file.fault(written.path, error.message, error.next) : error;
    }
  }
  await requireSoundSteps(file, flow, "steps");
  if (flow.recovery?.length) await requireSoundSteps(file, flow, "recovery");
  return flow;
}

/** Reads a flow file. A refusal names the line and what to write there. */
export async function readFlow(path: string): Promise<Flow> {
  return await parseFlow(basename(path), await readText(path));
}
