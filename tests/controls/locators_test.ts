// Chained locators, and the claims about them, on forms, long lists and a page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { openForm, plainDriver, TOOLKITS } from "../e2e/harness/forms.ts";
import { openLists } from "../e2e/harness/lists.ts";
import { installBrowsers, Site } from "../e2e/harness/web.ts";

for (const toolkit of ["win32", "wpf"] as const) {
  desktopTest(`locators on a ${toolkit} form`, async (person, step) => {
    const { app, cua } = await openForm(person, toolkit);
    const at = (...locator) => ({ ...app.target, locator, timeout_ms: 20_000 });
    const remove = { role: "Button", name: "Remove" };

    await step("actions go to the one match, and a recording repeats them", async () => {
      const dir = join(Deno.makeTempDirSync(), "run");
      await cua.ok("start_recording", { output_dir: dir, include_accessibility_tree: false });
      await cua.ok("click", at({ role: "Group", name: "Shipping" }, remove));
      await cua.ok("stop_recording");
      await cua.ok("replay_trajectory", { dir, delay_ms: 0 });
      await cua.refused("ambiguous_element", "click", at(remove));
      assert.deepEqual(await app.events(), ["click Remove Shipping", "click Remove Shipping"]);
    });

    await step("steps take a locator, in their actions and their checks", async () => {
      const name = [{ label: "Name" }];
      await cua.ok("run_steps", {
        ...app.target,
        steps: [
          { action: "set", locator: name, text: "Ada", expect: { locator: name, matches: { source: "^A.a$" } } },
          { action: "check", locator: [{ text: "gift" }], expect: { name: "Gift wrap", selected: false, not: true } },
          { action: "select", locator: [{ label: "Size" }], option: "Large" },
        ],
      });
      assert.deepEqual(await app.events(), ["text Name=Ada", "check Gift wrap=1", "select Size=Large"]);
    });

    await step("matches are counted and read, and a failure names the nearest", async () => {
      await cua.ok("wait_for", { ...at(remove), count: 2 });
      const { elements } = await cua.ok("read_elements", { ...at({ label: "Name" }), single: true });
      assert.partialDeepStrictEqual(elements, [{ role: "Edit", text: "Ada", value: "Ada" }]);
      const missing = { ...at({ label: "Emial" }), visible: true, timeout_ms: 0 };
      assert.equal((await cua.refused("condition_not_met", "wait_for", missing)).nearest[0], "Email");
    });

    await step("an action waits for its window", async () => {
      const confirm = { pid: app.pid, window: "Confirm order", locator: [{ name: "OK" }], find_timeout_ms: 20_000 };
      await Promise.all([cua.ok("click", confirm), cua.ok("click", at({ name: "Ask" }))]);
      assert.deepEqual(await app.events(), ["click Ask", "dialog OK"]);
    });

    await step("a payment needs its confirmation", async () => {
      await cua.refused("confirmation_required", "run_steps", {
        ...app.target,
        steps: [{ action: "click", locator: [{ text: "now" }] }],
      });
      assert.deepEqual(await app.events(), []);
    });
    await person.hasFocusBack();
  }, { needs: TOOLKITS[toolkit].needs });
}

desktopTest("locators in lists that a tree holds only in part", async (person, step) => {
  const { app, cua, at } = await openLists(person, startWin32("lists", ["--rows", "600"]), plainDriver);
  const orders = { role: "table", name: "Orders" };

  await step("rows out of view are found by name and by a cell", async () => {
    await cua.ok("click", { ...at, locator: [{ label: "Names" }, { name: "Name 550" }] });
    await cua.ok("click", { ...at, locator: [orders, { row: "Twin" }, { nth: -1 }] });
    assert.deepEqual(await app.events(), ["select Names=550", "select Orders=590"]);
    const cell = [orders, { row: "Twin", has_not_text: "C-7" }, { column: "Customer" }];
    await cua.ok("wait_for", { ...at, locator: cell, text_equals: "C-590" });
    const third = [orders, { role: "row", nth: 2 }, { column: "Customer" }];
    await cua.ok("wait_for", { ...at, locator: third, text_equals: "C-3" });
    assert.equal((await cua.ok("read_table", { ...at, locator: [orders], limit: 0 })).total_rows, 600);
  });
});

