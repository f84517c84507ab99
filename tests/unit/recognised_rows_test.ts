import assert from "node:assert/strict";
import { selectNodes } from "../../platform/model/selectors/selector.ts";
import { Deadline, sleep } from "../../platform/model/time/deadline.ts";
import { blindAreas, withRecognised } from "../../platform/sources/ocr/areas.ts";
import { linesToNodes } from "../../platform/sources/ocr/nodes.ts";
import { erasePasswords } from "../../platform/sources/ocr/picture.ts";
import { fingerprintOf, hasBoxAt, sameCaption } from "../../platform/sources/ocr/presence.ts";
import { Sightings } from "../../platform/sources/ocr/sightings.ts";
import { judgeCondition, readingFor } from "../../platform/surface/condition.ts";
import { node } from "./nodes.ts";

const CLIENT = rect(0, 0, 400, 200);
const GREY = 0xf0f0f0;

function rect(x: number, y: number, width: number, height: number) {
  return { x, y, width, height };
}

/** A picture of a form, and the lines that an engine would read in it. */
class Form {
  pixels = { width: CLIENT.width, height: CLIENT.height, data: new Uint32Array(400 * 200).fill(GREY) };
  lines = [];

  fill({ x, y, width, height }, colour: number) {
    for (let row = y; row < y + height; row++) this.pixels.data.fill(colour, row * 400 + x, row * 400 + x + width);
    return this;
  }

  box(x: number, y: number, width: number, colour = 0xffffff) {
    return this.fill(rect(x - 1, y - 1, width + 2, 22), 0x808080).fill(rect(x, y, width, 20), colour);
  }

  /** Each letter is a stroke. */
  text(x: number, y: number, text: string, confidence = 1) {
    for (let at = 0; at < text.length; at++) this.fill(rect(x + 6 * at, y + 4, 4, 12), 0);
    this.lines.push({ text, bounds: rect(x, y + 3, 6 * text.length, 14), confidence, words: [] });
    return this;
  }

  get nodes() {
    return linesToNodes(this.lines, this.pixels, CLIENT);
  }

  get fields() {
    return this.nodes.filter(({ role }) => role === "Edit").map(({ name, value, frame }) => [name, value, frame.x]);
  }
}

const WINDOW = node(0, "Window", "Form", { frame: CLIENT });

function caption(name: string, more = {}) {
  return node(1, "Text", name, { recognised: true, actions: ["invoke"], frame: rect(10, 10, 40, 14), ...more });
}

Deno.test("captions become rows in reading order and on the screen, without those that are illegible", () => {
  const form = new Form().text(10, 50, "Quit").text(90, 9, "Edit").text(10, 11, "File").text(200, 10, "%", 0.2);
  const nodes = linesToNodes(form.lines, form.pixels, rect(100, 300, 400, 200));
  assert.deepEqual(nodes.map(({ name }) => name), ["File", "Edit", "Quit"]);
  assert.deepEqual([nodes[2].frame, nodes[2].recognised], [rect(110, 353, 24, 14), true]);
});

Deno.test("a field takes its name from the label on its left, on its right or above it", () => {
  const left = new Form().text(5, 10, "Name:").box(60, 10, 100).text(62, 10, "Ada");
  left.text(166, 10, "Age").box(300, 10, 40);
  assert.deepEqual(left.fields, [["Name", "Ada", 60], ["Age", "", 300]]);
  const right = new Form().box(10, 10, 80, 0x333337).text(95, 10, "X").box(110, 10, 80, 0x333337).text(195, 10, "Y");
  assert.deepEqual(right.fields, [["X", "", 10], ["Y", "", 110]]);
  const above = new Form().text(10, 10, "Width:").box(10, 32, 80).text(95, 32, "px");
  assert.deepEqual(above.fields, [["Width", "", 10]]);
});

Deno.test("a label means its field, and with the role Text itself", () => {
  const nodes = [WINDOW, ...new Form().text(5, 10, "Name:").box(60, 10, 100).nodes];
  assert.deepEqual(selectNodes(nodes, { name: "name" }).map(({ role }) => role), ["Edit"]);
  assert.deepEqual(selectNodes(nodes, { name: "name", role: "Text" }).map(({ role }) => role), ["Text"]);
});

