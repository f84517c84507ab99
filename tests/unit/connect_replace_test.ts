// What `connect --replace` will not replace.
import assert from "node:assert/strict";
import { connectHost } from "../../commands/setup/connect.ts";
import { hostNamed } from "../../commands/setup/hosts.ts";

/** The report on replacing another driver's entry that has these fields. */
async function replace(fields: object) {
  const file = Deno.makeTempFileSync({ suffix: ".json" });
  using cleanUp = new DisposableStack();
  cleanUp.defer(() => Deno.removeSync(file));
  const entry = { command: "C:/other/cua-driver.exe", args: ["mcp"], ...fields };
  Deno.writeTextFileSync(file, JSON.stringify({ mcpServers: { "cua-driver": entry } }));
  return await connectHost({ ...hostNamed("gemini"), file: () => file }, { replace: true, dryRun: true });
}

Deno.test("an entry stays that names its manifest by the flag's older name", async () => {
  const { status, detail } = await replace({ args: ["mcp", "--session-policy=m.yaml", "--approve-session-policy"] });
  assert.equal(status, "failed");
  assert.match(detail, /would lose the effect of --session-policy/);
});

Deno.test("what a host lets another program do unasked does not pass to this driver", async () => {
  for (const fields of [{ trust: true }, { autoApprove: ["run_steps"] }, { alwaysAllow: ["run_steps"] }]) {
    const { status, detail } = await replace(fields);
    assert.equal(status, "failed");
    assert.match(detail, /would pass to this driver/);
  }
  assert.equal((await replace({ trust: false, autoApprove: [] })).status, "would_replace");
});