desktopTest("no absence is claimed of the rows that were not read", async (person) => {
  // A tree takes at most 5,000 rows of one list, however quickly they come.
  const { cua, at } = await openLists(person, startWin32("lists", ["--rows", "6000"]), plainDriver);
  const locator = [{ role: "table", name: "Orders" }, { text: "C-5999" }];
  const { got } = await cua.refused("condition_not_met", "wait_for", { ...at, locator, count: 0, timeout_ms: 0 });
  assert.match(got, /6,?000 rows/);
});

const site = new Site({
  "/shop": `<ul>
    <li>Tea <button onclick="say('add tea')">Add</button>
    <li>Cake <button onclick="say('add cake'); out.innerHTML = 'Added <b>one</b> cake'">Add</button></ul>
    <p role=status aria-label=Status id=out></p>
    <p>You have <b>2</b>, <a href=#>see all</a>.</p><div>Due: <span>May</span> <i>3</i>.</div>
    <label><input type=checkbox onchange="say('gift ' + checked)"> Gift wrap</label>
    <label for=town>Town</label> <input id=town value=Ely>
    <table><tr><th>Part<th>Count<th><tr><td>Bolt<td>4<td><button onclick="say('drop bolt')">Drop</button></table>`,
});
installBrowsers();

desktopTest("locators on a page", async (_person, step) => {
  const cua = await plainDriver();
  const { tab_id } = await cua.ok("browser_prepare", { allow_launch: true, profile: { mode: "isolated_new" } });
  await cua.ok("browser_navigate", { tab_id, url: `${site.url}/shop` });

  await step("actions go to the one match, and a box is checked once", async () => {
    await cua.refused("ambiguous_element", "browser_click", { locator: [{ text: "Add" }] });
    await cua.ok("browser_click", { locator: [{ role: "listitem", has_text: "cake" }, { role: "button" }] });
    const check = { locator: [{ label: "Gift wrap" }], checked: true };
    assert.equal((await cua.ok("browser_click", check)).effect, "confirmed");
    assert.equal((await cua.ok("browser_click", check)).already, true);
    await cua.ok("browser_click", { locator: [{ row: "Bolt" }, { role: "button" }] });
    assert.deepEqual(await site.events("drop bolt"), ["add cake", "gift true", "drop bolt"]);
  });

  await step("text, values, counts and tables are checked and read", async () => {
    await cua.ok("browser_wait_for", { locator: [{ label: "Status" }], text_equals: "Added one cake" });
    await cua.ok("browser_wait_for", { locator: [{ text: "added one cake" }], visible: true });
    await cua.ok("browser_wait_for", { locator: [{ text: "have 2" }], text_equals: "You have 2, see all." });
    await cua.ok("browser_wait_for", { locator: [{ text: "Due: May 3.", exact: true }], count: 1 });
    await cua.ok("browser_wait_for", { locator: [{ text: "Sold out" }], visible: true, not: true });
    await cua.ok("browser_wait_for", { locator: [{ role: "table" }], table: [["Bolt", "4", "Drop"]] });
    const items = await cua.ok("read_elements", { tab_id, locator: [{ role: "listitem" }] });
    assert.deepEqual([items.count, items.elements.map(({ text }) => text)], [2, ["Tea Add", "Cake Add"]]);
    const town = await cua.ok("read_elements", { tab_id, locator: [{ label: "Town" }], single: true });
    assert.equal(town.elements[0].value, "Ely");
    await cua.refused("invalid_arguments", "browser_wait_for", { locator: [{ automation_id: "out" }], count: 0 });
  });
});
