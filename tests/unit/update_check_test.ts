import assert from "node:assert/strict";
import { join } from "node:path";
import { HostDriver } from "../released/host_driver.ts";

Deno.test("check_for_update asks the person's release source, if it may", async (t) => {
  using driver = new HostDriver();
  let requests = 0;
  let status = 200;
  await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    requests++;
    return Response.json({ format: 1, version: "999.0.0", sha256: "0".repeat(64) }, { status });
  });
  await driver.output("config", "set", "release_source", `http://127.0.0.1:${server.addr.port}`);

  await t.step("it answers as check-update does", async () => {
    const [tool, command] = await Promise.all([driver.json("check_for_update"), driver.json("check-update", "--json")]);
    assert.deepEqual({ ...tool, checked_at: 0 }, { ...command, checked_at: 0 });
    assert.deepEqual([tool.latest_version, tool.update_available], ["999.0.0", true]);
  });
  await t.step("a manifest that does not list it keeps it off the network", async () => {
    const manifest = join(driver.folder, "manifest.yaml");
    Deno.writeTextFileSync(manifest, "version: 3\nallow: { tools: [get_config] }");
    const before = requests;
    const flags = ["--capability-manifest", manifest, "--approve-capability-manifest"];
    assert.equal((await driver.refusal("check_for_update", ...flags)).code, "permission_denied");
    assert.equal(requests, before);
  });
  await t.step("a source that fails is an error, and never up to date", async () => {
    status = 500;
    const { code, error } = await driver.refusal("check_for_update");
    assert.equal(code, "install_failed");
    assert.match(error, /HTTP 500/);
  });
});
