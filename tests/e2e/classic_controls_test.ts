import assert from "node:assert/strict";
import { desktopTest, startWin32 } from "./harness/desktop.ts";
import { openForm } from "./harness/forms.ts";

desktopTest(
  "a character beyond U+FFFF arrives as its two units, as a value and as keystrokes",
  async (person, step) => {
    const canvas = await startWin32("canvas");
    const { app, cua, form } = await openForm(person);
    await step("as a value", async () => {
      assert.equal((await cua.ok("type_text", { ...form.at("Edit", "Name"), text: "a🍒b" })).effect, "confirmed");
      assert.deepEqual(await app.events(), ["text Name=a🍒b"]);
    });
    await step("as keystrokes", async () => {
      assert.equal((await cua.ok("type_text", { ...canvas.target, text: "a🍒b" })).effect, "unverifiable");
      assert.deepEqual((await canvas.events()).filter((line) => line.startsWith("char")), [
        "char 0061",
        "char d83c",
        "char df52",
        "char 0062",
      ]);
    });
  },
);

desktopTest("with no element named, only the focused one of several fields gets the text", async (person) => {
  const { app, cua } = await openForm(person);
  await cua.refused("ambiguous_element", "type_text", { ...app.target, text: "lost" });
  await app.do("focus-email");
  await person.cover();
  assert.equal((await cua.ok("type_text", { ...app.target, text: "z@example.com" })).effect, "confirmed");
  assert.deepEqual(await app.events(), ["text Email=z@example.com"]);
});

desktopTest("a click on a field aims the session's typing at it", async (person) => {
  const { app, cua, form } = await openForm(person);
  await cua.ok("click", form.at("Edit", "City"));
  await cua.ok("type_text", { ...app.target, text: "Oslo" });
  await cua.ok("press_key", { ...app.target, key: "home" });
  assert.equal((await cua.ok("type_text", { ...app.target, text: "In " })).effect, "confirmed");
  await cua.ok("press_key", { ...app.target, key: "backspace" });
  assert.deepEqual(await app.events(), ["text City=Oslo", "text City=In Oslo", "text City=InOslo"]);
});

desktopTest("typing adds, set_value replaces, and line breaks survive", async (person) => {
  const { app, cua, form } = await openForm(person);
  for (const field of ["Notes", "Rich"]) {
    const at = form.at(/Edit|Document/, field);
    const results = [
      await cua.ok("type_text", { ...at, text: "one\n" }),
      await cua.ok("type_text", { ...at, text: "two" }),
      await cua.ok("set_value", { ...at, value: "three" }),
    ];
    assert.deepEqual(results.map(({ effect }) => effect), ["confirmed", "confirmed", "confirmed"]);
    assert.deepEqual(await app.events(), [`text ${field}=one\\n`, `text ${field}=one\\ntwo`, `text ${field}=three`]);
  }
});

desktopTest(
  "a field that takes only part of the text is partial, and a read-only one is refused",
  async (person, step) => {
    const { app, cua, form } = await openForm(person);
    await step("text that is cut short is partial", async () => {
      const cut = await cua.ok("type_text", { ...form.at("Edit", "Code"), text: "123456" });
      assert.deepEqual([cut.effect, cut.delivery.delivered_count], ["partial", 4]);
    });
    await step("a read-only field is refused", async () => {
      await cua.refused("element_disabled", "set_value", { ...form.at("Edit", "Total"), value: "0" });
    });
    await step("a line break in a one-line field is refused", async () => {
      await cua.refused("value_rejected", "set_value", { ...form.at("Edit", "Name"), value: "two\nlines" });
    });
    await step("a text past the limit is refused", async () => {
      await cua.refused("limit_exceeded", "type_text", {
        ...form.at(/Edit|Document/, "Notes"),
        text: "x".repeat(1_000_001),
      });
    });
    await step("the refused calls sent nothing", async () => {
      assert.deepEqual(await app.events(), ["text Code=1234"]);
    });
  },
);

