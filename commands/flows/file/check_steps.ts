import { type Authority, authorityFrom } from "../../authority/authority.ts";
import type { Step } from "../../batch/plan.ts";
import { planSteps } from "../../batch/run_batch.ts";
import { checkedArguments } from "../../runtime/call.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { windowPart } from "../../runtime/window_arguments.ts";
import { CATALOG } from "../../tools/catalog.ts";
import { tool as runSteps } from "../../tools/run_steps.ts";
import { STEP_VERBS } from "../../tools/step_verbs.ts";

/** Plans a batch as run_steps does, with no desktop, and throws the refusal that it would. */
export async function checkSteps(given: Arguments, authority: Authority = authorityFrom({})): Promise<Step[]> {
  const args = checkedArguments(runSteps, given, authority);
  const request = { steps: args.steps as Arguments[], window: windowPart(args) };
  const { steps } = await planSteps({ runtime: { catalog: CATALOG }, authority }, STEP_VERBS, request);
  return steps;
}
