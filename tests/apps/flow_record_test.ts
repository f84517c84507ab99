// A job is shown with real input, and its flow then runs in the background on a new copy of the app, somewhere else.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { hasOpenMenu } from "../../platform/actions/open_menu.ts";
import { Window } from "../../platform/windows/window.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { relay, uiaDriver } from "../e2e/harness/forms.ts";
import { startManaged } from "../e2e/harness/relay.ts";
import { until } from "../e2e/harness/setting.ts";
import { type Job, jobTest, wineJobTest, WORDPAD } from "./harness/gallery.ts";
import { javaProgram, jconsoleLaunch } from "./harness/java.ts";
import { click, press, Recorder, type } from "./harness/recording.ts";

const PATIENT = { timeout_ms: 30_000 };

async function move({ cua }: Job, window_id: number, x: number, y: number): Promise<void> {
  const { width, height } = Window.at(window_id).bounds;
  await cua.ok("set_window_frame", { window_id, x, y, width, height });
}

async function bringUp(job: Job, window_id: number): Promise<void> {
  await move(job, window_id, 40, 80);
  await job.cua.ok("bring_to_front", { window_id });
}

async function replay(job: Job, cli: Cli, file: string, window_id: number): Promise<void> {
  const { person } = job;
  await move(job, window_id, 320, 200);
  await person.cover();
  const { code, stdout, stderr } = await cli.run(["flow", "run", file]);
  assert.equal(code, 0, `${stdout}${stderr}${readFileSync(file, "utf8")}`);
  await person.hasFocusBack();
}

function holding(file: string, text: string): Promise<string> {
  return until("the document is saved", () => {
    const saved = existsSync(file) ? readFileSync(file, "utf8") : "";
    return saved.includes(text) && saved;
  });
}

wineJobTest("WordPad: a letter is recorded with its menu keys and its file dialog, and written again", async (job) => {
  const { cua } = job;
  const cli = new Cli();
  const letter = join(job.folder, "letter.rtf");
  const shown = await job.start({ path: WORDPAD });
  const [{ window_id }] = shown.windows;
  await bringUp(job, window_id);
  using recorder = new Recorder(cli, join(job.folder, "letter.yaml"), window_id);
  await recorder.start();
  type("Dear Adz");
  press("backspace");
  type("a,\nthe {{pears}} are ripe.");
  await recorder.wrote("are ripe.");
  press("alt+f");
  await until("the menu is open", () => hasOpenMenu(Window.at(window_id)));
  press("a");
  await recorder.shows("Save As");
  type(letter);
  await recorder.wrote("letter.rtf");
  press("enter");
  await holding(letter, "ripe");
  await cua.ok("kill_app", { pid: shown.pid });
  assert.equal(await recorder.child.exited, 0, "it stops when the app ends");
  assert.deepEqual(recorder.steps.map(({ action }) => action), ["set", "key", "key", "choose_file"]);

  Deno.removeSync(letter);
  await job.person.cover();
  await replay(job, cli, recorder.file, (await job.launch({ path: WORDPAD })).window_id);
  assert.match(await holding(letter, "ripe"), /Dear Ada,\\par\s*the \\\{\\\{pears\\\}\\\} are ripe\./);
});

