import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkedArguments } from "../../commands/runtime/call.ts";
import { foundArguments } from "../../commands/runtime/found_arguments.ts";
import { loadTool } from "../../commands/tools/catalog.ts";
import { selectNodes } from "../../platform/model/selectors/selector.ts";
import { treeTable } from "../../platform/model/tables/tree_table.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { sourceGap } from "../../platform/model/tree/gap.ts";
import { subtreeOf } from "../../platform/model/tree/tree.ts";
import { claimsAbsence } from "../../platform/surface/condition.ts";
import { resolveSelector } from "../../platform/surface/find.ts";
import { readMatches } from "../../platform/surface/read_matches.ts";
import { waitForCondition } from "../../platform/surface/wait.ts";
import { node } from "./nodes.ts";

const PRESS = { actions: ["invoke"] };
const field = (depth, name, value, more = {}) => node(depth, "Edit", name, { value, actions: ["set_value"], ...more });

function orderRow(item: string, price: string) {
  return [
    node(2, "DataItem", ""),
    node(3, "Text", item),
    node(3, "Text", price),
    node(3, "Custom", ""),
    node(4, "Button", "Remove", { ...PRESS, automationId: `remove-${item}` }),
  ].map((part) => part.role === "DataItem" ? { ...part, actions: ["select"] } : part);
}

const FORM = [
  node(0, "Window", "Orders"),
  node(1, "Group", "Billing"),
  node(2, "Text", "City:"),
  field(2, "City", "Oslo"),
  node(1, "Group", "Shipping"),
  node(2, "Text", "City:"),
  field(2, "City", "Bergen"),
  node(2, "CheckBox", "Express", { checked: false, actions: ["toggle"] }),
  node(1, "Text", "Total: 12"),
  field(1, "PIN", undefined, { password: true }),
  node(1, "DataGrid", "Items"),
  node(2, "Header", ""),
  ...["Item", "Price", "Action"].map((name) => node(3, "HeaderItem", name)),
  ...orderRow("Tea", "4"),
  ...orderRow("Cake", "4"),
  ...orderRow("Jam", "7"),
];

function surfaceOf(nodes, { tree = {}, ...more }: Record<string, object> = {}) {
  return {
    noun: "window",
    place: "in the window",
    window: { label: "the window" },
    keyOf: ({ locator }) => String(locator.runtimeId),
    readTree: () => ({ nodes, ...tree }),
    openTable: (table, all) => treeTable(subtreeOf(all, table)),
    ...more,
  };
}

const context = () => ({ deadline: new Deadline(5000) });
const find = async (surface, ...locator) => (await resolveSelector(surface, { locator }, context(), 0)).node;
const judge = async (surface, claim) => (await waitForCondition(() => surface, claim, context(), 0)).status;

/** A list of which the tree has two rows, and whose third can be fetched by its name. */
function longList(missingRows: string) {
  const row = (depth, name) => node(depth, "ListItem", name, { actions: ["select"] });
  const nodes = [
    node(0, "Window", "App"),
    node(1, "List", "Fruit", { missingRows, rowCount: 3 }),
    row(2, "Apple"),
    row(2, "Pear"),
    node(1, "Group", "Tools"),
    node(2, "Button", "Eat", PRESS),
  ];
  return surfaceOf(nodes, { findRows: (_, name) => name === "Quince" ? [[row(0, name)]] : [] });
}

Deno.test("each step searches inside the one before, and two matches are ambiguous", async () => {
  const form = surfaceOf(FORM);
  assert.equal((await find(form, { name: "Shipping" }, { label: "City" })).value, "Bergen");
  assert.equal((await find(form, { label: "City" }, { nth: -1 })).value, "Bergen");
  assert.equal((await find(form, { role: "Group", has: [{ role: "CheckBox" }] })).name, "Shipping");
  assert.equal((await find(form, { role: "Group" }, { has_not_text: "bergen" })).name, "Billing");
  await assert.rejects(find(form, { label: "City" }), { code: "ambiguous_element" });
  await assert.rejects(find(form, { label: "Total: 12" }), { code: "element_not_found" });
  const { details } = await find(form, { label: "Expres" }).catch((error) => error);
  assert.equal(details.nearest[0], "Express");
});