desktopTest("every way of misnaming an element has its own refusal", async (person, step) => {
  const { app, cua, form } = await openForm(person);
  const { snapshot_id } = form;
  const { element_index, element_token } = form.element("Button", "Save");
  await step("half of an index and snapshot pair", async () => {
    await cua.refused("snapshot_id_required", "click", { element_index });
    await cua.refused("element_index_required", "click", { snapshot_id });
  });
  await step("a malformed snapshot id", async () => {
    await cua.refused("invalid_snapshot_id", "click", { snapshot_id: "7", element_index });
  });
  await step("a malformed token, or one past the last row", async () => {
    await cua.refused("invalid_element_token", "click", { element_token: "Save" });
    await cua.refused("invalid_element_token", "click", { element_token: `${snapshot_id}:9999` });
  });
  await step("a token with another window", async () => {
    await cua.refused("conflicting_element_target", "click", { element_token, ...person.app.target });
  });
  await step("a window of another process, or none", async () => {
    await cua.refused("window_target_mismatch", "get_window_state", { pid: person.app.pid, window_id: app.window_id });
    await cua.refused("window_target_not_found", "get_window_state", { window_id: 4 });
  });
  await step("a token beside a capture", async () => {
    await cua.refused("capture_action_refused", "click", { element_token, capture_id: "c1" });
  });
  await step("nothing was sent, and the right pair works", async () => {
    assert.deepEqual(await app.events(), []);
    await cua.ok("click", { snapshot_id, element_index });
    assert.deepEqual(await app.events(), ["click Save"]);
  });
});

desktopTest("query keeps matching rows and their numbers, and a limit says that it cut", async (person, step) => {
  const { app, cua, form } = await openForm(person);
  await step("a query keeps the matching rows and their numbers", async () => {
    const found = await cua.read(app, { query: "banana|PAY NOW" });
    assert.deepEqual(found.elements.map(({ label }) => label).filter((label) => !/Fruit/.test(label)), [
      "Banana",
      "Pay now",
    ]);
    assert.equal(found.element("Button", "Pay now").element_index, form.element("Button", "Pay now").element_index);
  });
  await step("a tree that is cut says by which limit", async () => {
    assert.deepEqual([form.truncated, form.elements_complete], [false, true]);
    for (const [limit, reason] of [[{ max_elements: 5 }, "max_elements"], [{ max_depth: 1 }, "max_depth"]]) {
      const cut = await cua.read(app, limit);
      assert.deepEqual([cut.truncated, cut.truncation_reason, cut.elements_complete], [true, reason, false]);
    }
  });
  await step("a limit that is too high is refused", async () => {
    await cua.refused("limit_exceeded", "get_window_state", { ...app.target, max_elements: 50_001 });
  });
});

desktopTest("background shortcuts work and type no letter", async (person, step) => {
  const { app, cua, form } = await openForm(person);
  await step("ctrl+a selects, so typing replaces", async () => {
    await cua.ok("type_text", { ...form.at(/Edit|Document/, "Rich"), text: "old" });
    await cua.ok("hotkey", { ...form.at(/Edit|Document/, "Rich"), keys: '["ctrl","a"]' });
    assert.equal((await cua.ok("type_text", { ...app.target, text: "new" })).effect, "confirmed");
  });
  await step("ctrl+s is sent to the window", async () => {
    await cua.ok("hotkey", { ...app.target, keys: ["ctrl+s"] });
  });
  await step("a shortcut with the Windows key is refused", async () => {
    await cua.refused("background_unavailable", "hotkey", { ...app.target, keys: ["win", "r"] });
  });
  await step("a plain key types its letter, and the shortcuts typed none", async () => {
    await cua.ok("press_key", { ...app.target, key: "s" });
    assert.deepEqual(await app.events(), ["text Rich=old", "text Rich=new", "shortcut Save", "text Rich=news"]);
  });
});

desktopTest("toolbar buttons are pressed and toggled, and the status bar is read", async (person) => {
  const { app, cua, form } = await openForm(person);
  await cua.ok("click", form.at("Button", "Cut"));
  assert.equal((await cua.ok("click", form.at(/Button|CheckBox/, "Bold"))).effect, "confirmed");
  assert.deepEqual(await app.events(), ["tool Cut", "tool Bold=1"]);
  assert.match(form.tree_markdown, /"3 orders"/);
});
