// Swing and AWT, through the Java Access Bridge.
import assert from "node:assert/strict";
import { expect } from "../../commands/client/mod.ts";
import { modulePaths } from "../../platform/process/modules.ts";
import { listProcesses } from "../../platform/process/processes.ts";
import { Cli } from "../e2e/harness/driver.ts";
import type { Fixture } from "../e2e/harness/fixture.ts";
import { until } from "../e2e/harness/setting.ts";
import { jobTest } from "./harness/gallery.ts";
import { jconsoleLaunch, startSwing, windowTitled } from "./harness/java.ts";
import { installOcr } from "./harness/ocr.ts";

/** A first call also starts the helper process. */
const PATIENT = { timeout_ms: 30_000 };

async function countReferences(app: Fixture): Promise<number> {
  await app.do("references");
  return Number(app.journal.findLast((line) => line.startsWith("references "))!.split(" ")[1]);
}

jobTest("Swing: a form takes every tool in the background", ["jdk"], async ({ cua, person }, step) => {
  await using app = await startSwing(cua, "Swing form");
  const form = { ...app.target, ...PATIENT };
  await person.cover();

  /** Calls a tool that must be confirmed, and leave this line as the last of the journal. */
  async function confirm(tool: string, args: object, line: string): Promise<void> {
    const answer = await cua.ok(tool, { ...form, ...args });
    assert.equal(answer.effect, "confirmed", answer.text);
    assert.equal((await app.events()).at(-1), line);
  }

  await step("the tree has our roles, and no password", async () => {
    const tree = await cua.read(app, PATIENT);
    assert.equal(tree.element("ComboBox", "Colour").value, "Red");
    assert.ok(tree.element("Edit", "Password"));
    assert.doesNotMatch(JSON.stringify(tree), /hunter2/);
  });
  await step("the bridge is loaded by a child of the app, and not by the driver", () => {
    const loadsBridge = (pid: number) => modulePaths(pid).some((path) => /windowsaccessbridge/i.test(path));
    assert.ok(listProcesses().some(({ pid, parent }) => parent === app.pid && loadsBridge(pid)));
    assert.ok(!loadsBridge(cua.pid));
  });
  await step("fields are set and read back", async () => {
    await confirm("set_value", { name: "Name", role: "Edit", value: "Zoë 日本" }, "name Zoë 日本");
    await confirm("type_text", { name: "Name", role: "Edit", text: "!" }, "name Zoë 日本!");
    assert.equal(
      (await cua.ok("select_text", { ...form, name: "Name", role: "Edit", text: "Zoë" })).effect,
      "confirmed",
    );
    await confirm("type_text", { name: "Name", role: "Edit", text: "Al" }, "name Al 日本!");
    await confirm("set_value", { name: "Subscribe", value: "true" }, "click Subscribe");
    await confirm("click", { name: "Express" }, "click Express");
    await confirm("set_value", { name: "Colour", value: "Blue" }, "colour Blue");
    await confirm("set_value", { name: "Copies", role: "Spinner", value: "4" }, "copies 4");
  });
  await step("AWT's controls and a password field are set", async () => {
    await confirm("click", { name: "Urgent" }, "urgent true");
    await cua.ok("click", { ...form, name: "Send" });
    await app.saw("click Send");
    app.skipEvents();
    assert.equal(
      (await cua.ok("set_value", { ...form, name: "City", role: "Edit", value: "Oslo" })).effect,
      "confirmed",
    );
    assert.equal((await cua.ok("set_value", { ...form, name: "Password", value: "new" })).effect, "unverifiable");
    await app.do("report");
    assert.deepEqual(await app.events(), ["password new, city Oslo"]);
  });
  await step("a long text is read whole, and one too long to set is refused", async () => {
    await cua.refused("limit_exceeded", "set_value", { ...form, name: "Notes", value: "x".repeat(1024) });
    const { content } = await cua.ok("read_text", { ...form, name: "Notes" });
    assert.ok(content[0].text.includes(`${"0123456789".repeat(500)}end`));
    const longest = await cua.ok("set_value", { ...form, name: "Notes", value: "x".repeat(1023) });
    assert.equal(longest.effect, "confirmed");
  });
  await step("menus are chosen from without opening", async () => {
    await cua.ok("invoke_menu", { ...form, path: ["File", "Export", "As text"] });
    assert.deepEqual(await app.events(), ["click As text"]);
    await confirm("invoke_menu", { path: ["File", "Autosave"] }, "click Autosave");
  });
  await step("a token works in another process, and never on a look-alike", async () => {
    const cli = new Cli();
    const tree = await cli.read(app, PATIENT);
    await cli.ok("click", { ...tree.at("Button", "Remove"), ...PATIENT });
    assert.deepEqual(await app.events(), ["remove First"]);
    await app.do("shift");
    await cli.refused("stale_element_token", "click", { ...tree.at("Button", "Remove"), ...PATIENT });
    assert.deepEqual(await app.events(), []);
  });
  await step("tabs, lists and trees", async () => {
    await confirm("click", { name: "Lists" }, "tab Lists");
    await confirm("click", { name: "Apple" }, "fruit [Apple]");
    await confirm("set_value", { name: "Fruit", value: "Plum" }, "fruit [Plum]");
    await confirm("click", { name: "Europe" }, "places [[World, Europe]]");
    await cua.ok("run_steps", { ...app.target, steps: [{ action: "expand", target: "Europe" }] });
    await confirm("click", { name: "Norway" }, "places [[World, Europe, Norway]]");
  });
  await step("a table of 1,000 rows is read, and every Java reference is released", async () => {
    await confirm("set_value", { name: "Pages", value: "Table" }, "tab Table");
    const before = await countReferences(app);
    const table = await cua.call("read_table", { ...form, name: "Orders" }, { timeout: 200_000 });
    assert.deepEqual(table.columns, ["Order", "Amount"], table.text);
    assert.deepEqual(table.rows, Array.from({ length: 1000 }, (_, row) => [`Order ${row + 1}`, `${row * 3 + 3}`]));
    await confirm("click", { row: "Order 70", nth: 0 }, "order 70");
    await confirm("click", { name: "Fields" }, "tab Fields");
    await cua.read(app, PATIENT);
    assert.equal(await countReferences(app), before);
  });
  await step("the person was not disturbed", async () => assert.deepEqual(await person.disturbances(), []));

  await step("a press names the modal dialog that it opens, which says why it is empty", async () => {
    const { new_windows: [dialog] } = await cua.ok("click", { ...form, name: "Delete" });
    assert.equal(dialog.title, "Question");
    assert.match((await cua.read(dialog, PATIENT)).degraded_reason, /^java_bridge_busy/);
    await cua.ok("close_window", { window_id: dialog.window_id });
    await app.saw("answer -1");
    await until("the form is read again", async () => !(await cua.read(app, PATIENT)).degraded_reason);
    await person.hasFocusBack();
  });
  await step("a dialog that is opened in the foreground is answered by label", async () => {
    await cua.ok("click", { ...form, name: "Delete", delivery_mode: "foreground" });
    const window_id = await windowTitled(cua, app.pid, "Question");
    await cua.ok("click", { window_id, name: "No", ...PATIENT });
    await app.saw("answer 1");
    await person.cover();
  });
});