Deno.test("text means the innermost element that shows it, and a field shows its value", async () => {
  const form = surfaceOf(FORM);
  assert.equal((await find(form, { text: "total" })).name, "Total: 12");
  assert.equal((await find(form, { text: "Oslo", exact: true })).role, "Edit");
  assert.equal((await find(form, { text: "Jam 7" })).role, "DataItem");
  await assert.rejects(find(form, { text: "Total", exact: true }), { code: "element_not_found" });
});

Deno.test("a classic group box holds what lies on it", async () => {
  const at = (y, height) => ({ frame: { x: 0, y, width: 100, height } });
  const form = surfaceOf([
    node(0, "Window", "App"),
    node(1, "Group", "Billing", at(0, 50)),
    field(1, "City", "Oslo", at(10, 10)),
    node(1, "Group", "Shipping", at(60, 50)),
    field(1, "City", "Bergen", at(70, 10)),
  ]);
  assert.equal((await find(form, { role: "Group", has_text: "Bergen" }, { label: "City" })).value, "Bergen");
  assert.equal((await find(form, { text: "Oslo" })).role, "Edit");
});

Deno.test("rows and cells are found by text, by a filter and by position", async () => {
  const form = surfaceOf(FORM);
  assert.equal((await find(form, { row: "Jam" }, { column: "Price" })).value, "7");
  assert.equal((await find(form, { role: "table" }, { row: "Cake" }, { role: "Button" })).automationId, "remove-Cake");
  assert.equal((await find(form, { row: "Tea", column: "Action" }, { name: "Remove" })).automationId, "remove-Tea");
  assert.equal((await find(form, { row: "4" }, { has_not_text: "Tea" }, { column: "Item" })).value, "Cake");
  assert.equal((await find(form, { role: "row", nth: 2 }, { column: "Item" })).value, "Jam");
  assert.equal((await find(form, { row: "4" }, { nth: -1 }, { column: "Item" })).value, "Cake");
  await assert.rejects(find(form, { row: "4" }), { code: "ambiguous_element" });
  assert.equal(await judge(form, { locator: [{ row: "Tea", column: "Prize" }], count: 0 }), "unknown");
});

Deno.test("a one-step locator means what the flat selector with its fields means", () => {
  const role = fc.constantFrom("Button", "Text", "Group", "Edit", "TitleBar");
  const name = fc.constantFrom("A", "a:", "&A", "B", "");
  const part = fc.tuple(fc.integer({ min: 1, max: 3 }), role, name, fc.constantFrom({}, PRESS));
  const fields = fc.oneof(fc.record({ role }), fc.record({ name }), fc.record({ role, name }));
  fc.assert(fc.property(fc.array(part), fields, (parts, step) => {
    const nodes = [node(0, "Window", "A"), ...parts.map((given) => node(...given))];
    const flat = selectNodes(nodes, step);
    assert.deepEqual(selectNodes(nodes, { locator: [step] }), flat);
    assert.deepEqual(selectNodes(nodes, { locator: [step, { nth: -1 }] }), flat.slice(-1));
    const count = (filter) => selectNodes(nodes, { locator: [step, filter] }).length;
    assert.equal(count({ has_text: "b" }) + count({ has_not_text: "b" }), flat.length);
  }));
});

Deno.test("a one-step locator is found without reading the tree", async () => {
  const save = node(1, "Button", "Save", PRESS);
  const findQuickly = ({ name }) => name === "Save" ? { node: save, nodes: [save] } : undefined;
  const surface = surfaceOf([], { findQuickly, readTree: () => assert.fail("the tree was read") });
  assert.equal(await find(surface, { role: "Button", name: "Save" }), save);
  assert.equal(await find(surface, { label: "Save" }), save);
});

