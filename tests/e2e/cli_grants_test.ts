// `--screenshot-out-file` writes a file, so a manifest and a policy judge it as they do the parameter.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { startDaemon } from "./harness/daemon.ts";
import { desktopTest, startWin32 } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import type { Fixture } from "./harness/fixture.ts";
import { setting } from "./harness/setting.ts";

/** A new folder with a subfolder `out`, which is the one to be granted. */
function makeFolder(): string {
  const folder = Deno.realPathSync(Deno.makeTempDirSync());
  Deno.mkdirSync(join(folder, "out"));
  return folder;
}

function manifestFlags(folder: string): string[] {
  const file = join(folder, "manifest.yaml");
  const lines = [
    "version: 3",
    "allow: {tools: [get_window_state, click]}",
    "resources:",
    `  apps: [{executable: ${JSON.stringify(setting.programs["form.exe"])}, windows: all}]`,
    `  files: {write: [{dir: '${join(folder, "out")}'}]}`,
  ];
  Deno.writeTextFileSync(file, lines.join("\n"));
  return ["--capability-manifest", file, "--approve-capability-manifest"];
}

async function callWithFile(cli: Cli, command: string[], args: object, file: string) {
  const { stdout, stderr } = await cli.run([...command, JSON.stringify(args), "--screenshot-out-file", file]);
  assert.ok(stdout, stderr);
  return JSON.parse(stdout);
}

/** Requires that a picture can be saved in `out`, and that nothing is done or written for a path that leaves it. */
async function assertOnlyOutIsWritten(cli: Cli, app: Fixture, folder: string, flags: string[], code: string) {
  const outside = `${folder}\\out\\..\\outside.png`;
  const look = await callWithFile(cli, ["get_window_state", ...flags], app.target, outside);
  assert.equal(look.code, code, "a tool that has the parameter");
  const click = await callWithFile(cli, ["click", ...flags], { ...app.target, name: "Save", observe: true }, outside);
  assert.equal(click.code, code, "a tool that lacks the parameter");
  assert.deepEqual(await app.events(), [], "the button was not pressed");
  assert.ok(!existsSync(outside));

  const inside = join(folder, "out", "inside.png");
  const saved = await callWithFile(cli, ["get_window_state", ...flags], app.target, inside);
  assert.equal(saved.screenshot_file_path, inside);
  assert.ok(existsSync(inside));
}

desktopTest("--screenshot-out-file keeps to a manifest's grants", async (person) => {
  const app = await startWin32();
  await person.cover();
  const folder = makeFolder();
  await assertOnlyOutIsWritten(new Cli(), app, folder, manifestFlags(folder), "bounded_resource_outside_manifest");
});

desktopTest("--screenshot-out-file keeps to the grants of a manifest that only the daemon holds", async (person) => {
  const app = await startWin32();
  await person.cover();
  const folder = makeFolder();
  const cli = new Cli();
  await using _daemon = await startDaemon(cli, { flags: manifestFlags(folder) });
  await assertOnlyOutIsWritten(cli, app, folder, [], "bounded_resource_outside_manifest");

  const observed = join(folder, "out", "observed.png");
  // Without full_output, a picture that is the same as the session's last one is left out.
  const observe = { include_screenshot: true, full_output: true };
  await callWithFile(cli, ["click"], { ...app.target, name: "Save", observe }, observed);
  assert.deepEqual(await app.events(), ["click Save"]);
  assert.ok(existsSync(observed));
});

desktopTest("--screenshot-out-file keeps to a policy's rule for the parameter", async (person) => {
  const app = await startWin32();
  await person.cover();
  const folder = makeFolder();
  const policy = join(folder, "policy.yaml");
  const pattern = `^${RegExp.escape(join(folder, "out", "/"))}`;
  const rule = `{tool: get_window_state, constraints: {screenshot_out_file: {pattern: '${pattern}'}}}`;
  Deno.writeTextFileSync(policy, `allow: [click, ${rule}]`);
  await assertOnlyOutIsWritten(new Cli(), app, folder, ["--policy-file", policy], "permission_denied");
});
