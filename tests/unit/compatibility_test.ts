import assert from "node:assert/strict";
import { listing } from "../../commands/runtime/schemas.ts";
import { allTools, TOOL_NAMES } from "../../commands/tools/catalog.ts";
import { UPSTREAM_TOOLS } from "./upstream_tools.ts";

Deno.test("every upstream tool is offered", () => {
  assert.deepEqual(Object.keys(UPSTREAM_TOOLS).filter((name) => !TOOL_NAMES.includes(name)), []);
});

Deno.test("every upstream parameter is taken or refused by name, and none that it leaves optional is required", async () => {
  for (const tool of (await allTools()).filter(({ name }) => name in UPSTREAM_TOOLS)) {
    const { properties, required = [] } = listing(tool).inputSchema;
    const theirs = UPSTREAM_TOOLS[tool.name].split(" ");
    const known = { ...properties, ...tool.refuses };
    assert.deepEqual(theirs.map((name) => name.replace("!", "")).filter((name) => !(name in known)), [], tool.name);
    assert.deepEqual(required.filter((name) => !theirs.includes(`${name}!`)), [], tool.name);
  }
});
