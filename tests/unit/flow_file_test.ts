import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { readStep } from "../../commands/batch/read_step.ts";
import { checkSteps } from "../../commands/flows/file/check_steps.ts";
import { fillFlow, placeholdersOf } from "../../commands/flows/file/placeholders.ts";
import { parseFlow, readFlow } from "../../commands/flows/file/read_flow.ts";
import { asLiteral } from "../../commands/flows/file/template.ts";
import { writeFlow } from "../../commands/flows/file/write_flow.ts";
import { readArguments } from "../../commands/runtime/arguments.ts";
import { CATALOG } from "../../commands/tools/catalog.ts";
import { STEP_VERBS } from "../../commands/tools/step_verbs.ts";

const parse = (steps: string) => parseFlow("f.yaml", `window: Shop\nsteps:\n${steps}\n`);
const fill = (step, cell: string) => fillFlow({ window: "Shop", steps: [step] }, () => cell).steps[0];
const saying = (words: RegExp) => (error) => {
  assert.match(`${error.message}. ${error.next}`, words);
  return true;
};

/** The arguments that reach the step's tool. */
async function sent(step, cell: string) {
  const { work, row } = await readStep(fill(step, cell), { catalog: CATALOG, verbs: STEP_VERBS });
  assert.equal(row, undefined);
  return readArguments(await CATALOG.load(work.tool), work.args);
}

Deno.test("a text stays as it was written, quoted or not", async () => {
  const texts = [
    "007",
    "no",
    "1.10",
    "True",
    "null",
    "~",
    "1e3",
    "0x1F",
    "12345678901234567890",
    "C:\\new",
    "{{A}} {{B}}",
  ];
  for (const text of texts) assert.equal((await parse(`- set: 5\n  text: ${text}`)).steps[0].text, text);
  const { steps } = await parse("- {click: {{A}}, nth: 1, confirm: true} # why");
  assert.deepEqual(steps, [{ click: "{{A}}", nth: 1, confirm: true }]);
  const json = await parseFlow("f.json", '{\n\t"window":"Shop",\n\t"steps":[{"set":{"name":"A","text":1.10}}]}');
  assert.equal(json.steps[0].set.text, "1.10");
});

