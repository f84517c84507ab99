import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { exampleCommand } from "../../commands/cli/tool_example.ts";
import { toolHelp } from "../../commands/cli/tool_flags.ts";
import { checkedArguments } from "../../commands/runtime/call.ts";
import { allTools } from "../../commands/tools/catalog.ts";

const tools = await allTools();

Deno.test("every tool's example fits its schema as it is written, and passes its check", async (t) => {
  for (const tool of tools) {
    await t.step(tool.name, () => {
      tool.input.parse(tool.example);
      checkedArguments(tool, tool.example, authorityFrom({}));
    });
  }
});

Deno.test("a tool's help shows its example, in ASCII, which every PowerShell pipes unchanged", () => {
  for (const tool of tools) {
    assert.ok(toolHelp(tool).includes(exampleCommand(tool)), tool.name);
    assert.match(exampleCommand(tool), /^[ -~]+$/);
  }
});

Deno.test("an example is piped as one PowerShell literal, and an empty one is the bare command", () => {
  const [tool] = tools;
  assert.equal(exampleCommand({ ...tool, example: {} }), `cua-driver ${tool.name}`);
  assert.equal(
    exampleCommand({ ...tool, example: { name: "Don't Save" } }),
    `'{"name":"Don''t Save"}' | cua-driver ${tool.name}`,
  );
});
