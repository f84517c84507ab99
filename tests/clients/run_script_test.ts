// run_script on a covered form, through one daemon.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { rawClient, startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";
import { PipeTransport } from "../e2e/harness/pipe_transport.ts";
import { setting } from "../e2e/harness/setting.ts";

const POLICY = `
allow:
  tools: [run_script, list_windows, find_elements, get_window_state, wait_for, verify_state, set_value, click,
    press_key, scroll, zoom, read_table, launch_app, close_window, start_recording, stop_recording]
  rules: [{ tool: type_text, constraints: { text: { pattern: "^[0-9]+$" } } }]
`;

const APP = 'const app = await cua.getApp("Order form");';

/** The first `js` block of the manual's page. */
function manualsExample() {
  const page = readFileSync(new URL("../../docs/run-script.md", import.meta.url), "utf8");
  return /```js\r?\n(.*?)```/s.exec(page)[1];
}

desktopTest("a script drives a covered form, under all the guards of a step", async (person, namedStep) => {
  const step = (name: string, body: () => Promise<void>) =>
    namedStep(name, async () => {
      await body();
      assert.deepEqual(await person.disturbances(), []);
    });
  const cli = new Cli();
  const policy = join(cli.home, "policy.yaml");
  Deno.writeTextFileSync(policy, POLICY);
  const app = await startWin32("form", ["--title", "Order form"]);
  await using daemon = await startDaemon(cli, { flags: ["--policy-file", policy] });
  await using cua = await Mcp.over(new PipeTransport(cli.spawn(["mcp", "--socket", daemon.pipe])));
  await person.cover();
  await app.events();
  const run = (script: string, args = {}) => cua.ok("run_script", { script, ...args });
  const refused = (code: string, script: string, args = {}) => cua.refused(code, "run_script", { script, ...args });

  await step("the manual's loop and condition fill in only the empty fields", async () => {
    await cua.ok("set_value", { ...app.target, role: "Edit", name: "City", value: "Paris" });
    await app.events();
    const result = await run(manualsExample());
    assert.deepEqual(await app.events(), ["text Name=Ada", "text Email=ada@example.com", "click Save"]);
    assert.deepEqual([result.value, result.unconfirmed_calls], [["Name", "Email"], [result.driver_calls]]);
  });

  await step("an app follows its dialog, and a pinned one does not", async () => {
    const { value } = await run(`${APP}
      const pinned = await cua.getApp({ title: "Order form" });
      await app.click({ name: "Ask" });
      const { ok } = await app.waitFor({ name: "OK" });
      const titles = [(await app.window()).title, (await pinned.window()).title];
      await app.click({ role: "button", name: "OK" });
      await app.waitFor({ window: "Confirm order", gone: true });
      return [app.pid, ok, ...titles];`);
    assert.deepEqual(value, [app.pid, true, "Confirm order", "Order form"]);
    assert.deepEqual(await app.events(), ["click Ask", "dialog OK"]);
    await person.hasFocusBack();
  });

  await step("rows, tokens, keys, checks, pictures and other step tools", async () => {
    const { value, content } = await run(`${APP}
      const { elements } = await app.getState();
      await app.click(elements.find(({ label }) => label === "Gift wrap").element_index);
      const [express] = await app.query({ name: "Express" });
      await app.click(express.element_token);
      await app.pressKey("7", { role: "Edit", name: "Notes" });
      await app.zoom([0, 0, 100, 100]);
      await app.scroll({ name: "Fruit", role: "List" });
      const { status } = await app.verify([{ element: { selector: { name: "Gift wrap" }, selected: true } }]);
      const table = await cua.call("read_table", { window_id: app.windowId, name: "Orders" });
      const [label] = await app.query({ role: "Text", text: "Email" });
      return [status, table.text.includes("A-2"), label.display_only];`);
    assert.deepEqual(value, ["satisfied", true, true]);
    assert.deepEqual(content.map(({ mimeType }) => mimeType), [undefined, "image/png", "image/jpeg"]);
    assert.deepEqual(await app.events(), ["check Gift wrap=1", "radio Express", "text Notes=7"]);
  });

  await step("a launched app can be driven, and once it has closed a query fails", async () => {
    const journal = join(cli.home, "journal.txt");
    const launch = { path: setting.programs["form.exe"], additional_arguments: ["--journal", journal] };
    const { value } = await run(`
      const app = await cua.launch(${JSON.stringify(launch)});
      await app.click("Save");
      await cua.call("close_window", { window_id: app.windowId });
      return app.query({ name: "Save" }).catch(({ code }) => code);`);
    assert.equal(value, "window_target_not_found");
    assert.match(readFileSync(journal, "utf8"), /click Save/);
    assert.deepEqual(await app.events(), []);
  });

  await step("the policy judges each call, and the recording has each action", async () => {
    const dir = join(cli.home, "recording");
    await cua.ok("start_recording", { output_dir: dir, include_accessibility_tree: false });
    const { value } = await run(`${APP}
      const notes = { role: "Edit", name: "Notes" };
      await app.typeText("1", notes);
      const calls = [app.typeText("one", notes), app.doubleClick({ name: "Save" })];
      return (await Promise.allSettled(calls)).map(({ reason }) => reason.code);`);
    await cua.ok("stop_recording");
    assert.deepEqual(value, ["permission_denied", "permission_denied"]);
    assert.deepEqual(await app.events(), ["text Notes=71"]);
    const turns = readdirSync(dir).filter((name) => name.startsWith("turn-")).sort();
    const tools = turns.map((turn) => JSON.parse(readFileSync(join(dir, turn, "action.json"), "utf8")).tool);
    assert.deepEqual(tools, ["type_text", "type_text", "double_click"]);
  });

  await step("paying needs the caller's confirmation", async () => {
    const pay = `${APP} await app.click({ name: "Pay now" }).catch(() => {});`;
    const { accord } = await refused("confirmation_required", pay);
    const own = `${APP} await app.click({ name: "Pay now" }, { confirm: true, accord: "${accord}" });`;
    assert.equal((await refused("script_failed", own)).error.code, "invalid_args");
    assert.deepEqual(await app.events(), []);
    await run(pay, { confirm: true, accord });
    assert.deepEqual(await app.events(), ["click Pay now"]);
  });

  await step("another client is answered during an endless loop, and the person's stop ends it", async () => {
    let hasEnded = false;
    const script = `${APP} await app.click({ name: "Save" }); /(a+)+$/.test("a".repeat(60) + "b");`;
    const running = cua.call("run_script", { script, timeout_ms: 50_000 }).finally(() => hasEnded = true);
    await app.saw("click Save");
    using other = await rawClient(daemon.pipe);
    for (let i = 0; i < 5; i++) {
      const reply = await other.ask({ method: "call", name: "find_elements", args: { ...app.target, name: "Save" } });
      assert.equal(reply.result.structuredContent.match_count, 1);
    }
    assert.ok(!hasEnded);
    await cli.run(["pause"]);
    const result = await running.finally(() => cli.run(["resume"]));
    assert.partialDeepStrictEqual(result, { code: "authorization_suspended", error: { kind: "cancelled" } });
    assert.match(result.text, /\n2\. click \(line 1\) unconfirmed: /);
    assert.deepEqual(await app.events(), ["click Save"]);
  });

  await step("from the command line, an endless loop ends at the deadline", async () => {
    const { error } = await new Cli().refused("script_failed", "run_script", { script: "for (;;);", timeout_ms: 200 });
    assert.equal(error.kind, "timeout");
  });

  await step("deep recursion is an error of the script", async () => {
    const { error } = await refused("script_failed", "const f = () => f() + 1; f();");
    assert.match(error.message, /stack overflow/);
  });
});
