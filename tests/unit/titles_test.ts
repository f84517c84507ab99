import assert from "node:assert/strict";
import { StandIns } from "../../commands/batch/stand_ins.ts";
import { titleForFlow } from "../../commands/flows/file/title.ts";
import { cutsWord } from "../../platform/model/text/titles.ts";

const open = (...titles: string[]) => titles.map((title, id) => ({ id, title, app: { name: "shop.exe" } }));
const titles = (windows) => windows.map(({ title }) => title);

Deno.test("a flow names a window by the part of its title that stays", () => {
  const expected = {
    "Untitled - Notepad": "- Notepad",
    "*notes - old.txt - Notepad": "- Notepad",
    "Order 17 - Shop": "- Shop",
    "Shop - Order 17": "Shop -",
    "Editor - [a.txt*]": "Editor -",
    "a.txt \u2014 Office 2016": "\u2014 Office 2016",
    "*Drawing": "Drawing",
    "Save As": "Save As",
  };
  for (const [seen, said] of Object.entries(expected)) assert.equal(titleForFlow(seen), said);
  assert.equal(titleForFlow("Shop - Customers", "SHOP.exe"), "Shop -");
});

Deno.test("only a main window with another document stands in for a title", () => {
  const candidates = (wanted, windows) => titles(new StandIns().candidates(wanted, windows));
  assert.deepEqual(candidates("Order 17 - Shop", open("Shop", "Order 2 - Shop", "A - Shopping")), ["Order 2 - Shop"]);
  assert.deepEqual(candidates("Shop - Order 17", open("Shop", "Shop - Order 2")), ["Shop - Order 2"]);
  assert.deepEqual(candidates("a - Shop", open("b - Shop", "*a - Shop")), ["*a - Shop"]);
  assert.deepEqual(candidates("Order", open("Order 2")), []);
  assert.deepEqual(candidates("a - Shop", [{ ...open("Find - Shop")[0], owner: { shown: true } }]), []);
});

Deno.test("one window does not stand in for two titles, unless its own has changed", () => {
  const standIns = new StandIns();
  standIns.note("a - Shop", open("x - Shop")[0], open("x - Shop"));
  assert.deepEqual(titles(standIns.known("*a - Shop", open("x - Shop"))), ["x - Shop"]);
  assert.deepEqual(standIns.candidates("b - Shop", open("*x - Shop")), []);
  assert.deepEqual(titles(standIns.candidates("b - Shop", open("y - Shop"))), ["y - Shop"]);
});

Deno.test("a job does not move on to a document that was open beside its first", () => {
  const standIns = new StandIns();
  const [own, persons, opened] = open("a - Shop", "diary - Shop", "c - Shop");
  standIns.note("a - Shop", own, [own, persons]);
  assert.deepEqual(standIns.candidates("Find - Shop", [own, persons]), []);
  assert.deepEqual(standIns.candidates("a - Shop", [persons]), []);
  assert.deepEqual(standIns.candidates("b - Shop", [own, persons, opened]), [opened]);
});

Deno.test("a part of a title is told from a part of one of its words", () => {
  const parts = ["Order 1", "7 - Shop", "order 17", "- Shop", "17 -", "Other"];
  assert.deepEqual(parts.filter((part) => cutsWord(part, "*Order 17 - Shop")), ["Order 1", "7 - Shop"]);
});
