import assert from "node:assert/strict";
import { renderTree } from "../../platform/model/tree/render.ts";
import { terseRows } from "../../platform/model/tree/terse.ts";

const row = (role: string, name: string, more = {}) => ({ role, name, enabled: true, actions: [], depth: 0, ...more });
const lines = (rows) => renderTree(terseRows(rows)).trimEnd().split("\n");

Deno.test("a terse row keeps whatever its role and name do not tell", () => {
  const rows = [
    row("Button", "Save", { index: 0, automationId: "1", actions: ["invoke"] }),
    row("Button", "Bold", { index: 1, automationId: "BoldButton", actions: ["toggle"], checked: true }),
    row("Edit", "", { index: 2, automationId: "1108", actions: ["set_value", "text"], value: "96" }),
    row("Edit", "Total", { index: 3, actions: ["text"], readOnly: true }),
  ];
  assert.deepEqual(lines(rows), [
    '- [0] Button "Save"',
    '- [1] Button "Bold" [id=BoldButton checked actions=[toggle]]',
    '- [2] Edit [value="96" id=1108]',
    '- [3] Edit "Total" [readonly actions=[text]]',
  ]);
});

Deno.test("a terse tree drops a caption only where the next row repeats it", () => {
  const field = row("Edit", "City", { index: 0, actions: ["set_value"] });
  const rows = [row("Text", "City:"), field, row("Text", "Paid"), row("Text", "Paid"), row("Text", "Town")];
  assert.deepEqual(lines(rows), ['- [0] Edit "City"', '- Text "Paid"', '- Text "Paid"', '- Text "Town"']);
});
