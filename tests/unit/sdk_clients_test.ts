import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { testReport } from "../../commands/cli/test_command.ts";
import { Namespace } from "../../commands/connection/namespace.ts";
import { readEmbedding } from "../../commands/daemon/embedding.ts";
import { Namespaces } from "../../commands/daemon/namespaces.ts";
import { answerForSdk } from "../../commands/daemon/sdk_answers.ts";
import { isFromSdk } from "../../commands/daemon/sdk_requests.ts";
import { LIMITS } from "../../platform/model/errors/limits.ts";
import { Deadline, sleep } from "../../platform/model/time/deadline.ts";

const IDLE = "CUA_DRIVER_RS_SESSION_IDLE_TTL_SECS";
const ACTION = { effect: "unverifiable", route: "accessibility", delivery: { mode: "background" } };

function narrowed(fields: object, tool = "click") {
  const result = { content: [{ type: "text", text: "Done." }], structuredContent: { ...ACTION, ...fields } };
  const { content, structuredContent } = JSON.parse(JSON.stringify(answerForSdk(tool, result)));
  return { text: content[0].text, fields: structuredContent };
}

function sdkRequest(id: string) {
  return { method: "call", client_kind: "python_sdk", observation_origin: "direct", session_id: id };
}

/** A daemon's namespaces, which all end with the result. */
function daemonNamespaces() {
  const before = new Set(Namespace.all);
  const namespaces = new Namespaces(authorityFrom({}));
  return Object.assign(namespaces, {
    of: (request) => namespaces.use(request, (namespace) => Promise.resolve(namespace)),
    async [Symbol.asyncDispose]() {
      for (const namespace of Namespace.all.difference(before)) await namespace[Symbol.asyncDispose]();
    },
  });
}

Deno.test("an SDK is known by its kind, and the Rust one by its session_id", () => {
  assert.ok(isFromSdk({ client_kind: "typescript_sdk" }));
  assert.ok(isFromSdk({ client_kind: "unknown", session_id: "sdk-1" }));
  const others = [{}, { client_kind: "cli" }, { client_kind: "unknown" }, { session_id: "sdk-1" }];
  assert.deepEqual(others.filter(isFromSdk), []);
});

Deno.test("an SDK's answer has no field but those that are allowed, at any depth", () => {
  const escalation = { target: "pixel", reason: "effect_unconfirmed" };
  const more = { hint: "h", next_call: {}, via: "uia", summary: "s", escalation: { ...escalation, later: 1 } };
  for (const tool of ["click", "type_text_chars", "browser_type"]) {
    assert.deepEqual(narrowed(more, tool).fields, { ...ACTION, escalation });
  }
  assert.equal(narrowed(more, "hover").fields.via, "uia");
  const refusal = { content: [], structuredContent: { code: "element_disabled", next: "n" }, isError: true };
  assert.equal(answerForSdk("click", refusal), refusal);
});

Deno.test("narrowing keeps every doubt", () => {
  const evidence = [{ kind: "value_readback" }];
  assert.equal(narrowed({ effect: "confirmed", evidence }).fields.effect, "confirmed");
  assert.equal(narrowed({ effect: "confirmed" }).fields.effect, "unverifiable");
  assert.equal(narrowed({ effect: "partial" }).fields.effect, "unverifiable");
  const disagreeing = narrowed({ effect: "confirmed", evidence, disagrees: true });
  assert.equal(disagreeing.fields.effect, "unverifiable");
  assert.match(disagreeing.text, /^Done\.\n.*not what was asked for/);
  assert.match(narrowed({ foreground: "restored" }).text, /took the focus/);
});

Deno.test("an SDK's namespace is its own, outlasts a long call, and ends when idle", async () => {
  await using namespaces = daemonNamespaces();
  using restore = new DisposableStack();
  Deno.env.set(IDLE, "0.02");
  restore.defer(() => Deno.env.delete(IDLE));
  const first = await namespaces.of(sdkRequest("sdk-a"));
  await namespaces.use(sdkRequest("sdk-a"), async (namespace) => {
    assert.equal(namespace, first);
    assert.equal(await namespaces.of(sdkRequest("sdk-a")), first);
    await sleep(60);
    assert.ok(Namespace.all.has(first));
  });
  assert.notEqual(await namespaces.of(sdkRequest("sdk-b")), first);
  assert.ok((await namespaces.of({ method: "call", session_id: "sdk-a" })).options.commandLine);
  assert.ok(await new Deadline(5000).poll(() => !Namespace.all.has(first)));
  await namespaces.end("sdk-b");
});

Deno.test("one SDK client too many is refused, and the others go on", async () => {
  await using namespaces = daemonNamespaces();
  const ids = Array.from({ length: LIMITS.sdkClients.max }, (_, i) => `sdk-${i}`);
  for (const id of ids) await namespaces.of(sdkRequest(id));
  await assert.rejects(namespaces.of(sdkRequest("sdk-more")), { code: "limit_exceeded" });
  await namespaces.of(sdkRequest("sdk-1"));
  await namespaces.end("sdk-0");
  await namespaces.of(sdkRequest("sdk-more"));
  for (const id of [...ids, "sdk-more"]) await namespaces.end(id);
});

Deno.test("embedding is read from flags or variables, and a bad host id is refused", () => {
  assert.equal(readEmbedding({}), undefined);
  assert.equal(readEmbedding({ embedded: true }).endsWithStdin, false);
  assert.throws(() => readEmbedding({ parentLivenessStdio: true }), /needs --embedded/);
  for (const hostBundleId of ["", "a b", "é".repeat(128)]) {
    assert.throws(() => readEmbedding({ embedded: true, hostBundleId }), /1 to 255 bytes/);
  }
  using restore = new DisposableStack();
  const variables = {
    EMBEDDED: "1",
    HOST_BUNDLE_ID: "com.example",
    PARENT_LIVENESS_STDIN: "1",
    EMBEDDED_HOST_PID: "7",
  };
  for (const [name, value] of Object.entries(variables)) {
    Deno.env.set(`CUA_DRIVER_${name}`, value);
    restore.defer(() => Deno.env.delete(`CUA_DRIVER_${name}`));
  }
  assert.deepEqual(readEmbedding({}), { hostBundleId: "com.example", endsWithStdin: true, hostPid: 7 });
});

Deno.test("`test` is ok only if a check ran and none failed", () => {
  const check = (name: string, status: string) => ({ name, status, ms: 1, detail: "" });
  const passed = testReport([check("a", "pass"), check("b", "not_available")]);
  assert.deepEqual([passed.ok, passed.steps.length, passed.note], [true, 1, "Could not run here: b"]);
  const failed = testReport([check("a", "pass"), check("b", "fail")]);
  assert.deepEqual([failed.ok, failed.fixes], [false, [failed.steps[1].fix]]);
  assert.equal(testReport([check("b", "not_available")]).ok, false);
});
