import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { Namespace } from "../../commands/connection/namespace.ts";
import { readSelection, withSelection } from "../../commands/connection/tool_selection.ts";
import { readArguments } from "../../commands/runtime/arguments.ts";
import type { Listing } from "../../commands/runtime/schemas.ts";
import { loadTool } from "../../commands/tools/catalog.ts";

async function listed(tools?: string): Promise<Listing[]> {
  const selection = tools === undefined ? undefined : readSelection([tools]);
  const origin = { transport: "mcp_stdio", clientKind: "mcp" } as const;
  await using namespace = new Namespace(authorityFrom({}), origin, { brief: selection?.brief });
  return await (selection ? withSelection(namespace, selection) : namespace).list();
}

function bytesOf(tools: Listing[]): number {
  const forModel = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return new TextEncoder().encode(JSON.stringify(forModel)).length;
}

function parametersOf(tools: Listing[]): Map<string, string> {
  return new Map(tools.flatMap(({ name, inputSchema }) => {
    return Object.entries(inputSchema.properties).map(([key, { description = "" }]) => [`${name}.${key}`, description]);
  }));
}

Deno.test("the core tools take under 16 kB to describe, and all of them under 130 kB", async () => {
  const core = bytesOf(await listed("core"));
  const all = bytesOf(await listed());
  assert.ok(core < 16_000 && all < 130_000, `${core} and ${all} bytes`);
});

Deno.test("core lists no deprecated or macOS parameter, and the full listing keeps them", async () => {
  const core = parametersOf(await listed("core"));
  const all = parametersOf(await listed());
  assert.deepEqual([...core].filter(([, description]) => /deprecated|macOS|no effect/i.test(description)), []);
  for (const name of ["get_window_state.capture_mode", "launch_app.webkit_inspector_port", "launch_app.bundle_id"]) {
    assert.ok(all.has(name) && !core.has(name), name);
  }
});

Deno.test("a parameter that core leaves out is still accepted, by the driver and by the listed schema", async () => {
  const given = { hwnd: "42", capture_mode: "som", max_dimension: 800 };
  assert.partialDeepStrictEqual(readArguments(await loadTool("get_window_state"), given), given);
  for (const { inputSchema } of await listed("core")) assert.notEqual(inputSchema.additionalProperties, false);
});
