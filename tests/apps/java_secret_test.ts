// A stored secret in Swing, where it passes through the helper process of the Java Access Bridge.
import assert from "node:assert/strict";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { PASSWORD, SecretsCli } from "../e2e/harness/secrets.ts";
import { javaProgram, startSwing } from "./harness/java.ts";

desktopTest("Swing's password field takes a secret", async (person) => {
  await using cli = new SecretsCli();
  await using app = await startSwing(cli, "Swing login");
  await person.cover();
  await cli.store("ledger", ["--app", javaProgram("javaw.exe")]);
  const entry = { ...app.target, role: "Edit", secret: "ledger", timeout_ms: 30_000 };
  await cli.ok("start_recording", { output_dir: cli.recording });
  await cli.refused("secret_target_refused", "set_value", { ...entry, name: "Name" });
  await cli.ok("set_value", { ...entry, name: "Password" });
  await cli.ok("stop_recording");
  await app.do("report");
  assert.ok((await app.events()).some((line) => line.startsWith(`password ${PASSWORD}, city`)));
  cli.assertNoLeak();
}, { needs: ["jdk"] });
