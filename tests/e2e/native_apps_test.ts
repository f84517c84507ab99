// What Excel, XAML and Windows 11's Notepad are known to do, on fixtures that do the same.
import assert from "node:assert/strict";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { MANAGED, openForm, relay, uiaDriver } from "./harness/forms.ts";
import { HAS_RELAY, startManaged } from "./harness/relay.ts";

const PATIENT = { timeout_ms: 30_000 };

desktopTest("providers that lose values, have no bounds or ids, or hold a call open", async (person, step) => {
  const [app, cua] = await Promise.all([startManaged("sheet"), uiaDriver()]);
  await person.cover();
  const sheet = await cua.read(app, PATIENT);

  await step("an Excel cell is not set, but a field beside it is", async () => {
    const cell = sheet.at("DataItem", "B2");
    const { next } = await cua.refused("action_unsupported", "set_value", { ...cell, value: "5" });
    assert.match(next, /keystrokes.*Enter/);
    await cua.refused("action_unsupported", "type_text", { ...cell, text: "5" });
    await cua.ok("set_value", { ...sheet.at("Edit", "Name Box"), value: "B2" });
    assert.deepEqual(await app.events(), ["text Name Box=B2"]);
  });

  for (const name of ["Zero bounds", "Extreme bounds"]) {
    await step(`${name}: any number is sent, and only one that is kept is confirmed`, async () => {
      const { min, max, element_token } = sheet.element("Spinner", name);
      assert.deepEqual([min, max], [undefined, undefined]);
      assert.equal((await cua.ok("set_value", { element_token, value: "7" })).effect, "confirmed");
      assert.equal((await cua.ok("set_value", { element_token, value: "500" })).effect, "unverifiable");
      await cua.refused("value_rejected", "set_value", { element_token, value: "Infinity" });
      assert.deepEqual(await app.events(), [`number ${name}=7`, `number ${name}=100`]);
    });
  }

  await step("an element without a runtime id is found by its path, unless it has a twin", async () => {
    relay.fault("no-ids", app);
    const bare = await cua.read(app, PATIENT);
    const { effect } = await cua.ok("set_value", { ...bare.at("Edit", "Name Box"), value: "C3" });
    assert.equal(effect, "confirmed");
    await cua.ok("set_value", { ...app.target, name: "Name Box", value: "D4" });
    for (const nth of [0, 1]) await cua.refused("ambiguous_element", "click", bare.at("Button", "Twin", nth));
    assert.deepEqual(await app.events(), ["text Name Box=C3", "text Name Box=D4"]);
  }, { wineOnly: WINE_ONLY.relay });
  relay.clearFaults();

  await step("a dialog that an Invoke holds open is answered without UI Automation, from any process", async () => {
    const { pending, new_windows: [dialog] } = await cua.ok("click", { ...app.target, name: "Ask" });
    assert.deepEqual([pending, dialog.title], [true, "Confirm order"]);
    if (HAS_RELAY) relay.fault("hang", app);
    const question = await cua.read(dialog);
    assert.deepEqual([question.reader, question.elements_complete], ["messages", true]);
    await new Cli(relay.env).ok("click", { window_id: dialog.window_id, name: "OK" });
    await app.saw("dialog OK");
    if (HAS_RELAY) assert.equal(relay.stats().hanging, 0);
  });
  relay.clearFaults();
  await step("UI Automation is used again once the dialog has closed", async () => {
    assert.equal((await cua.read(app, PATIENT)).reader, "uia");
  });
  await person.hasFocusBack();
}, MANAGED);

desktopTest("a UWP frame without its app is not read as complete, and takes no posted drag", async (person, step) => {
  const flags = ["--class", "ApplicationFrameWindow"];
  const [empty, filled, cua] = await Promise.all([
    startWin32("form", flags),
    startWin32("canvas", [...flags, "--child-class", "Windows.UI.Core.CoreWindow"]),
    uiaDriver(),
  ]);
  await empty.do("minimize");
  await person.cover();
  await step("a minimised frame says to restore it", async () => {
    const { elements_complete, degraded_reason } = await cua.read(empty);
    assert.equal(elements_complete, false);
    assert.match(degraded_reason, /^app_detached.*set_window_state/);
    assert.doesNotMatch((await cua.read(filled)).degraded_reason ?? "", /app_detached/);
  });
  await step("a drag is refused", async () => {
    await filled.events();
    const drag = { from_x: 50, from_y: 50, to_x: 90, to_y: 90, coordinate_space: "client" };
    await cua.refused("background_unavailable", "drag", { ...filled.target, ...drag });
    assert.deepEqual(await filled.events(), []);
  });
});

desktopTest("an editor that loses fast keystrokes gets all of a text in the foreground", async (person, step) => {
  const { app, cua, form } = await openForm(person, "win32", ["--slow-editor"]);
  const editor = { ...form.at(/Edit|Document/, "Rich"), delivery_mode: "foreground" };
  await step("by default the text goes in at once", async () => {
    const { effect, via } = await cua.ok("type_text", { ...editor, text: "Hello" });
    assert.deepEqual([effect, via, await app.events()], ["confirmed", "control_message", ["text Rich=Hello"]]);
  });
  await step("keystrokes are paced", async () => {
    const { via } = await cua.ok("type_text", { ...editor, text: " world", method: "keystrokes" });
    assert.deepEqual([via, (await app.events()).at(-1)], ["send_input", "text Rich=Hello world"]);
  });
  await person.hasFocusBack();
});

wineOnly(WINE_ONLY.relay, () => {
  desktopTest("UI Automation that is slow to start, or to give a whole tree, still gives one", async (person, step) => {
    const [app, other] = await Promise.all([startWin32(), startWin32()]);
    await using cua = await Mcp.start(relay.env);
    await person.cover();
    await step("a process's first two reads, made together, both succeed", async () => {
      relay.fault("slow-start");
      const states = await Promise.all([cua.read(app, PATIENT), cua.read(other, PATIENT)]);
      assert.deepEqual(states.map(({ reader }) => reader), ["uia", "uia"]);
    });
    relay.clearFaults();
    await step("after a read has timed out, the next one walks, in any process", async () => {
      relay.fault("slow-subtree", app);
      const limit = { timeout_ms: 3000 };
      assert.equal((await cua.read(app, limit)).reader, "messages");
      const walked = await new Cli(relay.env).read(app, limit);
      assert.equal(walked.reader, "uia");
      walked.element("Edit", "Name");
    });
    relay.clearFaults();
  });
});