Deno.test("a button or a check box is no field, and a button is no label", () => {
  assert.deepEqual(new Form().text(5, 10, "Files:").box(60, 10, 100).text(92, 10, "Delete").fields, []);
  assert.deepEqual(new Form().text(5, 10, "Wrap").box(60, 10, 20).fields, []);
  assert.deepEqual(new Form().box(5, 10, 50, 0xe1e1e1).text(24, 10, "Go").box(62, 10, 100).fields, []);
});

Deno.test("what a password field shows is in no row", () => {
  for (const [label, shown] of [["Password:", "hunter2"], ["Key:", "*****"]]) {
    const { nodes } = new Form().text(5, 10, label).box(80, 10, 100).text(82, 10, shown);
    assert.equal(nodes.at(-1).password, true);
    assert.ok(!JSON.stringify(nodes).includes(shown));
  }
});

Deno.test("a caption is still there only with the same text in the same place", () => {
  const save = new Form().text(20, 10, "Save");
  const [line] = save.lines;
  const fingerprint = ({ pixels }) => fingerprintOf(pixels, line.bounds);
  assert.equal(fingerprint(new Form().text(20, 10, "Save").text(20, 90, "Done")), fingerprint(save));
  assert.ok(sameCaption(new Form().text(21, 11, "Save").lines, line));
  for (const changed of [new Form().text(20, 10, "Save all"), new Form().text(20, 30, "Save"), new Form()]) {
    assert.notEqual(fingerprint(changed), fingerprint(save));
    assert.equal(sameCaption(changed.lines, line), undefined);
  }
  assert.ok(hasBoxAt(new Form().box(60, 10, 100).text(62, 10, "Ada").pixels, rect(60, 10, 100, 20)));
  assert.ok(!hasBoxAt(new Form().box(60, 40, 100).pixels, rect(60, 10, 100, 20)));
});

Deno.test("text is recognised only where a window, or a large part of it, exposes nothing", () => {
  const areas = (nodes, more = {}) => blindAreas({ nodes: [WINDOW, ...nodes], ...more }, CLIENT).map((a) => a.frame);
  const button = node(1, "Button", "Save", { frame: rect(0, 0, 50, 20), actions: ["invoke"] });
  const pane = (frame) => node(1, "Pane", "", { frame, unreadClass: "Canvas" });
  const menu = node(1, "MenuItem", "File", { frame: rect(0, -20, 40, 20) });
  assert.deepEqual(areas([menu, { ...button, name: "" }]), [CLIENT]);
  assert.deepEqual(areas([button]), []);
  assert.deepEqual(areas([button, pane(rect(0, 50, 50, 50))]), []);
  assert.deepEqual(areas([button, pane(rect(0, 50, 400, 150))]), [rect(0, 50, 400, 150)]);
  assert.deepEqual(areas([], { truncated: "deadline" }), []);
  assert.deepEqual(areas([], { gap: { kind: "page_content_missing" } }), []);
});

Deno.test("recognised text goes below its pane, and never repeats a real element or outranks it", () => {
  const pane = node(1, "Pane", "", { frame: rect(0, 50, 400, 150), unreadClass: "Canvas" });
  const button = node(1, "Button", "Save", { frame: rect(0, 0, 60, 30), enabled: false });
  const read = [caption("Sove"), caption("Save", { frame: rect(10, 90, 40, 14) })];
  const rows = (nodes) => nodes.map(({ depth, role, name }) => `${depth} ${role} ${name}`);
  const inPane = withRecognised([WINDOW, pane, button], [{ pane, frame: pane.frame }], read);
  assert.deepEqual(rows(inPane), ["0 Window Form", "1 Pane ", "2 Text Save", "1 Button Save"]);
  assert.deepEqual(rows(selectNodes(inPane, { name: "Save" })), ["1 Button Save"]);
  assert.deepEqual(rows(withRecognised([WINDOW, button], [{ frame: CLIENT }], read)).slice(2), ["1 Text Save"]);
  const isNeeded = (condition) => readingFor(condition).recognition.isNeeded({ nodes: [WINDOW, pane, button] });
  assert.deepEqual([{ name: "Save" }, { text: "sav" }, { name: "Form" }].map(isNeeded), [false, false, true]);
});

