import assert from "node:assert/strict";
import * as fc from "fast-check";
import { selectNodes } from "../../platform/model/selectors/selector.ts";
import { renderTree } from "../../platform/model/tree/render.ts";
import { numberRows } from "../../platform/model/tree/tree.ts";
import { judgeCondition } from "../../platform/surface/condition.ts";
import { consequenceOf } from "../../platform/surface/consequences.ts";
import { byKey, diffRows, keepNumbers } from "../../platform/surface/diff.ts";
import { WINDOW_IDENTITY } from "../../platform/surface/window_surface.ts";
import { windowsNamed } from "../../platform/windows/window_names.ts";
import { node } from "./nodes.ts";

const trees = fc.uniqueArray(
  fc.record({
    id: fc.nat(12),
    depth: fc.integer({ min: 1, max: 3 }),
    role: fc.constantFrom("Button", "ListItem"),
    name: fc.constantFrom("a", "b"),
    enabled: fc.boolean(),
  }),
  { selector: ({ id }) => id },
).map((specs) =>
  numberRows(
    [{ id: 99, depth: 0, role: "Window", name: "w" }, ...specs].map(({ id, depth, role, name, enabled = true }) =>
      node(depth, role, name, {
        enabled,
        actions: depth ? ["invoke"] : [],
        locator: { reader: "uia", runtimeId: [id], host: 1 },
      })
    ),
  )
);

function apply(rows, changes) {
  let keyed = [...byKey(WINDOW_IDENTITY, rows)];
  for (const change of changes) {
    const others = keyed.filter(([key]) => key !== change.key);
    if (change.mark === "-") keyed = others;
    else if ("after" in change) {
      keyed = others.toSpliced(others.findIndex(([key]) => key === change.after) + 1, 0, [change.key, change.row]);
    } else keyed = keyed.map((entry) => entry[0] === change.key ? [change.key, change.row] : entry);
  }
  return keyed.map(([, row]) => row);
}

Deno.test("any diff applied to the old tree gives the new one, and no number changes hands", () => {
  fc.assert(
    fc.property(fc.array(trees, { minLength: 2, maxLength: 4 }), ([first, ...later]) => {
      let old = { rows: first, firstUnused: first.length };
      const owners = new Map();
      for (const tree of later) {
        const now = keepNumbers(WINDOW_IDENTITY, old, tree);
        assert.equal(renderTree(apply(old.rows, diffRows(WINDOW_IDENTITY, old.rows, now.rows))), renderTree(now.rows));
        for (
          const [key, { index }] of [...byKey(WINDOW_IDENTITY, old.rows), ...byKey(WINDOW_IDENTITY, now.rows)].filter((
            [, row],
          ) => row.index !== undefined)
        ) {
          assert.equal(owners.get(index) ?? key, key);
          owners.set(index, key);
        }
        assert.deepEqual(diffRows(WINDOW_IDENTITY, now.rows, now.rows), []);
        old = now;
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

Deno.test("the words of a confirmation are matched whole, and can be added to", () => {
  const kind = (label: string) => consequenceOf(label, { outward: ["überweisen"], destructive: [] });
  assert.deepEqual(["&Pay now", "Send…", "Jetzt Überweisen", "Delete permanently"].map(kind), [
    "outward",
    "outward",
    "outward",
    "destructive",
  ]);
  assert.deepEqual(["Payload", "Sender", "Preset", "Delete"].map(kind), [undefined, undefined, undefined, undefined]);
});

Deno.test("a name is exact, a label gives way to its control, and absence needs a whole tree", () => {
  const nodes = [
    node(0, "Window", "W"),
    node(1, "Text", "Name:"),
    node(1, "Edit", "Name", { actions: ["text"] }),
    node(1, "Button", "Delete all", { actions: ["invoke"] }),
  ];
  assert.deepEqual(selectNodes(nodes, { name: "name" }).map(({ role }) => role), ["Edit"]);
  assert.deepEqual(selectNodes(nodes, { name: "Delete" }), []);
  const gone = (more: object) => judgeCondition({ nodes, ...more }, { name: "Delete", gone: true }).status;
  assert.deepEqual([{}, { truncated: "deadline" }, { gap: { kind: "page_loading" } }].map(gone), [
    "satisfied",
    "unknown",
    "unknown",
  ]);
});

Deno.test("Tab names the strip or one of its tabs, and an ampersand tells two names apart", () => {
  const item = (role: string, name: string) => node(2, role, name, { actions: ["select"] });
  const strip = node(1, "Tab", "", { actions: ["set_value"] });
  const nodes = [node(0, "Window", "W"), strip, item("TabItem", "AT&T"), item("TabItem", "ATT")];
  const found = (selector) => selectNodes(nodes, selector).map(({ role, name }) => name || role);
  assert.deepEqual(found({ role: "Tab" }), ["Tab"]);
  assert.deepEqual(found({ role: "tab" }), ["AT&T", "ATT"]);
  assert.deepEqual(found({ role: "Tab", name: "at&t" }), ["AT&T"]);
  assert.deepEqual(found({ name: "ATT" }), ["ATT"]);
});

Deno.test("a window's name is a number, a process, a title, then part of one", () => {
  const windows = [{ id: 1, title: "Discord notes - Code", app: { name: "Code.exe" } }, {
    id: 2,
    title: "general",
    app: { name: "Discord.exe" },
  }];
  assert.deepEqual(
    ["2", "discord", "GENERAL", "notes", "e", ""].map((name) => windowsNamed(windows, name).map(({ id }) => id)),
    [[2], [2], [2], [1], [1, 2], []],
  );
});
