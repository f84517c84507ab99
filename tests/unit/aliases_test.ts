import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { readManifest } from "../../commands/authority/manifest.ts";
import { readPolicy } from "../../commands/authority/policy.ts";
import { KNOWN_TOOLS } from "../../commands/cli/known_tools.ts";
import { readFlags } from "../../commands/cli/tool_flags.ts";
import { readSelection, withSelection } from "../../commands/connection/tool_selection.ts";
import { readArguments } from "../../commands/runtime/arguments.ts";
import { toolDenial } from "../../commands/runtime/gate.ts";
import { listing } from "../../commands/runtime/schemas.ts";
import { allTools, loadTool, TOOL_NAMES } from "../../commands/tools/catalog.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { HostDriver } from "../released/host_driver.ts";

const read = async (name: string, args: object) => readArguments(await loadTool(name), args);
const bytes = (text: string) => new TextEncoder().encode(text);
const INVALID = { code: "invalid_arguments" };

function underPolicy(text: string) {
  return authorityFrom({ policies: [{ kind: "user", policy: readPolicy("p.yaml", bytes(text), KNOWN_TOOLS) }] });
}

Deno.test("scroll takes dx or dy, in notches or in pixels", async () => {
  const cases = [
    [{ dy: 3 }, "down", 3],
    [{ dy: -50, dx: 0 }, "up", 50],
    [{ dx: 240 }, "right", 2],
    [{ dx: "-51" }, "left", 1],
    [{ dy: 0.2 }, "down", 1],
    [{ dy: 1e6 }, "down", 50],
    [{ dy: 4, direction: "up" }, "up", 4],
    [{ dy: 4, amount: 9, direction: null }, "down", 9],
  ];
  for (const [given, direction, amount] of cases) {
    assert.deepEqual(await read("scroll", given), { direction, amount, by: "line" });
  }
  for (const given of [{ dx: 1, dy: 1 }, { dy: 0 }, { dy: "far" }]) {
    await assert.rejects(read("scroll", given), INVALID);
  }
});

Deno.test("zoom takes a corner and a size, and given corners win", async () => {
  const corners = { x1: 10, y1: 20, x2: 110, y2: 70 };
  assert.partialDeepStrictEqual(await read("zoom", { x: 10, y: 20, width: 100, height: 50 }), corners);
  assert.partialDeepStrictEqual(await read("zoom", { x1: "10", x2: 110, x: 0, w: 5, y: 20, h: 50 }), corners);
  await assert.rejects(read("zoom", { x: 10, y: 20, w: 100 }), { message: /y2 is required/ });
});

Deno.test("a menu path has other names, and may be one text", async () => {
  const ways = [
    { path: "File > Save As" },
    { menu_path: ["File", "Save As"] },
    { menu: "File→Save As" },
    { items: '["File","Save As"]' },
    { path: ["File", "Save As"], menu: "Edit" },
  ];
  for (const given of ways) assert.deepEqual(await read("invoke_menu", given), { path: ["File", "Save As"] });
  assert.deepEqual((await read("invoke_menu", { path: "Next >" })).path, ["Next >"]);
  assert.deepEqual((await read("invoke_menu", { path: ["a > b"] })).path, ["a > b"]);
});

Deno.test("an alias is a flag too, and is in no listing", async () => {
  const scroll = await loadTool("scroll");
  assert.equal(readArguments(scroll, readFlags(scroll, ["--dy", "-2"]).values).direction, "up");
  for (const tool of await allTools()) {
    const { properties } = listing(tool).inputSchema;
    assert.deepEqual(Object.keys(tool.aliases?.input.shape ?? {}).filter((name) => name in properties), []);
  }
  assert.ok(!TOOL_NAMES.includes("run_actions"));
});

Deno.test("a policy judges what an alias stands for", async () => {
  const authority = underPolicy("allow: { rules: [{ tool: scroll, constraints: { amount: { max: 5 } } }] }");
  assert.equal(toolDenial(authority, "scroll", [await read("scroll", { dy: 5 })]), undefined);
  assert.equal(toolDenial(authority, "scroll", [await read("scroll", { dy: 6 })]).code, "permission_denied");
});

Deno.test("run_actions and run_steps are one tool to a policy and a manifest", async () => {
  const names = ["run_actions", "run_steps"];
  const manifest = readManifest("m.yaml", bytes("version: 3\nallow: { tools: [click] }"), KNOWN_TOOLS);
  for (const called of names) {
    const { name } = await loadTool(called);
    assert.equal(toolDenial(authorityFrom({ manifest }), name).code, "permission_denied");
    for (const listed of names) {
      assert.equal(toolDenial(underPolicy(`allow: [${listed}]`), name), undefined);
      const denying = underPolicy(`allow: [${called}]\ndeny: [${listed}]`);
      assert.equal(toolDenial(denying, name).code, "permission_denied");
    }
  }
});

Deno.test("run_actions works on a connection that offers run_steps, and on no other", async () => {
  const backend = { call: () => Promise.resolve({ content: [], structuredContent: { status: "done" } }) };
  const call = async (tools: string) => {
    const result = await withSelection(backend, readSelection([tools])).call("run_actions", {});
    return result.structuredContent;
  };
  assert.equal((await call("core")).status, "done");
  assert.equal((await call("click")).code, "unknown_tool");
});

Deno.test("what is not offered is refused by its name", async () => {
  const calls = [
    ["set_config", { "cursor.halo": "off" }, /cursor\.halo is not offered/],
    ["set_config", { experimental_pip: true }, /experimental_pip is not offered/],
    ["set_agent_cursor_motion", { timing: "steady" }, /timing is wrong: .*"native"/],
    ["page", { action: "get_text", bundle_id: "a.b" }, /bundle_id is not offered/],
  ];
  for (const [tool, args, message] of calls) {
    await assert.rejects(read(tool, args), (error) => error instanceof Refusal && message.test(error.message));
  }
});

Deno.test("cursor.motion takes default, for a session and for all", async () => {
  using driver = new HostDriver();
  const styleAfter = async (motion: string, ...flags: string[]) => {
    const config = await driver.output("set_config", "--cursor.motion", motion, ...flags);
    return /magnetic|signature_arc/.exec(config)[0];
  };
  for (const flags of [["--session", "a"], []]) {
    assert.equal(await styleAfter("magnetic", ...flags), "magnetic");
    assert.equal(await styleAfter("default", ...flags), "signature_arc");
  }
});

Deno.test("a cursor tool takes its own session's label as cursor_id, and no other", async () => {
  const calls = {
    set_agent_cursor_enabled: { enabled: false },
    set_agent_cursor_motion: {},
    set_agent_cursor_theme: { theme_id: "cua.contrast" },
    get_agent_cursor_state: {},
  };
  for (const [name, given] of Object.entries(calls)) {
    const args = { ...given, session: "hermes-1" };
    assert.deepEqual(await read(name, { ...args, cursor_id: "hermes-1" }), await read(name, args));
    await assert.rejects(read(name, { ...args, cursor_id: "hermes-2" }), INVALID);
  }
});

Deno.test("a drag between rows' numbers is refused with the way that works", async () => {
  await assert.rejects(read("drag", { from_element: 0, to_element: 2 }), { ...INVALID, next: /frames, with from_x/ });
});