Deno.test("a file is read in each of Notepad's Unicode encodings", async () => {
  const text = "\ufeffwindow: Café\r\nsteps:\r\n- click: Save\r\n";
  const path = await Deno.makeTempFile();
  for (const bytes of [Buffer.from(text), Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    await Deno.writeFile(path, bytes);
    assert.deepEqual(await readFlow(path), { window: "Café", steps: [{ click: "Save" }] });
  }
  await Deno.writeFile(path, Buffer.from(text.slice(1), "latin1"));
  await assert.rejects(readFlow(path), saying(/Save As and the encoding UTF-8/));
  await Deno.remove(path);
  await assert.rejects(readFlow(path), saying(/no such file/));
});

Deno.test("a slip is refused with its line and its fix", async (t) => {
  const slips = {
    "- set: A\n\ttext: b": /line 4: .*Indent with spaces/,
    "- set: A\n  text: \u201cb\u201d": /line 4: .*curly quotes/,
    '- choose_file: "C:\\new\\table.txt"': /line 3: .*single quotes/,
    '- choose_file: "C:\\Users\\a.txt"': /line 3: .*single quotes/,
    '- set: A\n  text: "CORP\\tom"': /line 4: .*single quotes/,
    "- set: A\n  text: b\n  text: c": /line 5: A key is given twice/,
    "- set: A\n  text: Order #17": /line 4: .*comment/,
    "- click: A\n  expect:": /line 4: A value is missing/,
    "- click: &Save As": /line 3: .*single quotes/,
    "- click: *notes": /line 3: .*single quotes/,
    "- set: A\n  text: Note: b": /line 4: .*single quotes/,
    "- set: A\n\u00a0\u00a0text: b": /line 4: .*word processor/,
    "- click:\u00a0A": /line 3: .*word processor/,
    "- click: A\n```": /line 4: .*Remove it/,
    "- click: 'A\n- click: B": /line 3: A quote is not closed/,
    "- click: A\n- click Save": /line 4: This is no step/,
    "- click: A\n- clik: B": /line 4: .*Did you mean "click"/,
    "- click: A\nrecovery:\n- key: escap": /line 5: /,
    "- click: A\ndelay: 5": /line 4: Unknown parameter "delay"/,
    "- set: A\n  text: '{{B}'": /line 4: .*not closed/,
    "- {{A}}: B": /line 3: A placeholder cannot be a key/,
    "- key: {{A}}": /line 3: \{\{A\}\} cannot stand in "key"/,
    "- click: A\nversion: 2": /line 4: The flow is of version 2.*Update/,
    "- click: A\n  keep: B": /line 3: .*keep needs a step that reads/,
    "- {read: A, keep: B}\n- {read: C, keep: B}": /line 4: .*kept twice/,
  };
  for (const [text, words] of Object.entries(slips)) {
    await t.step(JSON.stringify(text), () => assert.rejects(parse(text), saying(words)));
  }
});

Deno.test("no placeholder stands where a cell would be more than text", () => {
  const A = "{{A}}";
  const steps = [
    { action: A },
    { tool: A },
    { key: A },
    { action: "key", text: A },
    { action: "press", target: "B", text: A },
    { tool: "hotkey", args: { keys: ["ctrl", A] } },
    { set: "B", secret: A },
    { read: "B", keep: A },
    { wait: A },
    { launch_app: A },
    { launch_app: { name: A } },
    { click: "B", nth: A },
    { click: "B", confirm: A },
    { click: "B", observe: A },
    { click: "B", window: A },
    { click: "B", app: A },
    { action: "click", element_token: A },
    { action: "click", locator: `[{"name": "${A}"}]` },
    { choose_file: { paths: A } },
    { expect: { name: "B", matches: { source: A } } },
    { expect: { name: "B", table: [A] } },
    { tool: "verify_state", expect: A },
    { type: A },
    { type: `x\t${A}`, target: "B" },
  ];
  for (const step of steps) assert.throws(() => fill(step, "1"), /cannot|can only/, JSON.stringify(step));
});

Deno.test("a cell reaches its tool as one text", async () => {
  for (const cell of ["#3", "a > b", '["a","b"]', '{"x":1}', "{{A}}", "$&", "enter", "17"]) {
    assert.equal((await sent({ action: "click", target: "{{A}}" }, cell)).name, cell);
    assert.equal((await sent({ set: "B", text: "{{A}}" }, cell)).value, cell);
    assert.equal((await sent({ type: "{{A}}", target: "B" }, cell)).text, cell);
    assert.deepEqual((await sent({ menu: "File > {{A}}" }, cell)).path, ["File", cell]);
    assert.deepEqual((await sent({ action: "menu", target: "{{A}}" }, cell)).path, [cell]);
    assert.deepEqual((await sent({ tool: "invoke_menu", args: { path: "{{A}}" } }, cell)).path, [cell]);
  }
  assert.equal((await sent({ browser_navigate: "https://a.test/?q={{A}}" }, "x&y")).url, "https://a.test/?q=x%26y");
  assert.throws(() => fill({ choose_file: "C:\\out\\{{A}}.txt" }, "..\\x"), /part of a file's name/);
  for (const cell of ["a\tb", "a\n", "\b"]) {
    assert.throws(() => fill({ type: "{{A}}", target: "B" }, cell), /"A", for step 1, .*typed as a key/);
    assert.throws(() => fill({ browser_type: { name: "B", text: "{{A}}" } }, cell), /typed as a key/);
  }
});

Deno.test("an empty cell empties a field, and is never looked for", () => {
  assert.equal(fill({ set: "B", text: "{{A}}" }, "").text, "");
  assert.equal(fill({ expect: { name: "B", value: "{{A}}" } }, "").expect.value, "");
  const checks = ["{{A}}", ["Saved {{A}}"], { value: "{{A}}" }, { name: "B", value_contains: "{{A}}" }];
  for (const step of [{ select: "B", option: "{{A}}" }, { click: "{{A}}" }, ...checks.map((expect) => ({ expect }))]) {
    assert.throws(() => fill(step, " "), /is empty/, JSON.stringify(step));
  }
});

Deno.test("a check box takes yes or no", () => {
  const tick = (cell: string) => fill({ set: "B", kind: "checkable", value: "{{A}}" }, cell).value;
  assert.deepEqual(["Yes", "x", "TRUE", "No", "0", ""].map(tick), ["true", "true", "true", "false", "false", "false"]);
  assert.throws(() => tick("maybe"), /neither yes nor no/);
});

Deno.test("the manual's flow is read, and its columns are listed", async () => {
  const manual = await Deno.readTextFile(new URL("../../docs/flows.md", import.meta.url));
  const flow = await parseFlow("flows.md", /## The flow file.*?```yaml\r?\n(.*?)```/s.exec(manual)[1]);
  assert.deepEqual(placeholdersOf(flow).at(0), { column: "Customer", steps: ["step 2"] });
  await checkSteps(fillFlow(flow, () => "yes"));
  assert.deepEqual(fillFlow(flow, () => "", "recovery").steps, [{ key: "escape" }]);
});

Deno.test("a flow takes no other document unasked, and a title with a cell means that document alone", () => {
  const anyDocument = (window: string) => fillFlow({ window, steps: [] }, () => "17").any_document;
  assert.deepEqual(["Order 1 - Shop", "Order {{A}} - Shop"].map(anyDocument), [undefined, false]);
});

Deno.test("any text that is written into a flow is read back", async () => {
  const unit = fc.constantFrom(..."{}\\\"'#:&*-\n\r\t \u00a0\u201c\u2013Cnt7é", "{{", "}}", "C:\\", "a: ", ".txt");
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (text) => {
      const yaml = writeFlow({ window: "Shop", steps: [{ set: "A", text: asLiteral(text) }] }, { steps: { 0: "Why" } });
      assert.equal(fillFlow(await parseFlow("f.yaml", yaml), () => "cell").steps[0].text, text);
    }),
    { numRuns: 300, seed: 1 },
  );
});