jobTest("WPF: a form is recorded without another app's keys", ["managed_forms.dll"], async (job) => {
  const { cua, person } = job;
  const cli = new Cli(relay.env);
  const shown = await startManaged("wpf");
  await bringUp(job, shown.window_id);
  const read = () => cua.read(shown, PATIENT);
  const form = await read();
  using recorder = new Recorder(cli, join(job.folder, "order.yaml"), shown.window_id);
  await recorder.start();
  click(form.element("Edit", "Name"));
  type("Zoë\t007");
  await recorder.wrote("007");

  await person.cover();
  type("private");
  await until("the person's own window has the keys", async () => (await person.disturbances()).length > 0);
  await cua.ok("bring_to_front", shown.target);
  click(form.element("CheckBox", "Gift wrap"));
  await recorder.wrote("Gift wrap");
  click(form.element("ComboBox", "Size"));
  await recorder.shows("In the list");
  click((await read()).element("ListItem", "Large"));
  await recorder.wrote("Large");
  click(form.element("MenuItem", "File"));
  await recorder.shows('In the menu "File"');
  click((await read()).element("MenuItem", "Recent"));
  await recorder.shows('"Recent"');
  click((await read()).element("MenuItem", "one.txt"));
  await recorder.shows('In "');
  click(form.element("Button", "Ask"));
  await recorder.shows("Confirm order");
  click((await cua.read({ window_id: Window.foreground.id }, PATIENT)).element("Button", "OK"));
  await shown.saw("dialog OK");
  const printed = await recorder.stop();
  await shown[Symbol.asyncDispose]();
  await person.cover();

  assert.deepEqual(recorder.steps.map(({ action, target, path }) => `${action} ${target ?? path}`), [
    "set Name",
    "set Email",
    "check Gift wrap",
    "select Size",
    "menu File > Recent > one.txt",
    "click Ask",
    "click OK",
  ]);
  assert.doesNotMatch(recorder.text + printed, /private/);
  const again = await startManaged("wpf");
  await replay(job, cli, recorder.file, again.window_id);
  await again.saw("dialog OK");
  assert.deepEqual(again.journal.filter((line) => /^(text|check|select|menu|click|dialog) /.test(line)), [
    "text Name=Zoë",
    "text Email=007",
    "check Gift wrap=1",
    "select Size=Large",
    "menu one.txt",
    "click Ask",
    "dialog OK",
  ]);
}, uiaDriver);

jobTest("JConsole: a login and a menu are recorded without the password, and outlast a crash", ["jdk"], async (job) => {
  const { cua } = job;
  const cli = new Cli();
  async function open() {
    const { pid, windows: [{ window_id }] } = await job.start(jconsoleLaunch());
    await cua.ok("wait_for", { window_id, name: "Remote Process", role: "RadioButton", ...PATIENT });
    return { pid, window_id };
  }
  const shown = await open();
  await bringUp(job, shown.window_id);
  const form = await cua.read(shown, PATIENT);
  using recorder = new Recorder(cli, join(job.folder, "console.yaml"), shown.window_id);
  await recorder.start();
  click(form.element("RadioButton", "Remote Process"));
  await recorder.wrote("Remote Process");
  click(form.element("Edit", "User Name"));
  type("monitor");
  await recorder.wrote("monitor");
  // WPF's password box cannot stand in here: under Wine its app ends when it gets the focus.
  click(form.element("Edit", "Password"));
  type("correct horse");
  await recorder.wrote("secret: jconsole-password");
  click(form.element("MenuItem", "Help"));
  await recorder.shows('In the menu "Help"');
  click((await cua.read(shown, PATIENT)).element("MenuItem", "About JConsole"));
  await recorder.wrote("Help > About JConsole");
  recorder.child.process.kill("SIGKILL");
  await cua.ok("kill_app", { pid: shown.pid });
  assert.deepEqual(recorder.steps.map(({ action }) => action), ["check", "set", "set", "menu"], recorder.text);
  assert.doesNotMatch(recorder.text + recorder.child.stdout(), /horse/);

  const stored = await cli.run(
    ["secret", "set", "jconsole-password", "--app", javaProgram("jconsole.exe")],
    "battery staple",
  );
  assert.equal(stored.code, 0, stored.stderr);
  await using _secret = { [Symbol.asyncDispose]: () => cli.run(["secret", "remove", "jconsole-password"]) };
  await job.person.cover();
  const again = await open();
  await replay(job, cli, recorder.file, again.window_id);
  await cua.ok("wait_for", { ...again, text: "JConsole version", ...PATIENT });
  const filled = await cua.read(again, PATIENT);
  assert.equal(filled.element("Edit", "User Name").value, "monitor");
  assert.ok(filled.element("RadioButton", "Remote Process").selected);
});
