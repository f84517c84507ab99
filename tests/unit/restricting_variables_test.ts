import assert from "node:assert/strict";
import { readAuthority } from "../../commands/authority/settings.ts";
import { KNOWN_TOOLS } from "../../commands/cli/known_tools.ts";
import { DaemonClient, requireUsable } from "../../commands/connection/daemon_client.ts";
import { VERSIONS } from "../../commands/connection/protocol.ts";

const BYPASS = { "--dangerously-bypass-approvals": "true" };

async function authorityWith(variables: Record<string, string>, flags: Record<string, string> = {}) {
  using restore = new DisposableStack();
  for (const [name, value] of Object.entries(variables)) {
    Deno.env.set(name, value);
    restore.defer(() => Deno.env.delete(name));
  }
  return await readAuthority(new Map(Object.entries(flags)), KNOWN_TOOLS);
}

function daemonInMode(mode: string) {
  const daemon = new DaemonClient("pipe", 1, { async *chunks() {}, [Symbol.dispose]() {} });
  daemon.metadata = { ...VERSIONS, permission_mode: mode, restrictions: [] };
  return daemon;
}

Deno.test("CUA_DRIVER_DISABLE_UNRESTRICTED refuses that mode, by flag or by variable, unless it is clearly off", async () => {
  for (const value of ["1", "TRUE", " yes ", "enabled"]) {
    const disabled = { CUA_DRIVER_DISABLE_UNRESTRICTED: value };
    const bypassing = { ...disabled, CUA_DRIVER_DANGEROUSLY_BYPASS_APPROVALS: "1" };
    await assert.rejects(authorityWith(disabled, BYPASS), /CUA_DRIVER_DISABLE_UNRESTRICTED forbids/);
    await assert.rejects(authorityWith(bypassing), /CUA_DRIVER_DISABLE_UNRESTRICTED forbids/);
    assert.equal((await authorityWith(disabled)).mode, "standard");
  }
  assert.equal((await authorityWith({ CUA_DRIVER_DISABLE_UNRESTRICTED: "0" }, BYPASS)).mode, "unrestricted");
});

Deno.test("a client with CUA_DRIVER_DISABLE_UNRESTRICTED uses no daemon that is unrestricted", async () => {
  const authority = await authorityWith({ CUA_DRIVER_DISABLE_UNRESTRICTED: "1" });
  assert.throws(() => requireUsable(daemonInMode("unrestricted"), authority), { code: "permission_denied" });
  const standard = daemonInMode("standard");
  assert.equal(requireUsable(standard, authority), standard);
});

Deno.test("two manifests, under a variable and its older name, are refused", async () => {
  const both = { CUA_DRIVER_CAPABILITY_MANIFEST_FILE: "a.yaml", CUA_DRIVER_SESSION_POLICY_FILE: "b.yaml" };
  await assert.rejects(authorityWith(both), /name different files/);
});
