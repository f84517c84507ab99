import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { Planner } from "../../commands/batch/plan.ts";
import { readStep, stepNames } from "../../commands/batch/read_step.ts";
import { readArguments } from "../../commands/runtime/arguments.ts";
import { listing } from "../../commands/runtime/schemas.ts";
import { CATALOG } from "../../commands/tools/catalog.ts";
import { tool as runSteps } from "../../commands/tools/run_steps.ts";
import { STEP_VERBS } from "../../commands/tools/step_verbs.ts";

const VOCABULARY = { catalog: CATALOG, verbs: STEP_VERBS };
const { inputSchema } = listing(runSteps);
const [usualForm] = inputSchema.properties.steps.items.anyOf;
const validator = new AjvJsonSchemaValidator();

/** Checks a step as a batch does before it runs any. */
async function plan(step) {
  const call = { runtime: { catalog: CATALOG }, authority: authorityFrom({}) };
  return await new Planner(call, true).plan(await readStep(step, VOCABULARY));
}

async function adviceFor(step): Promise<string> {
  const refusal = await plan(step).then(() => assert.fail("It was accepted"), (error) => error);
  assert.equal(refusal.code, "invalid_arguments", refusal.message);
  return refusal.next;
}

const USUAL_STEPS = [
  { action: "set", target: "Name", role: "Edit", within: "Address", nth: 0, text: "Ada", expect: { text: "Ada" } },
  { action: "select", target: "Size", option: "Medium", window: "Order", wait_for: { name: "Size" } },
  { action: "click", row: "Pears", column: "Price", if: { text: "Pears" } },
  { action: "click", x: 10, y: 20, from_zoom: true },
  { action: "clear", automation_id: "1001" },
  { action: "check", element_token: "s00000001:4" },
  { action: "key", keys: "ctrl+s" },
  { action: "menu", path: "File > Save As" },
  { action: "choose_file", path: "C:\\Notes\\a.txt", overwrite: true },
  { action: "read_table", target: "Orders", offset: 10, limit: 5, out_file: "orders.csv" },
  { action: "read_text", offset: 20000, limit: 100 },
  { action: "select_text", text: "Dear Sir" },
  { action: "scroll", direction: "down" },
  { action: "wait", seconds: 0.5 },
];

const OTHER_STEPS = [
  { click: "Save" },
  { click: { name: "Save" } },
  { tool: "click", args: { name: "Save" } },
  { tool: "click", name: "Fruit", action: "expand" },
  { tool: "browser_dialog", action: "accept" },
  { wait_for: { window: "Save As" } },
  { action: "click", target: { name: "Save", role: "Button" }, expect: ["Saved", { window: "Notepad" }] },
  { action: "set", target: 7, text: 42, window: 1234, if: "Age", role: null },
  { action: "key", keys: ["ctrl", "s"] },
  { action: "menu", path: ["File", "Save As"] },
  { action: "click", x: "10", y: "20" },
];

Deno.test("the listed step names every action, and each of its parameters is one that a batch takes", async () => {
  assert.deepEqual(usualForm.properties.action.enum, stepNames(VOCABULARY));
  const fitsUsualForm = validator.getValidator(usualForm);
  for (const step of USUAL_STEPS) {
    assert.ok(fitsUsualForm(step).valid, JSON.stringify(step));
    await plan(step);
  }
  assert.deepEqual(new Set(USUAL_STEPS.flatMap(Object.keys)), new Set(Object.keys(usualForm.properties)));
});

Deno.test("every other form of a step passes a host that validates against the listing", async () => {
  const validate = validator.getValidator(inputSchema);
  for (const step of OTHER_STEPS) {
    await plan(step);
    assert.ok(validate({ steps: [step] }).valid, JSON.stringify(step));
  }
  assert.equal(validate({ steps: ["click"] }).valid, false);
});

Deno.test("a step reaches the batch as it was written, with its keys in their order", () => {
  const steps = [{ text: "Ada", role: "Edit", action: "set" }, ...OTHER_STEPS];
  assert.equal(JSON.stringify(readArguments(runSteps, { steps }).steps), JSON.stringify(steps));
});

Deno.test("the refusal of a miswritten step shows an example of it, which a batch accepts", async (t) => {
  for (const name of stepNames(VOCABULARY)) {
    await t.step(name, async () => {
      const advice = await adviceFor({ action: name, no_such_parameter: 1 });
      const example = JSON.parse(advice.match(/Example: (\{.*\})/)[1]);
      assert.equal(example.tool ?? example.action, name);
      await plan(example);
    });
  }
});

Deno.test("the refusal of a tool's step lists its parameters, and that of a check shows a check", async () => {
  assert.match(
    await adviceFor({ action: "drag", from_x: 1 }),
    /^Correct the step\. Example: .* It takes from_x, from_y/,
  );
  assert.match(await adviceFor({ action: "wait", seconds: "soon" }), /Example: \{"action":"wait","seconds":1\}$/);
  assert.match(
    await adviceFor({ click: "Save", expect: { txt: "Saved" } }),
    /^Did you mean "text"\? Example of a check/,
  );
});

Deno.test("the example of run_steps is a batch that passes its checks", async () => {
  for (const step of runSteps.example.steps) await plan(step);
});
