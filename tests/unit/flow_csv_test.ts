import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import * as fc from "fast-check";
import Papa from "papaparse";
import { readRows } from "../../commands/flows/table/read_rows.ts";
import { writeResults } from "../../commands/flows/table/write_results.ts";
import { AMERICAN, inFolder, read, refuses, row, workbook } from "./flow_tables.ts";

Deno.test("a CSV table gives the same cells however it was saved", async () => {
  const plain = "Name,Code\r\nZoë,007\r\n";
  for (
    const content of [
      plain,
      `\ufeff${plain}`,
      Buffer.from(`\ufeff${plain.replaceAll(",", "\t")}`, "utf16le"),
      Buffer.from(plain, "latin1"),
      "Name;Code\nZoë;007",
      "sep=:\nName:Code\rZoë:007",
      ' CODE ,Note,Note,name\u00a0\n"=""007""",,,Zoë\n,,,\n\n',
      "Name,Code\nZoë,007,\n",
      'Note, Name, Code\n, "Zoë", 007',
      'Name, Note, Code\nZoë, "a, b", 007',
      "Name,Code,Note\nZoë,007\n",
    ]
  ) assert.deepEqual((await read(content)).rows, [[2, "Zoë", "007"]], String(content));
});

Deno.test("text that is not Unicode is read in the system's code page, with a note", async () => {
  const bytes = Buffer.from("Name,Code\n\xc8\xe2\xe0\xed,1", "latin1");
  const { rows, notes } = await read(bytes, { region: { ...AMERICAN, ansiCodePage: 1251 } });
  assert.deepEqual(rows, [[2, "Иван", "1"]]);
  assert.match(notes[0], /windows-1251. If "Иван" looks wrong/);
  await refuses(bytes, /neither Unicode nor/, { region: { ...AMERICAN, ansiCodePage: 65001 } });
});

Deno.test("rows have the numbers that a spreadsheet shows, under a title and around empty rows", async () => {
  const { rows, notes } = await read('Orders, May\n\nName;Code\n"a\r\nb";1,5\n;\nName;Code\nc;12345678901234567890\n');
  assert.deepEqual(rows, [[4, "a\nb", "1,5"], [7, "c", "12345678901234567890"]]);
  assert.deepEqual(notes, ["Left out as a repeated header: row 6"]);
});

Deno.test("a table of one column is not split, and a title is not its header", async () => {
  assert.deepEqual((await read("Name\n1,5\n", { columns: ["Name"] })).rows, [[2, "1,5"]]);
  assert.deepEqual((await read("Name\nName,Code\na,1\n", { columns: ["Name"] })).rows, [[3, "a"]]);
});

Deno.test("any text survives as a cell", async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a0 ,;\t"\n|é') }).map((text) => `x${text}`);
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom(",", ";", "\t"), async (rows, delimiter) => {
      const found = await read(Papa.unparse([["Name", "Code"], ...rows], { delimiter }));
      assert.deepEqual(found.rows, rows.map((cells, index) => [index + 2, ...cells]));
    }),
    { numRuns: 30 },
  );
});

Deno.test("an ambiguous CSV table is refused with its cause", async () => {
  await assert.rejects(read(""), { code: "table_invalid", message: /it is empty/ });
  await refuses("Name,Code\n", /no rows below its header/);
  await refuses("Title\nName;Kode\na;1", /no column "Code". Row 2 has "Name", "Kode"/);
  await refuses("Name,Code,name\na,1,b", /columns A and C are both named "Name"/);
  await refuses("Name,Code\na,1\nSmith, J,\n", /row 3 has 3 cells, and the header has 2/);
  await refuses("Name,Code\na\n", /row 2 has 1 cell/);
  await refuses('Name,Code\na,"1\nb,2', /row 2 has a quotation mark/);
  await refuses('Name;Code\na;"1,23457E+15"', /cell B2 \("Code"\) is 1,23457E\+15/);
  await refuses("Name,Code\na,#N/A", /cell B2 .* error #N\/A/);
  await refuses("Name,Code\na,1\nTotal:,1", /last row, 3, .* looks like a total/);
  await refuses("Name,Code\na,1\n,\nPrinted in May,", /row 4, "Printed in May", looks like a note/);
  await refuses("Name,Code\n,kg\na,1\nb,2", /row 2 has words where/);
  await refuses("<html><table>", /neither CSV nor/);
  await refuses("Name,Code\na,1", /no sheets/, { sheet: "May" });
});

Deno.test("a table that Excel has open is read, with a note", () =>
  inFolder(async (folder) => {
    await Deno.writeFile(join(folder, "a.xlsx"), workbook({ May: row("Name") + row("a") }));
    await Deno.writeTextFile(join(folder, "~$a.xlsx"), "");
    const { rows, notes } = await readRows(join(folder, "a.xlsx"), { columns: ["Name"], region: () => AMERICAN });
    assert.deepEqual(rows, [{ line: 2, cells: ["a"] }]);
    assert.match(notes[0], /open in Excel/);
  }));

Deno.test("a table is taken up to its limits, and refused past them", async () => {
  const table = (count: number) => `Name,Code\n${"a,1\n".repeat(count)}`;
  assert.equal((await read(table(100_000))).rows.length, 100_000);
  await assert.rejects(read(table(100_001)), { code: "limit_exceeded", message: /100000 rows/ });
  await inFolder(async (folder) => {
    const path = join(folder, "large.csv");
    await assert.rejects(readRows(path, { columns: [] }), { code: "file_error", message: /no such file/ });
    await Deno.writeTextFile(path, "");
    await Deno.truncate(path, 100 * 1024 * 1024 + 1);
    await assert.rejects(readRows(path, { columns: [] }), { code: "limit_exceeded", message: /bytes/ });
  });
});

Deno.test("the results hold no formula, and never replace the table", () =>
  inFolder(async (folder) => {
    const table = { path: join(folder, "orders.csv"), columns: ["Code", "status"] };
    const rows = [
      { row: { line: 2, cells: ["007", "=1+1"] }, status: "done", kept: { Order: "@A1" } },
      { row: { line: 4, cells: ["-5", ""] }, status: "failed", reason: "a;b", picture: "4.png" },
    ];
    const path = join(folder, "results.csv");
    writeResults(path, { table, rows }, ";");
    assert.deepEqual((await Deno.readTextFile(path)).split("\r\n"), [
      "\ufeffRow;Status;Reason;Order;Picture;Code;status (2)",
      `2;done;;"'@A1";;007;"'=1+1"`,
      '4;failed;"a;b";;4.png;-5;',
      "",
    ]);
    assert.throws(() => writeResults(table.path, { table, rows }, ";"), /that is the table/);
  }));
