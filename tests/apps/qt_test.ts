// Qt's own providers, which under Wine are reached through the UIA relay.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, sharedDriver } from "../e2e/harness/desktop.ts";
import { relay } from "../e2e/harness/forms.ts";
import { until } from "../e2e/harness/setting.ts";
import { jobTest } from "./harness/gallery.ts";
import { startPython } from "./harness/python.ts";
import { qtEnvironment, qtFile } from "./harness/qt.ts";

const driver = sharedDriver({ ...relay.env, ...qtEnvironment() });

function context(name: string, sources: string[]): string {
  const messages = sources.map((source) =>
    `<message><source>${source}</source><translation type="unfinished"></translation></message>`
  );
  return `<context><name>${name}</name>${messages.join("")}</context>`;
}

const STEPS = Array.from({ length: 40 }, (_, index) => `Step ${index + 1}`);
const CONTEXTS = context("Basket", ["Apple", "Pear"]) + context("Checkout", ["Pay now", ...STEPS, "Thank you"]);

/** The translations of a file that are marked as finished, by their source text. */
function finishedIn(file: string): Record<string, string> {
  const messages = readFileSync(file, "utf8").matchAll(/<source>([^<]*)<\/source>\s*<translation>([^<]*)</g);
  return Object.fromEntries([...messages].map(([, source, translation]) => [source, translation]));
}

jobTest("Qt Linguist: strings are chosen in its tables, translated and saved", ["qt"], async (job, step) => {
  const file = join(job.folder, "shop_de.ts");
  writeFileSync(file, `<!DOCTYPE TS><TS version="2.1" language="de_DE" sourcelanguage="en_US">${CONTEXTS}</TS>`);
  const linguist = await job.launch({ path: qtFile("linguist.exe"), additional_arguments: [file] });
  const translation = "Translation to Deutsch (Deutschland)";

  await step("by label and through its menus", async () => {
    await job.run(linguist, [
      { action: "click", row: "Checkout" },
      { action: "click", row: "Thank you" },
      { action: "set", target: translation, text: "Danke schön" },
      { action: "menu", path: "Translation > Done and Next" },
      { action: "menu", path: "File > Save" },
    ]);
    await until("the file is saved", () => "Thank you" in finishedIn(file));
    assert.deepEqual(finishedIn(file), { "Thank you": "Danke schön" });
  });

  await step("with its toolbar and a shortcut", async () => {
    await job.run(linguist, [
      { action: "click", row: "Basket" },
      { action: "click", row: "Pear" },
      { action: "type", target: translation, text: "Birne" },
      { action: "key", keys: "ctrl+s" },
    ]);
    await until("the unfinished text is saved", () => readFileSync(file, "utf8").includes("Birne"));
    await job.run(linguist, [{ action: "click", target: "Done" }, { action: "key", keys: "ctrl+s" }]);
    await until("the file is saved", () => "Pear" in finishedIn(file));
    assert.deepEqual(finishedIn(file), { "Pear": "Birne", "Thank you": "Danke schön" });
  });
}, driver);

