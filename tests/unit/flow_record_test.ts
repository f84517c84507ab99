import assert from "node:assert/strict";
import { parse } from "yaml";
import { asFlow } from "../../commands/flows/record/as_flow.ts";
import { asTest } from "../../commands/flows/record/as_typescript.ts";
import { stepInWords } from "../../commands/flows/record/commentary.ts";
import { DOUBTS } from "../../commands/flows/record/recorded_step.ts";
import { Transcript } from "../../commands/flows/record/transcript.ts";
import { describeKey } from "../../platform/model/input/person_input.ts";

const CLIENT = { x: 0, y: 0, width: 400, height: 400 };
const TEXT = { role: "Edit", value: "", actions: ["set_value", "text"] };
const BUTTON = { role: "Button", actions: ["invoke"] };
const FORM = {
  Name: TEXT,
  City: TEXT,
  Total: TEXT,
  Password: { ...TEXT, value: undefined, password: true },
  Gift: { role: "CheckBox", checked: false, actions: ["toggle"] },
  Size: { role: "ComboBox", value: "Small", expanded: false, actions: ["expand", "set_value"] },
  Fruit: { role: "List", actions: ["set_value"] },
  Pear: { role: "ListItem", depth: 2, actions: ["select"] },
  Save: BUTTON,
};

/** A window whose elements lie one below the other. */
function windowOf(id: number, title: string, elements: object) {
  const nodes = Object.entries({ [`${title} window`]: { role: "Window", depth: 0 }, ...elements }).map(
    ([name, state], row) => {
      const frame = { x: 0, y: row * 20, width: 100, height: 20 };
      return { name, key: `${id}/${name}`, locator: {}, depth: 1, enabled: true, actions: [], frame, ...state };
    },
  );
  return { id, title, client: CLIENT, nodes };
}

/** An app, a person and a clock. `read` takes the changes to the form's elements. */
class Scene {
  readonly transcript = new Transcript("Orders.exe", 1);
  #elements = { ...FORM };
  #time = 0;
  #windows = [];

  constructor() {
    this.read();
  }

  get steps() {
    return this.transcript.steps.map(stepInWords);
  }

  get doubts() {
    return this.transcript.steps.flatMap(({ doubt }) => doubt ?? []);
  }