jobTest("JConsole: its form is filled in by label, beside a frozen JVM", ["jdk"], async (job, step) => {
  const { cua } = job;
  await using frozen = await startSwing(cua, "Frozen form");
  const jconsole = job.driver.window((await job.launch(jconsoleLaunch())).window_id);
  const remote = jconsole.getByRole("RadioButton", { name: "Remote Process" });
  await expect(remote).toBeVisible();

  await step("a frozen JVM is refused", async () => {
    // This tab has no AWT controls, which messages could still read.
    await cua.ok("click", { ...frozen.target, name: "Lists", ...PATIENT });
    frozen.send("freeze");
    await frozen.saw("frozen");
    await cua.refused("app_not_responding", "get_window_state", { ...frozen.target, include_screenshot: false });
    await cua.refused("app_not_responding", "click", { ...frozen.target, name: "Apple" });
  });
  await step("the form is filled in and read back", async () => {
    await job.person.cover();
    await remote.click();
    await expect(remote).toBeChecked();
    for (const [name, value] of [["Remote Process", "example.invalid:9010"], ["User Name", "monitor"]]) {
      await jconsole.getByRole("Edit", { name }).fill(value);
      await expect(jconsole.getByRole("Edit", { name })).toHaveValue(value);
    }
  });
});

jobTest(
  "Java without its bridge: the tree and doctor give the command, beside recognised text",
  ["jdk", "ocr"],
  async ({ cua }) => {
    await using app = await startSwing(cua, "Plain form", ["-Djavax.accessibility.assistive_technologies="]);
    const cli = new Cli();
    installOcr(cli);
    const tree = await cli.read(app, { timeout_ms: 90_000 });
    assert.ok(tree.element("Text", "Save"));
    assert.match(tree.degraded_reason, /^java_bridge_off: .*bin\\jabswitch\.exe' -enable/);
    const { probes } = JSON.parse((await cli.run(["doctor", "--json"])).stdout);
    const probe = probes.find(({ label }) => label === "Java Access Bridge");
    assert.equal(probe.status, "warn");
    assert.match(probe.detail, /jabswitch/);
  },
);
