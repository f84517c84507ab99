import { readStep } from "../../commands/batch/read_step.ts";
import { readArguments } from "../../commands/runtime/arguments.ts";
import { CATALOG } from "../../commands/tools/catalog.ts";
import { STEP_VERBS } from "../../commands/tools/step_verbs.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";

import assert from "node:assert/strict";
import * as fc from "fast-check";

const read = (step) => readStep(step, { catalog: CATALOG, verbs: STEP_VERBS });
const workOf = async (step) => (await read(step)).work;

Deno.test("the three ways of writing a step mean the same", async () => {
  const args = { name: "Name", value: "A" };
  for (const form of [{ action: "set", target: "Name", text: "A" }, { set_value: args }, { tool: "set", args }]) {
    assert.deepEqual(await workOf(form), { tool: "set_value", args });
  }
});

Deno.test("short forms", async (t) => {
  await t.step("a menu path with arrows", async () => {
    const { tool, args } = await workOf({ menu: "File > Save As" });
    assert.deepEqual(readArguments(await CATALOG.load(tool), args).path, ["File", "Save As"]);
  });
  await t.step("wait with a number is a pause", async () => {
    assert.deepEqual(await workOf({ wait: "0.5" }), { pauseMs: 500, window: {} });
  });
  await t.step("wait with a text waits for that", async () => {
    assert.partialDeepStrictEqual(await workOf({ wait: "Saved" }), { tool: "wait_for", args: { text: "Saved" } });
  });
  await t.step("press with a key's name is a click, whose failure says how to press the key", async () => {
    const { tool, ifNotFound } = await workOf({ press: "Tab" });
    assert.equal(tool, "click");
    assert.match(ifNotFound, /\{"key": "Tab"\}/);
  });
  await t.step("#4 is a row", async () => {
    assert.equal((await read({ action: "click", target: "#4" })).row, 4);
  });
});

Deno.test("a step that contradicts itself, or is miswritten, is refused with the cause", async () => {
  await assert.rejects(read({ check: "Accept", value: false }), { message: /check makes it true/ });
  await assert.rejects(read({ Action: "set" }), { next: /"action" in lower case/ });
  await assert.rejects(read({ set: "Name", text: 12345678901234567890 }), { message: /too long to keep its digits/ });
});

Deno.test("any input is a step or a refusal", async () => {
  const words = ["action", "tool", "args", "click", "wait", "menu", "key", "target", "expect", "wait_for", "window"];
  const keys = fc.constantFrom(...words, "timeout_ms", "constructor");
  await fc.assert(
    fc.asyncProperty(fc.dictionary(keys, fc.oneof(keys, fc.jsonValue())), async (step) => {
      try {
        assert.ok((await read(step)).name);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }),
    { seed: 1, numRuns: 2000 },
  );
});
