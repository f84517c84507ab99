// Long texts: reading them, searching them and selecting in them. Notepad and WordPad are Wine's.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { desktopTest, sharedDriver, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { MANAGED, openForm } from "./harness/forms.ts";
import { until } from "./harness/setting.ts";

const driver = sharedDriver();
const LINES = Array.from({ length: 300 }, (_, index) => `Line ${index + 1} of the annual report.`);

/** A test of one of Wine's editors, with a file open. */
function editorTest(name: string, file: { program: string; name: string; content: string }, body) {
  wineOnly(WINE_ONLY.program, () =>
    desktopTest(name, async (person, step) => {
      const cua = await driver();
      const path = join(Deno.makeTempDirSync(), file.name);
      writeFileSync(path, file.content);
      const launch = { name: file.program, additional_arguments: [path], timeout_ms: 60_000 };
      const { pid, windows: [{ window_id }] } = await cua.ok("launch_app", launch);
      try {
        const at = { window_id };
        await cua.ok("wait_for", { ...at, text: "Line 1 of" });
        await person.cover();
        await body({ cua, at, step, saved: () => readFileSync(path, "utf8") });
        await person.hasFocusBack();
      } finally {
        Deno.kill(pid, "SIGKILL");
      }
    }));
}

const NOTE = ["Start 😀😀 \x1b[31m here", ...LINES, "The last words"].join("\r\n");

