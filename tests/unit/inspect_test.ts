import assert from "node:assert/strict";
import { parse } from "yaml";
import { NOTATIONS } from "../../commands/flows/inspect/notation.ts";
import { captionCorner } from "../../platform/overlay/outline_art.ts";
import { shortestSelector } from "../../platform/surface/stable_selector.ts";

const IDENTITY = { keyOf: (node) => String(node.locator.id), isKnownByName: () => false };

/** The selector of the last of these nodes, in a window that holds them. */
function selectorOfLast(...given: object[]) {
  const nodes = [{ role: "Window", name: "Form", depth: 0 }, ...given].map((node, id) => {
    return { name: "", depth: 1, enabled: true, actions: ["invoke"], locator: { reader: "test", id }, ...node };
  });
  return shortestSelector(IDENTITY, nodes, nodes.at(-1));
}

Deno.test("a selector has no more fields than it needs", () => {
  const city = { role: "Edit", name: "City", automationId: "city" };
  assert.deepEqual(selectorOfLast({ role: "Text", name: "City", actions: [] }, city), { name: "City" });
  assert.deepEqual(selectorOfLast({ role: "Button", name: "City" }, city), { name: "City", role: "Edit" });
  assert.deepEqual(selectorOfLast({ role: "Edit", name: "City" }, city), { automation_id: "city" });
  const remove = { role: "Button", name: "Remove", depth: 2 };
  const selector = selectorOfLast({ role: "Group", name: "Billing" }, remove, { role: "Group", name: "Post" }, remove);
  assert.deepEqual(selector, { name: "Remove", within: "Post" });
});

Deno.test("an id that changes with each start is passed over, even for nth", () => {
  const twin = { role: "Button", name: "Go" };
  for (const automationId of ["197412", "-31987", "0f8fad5b-d9cb-469f-a165-70867728950e", "view_0x1f3a40"]) {
    assert.deepEqual(selectorOfLast(twin, { ...twin, automationId }), { ...twin, nth: 1 }, automationId);
  }
  assert.deepEqual(selectorOfLast(twin, { ...twin, automationId: "1001" }), { automation_id: "1001" });
  const row = { role: "ListItem", name: "Twin" };
  assert.deepEqual(selectorOfLast(row, { ...row, automationId: "1" }), { ...row, nth: 1 });
});

Deno.test("what a field holds or a status says now does not name it", () => {
  const field = { role: "Edit", name: "Ada", value: "Ada" };
  assert.deepEqual(selectorOfLast(field), { role: "Edit" });
  assert.deepEqual(selectorOfLast({ role: "Edit" }, field), { role: "Edit", nth: 1 });
  const status = { role: "Text", name: "Order 17 saved", automationId: "status", actions: [] };
  assert.deepEqual(selectorOfLast(status), { automation_id: "status" });
});

Deno.test("a copied target is read back as the label that it was", () => {
  for (const name of ["007", "no", 'Say "a: b" # now', "C:\\new", "Größe\u001b[2J"]) {
    assert.deepEqual(parse(NOTATIONS.flow({ name })), { target: name });
    assert.deepEqual(parse(NOTATIONS.flow({ name, nth: 1 })), { target: { name, nth: 1 } });
  }
  assert.deepEqual(parse(NOTATIONS.flow({ name: "#3" })), { target: { name: "#3" } });
  assert.equal(NOTATIONS.flow({ name: "{{Name}}" }), 'target: "{{}}Name}}"');
  assert.equal(
    NOTATIONS.flags({ automation_id: "pay", within: "Ada's cart" }),
    "--automation-id pay --within 'Ada''s cart'",
  );
});

Deno.test("an outline's caption stays on the screen", () => {
  const screen = { x: 0, y: 0, width: 800, height: 600 };
  const cornerFor = (outlined) => captionCorner(outlined, { width: 200, height: 50 }, screen, 2);
  assert.deepEqual(cornerFor({ x: 750, y: 300, width: 40, height: 20 }), { x: 600, y: 248 });
  assert.deepEqual(cornerFor({ x: 100, y: 10, width: 40, height: 20 }), { x: 98, y: 32 });
  assert.deepEqual(cornerFor(screen), { x: 0, y: 0 });
});
