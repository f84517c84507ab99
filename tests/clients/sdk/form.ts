// The order form, as a program that uses an SDK's `driver` object fills it in.
import assert from "node:assert/strict";
import type { Fixture } from "../../e2e/harness/fixture.ts";
import { long, type SdkClient, typed } from "./sdk_client.ts";

export const windowOf = (app: Fixture) => ({ pid: app.pid, windowId: long(app.window_id) });
export const targetOf = (app: Fixture) => typed("ActionTarget.Window", windowOf(app));

export function clickInput(app: Fixture, position: object) {
  return typed("ClickInput", { target: targetOf(app), position, deliveryMode: typed("InputDeliveryMode.Background") });
}

/** Reads the form. `token(role, label)` finds an element, and `on(role, label)` is the input that clicks it. */
export async function readForm(sdk: SdkClient, app: Fixture) {
  const input = typed("GetWindowStateInput", { ...windowOf(app), timeoutMs: 30_000 });
  const state = await sdk.call("driver.getWindowState", input);
  function token(role: string, label: string): string {
    const element = state.elements.find((row) => row.role === role && row.label?.replace(/:$/, "") === label);
    assert.ok(element, `${role} "${label}" is in:\n${state.treeMarkdown}`);
    return element.elementToken;
  }
  function on(role: string, label: string) {
    return clickInput(app, typed("ClickPosition.Element", { elementToken: token(role, label) }));
  }
  return { state, token, on };
}

/** Calls a tool by its name. It must succeed. */
export async function callTool(sdk: SdkClient, name: string, args: object) {
  const result = await sdk.call("driver.callTool", name, JSON.stringify(args));
  assert.equal(result.isError, false, result.text);
  return result;
}

export async function fillInForm(sdk: SdkClient, app: Fixture) {
  const { state, token, on } = await readForm(sdk, app);
  assert.equal(state.images.length, 1);
  assert.ok(state.screenshotWidth > 0);

  await sdk.call("driver.click", on("Edit", "Name"));
  const typing = await sdk.call("driver.typeText", typed("TypeTextInput", { text: "Zoë", target: targetOf(app) }));
  await sdk.assertVariant(typing.action.effect, "ActionEffect.Confirmed");
  await callTool(sdk, "set_value", { element_token: token("Edit", "City"), value: "Oslo" });
  await callTool(sdk, "set_value", { element_token: token("ComboBox", "Size"), value: "Large" });
  const ticked = await sdk.call("driver.click", on("CheckBox", "Gift wrap"));
  await sdk.assertVariant(ticked.effect, "ActionEffect.Confirmed");
  const saved = await sdk.call("driver.click", on("Button", "Save"));
  await sdk.assertVariant(saved.effect, "ActionEffect.Unverifiable");
  await sdk.assertVariant(saved.delivery.mode, "ActionDeliveryMode.Background");

  const expected = ["text Name=Zoë", "text City=Oslo", "select Size=Large", "check Gift wrap=1", "click Save"];
  assert.deepEqual(await app.events(), expected);
}
