// Classic lists with more rows than a tree holds: finding a row, reading them all, and acting on a cell.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { plainDriver, uiaDriver } from "../e2e/harness/forms.ts";
import { openLists, pressesButtons } from "../e2e/harness/lists.ts";

const COLUMNS = ["Order", "Customer", "Total", "State", "Note"];

async function topRow(app, list: string) {
  await app.do("report");
  return Number((await app.events()).find((line) => line.startsWith(`top ${list}=`)).split("=")[1]);
}

const CLASSIC = {
  "a list view": { program: "lists", args: [], driver: plainDriver },
  "a virtual list view in a 32-bit app read by UIA": { program: "lists32", args: ["--virtual"], driver: uiaDriver },
};

for (const [kind, { program, args, driver }] of Object.entries(CLASSIC)) {
  desktopTest(`${kind} of 20,000 rows`, async (person, step) => {
    const lists = await openLists(person, startWin32(program, args), driver);
    const { app, cua, at } = lists;

    await step("the tree has the whole window, and says how many rows there are and how to get them", async () => {
      const tree = await cua.ok("get_window_state", { ...at, include_screenshot: false, tree_format: "both" });
      assert.equal(tree.elements_complete, false);
      assert.deepEqual(tree.lists.map((list) => [list.columns, list.total_rows]), [[COLUMNS, 20000], [
        undefined,
        20000,
      ]]);
      assert.match(tree.content[0].text, /has 20000 rows.*read_table/);
      assert.equal(tree.elements.filter(({ role }) => role === "Button").at(-1).label, "After");
      assert.deepEqual(tree.elements.find(({ label }) => label === "Row 1").cells, [
        "Row 1",
        "C-1",
        "-1.50",
        "open",
        "=1+1",
      ]);
    });

    await step("a button is pressed, though a row out of view has its name", () => pressesButtons(lists));

    await step("a row is found by name, scrolled to, and then in the tree", async () => {
      await cua.ok("click", { ...at, name: "row 12345" });
      assert.deepEqual(await app.events(), ["select Orders=12345"]);
      assert.ok(Math.abs(await topRow(app, "Orders") - 12345) < 20);
      const tree = await cua.ok("get_window_state", { ...at, include_screenshot: false, max_elements: 300 });
      assert.equal(tree.elements.find(({ label }) => label === "Row 12345").selected, true);
    });

    await step("a page of rows is read, with long and odd texts whole", async () => {
      const first = await cua.ok("read_table", { ...at, name: "Orders", limit: 3 });
      assert.deepEqual([first.columns, first.total_rows, first.next_offset], [COLUMNS, 20000, 3]);
      assert.deepEqual(first.rows.map((row) => row[4]), ["=1+1", 'a, "b" | é🍒', "x".repeat(3000)]);
      const last = await cua.ok("read_table", { ...at, name: "Orders", offset: 19999 });
      assert.deepEqual([last.rows, last.next_offset], [[["Row 20000", "C-20000", "-20000.50", "paid", ""]], undefined]);
    });
    await person.hasFocusBack();
  }, { needs: [`${program}.exe`] });
}

desktopTest("a list that freezes in the middle of a table is refused, and read whole once it thaws", async (person) => {
  const { app, cua, at } = await openLists(person, startWin32("lists", ["--virtual", "--rows", "600"]), plainDriver);
  const page = { ...at, name: "Orders", offset: 400, limit: 100 };
  await app.do("freeze-at-row 410");
  const refusal = await cua.call("read_table", { ...page, timeout_ms: 15_000 });
  assert.match(refusal.code, /^(timeout|app_not_responding)$/);
  await app.saw("frozen");
  // The app now handles the messages that were left, which point into its memory.
  await app.do("thaw");
  const { rows } = await cua.ok("read_table", page);
  assert.deepEqual(rows.map((row) => row[1]), Array.from({ length: 100 }, (_, index) => `C-${401 + index}`));
}, { needs: ["lists.exe"] });

