// Dear ImGui exposes nothing, so every label here is recognised in the window's picture.
import assert from "node:assert/strict";
import { desktopTest, sharedDriver } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { installOcr } from "./harness/ocr.ts";
import { startPython } from "./harness/python.ts";

const driver = sharedDriver();

desktopTest("Dear ImGui: a covered form is operated by its labels", async (person, step) => {
  const [cua, app] = await Promise.all([driver(), startPython("imgui_form.py")]);
  const form = app.target;
  await person.cover();

  await step("with no engine a read gives the command that installs one, and only ocr: true is refused", async () => {
    const state = await cua.read(form);
    assert.equal(state.ocr_status, "no_engine");
    assert.match(state.text, /degraded: ax_tree_empty.*\nocr: .*extension install ocr/);
    await cua.refused("not_installed", "get_window_state", { ...form, ocr: true });
    installOcr(cua);
  });

  await step("the text is rows, marked as recognised, unless ocr is false", async () => {
    const state = await cua.read(form);
    assert.match(state.text, /Text "Open door" \[recognised/);
    assert.equal(state.element("Edit", "Pilot").recognised, true);
    assert.deepEqual([state.degraded, state.elements_complete], [true, false]);
    const plain = await cua.read(form, { ocr: false });
    assert.deepEqual([plain.elements.filter(({ recognised }) => recognised), plain.ocr_status], [[], undefined]);
  });

  await step("a recognised field gets no secret", async () => {
    const field = { ...form, role: "Edit", name: "Pilot", secret: "ledger" };
    assert.match((await cua.call("set_value", field)).text, /only seen in a picture/);
    await cua.refused("secret_target_refused", "type_text", field);
    assert.deepEqual(await app.events(), []);
  });

  await step("a button is pressed by its label, and by a token from another process", async () => {
    await cua.ok("click", { ...form, name: "open door" });
    await app.saw("press Open door");
    const cli = new Cli();
    installOcr(cli);
    await cli.ok("click", (await cli.read(form)).at("Text", "Drain tank"));
    await app.saw("press Drain tank");
    assert.deepEqual(await app.events(), ["press Open door", "press Drain tank"]);
  });

  await step("two matches are ambiguous, and a near match is only offered", async () => {
    await cua.refused("ambiguous_element", "click", { ...form, name: "Inspect" });
    const { nearest } = await cua.refused("element_not_found", "click", { ...form, name: "Open doors" });
    assert.equal(nearest[0], "Open door");
    await cua.ok("click", { ...form, name: "Inspect", nth: 1 });
    await app.saw("press right Inspect");
    assert.deepEqual(await app.events(), ["press right Inspect"]);
  });

  await step("a label that pays needs a confirmation by name or token, and a bare point needs none", async () => {
    const { frame: { x, y, w, h }, element_token } = (await cua.read(form)).element("Text", "Pay now");
    const batch = (click) => cua.call("run_steps", { ...form, steps: [{ action: "click", ...click }] });
    const byToken = await batch({ element_token });
    const byName = await batch({ name: "Pay now" });
    for (const { text } of [byToken, byName]) assert.match(text, /"Pay now".* needs a confirmation/);
    assert.deepEqual(await app.events(), []);
    await batch({ name: "Pay now", confirm: true, accord: byName.text.match(/accord: "(\w+)"/)[1] });
    await app.saw("press Pay now");
    await app.events();
    await batch({ x: x + w / 2, y: y + h / 2, coordinate_space: "screen" });
    await app.saw("press Pay now");
  });

  await step("a field is filled in by the label beside it, and what it shows is not taken as proof", async () => {
    await cua.ok("type_text", { ...form, name: "Pilot", text: "Grace" });
    await app.saw("Pilot=Grace");
    const { effect, text } = await cua.ok("set_value", { ...form, name: "Pilot", value: "Amelia" });
    await app.saw("Pilot=Amelia");
    assert.equal(effect, "unverifiable");
    assert.match(text, /seems to read "Am/);
  });

  await step("waits and diffs follow a change, and text that has moved is not clicked in its old place", async () => {
    const before = await cua.read(form);
    await cua.ok("click", before.at("Text", "Rearrange"));
    await cua.ok("wait_for", { ...form, text: "takeoff" });
    await cua.ok("wait_for", { ...form, name: "Waiting in line", gone: true });
    await app.events();
    await cua.refused("stale_element_token", "click", before.at("Text", "Open door"));
    assert.deepEqual(await app.events(), []);
    const { tree_diff } = await cua.ok("get_window_state", { ...form, since: "latest", include_screenshot: false });
    assert.match(tree_diff, /^- .*"Waiting in line"[^]*^\+ .*"Ready for takeoff"/m);
  });

  await step("a text that was never read is not said to be gone", async () => {
    const expect = [{ element: { selector: { label_contains: "Boarding" }, exists: false } }];
    const { status } = await cua.call("verify_state", { ...form, expect, timeout_ms: 0 });
    assert.equal(status, "unknown");
  });

  assert.deepEqual(await person.disturbances(), []);
}, { needs: ["python.exe", "imgui", "ocr"], timeLimitMs: 280_000 });