for (const missingRows of ["cut", "virtual"]) {
  Deno.test(`a ${missingRows} list is searched by name, and proves no count, absence or last row`, async () => {
    const list = longList(missingRows);
    assert.equal((await find(list, { name: "Fruit" }, { name: "Quince" })).name, "Quince");
    assert.equal(await judge(list, { locator: [{ role: "row", name: "Plum" }], count: 0 }), "satisfied");
    assert.equal(await judge(list, { locator: [{ name: "Tools" }, { role: "row" }], count: 0 }), "satisfied");
    assert.equal(await judge(list, { locator: [{ role: "Button" }], count: 1 }), "satisfied");
    assert.equal(await judge(list, { locator: [{ role: "row" }], count: 1, not: true }), "satisfied");
    const unproven = [
      { locator: [{ role: "row" }], count: 2 },
      { role: "row", count: 2 },
      { locator: [{ role: "row" }], count: 3, not: true },
      { locator: [{ text: "Quin" }], visible: false },
      { locator: [{ text: "Quin" }], gone: true },
      { locator: [{ role: "List", has_text: "Quince" }], count: 0 },
      { locator: [{ role: "List", has_not_text: "Quince" }] },
      { locator: [{ role: "List" }], text_contains: "Quince", not: true },
      { locator: [{ role: "row" }, { nth: -1 }], text_equals: "Pear" },
    ];
    for (const claim of unproven) assert.equal(await judge(list, claim), "unknown", JSON.stringify(claim));
    await assert.rejects(find(list, { role: "row", nth: -1 }), /incomplete/);
    assert.match((await readMatches(list, { locator: [{ role: "row" }] }, context(), 0)).incomplete, /3 rows/);
  });
}

Deno.test("a claim and its negation never both hold, and neither does where the truth is unknown", async () => {
  const city = [{ name: "Billing" }, { label: "City" }];
  const rows = [["Tea", "4", "Remove"], ["Cake", "4", "Remove"], ["Jam", "7", "Remove"]];
  const cases = [
    [true, { locator: city, visible: true, value: "Oslo" }],
    [true, { locator: city, matches: { source: "^os", flags: "i" } }],
    [false, { locator: city, text_equals: "oslo" }],
    [true, { locator: [{ name: "Shipping" }], text_contains: "bergen" }],
    [false, { locator: [{ label: "Express" }], selected: true }],
    [true, { locator: [{ name: "Remove" }], count: 3 }],
    [false, { locator: [{ name: "Nothing" }], visible: true }],
    [true, { locator: [{ name: "Items" }], table: rows }],
    [false, { table: rows.slice(0, 2) }],
    [false, { name: "Items", table: [...rows, ["Pie", "1", "Remove"]] }],
    [undefined, { locator: [{ name: "Nothing" }], selected: true }],
    [undefined, { locator: [{ label: "City" }], visible: true }],
    [undefined, { locator: [{ label: "PIN" }], text_equals: "" }],
    [undefined, { locator: city, selected: true }],
  ];
  for (const [truth, claim] of cases) {
    const met = [];
    for (const not of [false, true]) met.push(await judge(surfaceOf(FORM), { ...claim, not }) === "satisfied");
    assert.deepEqual(met, [truth === true, truth === false], JSON.stringify(claim));
  }
});

Deno.test("a tree that was cut short proves no absence and no count", async () => {
  const form = surfaceOf(FORM, { tree: { truncated: "max_elements" } });
  assert.equal(await judge(form, { locator: [{ name: "Nothing" }], visible: true, not: true }), "unknown");
  assert.equal(await judge(form, { locator: [{ name: "Remove" }], count: 3 }), "unknown");
  await assert.rejects(find(form, { label: "Express" }), { code: "ambiguous_element" });
});

Deno.test("only some claims are those of an absence", () => {
  const absences = [{ gone: true }, { not: true }, { count: 0 }, { visible: false }, { visible: true, not: true }];
  const others = [{}, { count: 1 }, { count: 0, not: true }, { enabled: true, not: true }, { table: [] }];
  assert.deepEqual([absences.every(claimsAbsence), others.some(claimsAbsence)], [true, false]);
});

