// Qt's own providers, which under Wine are reached through the UIA relay.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sharedDriver } from "../e2e/harness/desktop.ts";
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
  const linguist = await job.open(qtFile("linguist.exe"), [file]);
  const translation = linguist.getByLabel("Translation to Deutsch (Deutschland)");

  await step("by label and through its menus", async () => {
    await linguist.row("Checkout").click();
    await linguist.row("Thank you").click();
    await translation.fill("Danke schön");
    await linguist.menu("Translation > Done and Next");
    await linguist.menu("File > Save");
    await until("the file is saved", () => "Thank you" in finishedIn(file));
    assert.deepEqual(finishedIn(file), { "Thank you": "Danke schön" });
  });

  await step("with its toolbar and a shortcut", async () => {
    await linguist.row("Basket").click();
    await linguist.row("Pear").click();
    await translation.pressSequentially("Birne");
    await linguist.press("Control+S");
    await until("the unfinished text is saved", () => readFileSync(file, "utf8").includes("Birne"));
    await linguist.getByRole("Button", { name: "Done" }).click();
    await linguist.press("Control+S");
    await until("the file is saved", () => "Pear" in finishedIn(file));
    assert.deepEqual(finishedIn(file), { "Pear": "Birne", "Thank you": "Danke schön" });
  });
}, driver);

jobTest("Qt's widgets send the signals that apps listen for", ["python.exe", "qt"], async (job, step) => {
  const app = await startPython("qt_form.py");
  await job.person.cover();
  await app.events();
  const form = job.driver.window(app.window_id);
  const [name, fruit, size, prices] = ["Name", "Fruit", "Size", "Prices"].map((label) => form.getByLabel(label));
  const save = form.getByRole("Button", { name: "Save" });
  const read = () => job.cua.read(app, { timeout_ms: 30_000 });

  await step("the tree offers only what works, and tells of rows out of view", async () => {
    const tree = await read();
    assert.deepEqual(tree.element("Button", "Save").actions, ["invoke"]);
    assert.match(tree.tree_markdown, /List "Fruit".*rows=more/);
    assert.match(tree.tree_markdown, /"Prices".*rows=30/);
    await assert.rejects(save.fill("Renamed"), { code: "action_unsupported" });
  });

  await step("a field, a check box and a button", async () => {
    await name.fill("Ada");
    await form.getByLabel("Gift wrap").check();
    await save.click();
    await app.saw("click Save");
    assert.deepEqual(await app.events(), ["text Name=Ada", "check Gift wrap=1", "click Save"]);
  });

  await step("a clicked row becomes the current one", async () => {
    await form.getByLabel("Fruit 2").click();
    assert.deepEqual(await app.events(), ["select Fruit=Fruit 2"]);
  });

  await step("an item out of view is chosen in a list and in a combo box", async () => {
    await fruit.selectOption("Fruit 40");
    await size.selectOption("Size 25");
    assert.deepEqual(await app.events(), ["select Fruit=Fruit 40", "select Size=Size 25"]);
  });

  await step("a plain list is read from wherever it stands, and is left there", async () => {
    const shown = async () => (await read()).tree_markdown.match(/Fruit \d+/g);
    await form.row("Fruit 20").click();
    assert.deepEqual(await app.events(), ["select Fruit=Fruit 20"]);
    const before = await shown();
    assert.deepEqual((await fruit.table()).rows, Array.from({ length: 40 }, (_, index) => [`Fruit ${index + 1}`]));
    assert.deepEqual([await shown(), await app.events()], [before, []]);
  });

  await step("keys go to the field that was typed in, and shortcuts to its window", async () => {
    await job.driver.type_text({ ...app.target, name: "City", text: "Rome" });
    for (const keys of ["Control+S", "Backspace", "Control+A", "Delete"]) await form.press(keys);
    assert.deepEqual(await app.events(), ["text City=Rome", "shortcut Save", "text City=Rom", "text City="]);
    await name.pressSequentially("m");
    assert.deepEqual(await app.events(), ["text Name=Adam"]);
  });

  await step("an item that the combo box lacks is refused, as is opening its list", async () => {
    await assert.rejects(size.selectOption("Huge", { timeout: 0 }), { code: "element_not_found" });
    await assert.rejects(size.click(), { code: "background_unavailable" });
    assert.deepEqual(await app.events(), []);
    assert.equal((await job.driver.list_windows({ pid: app.pid })).windows.length, 1);
  });

  await step("a tree's item opens, is checked, and closes", async () => {
    await form.getByLabel("Inbox").expand();
    await form.getByLabel("Work").check();
    await form.getByLabel("Inbox").collapse();
    assert.deepEqual(await app.events(), ["expand Inbox", "check Work", "collapse Inbox"]);
  });

  await step("a cell out of view is set, and double-clicked", async () => {
    await prices.row("Part 28").cell("Price").fill("9.99");
    await prices.row("Part 28").cell("Price").dblclick();
    assert.deepEqual(await app.events(), ["cell Part 28 Price=9.99", "open Part 28"]);
  });

  await step("a table is read to its end", async () => {
    const { columns, rows } = await prices.table();
    assert.deepEqual([columns, rows.length, rows[0]], [["Part", "Price"], 30, ["Part 1", "1.00"]]);
  });

  await step("a context menu stays open as a window of its own, and its item is pressed", async () => {
    await fruit.click({ button: "right" });
    const { windows } = await job.driver.list_windows({ pid: app.pid });
    const menu = windows.find(({ window_id }) => window_id !== app.window_id);
    await job.driver.window(menu.window_id).getByLabel("Peel").click();
    await app.saw("menu Peel");
  });
}, driver);
