import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { zipSync } from "fflate/browser";
import { AMERICAN, GERMAN, read, refuses, row, workbook } from "./flow_tables.ts";

const HEADER = row("Name", "Code");
const MARCH_FIRST = 45352;
const number = (value: number | string, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
const withCode = (cell: string, extras = {}) => workbook({ May: HEADER + row("a", cell) }, extras);
const codeOf = async (bytes: Uint8Array, region = AMERICAN) => (await read(bytes, { region })).rows[0][2];

Deno.test("a number is the text that Excel shows in the person's region", async () => {
  const cases: [number, string | number, string, string][] = [
    [7, "00000", "00007", "00007"],
    [123456789012345, 0, "123456789012345", "123456789012345"],
    [0.1 + 0.2, 0, "0.3", "0,3"],
    [-1234.5, 4, "-1,234.50", "-1.234,50"],
    [0.125, "0.0%", "12.5%", "12,5%"],
    [12, 'General" kg"', "12 kg", "12 kg"],
    [1234.5, "#,##0.00\\ [$€-407]_)", "1,234.50 €", "1.234,50 €"],
    [MARCH_FIRST, 14, "3/1/2024", "01.03.2024"],
    [MARCH_FIRST + 0.375, 22, "3/1/2024 9:00", "01.03.2024 09:00"],
    [MARCH_FIRST, "dd/mm/yy", "01/03/24", "01.03.24"],
    [MARCH_FIRST, "dd\\/mm\\/yy", "01/03/24", "01/03/24"],
    [MARCH_FIRST, "[$-F800]dddd", "Friday, March 1, 2024", "Freitag, 1. März 2024"],
    [0.75, "[$-F400]h:mm", "6:00:00 PM", "18:00:00"],
  ];
  for (const [value, format, ...shown] of cases) {
    const bytes = withCode(number(value, 1), { formats: [format] });
    assert.deepEqual([await codeOf(bytes), await codeOf(bytes, GERMAN)], shown);
  }
});

Deno.test("dates are the same in a workbook that counts from 1904, and in a strict one", async () => {
  const settings = '<workbookPr date1904="1"/>';
  assert.equal(await codeOf(withCode(number(MARCH_FIRST - 1462, 1), { formats: [14], settings })), "3/1/2024");
  assert.equal(await codeOf(withCode('<c t="d" s="1"><v>2024-03-01</v></c>', { formats: [14] })), "3/1/2024");
});

Deno.test("texts, truth values and the stored results of formulas are read", async () => {
  const texts = "<si><r><t>0</t></r><r><t>07_x000D_\n&amp;</t></r><rPh><t>aid</t></rPh></si>";
  assert.equal(await codeOf(withCode('<c t="s"><v>0</v></c>', { texts })), "007\n&");
  assert.equal(await codeOf(withCode('<c t="b"><v>1</v></c>'), GERMAN), "WAHR");
  assert.equal(await codeOf(withCode("<c><f>1+1</f><v>2</v></c>")), "2");
  assert.equal(await codeOf(withCode('<c t="str"><f>""</f><v></v></c>')), "");
});

Deno.test("a cell that would be entered wrongly is refused, but only in a column that the flow uses", async () => {
  const cases: [Uint8Array, RegExp][] = [
    [withCode(number("1.23456789012345E+15")), /cell B2 \("Code"\) is a number of more than 15 digits/],
    [withCode(number(123457000000, 1), { formats: [11] }), /B2 .* is 1.23E\+11/],
    [withCode('<c t="e"><f>1/0</f><v>#DIV/0!</v></c>'), /B2 .* error #DIV\/0!/],
    [withCode("<c><f>1+1</f><v/></c>"), /B2 .* result is not in the file/],
    [withCode("<c><f>1+1</f><v>0</v></c>", { settings: '<calcPr fullCalcOnLoad="1"/>' }), /result is not in the file/],
    [withCode(number(-1, 1), { formats: [14] }), /B2 .* -1 is none/],
    [withCode(number(1, 1), { formats: [31] }), /B2 .* format that cannot be shown/],
    [workbook({ May: `${HEADER}${row("a")}<mergeCell ref="A2:B2"/>` }), /B2 .* merged with A2/],
  ];
  for (const [bytes, cause] of cases) {
    await refuses(bytes, cause);
    assert.deepEqual((await read(bytes, { columns: ["Name"] })).rows, [[2, "a"]]);
  }
  const region = { ...GERMAN, name: "et-EE" };
  await refuses(withCode(number(1, 1), { formats: ["mmmm"] }), /names of months or days in et-EE/, { region });
  await refuses(workbook({ May: HEADER + row("a", "1").replace("<row", '<row hidden="1"') }), /row 2 is hidden/);
});

Deno.test("a title, a remark at the side and a row of sums are no data", async () => {
  const sheet = row("Orders") + HEADER.replace("<row", '<row r="3"') + row("a", number(1)) +
    row('<c r="F5"><v>9</v></c>') + row("All", "<c><f>SUM(B4:B5)</f><v>1</v></c>") + '<mergeCell ref="A1:B1"/>';
  assert.deepEqual(await read(workbook({ May: sheet })), {
    rows: [[4, "a", "1"]],
    notes: ["Left out as a total: row 6", "Left out as empty in every named column: row 5"],
  });
});

Deno.test("the sheet is the one visible sheet that has the columns, or the one that is named", async () => {
  const sheets = { Help: row("Read this"), May: HEADER + row("a", "1"), June: HEADER + row("b", "2") };
  assert.deepEqual((await read(workbook(sheets, { hidden: "May" }))).rows, [[2, "b", "2"]]);
  assert.deepEqual((await read(workbook(sheets), { sheet: "may" })).rows, [[2, "a", "1"]]);
  await refuses(workbook(sheets), /sheets "May", "June" all fit/);
  await refuses(workbook(sheets), /no sheet "July"/, { sheet: "July" });
});

Deno.test("other kinds of workbook are refused by name", async () => {
  const compound = Buffer.from("d0cf11e0a1b11ae1", "hex");
  await refuses(compound, /old Excel format \(.xls\)/);
  await refuses(Buffer.concat([compound, Buffer.from("EncryptedPackage", "utf16le")]), /encrypted/);
  await refuses(zipSync({ "content.xml": new Uint8Array(1) }), /\.ods/);
  await refuses(zipSync({ "xl/workbook.bin": new Uint8Array(1) }), /\.xlsb/);
  await refuses(withCode("1").subarray(0, 300), /damaged/);
  await refuses(workbook({ May: `${HEADER}<row>` }), /damaged/);
});

Deno.test("a workbook that would unpack to too much is refused", async () => {
  const bytes = Buffer.from(withCode(randomBytes(500_000).toString("hex")));
  const unpackedSizeAt = bytes.lastIndexOf("PK\x01\x02") + 24;
  bytes.writeUInt32LE(401 * 1024 * 1024, unpackedSizeAt);
  await assert.rejects(read(bytes), { code: "limit_exceeded", message: /once unpacked/ });
});