Deno.test("a regular expression that would never end is refused", async () => {
  const form = surfaceOf([node(0, "Window", "App"), node(1, "Text", `${"a".repeat(60)}!`)]);
  await assert.rejects(judge(form, { role: "Text", matches: { source: "^(a+)+$" } }), { code: "invalid_arguments" });
});

Deno.test("a locator or a claim that makes no sense is refused", async () => {
  const tool = await loadTool("wait_for");
  const refused = [
    [{ locator: [] }, /locator/],
    [{ locator: [{}] }, /empty/],
    [{ locator: [{ nmae: "A" }] }, /nmae/],
    [{ locator: [{ nth: 0 }] }, /nothing to narrow/],
    [{ locator: [{ column: "A" }] }, /no row/],
    [{ locator: [{ name: "A", row: "B" }] }, /step before/],
    [{ locator: [{ name: "A" }], name: "B" }, /both/],
    [{ name: "A", matches: { source: "(" } }, /no regular expression/],
    [{ name: "A", count: 1, enabled: true }, /alone/],
    [{ name: "A", gone: true, not: true }, /gone/],
    [{ count: 1 }, /No element/],
  ];
  for (const [args, message] of refused) assert.throws(() => checkedArguments(tool, args, {}), message);
  const mixed = { name: "Express", locator: [{ name: "PIN" }] };
  await assert.rejects(resolveSelector(surfaceOf(FORM), mixed, context(), 0), { code: "conflicting_element_target" });
});

Deno.test("a policy sees the name that a locator ends in, and not that of a container", async () => {
  const tool = await loadTool("click");
  const nameSeen = async (...locator) => (await foundArguments(tool, {}, { locator }, ["name"]))[0].name;
  assert.equal(await nameSeen({ name: "Billing" }, { label: "Save" }, { nth: 0 }), "Save");
  assert.equal(await nameSeen({ name: "Save" }, { role: "Button" }), undefined);
});

Deno.test("a window that is not open proves nothing about its elements", async () => {
  const locator = [{ text: "Error" }];
  assert.equal(await judge(undefined, { locator, visible: true, not: true }), "unknown");
  assert.equal(await judge(undefined, { locator, count: 0 }), "unknown");
  assert.equal(await judge(undefined, { text: "Error", not: true }), "unknown");
  assert.equal(await judge(undefined, { not: true }), "satisfied");
  assert.equal(await judge(undefined, { name: "Error", gone: true }), "satisfied");
});

Deno.test("a pattern for a value sees neither the label nor a tidied text", async () => {
  const form = surfaceOf([...FORM, node(1, "Document", "Notes", { value: "" }), field(1, "Code", " 7")]);
  const claim = (name, source) => ({ locator: [{ name }], value_matches: { source } });
  assert.equal(await judge(form, claim("Notes", ".")), "unsatisfied");
  assert.equal(await judge(form, claim("Code", "^7")), "unsatisfied");
  assert.equal(await judge(form, claim("Code", "^ 7$")), "satisfied");
  assert.equal(await judge(form, { ...claim("PIN", "."), not: true }), "unknown");
});

Deno.test("a container is not proven to lack a text while a part of the window is unread", async () => {
  const form = surfaceOf(FORM, { tree: { gap: sourceGap("controls_unreadable", "a pane draws itself") } });
  const billing = [{ name: "Billing" }];
  assert.equal(await judge(form, { locator: billing, text_contains: "Error", not: true }), "unknown");
  assert.equal(await judge(form, { locator: billing, text_contains: "Oslo" }), "satisfied");
  assert.equal(await judge(form, { locator: [...billing, { label: "City" }], text_equals: "Oslo" }), "satisfied");
});

