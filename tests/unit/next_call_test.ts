import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { readStep } from "../../commands/batch/read_step.ts";
import { callLocally } from "../../commands/connection/local_call.ts";
import { withNextCall } from "../../commands/connection/next_call.ts";
import { CORE_TOOLS, withSelection } from "../../commands/connection/tool_selection.ts";
import { checkedArguments } from "../../commands/runtime/call.ts";
import { refused } from "../../commands/runtime/result.ts";
import { CATALOG, loadTool } from "../../commands/tools/catalog.ts";
import { Refusal, REFUSAL_CODES } from "../../platform/model/errors/refusal.ts";
import { memoryStore } from "../../platform/store/session_store.ts";

const WINDOW = { pid: 7, window_id: 42 };
const TAB = { target_id: "b1", tab_id: "t1" };
const CLICK = ["click", { ...WINDOW, element_token: "s00000001:3", delivery_mode: "foreground", session: "s" }];
const PAGE_CLICK = ["browser_click", { ...TAB, ref: "p1:0", session: "s" }];
const CALLS = [
  CLICK,
  PAGE_CLICK,
  ["click", { element_token: "s00000001:3" }],
  ["click", { target: { kind: "window", ...WINDOW }, x: 1, y: 1 }],
  ["click", { scope: "desktop", x: 1, y: 1 }],
  ["get_browser_state", { window: "Shop" }],
  ["run_steps", { app: "notepad", steps: [{ click: "Save" }] }],
];

function callerWith(settings = {}) {
  const origin = { transport: "mcp_stdio", clientKind: "mcp" };
  return { authority: authorityFrom(settings), store: memoryStore(), origin, cwd: "." };
}

function refusalAfter(code: string, [tool, args], caller = callerWith(), next = "Call list_apps, or wait") {
  return withNextCall(tool, args, refused(new Refusal(code, { message: "No", next })), caller);
}

async function requireValid({ tool, arguments: args }) {
  checkedArguments(await loadTool(tool), args, authorityFrom({}));
  for (const step of args.steps ?? []) {
    const { work } = await readStep(step, { catalog: CATALOG, verbs: [] });
    await requireValid({ tool: work.tool, arguments: work.args });
  }
}

Deno.test("each kind of next_call has the caller's ids", async () => {
  const read = { ...TAB, snapshot_format: "semantic_v2", session: "s" };
  const cases = [
    ["stale_element_token", CLICK, "get_window_state", { ...WINDOW, session: "s" }],
    ["stale_element_token", CALLS[2], "list_windows", {}],
    ["background_unavailable", CALLS[3], "get_window_state", WINDOW],
    ["outcome_unknown", CLICK, "get_window_state", { ...WINDOW, since: "latest", session: "s" }],
    ["outcome_unknown", CALLS[4], "get_desktop_state", {}],
    ["outcome_unknown", PAGE_CLICK, "get_browser_state", read],
    ["foreground_unavailable", CLICK, "list_windows", { pid: 7, session: "s" }],
    ["browser_ref_stale", PAGE_CLICK, "get_browser_state", read],
    ["browser_tab_not_found", PAGE_CLICK, "get_browser_state", { target_id: "b1", session: "s" }],
    ["browser_binding_stale", CALLS[5], "get_browser_state", { window: "Shop" }],
    ["browser_requires_setup", CALLS[5], "browser_prepare", { window: "Shop", strategy: { kind: "existing_profile" } }],
  ];
  for (const [code, call, tool, args] of cases) {
    const { structuredContent } = await refusalAfter(code, call);
    assert.deepEqual(structuredContent.next_call, { tool, arguments: args }, code);
  }
});

Deno.test("every next_call is valid and repeats no action, also with only the core tools", async () => {
  let checked = 0;
  for (const code of Object.keys(REFUSAL_CODES)) {
    for (const call of CALLS) {
      const result = await refusalAfter(code, call);
      const core = withSelection({ call: () => Promise.resolve(result) }, { names: CORE_TOOLS });
      const underCore = (await core.call("list_windows", {})).structuredContent;
      assert.doesNotMatch(underCore.hint ?? "", /list_apps|foreground/);
      assert.ok(!underCore.next_call || CORE_TOOLS.includes(underCore.next_call.tool));
      for (const { next_call } of [result.structuredContent, underCore]) {
        if (!next_call) continue;
        await requireValid(next_call);
        assert.doesNotMatch(JSON.stringify(next_call), /click|foreground/);
        checked++;
      }
    }
  }
  assert.ok(checked > 200);
});

Deno.test("following the next_call of an ended session lets the refused call work", async () => {
  const caller = callerWith();
  const call = async (tool: string, args: object) => (await callLocally(tool, args, caller)).structuredContent;
  await call("start_session", { session: "s" });
  await call("end_session", { session: "s" });
  const { next_call } = await call("get_config", { session: "s" });
  assert.equal((await call(next_call.tool, next_call.arguments)).revived, true);
  assert.equal((await call("get_config", { session: "s" })).code, undefined);
});

Deno.test("what is forbidden gets no advice, and no advice names a forbidden tool", async () => {
  const denied = (await refusalAfter("permission_denied", CLICK)).structuredContent;
  assert.deepEqual([denied.hint, denied.next_call], [undefined, undefined]);
  const policy = { allow: { tools: ["click"], rules: [] }, deny: { tools: [] } };
  const caller = callerWith({ policies: [{ kind: "user", policy }] });
  assert.equal((await refusalAfter("stale_element_token", CLICK, caller)).structuredContent.next_call, undefined);
});

Deno.test("a refusal with no call to suggest has its next step as the hint, cut to 240 characters", async () => {
  const { structuredContent } = await refusalAfter("invalid_arguments", ["click", 5], callerWith(), "x".repeat(300));
  assert.equal(structuredContent.hint, `${"x".repeat(239)}…`);
});

Deno.test("a success has advice only if its effect is in doubt", async () => {
  const adviceAfter = async (fields: object) => {
    const result = await withNextCall(...CLICK, { content: [], structuredContent: fields }, callerWith());
    return Object.keys(result.structuredContent).filter((name) => !(name in fields));
  };
  assert.deepEqual(await adviceAfter({ effect: "confirmed" }), []);
  assert.deepEqual(await adviceAfter({ effect: "suspected_noop" }), ["hint", "next_call"]);
  assert.deepEqual(await adviceAfter({ effect: "unverifiable", observation: {} }), ["hint"]);
});

Deno.test("input that closed its window leads to the list of windows, and not to a read of that one", async () => {
  const structuredContent = { effect: "unverifiable", window_id: 42, window_closed: true };
  const result = await withNextCall(...CLICK, { content: [], structuredContent }, callerWith());
  assert.deepEqual(result.structuredContent.next_call, { tool: "list_windows", arguments: { pid: 7, session: "s" } });
});
