// The ways to fill in five fields of the order form. Each ends by knowing that the fields hold the value.
import assert from "node:assert/strict";
import { succeeded } from "../e2e/harness/bare_driver.ts";

export const FIELDS = ["Name", "Email", "City", "Notes", "Code"];

/** Upstream's pictures of a window abort its process under Wine, so neither driver takes one. */
async function look(server, target) {
  return succeeded(
    await server.call("get_window_state", { ...target, include_screenshot: false, tree_format: "markdown" }),
  );
}

function rowOf(tree: string, role: string, name: string): string {
  return new RegExp(`\\[(\\d+)\\] ${role} "${name}:?"`).exec(tree)![1];
}

async function setAll(driver, target, fields: string[], text: string) {
  const steps = fields.map((field) => ({ action: "set", target: field, text }));
  assert.equal(succeeded(await driver.call("run_steps", { ...target, steps })).status, "done");
}

export function fillByLabel(driver, target, value: string) {
  return setAll(driver, target, FIELDS, value);
}

export async function lookAndFillByLabel(driver, target, value: string) {
  await look(driver, target);
  await fillByLabel(driver, target, value);
}

export async function lookAndFillByRow(driver, target, value: string) {
  const { tree_markdown } = await look(driver, target);
  await setAll(driver, target, FIELDS.map((name) => `#${rowOf(tree_markdown, "Edit", name)}`), value);
}

export async function fillAtFloor(bare, target, value: string) {
  const { values } = succeeded(await bare.call("fill", { ...target, fields: FIELDS, value }));
  assert.deepEqual(values, FIELDS.map(() => value));
}

/** Upstream's steps read nothing back, so its batch ends with one look. `aim` gives the arguments for an element. */
async function upstreamBatch(
  upstream,
  target,
  value: string,
  aim: (role: string, name: string) => object,
  button?: string,
) {
  const steps = FIELDS.map((name) => ({ set_value: { ...aim("Edit", name), value } }));
  if (button) steps.push({ click: aim("Button", button) });
  const result = await upstream.call("run_steps", { ...target, steps, observe: {} });
  succeeded(result);
  const text = result.content.map((part) => part.text).join("\n");
  for (const name of FIELDS) assert.match(text, new RegExp(`Edit "${name}:?".*"${value}"`));
  return text;
}

export function upstreamByLabel(upstream, target, value: string) {
  return upstreamBatch(upstream, target, value, (role, name) => ({ role, name }));
}

function tokensOf({ snapshot_id, tree_markdown }) {
  return (role: string, name: string) => ({ element_token: `${snapshot_id}:${rowOf(tree_markdown, role, name)}` });
}

export async function upstreamByToken(upstream, target, value: string) {
  await upstreamBatch(upstream, target, value, tokensOf(await look(upstream, target)));
}

/** Fills the form and presses Save, for each value. The look that ends one batch gives the tokens for the next. */
export async function upstreamRows(upstream, target, values: string[]) {
  let state = await look(upstream, target);
  for (const value of values) {
    const text = await upstreamBatch(upstream, target, value, tokensOf(state), "Save");
    state = { ...state, snapshot_id: /snapshot_id=(\w+)/.exec(text)![1] };
  }
}

export async function pywinautoFill(pywinauto, target, value: string) {
  await pywinauto.call("fill", { ...target, fields: FIELDS, values: [value] });
}

export async function pywinautoRows(pywinauto, target, values: string[]) {
  await pywinauto.call("fill", { ...target, fields: FIELDS, values, button: "Save" });
}