Deno.test("a locator's misspelt role is refused with the nearest, and a flat selector's only matches nothing", async () => {
  const form = surfaceOf([...FORM, node(1, "Gauge", "Fuel")]);
  const refusal = { code: "invalid_arguments", next: /"Button"/ };
  await assert.rejects(judge(form, { locator: [{ role: "Buton" }], visible: true, not: true }), refusal);
  await assert.rejects(find(form, { role: "Group", has: [{ role: "Buton" }] }), refusal);
  for (const role of ["Slider", "drop down", "alertdialog"]) {
    assert.equal(await judge(form, { locator: [{ role }], count: 0 }), "satisfied");
  }
  assert.equal((await find(form, { role: "gauge" })).name, "Fuel");
  assert.equal(await judge(form, { role: "Buton", gone: true }), "satisfied");
});

Deno.test("a name that is asked for with the wrong role is refused with the role that it has", async () => {
  const form = surfaceOf(FORM);
  const refusal = { code: "element_not_found", next: '"Express" has the role CheckBox. Give that role, or none' };
  const button = { role: "Button", name: "Express" };
  await assert.rejects(resolveSelector(form, button, context(), 0), refusal);
  await assert.rejects(find(form, { name: "Shipping" }, button), refusal);
  await assert.rejects(find(form, { name: "Billing" }, button), { next: /^The nearest names/ });
});

Deno.test("a dialog is waited out on request, and named if the element is missing", async () => {
  let reads = 0;
  const readTree = () => {
    form.isBlocked = ++reads < 3;
    return { nodes: FORM };
  };
  const form = surfaceOf(FORM, { isBlocked: true, readTree, dialogLabel: () => '"Copying"' });
  await resolveSelector(form, { name: "Express" }, context(), 4000);
  assert.equal(form.isBlocked, true);
  await resolveSelector(form, { locator: [{ name: "Express" }] }, context(), 4000, true);
  assert.equal(form.isBlocked, false);
  reads = 0;
  await assert.rejects(find(form, { name: "Nothing" }), /The dialog "Copying" blocks/);
});

Deno.test("a refusal says how many match, why the last is unknown, or which rows there are", async () => {
  const form = surfaceOf(FORM);
  const beyond = await find(form, { role: "row" }, { nth: 7 }, { role: "Button" }).catch((error) => error);
  assert.match(beyond.message, /only 3 match, so there is none at nth 7/);
  assert.deepEqual(beyond.details.nearest, []);
  await assert.rejects(find(form, { row: "4" }, { nth: 7 }), /only 2 match/);
  const last = await find(longList("cut"), { role: "row" }, { nth: -1 }).catch((error) => error);
  assert.match(last.message, /^Cannot tell .*the last match cannot be known.*3 rows/);
  assert.deepEqual(last.details.nearest, []);
  assert.equal(
    (await find(form, { row: "Cak" }, { column: "Price" }).catch((error) => error)).details.nearest[0],
    "Cake",
  );
});

Deno.test("a combo box and the field in it are one match for their label", () => {
  const dialog = [
    node(0, "Window", "Save As"),
    node(1, "Text", "File name:"),
    node(1, "ComboBox", "File name:", { actions: ["expand", "set_value"] }),
    field(2, "File name:", "notes.txt"),
    node(1, "ComboBox", "Folder:", { actions: ["expand", "set_value"] }),
    field(1, "Folder:", "Notes"),
  ];
  const rolesOf = (selector) => selectNodes(dialog, selector).map(({ role }) => role);
  assert.deepEqual(rolesOf({ name: "File name" }), ["Edit"]);
  assert.deepEqual(rolesOf({ locator: [{ label: "File name" }] }), ["Edit"]);
  assert.deepEqual(rolesOf({ name: "File name", role: "ComboBox" }), ["ComboBox"]);
  assert.deepEqual(rolesOf({ name: "File name", nth: 1 }), ["ComboBox", "Edit"]);
  assert.deepEqual(rolesOf({ locator: [{ label: "File name" }, { nth: 0 }] }), ["ComboBox"]);
  assert.deepEqual(rolesOf({ name: "Folder" }), ["ComboBox", "Edit"]);
});
