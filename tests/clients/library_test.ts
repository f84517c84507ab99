// The library's locators, actions and assertions, in windows and on a page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { connect, DriverError, expect } from "../../commands/client/mod.ts";
import { isRunning } from "../../platform/process/processes.ts";
import { startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { relay, TOOLKITS } from "../e2e/harness/forms.ts";
import { connectLibrary } from "../e2e/harness/library.ts";
import { setting, until } from "../e2e/harness/setting.ts";
import { installBrowsers, Site } from "../e2e/harness/web.ts";
import { driverExe } from "./sdk/driver_exe.ts";

const AT_ONCE = { timeout: 0 };

for (const toolkit of ["win32", "wpf"] as const) {
  const { start, needs } = TOOLKITS[toolkit];
  desktopTest(`the library operates and checks the ${toolkit} form`, async (person, step) => {
    await using driver = await connectLibrary(toolkit === "wpf" ? relay.env : {}, { timeout: 10_000 });
    const app = await start([]);
    const form = driver.window(app.window_id);
    await person.cover();
    const lastEvent = async () => (await app.events()).at(-1);

    await step("a field is filled, typed in, read and cleared", async () => {
      const name = form.getByLabel("Name");
      await name.fill("Zoë");
      assert.equal(await lastEvent(), "text Name=Zoë");
      await expect(name).toHaveValue("Zoë");
      await expect(name).toHaveValue(/^z/i);
      await expect(name).not.toHaveValue("Ada");
      assert.equal(await name.inputValue(), "Zoë");
      await name.clear();
      assert.equal(await lastEvent(), "text Name=");
      await assert.rejects(form.getByLabel("Password").inputValue(), { code: "action_unsupported" });
    });

    await step("boxes are checked and options chosen, but never in a field", async () => {
      const gift = form.getByRole("CheckBox", { name: "Gift wrap" });
      await gift.check();
      await gift.check();
      await expect(gift).toBeChecked();
      await gift.uncheck();
      await expect(gift).not.toBeChecked();
      await form.getByLabel("Size").selectOption("Large");
      await assert.rejects(form.getByLabel("City").check(), { code: "action_unsupported" });
      await assert.rejects(form.getByLabel("City").selectOption("Oslo"), { code: "action_unsupported" });
      assert.deepEqual(await app.events(), ["check Gift wrap=1", "check Gift wrap=0", "select Size=Large"]);
    });

    await step("a locator is strict, and is narrowed by a chain, a position or a filter", async () => {
      const remove = form.getByRole("Button", { name: "Remove" });
      await assert.rejects(remove.click(), { code: "ambiguous_element" });
      await expect(remove).toHaveCount(2);
      assert.equal(await remove.count(), 2);
      await form.getByRole("Group", { name: "Shipping" }).getByText("Remove").click();
      await remove.first().click();
      await remove.last().click();
      await form.getByRole("Group").filter({ has: remove, hasNotText: "Shipping" }).getByRole("Button").click();
      const groups = ["Shipping", "Billing", "Shipping", "Billing"];
      assert.deepEqual(await app.events(), groups.map((group) => `click Remove ${group}`));
    });

    await step("states are asserted and read", async () => {
      const save = form.getByRole("Button", { name: "Save" });
      // In the whole form it could be among the rows that a list has not made yet.
      const absent = form.getByRole("Group", { name: "Billing" }).getByText("Nowhere");
      await expect(save).toBeVisible();
      await expect(save).toBeEnabled();
      await expect(save).toHaveText("Save");
      await expect(form.getByText("Locked")).toBeDisabled();
      await expect(absent).toBeHidden();
      await assert.rejects(expect(save).toBeHidden(AT_ONCE), { code: "condition_not_met" });
      await assert.rejects(expect(absent).not.toBeEnabled(AT_ONCE), { code: "condition_not_met" });
      await assert.rejects(form.getByText("Locked").click(AT_ONCE), { code: "element_disabled" });
      assert.deepEqual([await save.isVisible(), await absent.isVisible()], [true, false]);
      assert.equal(await save.textContent(), "Save");
    });

    await step("a table is read whole, and a row is clicked", async () => {
      const orders = form.getByLabel("Orders");
      const { rows } = await orders.table();
      assert.deepEqual(rows.map(([order]) => order), ["A-1", "A-2", "A-3"]);
      await expect(orders).toHaveRows(rows);
      await expect(orders).not.toHaveRows(rows.slice(1));
      await orders.row("A-2").click();
      assert.equal(await lastEvent(), "select Orders=A-2");
    });

    // Wine lets no other process read a classic menu.
    if (toolkit === "wpf") {
      await step("a menu item is chosen by either form of its path", async () => {
        await form.menu("File > New");
        await form.menu(["File", "Recent", "one.txt"]);
        assert.deepEqual(await app.events(), ["menu New", "menu one.txt"]);
        await person.hasFocusBack();
      });
    }

    await step("a dialog is waited for and answered", async () => {
      // The form's own title has this word too.
      const dialog = form.dialog("order");
      await expect(dialog).toBeHidden();
      await form.getByRole("Button", { name: "Ask" }).click();
      await expect(dialog).toBeVisible();
      const gift = form.getByRole("CheckBox", { name: "Gift wrap" });
      const waiting = gift.check({ timeout: 30_000 });
      await assert.rejects(gift.check(AT_ONCE), { code: "window_blocked" });
      await assert.rejects(form.getByLabel("Nothing").click(AT_ONCE), /The dialog "Confirm order" blocks/);
      await assert.rejects(expect(form.dialog("Nope")).toBeVisible(AT_ONCE), /Open windows:[^]*Confirm order/);
      await dialog.getByRole("Button", { name: "OK" }).click();
      await expect(dialog).not.toBeVisible();
      await waiting;
      await app.saw("check Gift wrap=1");
      await app.saw("dialog OK");
      await person.hasFocusBack();
    });
  }, { needs });
}

desktopTest("the library's keys, windows and failures, through a daemon", async (person, step) => {
  const cli = new Cli();
  await using daemon = await startDaemon(cli);
  const env = { ...cli.env, CUA_DRIVER_PATH: driverExe() };
  await using driver = await connect({ socket: daemon.pipe, env });
  const app = await startWin32("form", ["--title", "Own form", "--ask-on-close"]);
  const form = driver.window("Own form");
  await person.cover();

  await step("keys, a double click and the wheel reach the app", async () => {
    await form.getByLabel("City").pressSequentially("ab");
    await form.getByLabel("City").press("Backspace");
    assert.deepEqual(await app.events(), ["text City=a", "text City=ab", "text City=a"]);
    await form.getByText("Banana").dblclick();
    await app.saw("open Fruit=Banana");
    await form.getByLabel("Fruit").scroll("down", { lines: 10 });
    await expect(form.getByText("Apple")).toBeHidden();
    await expect(form.getByLabel("Orders").row("A-1").cell("State")).toHaveText("paid");
  });

  await step("an action in the foreground uses real input", async () => {
    await form.getByLabel("Email").focus();
    await form.press("x");
    await app.saw("text Email=x");
    await form.press("Control+S", { foreground: true });
    await app.saw("shortcut Save");
    await person.hasFocusBack();
  });

  await step("an action whose read-back disagrees throws", async () => {
    const error = await form.getByLabel("Code").pressSequentially("123456").catch((error) => error);
    assert.deepEqual([error.code, error.result.effect], ["condition_not_met", "partial"]);
  });

  await step("a failure gives the locator, expected, got and the nearest names, at the caller's line", async () => {
    const wrong = await expect(form.getByLabel("Total")).toHaveValue("99", AT_ONCE).catch((error) => error);
    assert.ok(wrong instanceof DriverError);
    assert.match(wrong.message, /expect\(window\("Own form"\)\.getByLabel\("Total"\)\)\.toHaveValue\("99"\)/);
    assert.match(wrong.message, /^Expected: .*99.*\nGot: .*12\.50/m);
    const missing = await form.getByRole("Button", { name: "Sve" }).click(AT_ONCE).catch((error) => error);
    assert.equal(missing.code, "element_not_found");
    assert.match(
      missing.message,
      /getByRole\("Button", \{ name: "Sve" \}\)\.click\(\{ timeout: 0 \}\)[^]*Nearest:\n.*Save/,
    );
    for (const { stack } of [wrong, missing]) assert.match(stack.match(/^ {4}at .*/m)[0], /library_test\.ts/);
  });

  await step("a window gives its title, tree and picture, and a tool is a method", async () => {
    assert.equal(await form.title(), "Own form");
    assert.match(await form.tree(), /Button "Pay now"/);
    assert.equal(new TextDecoder().decode((await form.screenshot()).slice(1, 4)), "PNG");
    await expect(form).toContainText("3 orders");
    const { windows } = await driver.list_windows({ pid: app.pid });
    assert.deepEqual(windows.map(({ window_id }) => window_id), [app.window_id]);
  });

  await step("closing a window leaves its question to the caller", async () => {
    await form.close();
    await driver.window("Unsaved order").getByRole("Button", { name: "No" }).click();
    await expect(form).toBeHidden();
    await person.hasFocusBack();
  });

  await step("a file dialog is waited for and answered", async () => {
    await using editor = await startWin32("dialogs");
    const path = join(Deno.realPathSync(Deno.makeTempDirSync()), "order.txt");
    Deno.writeTextFileSync(path, "");
    editor.send("explorer titled");
    await driver.window(editor.window_id).chooseFile(path);
    await editor.saw(`chose ${path}`);
    await person.cover();
  });

  await step("two copies of an app keep their own windows, and end with the driver", async () => {
    const journals = [0, 1].map(() => join(Deno.makeTempDirSync(), "journal.txt"));
    const launch = (journal) => driver.launch(setting.programs["form.exe"], { args: ["--journal", journal] });
    const first = await launch(journals[0]);
    const second = await launch(journals[1]);
    await first.window().getByLabel("Name").fill("one");
    await second.window("Order form").getByLabel("Name").fill("two");
    assert.deepEqual(journals.map((path) => Deno.readTextFileSync(path).match(/Name=\w+/g)), [["Name=one"], [
      "Name=two",
    ]]);
    await assert.rejects(driver.window("Order form").getByText("Save").click(), { code: "ambiguous_window_target" });
    await using other = await connect({ socket: daemon.pipe, env });
    await expect(other.window("Order form")).toBeHidden(AT_ONCE);
    const third = await other.launch(setting.programs["form.exe"], { args: ["--journal", `${journals[0]}.third`] });
    await other.window("Order form").getByLabel("Name").fill("three");
    await expect(third.window().getByLabel("Name")).toHaveValue("three");
    await first.window().getByText("Ask").click();
    await expect(first.window().getByLabel("Name")).toHaveValue("one");
    assert.equal((await first.windows()).length, 2);
    await second.window().close();
    await driver.close();
    await until("both have ended", () => !isRunning(first.pid) && !isRunning(second.pid));
    await person.cover();
  });
});

const SHOP = `<title>Shop</title>
<label>Name <input id=who oninput="say('name ' + value)" onkeydown="event.key == 'Enter' && say('enter')"></label>
<label>City <input onfocus="say('focus')"></label>
<label><input type=checkbox onchange="say('gift ' + checked)"> Gift wrap</label>
<label>Size <select onchange="say('size ' + value)"><option>Small<option>Large</select></label>
<button onclick="setTimeout(() => note.textContent = 'Saved for ' + who.value, 300)">Save</button>
<button onmouseenter="say('hover')" ondblclick="say('twice')">Twice</button>
<button onclick="say('answer ' + prompt('Who?'))">Ask</button>
<p id=note role=status>Waiting</p>
<table aria-label=Orders><tr><th>Order<th>State<th>Do
<tr><td>A-1<td>paid<td><button onclick="say('open A-1')">Open</button>
<tr><td>A-2<td>due<td><button onclick="say('open A-2')">Open</button></table>`;

desktopTest("the library operates and checks a page", async (_person, step) => {
  installBrowsers();
  using site = new Site({ "/": SHOP });
  await using driver = await connectLibrary();
  const page = await driver.openPage(site.url);

  await step("fields, boxes and selects", async () => {
    await page.getByLabel("Name").fill("Ad");
    await page.getByLabel("Name").pressSequentially("a");
    await page.getByLabel("Name").press("Enter");
    await page.getByLabel("City").focus();
    await page.getByLabel("Gift wrap").check();
    await page.getByLabel("Gift wrap").check();
    await page.getByLabel("Size").selectOption("Large");
    assert.deepEqual(await site.events(), ["name Ad", "name Ada", "enter", "focus", "gift true", "size Large"]);
    await expect(page.getByLabel("Gift wrap")).toBeChecked();
    assert.equal(await page.getByLabel("Name").inputValue(), "Ada");
    await assert.rejects(page.getByLabel("Name").press("Control+A"), { code: "action_unsupported" });
  });

  await step("an assertion waits for the page", async () => {
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("status")).toHaveText("Saved for Ada");
    await expect(page.getByRole("status")).toContainText("Ada");
    await expect(page.getByText("Waiting")).toBeHidden();
  });

  await step("the pointer and a prompt", async () => {
    await page.getByText("Twice").hover();
    await page.getByText("Twice").dblclick();
    await page.getByText("Ask").click();
    await page.acceptDialog("Grace");
    assert.deepEqual(await site.events("answer Grace"), ["hover", "twice", "answer Grace"]);
  });

  await step("a table's rows and cells", async () => {
    const orders = page.getByRole("table");
    await expect(orders).toHaveRows([["A-1", "paid", "Open"], ["A-2", "due", "Open"]]);
    assert.deepEqual((await orders.table()).columns, ["Order", "State", "Do"]);
    assert.equal(await orders.row("A-2").cell("State").textContent(), "due");
    await orders.row("A-2").getByRole("button").click();
    await page.getByRole("row").filter({ hasText: "paid" }).getByRole("button").click();
    assert.deepEqual(await site.events(), ["open A-2", "open A-1"]);
  });

  await step("the page is reached from its window, and gives its tree and picture", async () => {
    const same = driver.window("Shop").page();
    await expect(same.getByText("Open", { exact: true })).toHaveCount(2);
    assert.match(await same.tree(), /Gift wrap/);
    assert.equal(new TextDecoder().decode((await same.screenshot()).slice(1, 4)), "PNG");
  });
});
