// `flow record --as ts`, and who may start a recording.
import assert from "node:assert/strict";
import { join } from "node:path";
import { RECORD_KEY } from "../../platform/model/input/person_input.ts";
import { click, Recorder, type } from "../apps/harness/recording.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { openForm } from "../e2e/harness/forms.ts";
import { setting } from "../e2e/harness/setting.ts";
import { Project } from "./harness/project.ts";

desktopTest("a recording starts by no tool's key, and its test type-checks and runs", async (person) => {
  const { "node.exe": node, plain_project: plain } = setting.programs;
  const project = new Project(join(plain, "recorded"));
  const { app, cua, form } = await openForm(person);
  await cua.ok("bring_to_front", app.target);
  using recorder = new Recorder(new Cli(), join(project.folder, "order.mts"), app.window_id, ["--as", "ts"]);
  await recorder.shows("to record");
  // Were this to start it, the person's own press would stop it.
  await cua.ok("hotkey", { ...app.target, keys: [RECORD_KEY.keys], delivery_mode: "foreground" });
  await recorder.start();
  click(form.element("Edit", "Name"));
  type('"); `${A}` \\');
  await recorder.wrote("\\\\");
  click(form.element("CheckBox", "Gift wrap"));
  await recorder.wrote("Gift wrap");
  click(form.element("Button", "Save"));
  await app.saw("click Save");
  await recorder.stop();
  await person.cover();
  const again = await new Cli().run(["flow", "record", recorder.file, "--window", String(app.window_id)]);
  assert.equal(again.code, 1);
  assert.match(again.stderr, /it exists.*--overwrite/s);

  const journal = join(project.folder, "journal.txt");
  const launch = `.exe", { args: ${JSON.stringify(["--journal", journal])} })`;
  project.write("order.mts", recorder.text.replace('.exe")', launch));
  const tsc = [node, join(plain, "node_modules/typescript/lib/tsc.js"), "--strict", "--module", "nodenext"];
  await project.ok([...tsc, "--target", "es2022", "--skipLibCheck", "order.mts"]);
  assert.match(await project.ok([node, "--test", "order.mjs"]), /# pass 1\s+# fail 0/);
  const lines = Deno.readTextFileSync(journal).split(/\r?\n/).filter((line) => /^(text|check|click) /.test(line));
  assert.deepEqual(lines, ['text Name="); `${A}` \\', "check Gift wrap=1", "click Save"]);
  await person.hasFocusBack();
});
