import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { sessionAuthority } from "../../commands/authority/session_authority.ts";
import { KNOWN_TOOLS } from "../../commands/cli/known_tools.ts";
import { Namespace } from "../../commands/connection/namespace.ts";
import { trustedMethods } from "../../commands/daemon/trusted_methods.ts";
import { TrustedSession } from "../../commands/daemon/trusted_session.ts";
import { hasExpired } from "../../commands/runtime/gate.ts";
import { loadTool } from "../../commands/tools/catalog.ts";
import { Deadline, sleep } from "../../platform/model/time/deadline.ts";

const OPTIONS = { public_session: "job", mode: "standard", ttl_seconds: 60, idle_ttl_seconds: 60 };
const ORIGIN = { transport: "daemon", clientKind: "direct" };
const STANDARD = authorityFrom({});

function begin(options: object = {}) {
  return TrustedSession.begin({ ...OPTIONS, ...options }, STANDARD, ORIGIN, KNOWN_TOOLS);
}

async function call(session: TrustedSession, tool: string, args = {}) {
  return (await session.call(await loadTool(tool), args, new AbortController().signal)).structuredContent;
}

Deno.test("a session's authority keeps what restricts the daemon", async () => {
  const of = (daemon, mode, manifestPath?) => sessionAuthority(daemon, { mode, manifestPath }, KNOWN_TOOLS);
  await assert.rejects(of(STANDARD, "unrestricted"), /started in that mode/);
  await assert.rejects(of(STANDARD, "bounded"), /needs .*manifest/);

  const policies = [{ kind: "managed", policy: { allow: { tools: [], rules: [] }, deny: { tools: [] } } }];
  const daemon = authorityFrom({
    mode: "unrestricted",
    existingProfile: true,
    foreground: false,
    scripts: false,
    policies,
  });
  const { mode, existingProfile, permissions, ...kept } = await of(daemon, "standard");
  assert.deepEqual([mode, existingProfile, permissions.foreground, kept.policies], [
    "standard",
    false,
    false,
    policies,
  ]);

  assert.equal(kept.scripts, false);

  const path = Deno.makeTempFileSync({ suffix: ".yaml" });
  using cleanUp = new DisposableStack();
  cleanUp.defer(() => Deno.removeSync(path));
  Deno.writeTextFileSync(path, "version: 3\nexpires_after: 1s\nidle_timeout: 1s\nallow: { tools: [get_config] }");
  // The manifest's lifetime starts with the session, however old the process is.
  await sleep(Math.max(0, 1100 - performance.now()));
  const bounded = await of(STANDARD, "bounded", path);
  assert.equal(hasExpired(bounded), false);
  assert.equal(await of(bounded, "bounded"), bounded);
  await assert.rejects(of(bounded, "standard"), /holds for every session/);
  await assert.rejects(of(bounded, "bounded", path), /holds for every session/);
});

Deno.test("a trusted session is bound to its label", async () => {
  await using session = await begin();
  assert.equal((await call(session, "start_session")).session, "job");
  assert.deepEqual((await call(session, "list_sessions")).sessions.map((row) => row.session), ["job"]);
  assert.equal((await call(session, "get_config", { session: "other" })).code, "permission_denied");
});

Deno.test("a trusted session ends at either of its lifetimes", async () => {
  const before = Namespace.all.size;
  await using idle = await begin({ idle_ttl_seconds: 1 });
  await using old = await begin({ ttl_seconds: 1 });
  assert.ok(await new Deadline(10_000).poll(() => Namespace.all.size === before));
  for (const session of [idle, old]) assert.equal((await call(session, "get_config")).code, "authorization_expired");
});

Deno.test("only the embedding host may begin a trusted session", async () => {
  for (const embedding of [undefined, {}, { hostPid: 1 }]) {
    const methods = trustedMethods(STANDARD, undefined, { embedding, tools: KNOWN_TOOLS });
    await assert.rejects(methods.trusted_session_begin({ args: OPTIONS }, { pid: () => 2 }), /Only the app/);
  }
});
