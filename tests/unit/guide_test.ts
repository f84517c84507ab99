import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { readStep } from "../../commands/batch/read_step.ts";
import { Namespace } from "../../commands/connection/namespace.ts";
import { mcpServer } from "../../commands/mcp/mcp_server.ts";
import { checkedArguments } from "../../commands/runtime/call.ts";
import { listing } from "../../commands/runtime/schemas.ts";
import { allTools, CATALOG, TOOL_NAMES } from "../../commands/tools/catalog.ts";
import { STEP_VERBS } from "../../commands/tools/step_verbs.ts";
import SKILL from "../../docs/skill/SKILL.md" with { type: "text" };
import { REFUSAL_CODES } from "../../platform/model/errors/refusal.ts";

Deno.test("an MCP client reads the skill as a resource, and its sections as guides", async (t) => {
  await using backend = new Namespace(authorityFrom({}), { transport: "mcp_stdio", clientKind: "mcp" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await mcpServer(backend).connect(far);
  const client = new Client({ name: "test", version: "1" });
  await client.connect(near);
  await client.listTools();
  const guide = (args: object) => client.callTool({ name: "get_guide", arguments: args });

  await t.step("the resource is the whole file, and another is an error", async () => {
    const [{ uri }] = (await client.listResources()).resources;
    assert.equal(uri, "skill://cua-driver/SKILL.md");
    assert.equal((await client.readResource({ uri })).contents[0].text, SKILL);
    await assert.rejects(client.readResource({ uri: "skill://cua-driver/other.md" }), { code: -32002 });
  });
  await t.step("each listed topic has a text, in any case", async () => {
    const { topics } = (await guide({})).structuredContent;
    assert.equal(topics.length, 6);
    for (const { name } of topics) {
      const { content, structuredContent } = await guide({ topic: name.toUpperCase() });
      assert.equal(structuredContent.topic, name);
      assert.ok(content[0].text.length > 300 && SKILL.replaceAll("\r", "").includes(content[0].text), name);
    }
  });
  await t.step("a wrong topic is refused with the right ones", async () => {
    const { structuredContent } = await guide({ topic: "x" });
    assert.partialDeepStrictEqual(structuredContent, { code: "unknown_guide_topic", topic: "x", topics: ["overview"] });
  });
  await client.close();
});

Deno.test("the skill names only tools, parameters, fields and codes that exist", async () => {
  const schemas = JSON.stringify((await allTools()).map(listing));
  const exists = (name: string) => TOOL_NAMES.includes(name) || name in REFUSAL_CODES || schemas.includes(`"${name}"`);
  const names = [...SKILL.matchAll(/\b[a-z]+(?:_[a-z0-9]+)+\b/g)].map(([name]) => name);
  assert.deepEqual(names.filter((name) => !exists(name)), []);
});

Deno.test("every step that the skill shows is valid", async () => {
  const steps = [...SKILL.matchAll(/\{ ?"action":(?:[^{}]|\{[^{}]*\})*\}/g)].map(([json]) => JSON.parse(json));
  assert.ok(steps.length >= 10);
  for (const step of steps) {
    const { work } = await readStep(step, { catalog: CATALOG, verbs: STEP_VERBS });
    checkedArguments(await CATALOG.load(work.tool), work.args, authorityFrom({}));
  }
});