  read(changes = {}, over: object[] = [], main = {}) {
    for (const [name, change] of Object.entries(changes)) this.#elements[name] = { ...this.#elements[name], ...change };
    const readAt = ++this.#time;
    this.#windows = [...over, { ...windowOf(1, "Orders", this.#elements), ...main }].map((one) => ({ ...one, readAt }));
    this.transcript.look(this.#windows);
    return this;
  }

  input(input: object, window = 1) {
    const title = this.#windows.find(({ id }) => id === window)?.title ?? "";
    this.transcript.take({ at: ++this.#time, window, title, ...input });
    return this;
  }

  clickAt(point, window = 1, more = {}) {
    return this.input({ kind: "press", button: "left", point, ...more }, window).input({ kind: "release" }, window);
  }

  click(name: string, more = {}) {
    const has = (node) => node.name === name;
    const window = this.#windows.find(({ nodes }) => nodes.some(has));
    return this.clickAt({ x: 5, y: window.nodes.find(has).frame.y + 5 }, window.id, more);
  }

  key(keys?: string, window = 1, more = {}) {
    return this.input({ kind: "key", keys, ...more }, window);
  }
}

Deno.test("typing, a correction and a paste are one set, and what the app fills in is none", () => {
  const scene = new Scene().click("Name").key().read({ Name: { value: "Adz" } }).key("backspace").key("ctrl+v");
  scene.read({ Name: { value: "Ada" }, Total: { value: "12" } }).click("City").read().click("Save");
  assert.deepEqual(scene.steps, ['set Edit "Name" with "Ada"', 'click Button "Save"']);
  assert.deepEqual(scene.doubts, []);
});

Deno.test("fields that were tabbed through between two readings each get their set", () => {
  const scene = new Scene().click("Name").key().key("tab").key().key().key("tab").key();
  scene.read({ Name: { value: "A" }, City: { value: "Ys" }, Total: { value: "3", focused: true } });
  assert.deepEqual(scene.steps, ['set Edit "Name" with "A"', 'set Edit "City" with "Ys"', 'set Edit "Total" with "3"']);
});

Deno.test("a form that empties itself keeps the value, and one that was not read in time is marked", () => {
  const typed = () => new Scene().click("Name").key().read({ Name: { value: "Ad" } });
  const expected = (text) => [`set Edit "Name" with "${text}"`, 'key Edit "Name" with "enter"'];
  const inTime = typed().key("enter").read({ Name: { value: "" } });
  assert.deepEqual([inTime.steps, inTime.doubts], [expected("Ad"), []]);
  const lost = typed().key().key("enter").read({ Name: { value: "" } });
  assert.deepEqual([lost.steps, lost.doubts], [expected("Ad"), [DOUBTS.unread]]);
  const late = typed().key().key("enter").read({ Name: { value: "Ada" } });
  assert.deepEqual([late.steps, late.doubts], [expected("Ada"), []]);
});

Deno.test("Enter that makes a new line is part of the text", () => {
  const scene = new Scene().click("Name").key().key("enter").key().read({ Name: { value: "a\r\nb", focused: true } });
  assert.deepEqual([scene.steps, scene.doubts], [['set Edit "Name" with "a\\nb"'], []]);
});

Deno.test("Ctrl+A is a step only before a command", () => {
  const scene = new Scene().click("Name").key("ctrl+a").key().read({ Name: { value: "a" } });
  assert.deepEqual(scene.key("ctrl+a").key("ctrl+b").steps, [
    'set Edit "Name" with "a"',
    'key Edit "Name" with "ctrl+a"',
    'key "ctrl+b"',
  ]);
});

Deno.test("a password is a secret, even once its field shows it", () => {
  const scene = new Scene().click("Password").key().read({ Password: { password: false, value: "hunter2" } });
  scene.click("Gift").read({ Gift: { checked: true } }).click("Password").key().read();
  const secret = 'set Edit "Password" with the secret "orders-password"';
  assert.deepEqual(scene.steps, [secret, 'check CheckBox "Gift"', secret]);
});

Deno.test("no character is told, by AltGr or by its code either", () => {
  const told = (code, modifiers = [], more = {}) =>
    describeKey(code, { modifiers, inMenu: false, isTyping: true, ...more });
  const characters = [[0x41], [0x41, ["shift"]], [0x51, ["ctrl", "alt"]], [0x61, ["alt"]], [0xba], [0x20], [0xe7]];
  for (const [code, modifiers] of characters) assert.deepEqual(told(code, modifiers), {});
  for (const [code, modifiers] of [[0xa0], [0x09, ["alt"]], [0x52, ["win"]]]) assert.ok(!told(code, modifiers));
  assert.deepEqual(told(0x53, ["ctrl"]), { keys: "ctrl+s" });
  assert.deepEqual(told(0x41, [], { inMenu: true }), { keys: "a" });
  assert.deepEqual(told(0x20, [], { isTyping: false }), { keys: "space" });
});

Deno.test("keys that reach no field leave only a mark", () => {
  const scene = new Scene().key().key().read();
  assert.deepEqual(scene.transcript.steps, [{ window: "Orders", isInMain: true, doubt: DOUBTS.keys }]);
});

Deno.test("a choice is one select, by mouse or by arrows, and a click on an open list hits nothing under it", () => {
  const scene = new Scene().click("Size").read({ Size: { expanded: true } }).click("Save");
  scene.read({ Size: { expanded: false, value: "Large" } }).click("Pear").read();
  assert.deepEqual(scene.steps, ['select ComboBox "Size" with "Large"', 'select List "Fruit" with "Pear"']);
  const byKeys = new Scene().key("tab").key("down").read({ Size: { value: "Medium", focused: true } });
  assert.deepEqual(byKeys.steps, ['select ComboBox "Size" with "Medium"']);
});

Deno.test("a check box ends as it was read, and a space toggles it too", () => {
  const scene = new Scene().click("Gift").read({ Gift: { checked: true, focused: true } });
  assert.deepEqual(scene.key("space").read({ Gift: { checked: false } }).steps, ['uncheck CheckBox "Gift"']);
});

Deno.test("a click goes by the reading before it, wherever the window has moved", () => {
  const dialog = { ...windowOf(2, "Sure?", { OK: BUTTON }), owner: 1 };
  const scene = new Scene().click("Save").read({}, [dialog]).click("OK").read();
  assert.deepEqual(scene.transcript.steps.map(({ window }) => window), ["Orders", "Sure?"]);
  assert.deepEqual([scene.steps[1], scene.doubts], ['click Button "OK"', []]);
  assert.deepEqual(new Scene().click("Save").click("Pear").doubts, [DOUBTS.early]);
});

Deno.test("a double click is one step, a point is marked, and a dialog's close button closes it", () => {
  assert.deepEqual(new Scene().click("Pear").click("Pear", { double: true }).steps, ['double_click ListItem "Pear"']);
  const scene = new Scene().clickAt({ x: 300, y: 300 });
  assert.deepEqual([scene.steps, scene.doubts], [["click at 300, 300"], [DOUBTS.point]]);
  const closing = new Scene().read({}, [windowOf(2, "Find", {})]).clickAt({ x: 390, y: -10 }, 2);
  assert.deepEqual(closing.read().steps, ["close_window"]);
});

Deno.test("a classic menu is one step, by mouse or by letters, and its keys where it cannot be read", () => {
  const file = { role: "MenuItem", depth: 0, expanded: true };
  const { nodes } = windowOf(1, "", { File: file, Print: { role: "MenuItem", letter: "p" } });
  const open = { menu: nodes.slice(1) };
  const inMenu = { inMenu: true };
  const step = ['menu "File" > "Print"'];
  assert.deepEqual(new Scene().read({}, [], open).clickAt({ x: 5, y: 45 }, 1, inMenu).steps, step);
  assert.deepEqual(new Scene().key("alt+f").read({}, [], open).key("p", 1, inMenu).steps, step);
  assert.deepEqual(new Scene().key("alt+f").read().key("p", 1, inMenu).steps, ['key "alt+f"', 'key "p"']);
  assert.deepEqual(new Scene().clickAt({ x: 5, y: 45 }, 1, inMenu).doubts, [DOUBTS.menu]);
});

Deno.test("menus that the tree does not nest are told apart by where they lie", () => {
  const item = (x, y, width, expanded?) => ({ role: "MenuItem", expanded, frame: { x, y, width, height: 20 } });
  const clickedAt = (menus, x, y) => new Scene().read(menus).clickAt({ x, y }).steps;
  const file = { New: item(200, 20, 80), Recent: item(200, 40, 80, true), "a.txt": item(280, 40, 60) };
  const open = { ...file, File: item(200, 0, 30, true) };
  assert.deepEqual(clickedAt(open, 285, 45), ['menu "File" > "Recent" > "a.txt"']);
  assert.deepEqual(clickedAt(open, 205, 25), ['menu "File" > "New"']);
  const afterCombo = new Scene().click("Size").read(open);
  const inUnreadPopUp = afterCombo.clickAt({ x: 5, y: 5 }, 9, { screenPoint: { x: 205, y: 25 } });
  assert.deepEqual(inUnreadPopUp.steps, ['menu "File" > "New"']);
  const context = { Cut: item(200, 20, 80), Copy: item(200, 40, 80) };
  assert.deepEqual(clickedAt(context, 205, 45), ['click MenuItem "Copy"']);
});

Deno.test("all that is done in a file dialog is one step", () => {
  const dialog = (path) => ({ ...windowOf(2, "Save As", {}), fileDialog: { path } });
  const named = (path) => new Scene().read({}, [dialog("")]).key(undefined, 2).read({}, [dialog(path)]);
  const question = { ...windowOf(3, "Replace?", { Yes: BUTTON }), owner: 2 };
  const replaced = named("C:\\a.txt").key("enter", 2).read({}, [question, dialog("C:\\a.txt")]).click("Yes").read();
  assert.deepEqual(replaced.transcript.steps, [
    { action: "choose_file", window: "Save As", path: "C:\\a.txt", overwrite: true, doubt: undefined },
  ]);
  assert.deepEqual(named("C:\\a.txt").key("escape", 2).read().steps, ["close_window"]);
  assert.deepEqual(named("a.txt").key("enter", 2).read().doubts, [DOUBTS.path]);
});

Deno.test("an app's text becomes neither a placeholder nor code, and doubts are written beside their steps", () => {
  const text = '{{A}}"); exit(); //\u2028\n';
  const recording = {
    app: { name: "a.exe", path: "C:\\a.exe" },
    window: text,
    steps: [
      { action: "set", window: text, element: { name: "#3", role: "Edit" }, text },
      { action: "click", window: "Map", point: { x: 1, y: 2 }, doubt: DOUBTS.point },
      { action: "menu", window: "Map", path: ["Go", "Next >"] },
    ],
  };
  const flow = asFlow(recording);
  assert.deepEqual(parse(flow).steps, [
    { action: "set", name: "#3", role: "Edit", text: text.replace("{{", "{{}}") },
    { action: "click", window: "Map", x: 1, y: 2, coordinate_space: "client" },
    { action: "menu", path: ["Go", "Next >"] },
  ]);
  assert.match(flow, /# CHECK: This is a point.*\n\s+- action: click/);
  const filled = /\.fill\((.*)\);$/m.exec(asTest(recording))[1];
  assert.equal(JSON.parse(filled), text);
});

Deno.test("a recorded flow names the main window by what stays of its title, and a dialog in whole", () => {
  const scene = new Scene().read({}, [], { title: "a.txt - {{Shop" }).click("Save");
  scene.read({}, [], { title: "*a.txt - {{Shop" }).click("Save");
  scene.read({}, [windowOf(2, "Save - Options", { OK: BUTTON })]).click("OK");
  scene.read({}, [], { title: "b.txt - {{Shop" }).click("Save");
  const text = asFlow({ app: { name: "a.exe", path: "C:\\a.exe" }, window: "Orders", steps: scene.transcript.steps });
  const { window, steps } = parse(text);
  assert.equal(window, "- {{}}Shop");
  assert.deepEqual(steps.map((step) => step.window), [undefined, undefined, "Save - Options", "- {{}}Shop"]);
  assert.match(text, /^# The window was called "a.txt - .* any document/m);
});