desktopTest("Qt's widgets send the signals that apps listen for", async (person, step) => {
  const [app, cua] = await Promise.all([startPython("qt_form.py"), driver()]);
  await person.cover();
  await app.events();

  async function journalOf(...steps: object[]) {
    await cua.ok("run_steps", { ...app.target, steps });
    return app.events();
  }

  await step("the tree offers only what works, and tells of rows out of view", async () => {
    const form = await cua.read(app, { timeout_ms: 30_000 });
    assert.deepEqual(form.element("Button", "Save").actions, ["invoke"]);
    assert.match(form.tree_markdown, /List "Fruit".*rows=more/);
    assert.match(form.tree_markdown, /"Prices".*rows=30/);
    await cua.refused("action_unsupported", "set_value", { ...form.at("Button", "Save"), value: "Renamed" });
  });

  await step("a field, a check box and a button", async () => {
    const steps = [{ action: "set", target: "Name", text: "Ada" }, { action: "check", target: "Gift wrap" }];
    await cua.ok("run_steps", { ...app.target, steps: [...steps, { click: "Save" }] });
    await app.saw("click Save");
    assert.deepEqual(await app.events(), ["text Name=Ada", "check Gift wrap=1", "click Save"]);
  });

  await step("a clicked row becomes the current one", async () => {
    assert.deepEqual(await journalOf({ click: "Fruit 2" }), ["select Fruit=Fruit 2"]);
  });

  await step("an item out of view is chosen in a list and in a combo box", async () => {
    const steps = [{ action: "set", target: "Fruit", text: "Fruit 40" }, {
      action: "set",
      target: "Size",
      text: "Size 25",
    }];
    assert.deepEqual(await journalOf(...steps), ["select Fruit=Fruit 40", "select Size=Size 25"]);
  });

  await step("a plain list is read from wherever it stands, and is left there", async () => {
    const shown = async () => (await cua.read(app, { timeout_ms: 30_000 })).tree_markdown.match(/Fruit \d+/g);
    assert.deepEqual(await journalOf({ action: "click", row: "Fruit 20" }), [
      "select Fruit=Fruit 20",
    ]);
    const before = await shown();
    const { rows, incomplete } = await cua.ok("read_table", { ...app.target, name: "Fruit" });
    assert.deepEqual(rows, Array.from({ length: 40 }, (_, index) => [`Fruit ${index + 1}`]));
    assert.deepEqual([incomplete, await shown(), await app.events()], [undefined, before, []]);
  });

  await step("keys go to the field that was typed in, and shortcuts to its window", async () => {
    const keys = ["ctrl+s", "backspace", "ctrl+a", "delete"].map((keys) => ({ action: "key", keys }));
    const journal = await journalOf({ action: "type", target: "City", text: "Rome" }, ...keys);
    assert.deepEqual(journal, ["text City=Rome", "shortcut Save", "text City=Rom", "text City="]);
    await cua.ok("type_text", { ...app.target, name: "Name", text: "m", method: "keystrokes" });
    assert.deepEqual(await app.events(), ["text Name=Adam"]);
  });

  await step("an item that the combo box lacks is refused, as is opening its list", async () => {
    await cua.refused("element_not_found", "set_value", { ...app.target, name: "Size", value: "Huge" });
    await cua.refused("background_unavailable", "click", { ...app.target, name: "Size" });
    assert.deepEqual(await app.events(), []);
    assert.equal((await cua.ok("list_windows", { pid: app.pid })).windows.length, 1);
  });

  await step("a tree's item opens, is checked, and closes", async () => {
    const steps = [{ action: "expand", target: "Inbox" }, { action: "check", target: "Work" }, {
      action: "collapse",
      target: "Inbox",
    }];
    assert.deepEqual(await journalOf(...steps), ["expand Inbox", "check Work", "collapse Inbox"]);
  });

  await step("a cell out of view is set, and double-clicked", async () => {
    const cell = { name: "Prices", row: "Part 28", column: "Price" };
    const steps = [{ action: "set", ...cell, text: "9.99" }, { action: "double_click", ...cell }];
    assert.deepEqual(await journalOf(...steps), ["cell Part 28 Price=9.99", "open Part 28"]);
  });

  await step("a table is read to its end", async () => {
    const { columns, rows } = await cua.ok("read_table", { ...app.target, name: "Prices" });
    assert.deepEqual([columns, rows.length, rows[0]], [["Part", "Price"], 30, ["Part 1", "1.00"]]);
  });

  await step("a context menu stays open as a window of its own, and its item is pressed", async () => {
    await cua.ok("right_click", { ...app.target, name: "Fruit" });
    const { windows } = await cua.ok("list_windows", { pid: app.pid });
    const menu = windows.find(({ window_id }) => window_id !== app.window_id);
    await cua.ok("click", { window_id: menu.window_id, name: "Peel" });
    await app.saw("menu Peel");
  });
}, { needs: ["python.exe", "qt"] });