editorTest(
  "Notepad: a long document is read, searched and edited at a phrase",
  { program: "notepad.exe", name: "long.txt", content: `\ufeff${NOTE}` },
  async ({ cua, at, step, saved }) => {
    await step("it is read whole, and in pages that keep a surrogate pair together", async () => {
      const whole = await cua.ok("read_text", at);
      assert.deepEqual([whole.text, whole.total_length, whole.next_offset], [NOTE, NOTE.length, undefined]);
      assert.ok(whole.content[0].text.includes("\\u001b[31m here\nLine 1 of"));
      const first = await cua.ok("read_text", { ...at, limit: 7 });
      const rest = await cua.ok("read_text", { ...at, offset: 7 });
      assert.deepEqual([first.text, first.next_offset, first.text + rest.text], ["Start 😀", 8, NOTE]);
      await cua.refused("invalid_arguments", "read_text", { ...at, offset: NOTE.length + 1 });
    });
    await step("queries and checks see its last words, and show only those", async () => {
      const { elements: [match] } = await cua.ok("find_elements", { ...at, query: "LAST WORDS" });
      assert.match(match.value, /^….{200,210}last words$/s);
      assert.match((await cua.read(at, { query: "last words" })).tree_markdown, /The last words" .*value_truncated/);
      const waited = await cua.ok("wait_for", { ...at, role: "Edit", value_contains: "report. the last words" });
      assert.match(waited.found, /^.{1,250}The last words"/);
      await cua.ok("wait_for", { ...at, text: "Line 301", gone: true });
      await cua.refused("condition_not_met", "wait_for", { ...at, text: "Line 300", gone: true, timeout_ms: 0 });
      const expect = [{ element: { selector: { role: "Edit" }, value_equals: NOTE } }];
      assert.equal((await cua.ok("verify_state", { ...at, expect, timeout_ms: 0 })).status, "satisfied");
    });
    await step("a step's check sees them too, and one that fails gives expected and got", async () => {
      const expect = [{ element: { selector: { role: "Edit" }, enabled: false } }];
      const steps = [
        { tool: "select_text", args: { text: "Start" }, expect: { role: "Edit", value_contains: "The last words" } },
        { tool: "verify_state", args: { expect, timeout_ms: 0 } },
      ];
      const { refusal } = await cua.refused("condition_not_met", "run_steps", { ...at, steps });
      assert.match(refusal.message, /expected Edit enabled=false; got Edit.* enabled=true/);
    });
    await step("a phrase that does not mean one place is refused", async () => {
      const several = await cua.refused("ambiguous_element", "select_text", { ...at, text: "annual" });
      assert.equal(several.match_count, 300);
      assert.match(several.candidates[1].before, /Line 2 of the $/);
      const otherCase = await cua.refused("element_not_found", "select_text", { ...at, text: "the LAST" });
      assert.match(otherCase.next, /"The last"/);
      await cua.refused("element_not_found", "select_text", { ...at, text: "annual", nth: 300 });
    });
    await step("text goes to the selection, or to the caret, also at the very start", async () => {
      const steps = [
        { select_text: "report.\nThe last" },
        { type_text: "end. Final" },
        { action: "select_text", text: "annual", nth: 1, caret: "after" },
        { type_text: "!" },
        { action: "select_text", text: "Start", caret: "before" },
        { type_text: ">" },
        { action: "key", keys: "ctrl+s" },
      ];
      await cua.ok("run_steps", { ...at, steps });
      const edited = NOTE.replace("report.\r\nThe last", "end. Final").replace("Line 2 of the annual", "$&!");
      await until("the file is saved", () => saved().endsWith(`>${edited}`));
    });
  },
);

const LETTER = String.raw`{\rtf1\ansi Dear \u-10179?\u-8704? reader\par ${LINES.join("\\par ")}\par Pay by Friday now}`;

editorTest(
  "WordPad: one phrase is made bold, after many line breaks and an emoji",
  { program: "C:\\Program Files\\Windows NT\\Accessories\\wordpad.exe", name: "letter.rtf", content: LETTER },
  async ({ cua, at, saved }) => {
    const { tree_markdown, elements } = await cua.read(at);
    assert.match(tree_markdown, /ComboBox.* items=\d+/);
    assert.doesNotMatch(tree_markdown, /ListItem/);
    assert.ok(elements.some(({ role }) => role === "ListItem"));
    assert.match((await cua.ok("read_text", at)).text, /^Dear 😀 reader\r\n.*Pay by Friday now$/s);
    assert.equal((await cua.ok("select_text", { ...at, text: "by Friday" })).effect, "confirmed");
    await cua.ok("hotkey", { ...at, keys: ["ctrl", "b"] });
    await cua.ok("hotkey", { ...at, keys: ["ctrl", "s"] });
    await until("the file is saved", () => /Pay [{}]*\\b ?by Friday(\}|\\b0)/.test(saved()));
  },
);

desktopTest("WPF: text is read and selected through the Text pattern, and a subtree is read", async (person, step) => {
  const { app, cua } = await openForm(person, "wpf");
  const at = app.target;
  const notes = { ...at, name: "Notes" };
  await step("the document, a label and no password", async () => {
    assert.match((await cua.ok("read_text", at)).text, /^Thank you for your order\.\s*$/);
    assert.equal((await cua.ok("read_text", { ...at, name: "Store" })).text, "Store");
    await cua.refused("permission_denied", "read_text", { ...at, name: "Password" });
    assert.deepEqual((await cua.ok("find_elements", { ...at, query: "hunter" })).elements, []);
    await cua.refused("permission_denied", "select_text", { ...at, name: "Password", text: "hunter" });
    assert.equal((await cua.ok("select_text", { ...at, text: "your order" })).effect, "confirmed");
  });
  await step("text replaces the selection of a long field, and more text follows it", async () => {
    await cua.ok("set_value", { ...notes, value: `${"😀😀 a\r\n".repeat(600)}old end` });
    await cua.ok("wait_for", { ...notes, value_contains: "old end" });
    assert.equal((await cua.ok("select_text", { ...notes, text: "old" })).effect, "confirmed");
    await cua.ok("type_text", { ...at, text: "new" });
    await cua.ok("type_text", { ...at, text: "er" });
    assert.equal((await cua.ok("read_text", { ...notes, offset: 4800 })).text, "newer end");
  });
  await step("a subtree has working tokens, its own limits, and diffs", async () => {
    const billing = await cua.read(at, { within: "Billing" });
    assert.deepEqual(billing.elements.map(({ label }) => label), ["Remove"]);
    await app.events();
    await cua.ok("click", billing.at("Button", "Remove"));
    assert.equal((await app.events()).at(-1), "click Remove Billing");
    const few = await cua.read(at, { within: "fruit", max_elements: 3 });
    assert.deepEqual([few.elements.length, few.truncation_reason], [3, "max_elements"]);
    await cua.read(at, { within: "Orders" });
    await cua.ok("set_value", { ...at, name: "City", value: "Oslo" });
    assert.equal((await cua.read(at, { within: "Orders", since: "latest" })).since_status, "no_change");
    await cua.refused("ambiguous_element", "get_window_state", { ...at, within: "Remove" });
    await cua.refused("element_not_found", "get_window_state", { ...at, within: "Biling" });
  });
  await step("a failed wait states what it tested", async () => {
    const wait = { ...at, name: "Gift wrap", selected: true, enabled: true, timeout_ms: 0 };
    const { refusal } = await cua.refused("condition_not_met", "wait_for", wait);
    assert.match(refusal.message, /CheckBox "Gift wrap" enabled=true selected=false/);
  });
}, MANAGED);
