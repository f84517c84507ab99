import assert from "node:assert/strict";
import * as fc from "fast-check";
import Papa from "papaparse";
import { selectNodes } from "../../platform/model/selectors/selector.ts";
import { tablesNamed } from "../../platform/model/tables/find_tables.ts";
import { csvFormat, JSON_FORMAT } from "../../commands/tools/windows/table_formats.ts";
import { treeTable } from "../../platform/model/tables/tree_table.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { resolveSelector } from "../../platform/surface/find.ts";
import { seek } from "../../platform/surface/seek.ts";
import { node } from "./nodes.ts";

function written(format, columns: string[], batches: string[][][]) {
  const body = batches.map((rows, index) => format.rows(rows, index === 0)).join("");
  return format.start(columns) + body + format.end(batches.flat().length);
}

Deno.test("a table's files parse back whole, but for the apostrophe before a formula", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1 ,;"\n\r\t=+-@|é') });
  const batch = fc.array(fc.array(cell, { minLength: 2, maxLength: 2 }), { minLength: 1 });
  fc.assert(fc.property(fc.array(batch), fc.constantFrom(",", ";"), (batches, delimiter) => {
    assert.deepEqual(JSON.parse(written(JSON_FORMAT, ["A", "B"], batches)).rows, batches.flat());
    const csv = written(csvFormat(delimiter), ["A", "B"], batches);
    const rows = Papa.parse(csv, { delimiter, newline: "\r\n" }).data.slice(1, -1);
    assert.deepEqual(rows.map((row) => row.map((text) => text.replace(/^'/, ""))), batches.flat());
    for (const text of rows.flat()) assert.doesNotMatch(text, /^[=@\t\r]|^[+-].*[a=|(]/s);
  }));
});

Deno.test("in CSV a signed number stays a number, and an empty row stays a row", () => {
  const csv = written(csvFormat(","), [], [[["-5.20"], [""], ["-5+1"], ["+44 20"]]]);
  assert.equal(csv, `\ufeff-5.20\r\n""\r\n"'-5+1"\r\n"'+44 20"\r\n`);
});

Deno.test("a table in a tree has its headers, and no password or row of a table inside it", async () => {
  const table = treeTable([
    node(0, "Table", "Users"),
    node(1, "Header", ""),
    node(2, "HeaderItem", "User"),
    node(2, "HeaderItem", "Secret"),
    node(1, "DataItem", "Ada"),
    node(2, "Text", "Ada"),
    node(2, "Edit", "Secret", { password: true }),
    node(1, "List", "Inner"),
    node(2, "ListItem", "Stray"),
  ]);
  assert.deepEqual([table.columns, await table.readRows(0, 9)], [["User", "Secret"], [["Ada", ""]]]);
});

Deno.test("a table is named by its own label or its container's, and a combo box's list is none", () => {
  const nodes = [
    node(0, "Window", "App"),
    node(1, "Group", "Left"),
    node(2, "List", ""),
    node(1, "DataGrid", "Orders"),
    node(1, "ComboBox", "Size"),
    node(2, "List", "Size"),
  ];
  const rolesOf = (selector) => tablesNamed(nodes, selector).map(({ role }) => role);
  assert.deepEqual(rolesOf({}), ["List", "DataGrid"]);
  assert.deepEqual(rolesOf({ within: "Left" }), ["List"]);
  assert.deepEqual(rolesOf({ within: "orders:" }), ["DataGrid"]);
  assert.deepEqual(rolesOf({ role: "table", name: "Orders" }), ["DataGrid"]);
});

Deno.test("a row that has moved since the search is not taken for the one that was meant", async () => {
  const nodes = [node(0, "Window", "App"), node(1, "List", "Tasks")];
  let names = ["a.exe", "b.exe"];
  const table = {
    ...treeTable([nodes[1]]),
    rowCount: 2,
    readRows: (start, count) => Promise.resolve(names.slice(start, start + count).map((name) => [name])),
    nodesAt(row) {
      names = names.toReversed();
      return Promise.resolve([node(0, "ListItem", names[row])]);
    },
  };
  const surface = { openTable: () => Promise.resolve(table) };
  const tree = await seek(surface, { nodes }, { row: "a.exe" }, { deadline: new Deadline(5000) });
  assert.deepEqual([selectNodes(tree.nodes, { row: "a.exe" }), tree.gap.code], [[], "table_changed"]);
});

Deno.test("row is advised only for a list that row can search", async () => {
  async function adviceFor(role: string) {
    const nodes = [node(0, role, "Fruit", { missingRows: "virtual", rowCount: 40 })];
    const surface = { noun: "window", place: "in the window", readTree: () => ({ nodes }) };
    const context = { deadline: new Deadline(1000) };
    const { message, next } = await resolveSelector(surface, { name: "Pear" }, context, 0).catch((error) => error);
    return `${message}. ${next}`;
  }
  assert.match(await adviceFor("List"), /with row.*row in place of name/);
  assert.match(await adviceFor("Tree"), /scroll it to see others.*exact name$/);
});