Deno.test("a pane that is only a caption is no longer marked as unread", () => {
  const panes = [20, 190].map((height) => node(1, "Pane", "", { frame: rect(5, 5, 90, height), unreadClass: "Tk" }));
  const nodes = withRecognised([WINDOW, ...panes], [{ frame: CLIENT }], [caption("Save")]);
  assert.deepEqual(nodes.filter(({ unreadClass }) => unreadClass), [panes[1]]);
});

Deno.test("nothing is recognised for a role alone that no recognised row has", () => {
  const conditions = [{ role: "ProgressBar", gone: true }, { role: "Edit" }, { role: "Button", name: "Go" }];
  const mayRecognise = (condition) => readingFor(condition).recognition !== undefined;
  assert.deepEqual(conditions.map(mayRecognise), [false, true, true]);
});

Deno.test("a minimised window that has elements has nothing to recognise", () => {
  const client = rect(-32000, -32000, 0, 0);
  const frame = rect(-31990, -31990, 60, 20);
  const button = { ...WINDOW, role: "Button", name: "Save", depth: 1, frame };
  const chart = { ...button, role: "Pane", name: "", unreadClass: "Chart" };
  assert.deepEqual(blindAreas({ nodes: [WINDOW, button, chart] }, client), []);
  assert.deepEqual(blindAreas({ nodes: [WINDOW, chart] }, client), [{ frame: client }]);
});

Deno.test("a real password field is painted out, and no other field is", () => {
  const fields = () => new Form().box(100, 10, 150).box(100, 50, 150).text(104, 10, "Ada");
  const { pixels } = fields().text(104, 50, "hunter2");
  const nodes = [{ frame: rect(1100, 510, 150, 20) }, { frame: rect(1100, 550, 150, 20), password: true }];
  erasePasswords({ pixels, area: rect(1000, 500, 400, 200) }, nodes);
  assert.deepEqual(pixels, fields().pixels);
});

Deno.test("a text is gone only if it was recognised before, and nothing like it is now", () => {
  const sightings = new Sightings();
  function gone(name: string, ...shown: string[]) {
    const captions = shown.map((text) => caption(text));
    const recognition = { status: "read", vanished: sightings.unseen("window", captions) };
    const tree = { nodes: [WINDOW, ...captions], gap: { kind: "ax_tree_empty" }, recognition };
    return judgeCondition(tree, { name, gone: true }).status;
  }
  assert.equal(gone("Loading", "Ready"), "unknown");
  assert.equal(gone("Loading", "Loading"), "unsatisfied");
  assert.equal(gone("Loading", "Loadlng"), "unknown");
  assert.equal(gone("Loading", "Ready"), "satisfied");
  const failed = { nodes: [WINDOW], recognition: { status: "failed", reason: "Timed out" } };
  assert.equal(judgeCondition(failed, { name: "Loading", gone: true }).status, "unknown");
});

Deno.test("a recognised value can match, but never proves a difference or that its field is enabled", () => {
  const tree = { nodes: [WINDOW, caption("Age", { role: "Edit", value: "40" })] };
  const claims = [{ value: "40" }, { value: "4O", gone: true }, { enabled: true }];
  const statuses = claims.map((claim) => judgeCondition(tree, { name: "Age", ...claim }).status);
  assert.deepEqual(statuses, ["satisfied", "unknown", "unknown"]);
});

Deno.test("work that has time of its own neither uses up its call's nor leaves it more", async () => {
  const call = new Deadline(100);
  await call.within(100).apart(5000, async (own) => {
    await sleep(120);
    assert.ok(own.remaining > 100);
  });
  assert.ok(call.remaining > 0 && call.remaining <= 100);
});