desktopTest("classic lists as tables", async (person, step) => {
  const { app, cua, at } = await openLists(person, startWin32("lists", ["--rows", "600"]), plainDriver);
  const folder = Deno.makeTempDirSync();

  await step("a list box is searched, chosen from and read", async () => {
    await cua.ok("click", { ...at, name: "Name 550" });
    await cua.ok("set_value", { ...at, name: "Names", role: "List", value: "Name 560" });
    assert.deepEqual(await app.events(), ["select Names=550", "select Names=560"]);
    const { columns, rows, total_rows } = await cua.ok("read_table", { ...at, name: "Names" });
    assert.deepEqual([columns, rows.length, rows[599], total_rows], [[], 600, ["Name 600"], 600]);
  });

  await step("a twin that is out of view makes a row ambiguous", async () => {
    await cua.refused("ambiguous_element", "click", { ...at, name: "Twin" });
    assert.deepEqual(await app.events(), []);
  });

  await step("checks see the rows that are out of view", async () => {
    await cua.ok("wait_for", { ...at, name: "Name 560", selected: true });
    await cua.ok("wait_for", { ...at, name: "Row 601", gone: true });
    const wait = await cua.call("wait_for", { ...at, name: "Row 599", gone: true, timeout_ms: 0 });
    assert.equal(wait.code, "condition_not_met");
    assert.equal((await cua.ok("find_elements", { ...at, name: "Twin" })).match_count, 2);
  });

  await step("a cell is named by any text of its row, and by its header", async () => {
    await cua.ok("run_steps", {
      ...app.target,
      steps: [
        { action: "click", name: "Orders", row: "C-550", column: "total" },
        { expect: { row: "C-551", column: "State", value: "open" } },
      ],
    });
    assert.deepEqual(await app.events(), ["select Orders=550"]);
    const claim = { selector: { name: "Orders", row: "Row 2", column: "State" }, value_equals: "open" };
    const verdict = await cua.call("verify_state", { ...at, timeout_ms: 0, expect: [{ element: claim }] });
    assert.equal(verdict.status, "unsatisfied");
    const cell = { ...at, name: "Orders", row: "Row 2", column: "State" };
    const { next } = await cua.refused("action_unsupported", "set_value", { ...cell, value: "paid" });
    assert.match(next, /^Use an action that it offers/);
  });

  await step("what is missing or ambiguous is refused, with what there is", async () => {
    const column = await cua.call("click", { ...at, name: "Orders", row: "Row 5", column: "Price" });
    assert.match(column.text, /the columns are \["Order","Customer"/);
    const gone = { ...at, name: "Orders", row: "Row 5", column: "Price", gone: true, timeout_ms: 0 };
    await cua.refused("condition_not_met", "wait_for", gone);
    assert.equal((await cua.call("click", { ...at, name: "Orders", row: "Twin" })).code, "ambiguous_element");
    assert.equal((await cua.call("click", { ...at, column: "State" })).code, "invalid_arguments");
    const tables = await cua.call("read_table", at);
    assert.deepEqual(tables.candidates.map(({ name }) => name), ["Orders", "Names"]);
    assert.equal((await cua.call("read_table", { ...at, limit: 50_001 })).code, "limit_exceeded");
    assert.equal((await cua.call("read_table", { ...at, out_file: join(folder, "a.xlsx") })).code, "invalid_arguments");
    assert.deepEqual(await app.events(), []);
  });

  await step("a file gets every row", async () => {
    const json = join(folder, "orders.json");
    writeFileSync(json, "old");
    await cua.ok("read_table", { ...at, name: "Orders", out_file: json });
    const { columns, rows, total_rows } = JSON.parse(readFileSync(json, "utf8"));
    assert.deepEqual([columns, rows.length, total_rows, rows[0][4]], [COLUMNS, 600, 600, "=1+1"]);

    const csv = join(folder, "orders.csv");
    await cua.ok("read_table", { ...at, name: "Orders", out_file: csv, delimiter: "," });
    const lines = readFileSync(csv, "utf8").split("\r\n");
    assert.deepEqual(lines.slice(0, 3), [
      `\ufeff${COLUMNS.join()}`,
      `Row 1,C-1,-1.50,open,"'=1+1"`,
      'Row 2,C-2,-2.50,paid,"a, ""b"" | é🍒"',
    ]);
    assert.equal(lines.length, 602);
    assert.deepEqual(readdirSync(folder).sort(), ["orders.csv", "orders.json"]);
  });
  await person.hasFocusBack();
});
