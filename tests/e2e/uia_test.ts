import assert from "node:assert/strict";
import { user32 } from "../../ffi/dlls/user32.ts";
import { extendedStyleOf } from "../../platform/windows/handles.ts";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { MANAGED, openForm, plainDriver, relay, uiaDriver } from "./harness/forms.ts";
import { HAS_RELAY, Relay, startManaged } from "./harness/relay.ts";
import { setting, until } from "./harness/setting.ts";

desktopTest("a token finds its WPF element again in a new process, unless its row has changed", async (person) => {
  const app = await startManaged("wpf");
  await person.cover();
  const cli = new Cli(relay.env);
  const form = await cli.read(app, { timeout_ms: 30_000 });
  assert.equal(form.reader, "uia");
  const typed = await cli.ok("type_text", { ...form.at("Edit", "City"), text: "Oslo" });
  assert.deepEqual([typed.effect, typed.route], ["confirmed", "accessibility"]);
  await app.do("rename-row 1 Durian");
  await cli.refused("stale_element_token", "click", form.at("ListItem", "Banana"));
  assert.deepEqual(await app.events(), ["text City=Oslo"]);
}, MANAGED);

desktopTest(
  "WPF: a document's text is read, a virtualised row is chosen, and an action can be named",
  async (person, step) => {
    const { app, cua, form } = await openForm(person, "wpf");
    await step("a document's text and a combo box's value are read", () => {
      assert.match(form.element("Document", "Rich").value, /\w+/);
      assert.equal(form.element("ComboBox", "Size").value, "Small");
    });
    await step("a virtualised row is chosen by name", async () => {
      assert.doesNotMatch(form.tree_markdown, /Row 55/);
      assert.equal((await cua.ok("set_value", { ...form.at("List", "Fruit"), value: "Row 55" })).effect, "confirmed");
    });
    await step("a named action is used, or refused if it is not offered", async () => {
      await cua.ok("click", { ...form.at("Button", "Save"), action: "default_action" });
      await cua.refused("action_unsupported", "click", { ...form.at("Button", "Save"), action: "toggle" });
      assert.deepEqual(await app.events(), ["select Fruit=Row 55", "click Save"]);
    });
  },
  MANAGED,
);

for (const toolkit of ["wpf", "winforms"]) {
  desktopTest(
    `${toolkit}: a menu that fills as it opens fires once; a wrong or disabled item is refused`,
    async (person, step) => {
      const { app, cua } = await openForm(person, toolkit);
      await step("an item that appears as its menu opens is invoked", async () => {
        await cua.ok("invoke_menu", { ...app.target, path: ["File", "Recent", "one.txt"] });
      });
      await step("a wrong path is refused, with the items that exist", async () => {
        const wrong = await cua.refused("menu_path_unavailable", "invoke_menu", {
          ...app.target,
          path: ["File", "Open"],
        });
        assert.deepEqual(wrong.items.map((name) => name.replace("...", "")), ["New", "Print", "Recent"]);
      });
      await step("a disabled item is refused", async () => {
        await cua.refused("element_disabled", "invoke_menu", { ...app.target, path: ["File", "Print"] });
      });
      await step("case is ignored, each item fired once, and no menu is left open", async () => {
        await cua.ok("invoke_menu", { ...app.target, path: ["file", "new"] });
        assert.deepEqual(await app.events(), ["menu one.txt", "menu New"]);
        assert.equal((await cua.ok("list_windows", { pid: app.pid })).windows.length, 1, "no menu is left open");
      });
    },
    MANAGED,
  );
}

desktopTest("a focus guard is undone when the driver is killed in the middle of an action", async (person) => {
  const app = await startManaged("wpf");
  await person.cover();
  const style = extendedStyleOf(app.window_id);
  const cua = await Mcp.start(relay.env);
  await cua.ok("click", (await cua.read(app, { timeout_ms: 30_000 })).at("Button", "Block"));
  assert.notEqual(extendedStyleOf(app.window_id), style, "the frozen app still has the guard");
  Deno.kill(cua.pid, "SIGKILL");
  await app.do("thaw");
  await until("the guard is gone", () => extendedStyleOf(app.window_id) === style);
  assert.ok(user32.IsWindowEnabled(app.window_id));
}, MANAGED);

desktopTest("LibreOffice's class is read and operated through MSAA, from separate processes", async (person, step) => {
  const app = await startWin32("office");
  await person.cover();
  const cli = new Cli(relay.env);
  const form = await cli.read(app);
  assert.equal(form.reader, "msaa");
  await step("its elements are operated and read back", async () => {
    const results = [
      await cli.ok("type_text", { ...form.at("Edit", "Title"), text: " 2" }),
      await cli.ok("click", form.at("CheckBox", "Bold")),
      await cli.ok("click", form.at("Button", "Apply")),
    ];
    assert.deepEqual(results.map(({ effect, via }) => `${effect} ${via}`), [
      "confirmed msaa",
      "confirmed msaa",
      "unverifiable msaa",
    ]);
  });
  await step("a renamed element's token is stale", async () => {
    await app.do("rename Delete");
    await cli.refused("stale_element_token", "click", form.at("Button", "Apply"));
    assert.deepEqual(await app.events(), ["text Title=Draft 2", "check Bold=1", "click Apply"]);
  });
});

desktopTest("a classic control is read through UI Automation and operated by message", async (person) => {
  const app = await startWin32();
  await person.cover();
  const cua = await uiaDriver();
  const form = await cua.read(app);
  const results = [
    await cua.ok("type_text", { ...form.at("Edit", "Name"), text: "Ada" }),
    await cua.ok("click", form.at("CheckBox", "Gift wrap")),
    await cua.ok("click", form.at("ListItem", "Cherry")),
    await cua.ok("set_value", { ...form.at("ComboBox", "Size"), value: "Medium" }),
  ];
  assert.equal(form.reader, "uia");
  assert.deepEqual([...new Set(results.map(({ effect, via }) => `${effect} ${via}`))], ["confirmed control_message"]);
  assert.deepEqual(await app.events(), [
    "text Name=Ada",
    "check Gift wrap=1",
    "select Fruit=Cherry",
    "select Size=Medium",
  ]);
  if (HAS_RELAY) assert.deepEqual(relay.stats().proxyActions, []);
});

wineOnly(WINE_ONLY.relay, () => {
  desktopTest("a tree takes as many round trips with 1,000 elements as with 10", async (person, step) => {
    const apps = await Promise.all(["10", "1000"].map((count) => startManaged("wpf", ["--elements", count])));
    await person.cover();
    const trips = [];
    for (const app of apps) {
      const before = relay.stats().roundTrips;
      const { element } = await (await uiaDriver()).read(app, { timeout_ms: 30_000 });
      element("Button", app === apps[0] ? "Item 10" : "Item 1000");
      trips.push(relay.stats().roundTrips - before);
    }
    assert.equal(trips[1], trips[0]);

    await step("the whole answer that tells of one change among them is at most 1 kB", async () => {
      await apps[1].do("rename-item 500 Renamed");
      const look = { ...apps[1].target, since: "latest", include_screenshot: false, timeout_ms: 30_000 };
      const answer = await (await uiaDriver()).client.callTool({ name: "get_window_state", arguments: look });
      assert.match(answer.structuredContent.tree_diff, /^~ \[\d+\] Button "Renamed".*\n$/);
      const bytes = new TextEncoder().encode(JSON.stringify(answer)).length;
      assert.ok(bytes <= 1000, `${bytes} bytes`);
    });
  }, MANAGED);

  desktopTest("faulty providers give the full tree, each element once, or a reported failure", async (person, step) => {
    const { app, cua, form } = await openForm(person, "wpf");
    const labels = ({ elements }) => elements.map(({ role, label }) => `${role} ${label}`);
    for (const fault of ["fail-subtree-once", "fail-subtree", "cycle"]) {
      await step(`${fault} gives the full tree, each element once`, async () => {
        relay.fault(fault, app);
        assert.deepEqual(labels(await cua.read(app, { timeout_ms: 30_000 })), labels(form));
      });
      relay.clearFaults();
    }
    await step("fail-all is refused, or gives the picture alone", async () => {
      relay.fault("fail-all", app);
      await cua.refused("tree_unavailable", "get_window_state", { ...app.target, include_screenshot: false });
      const pictured = await cua.ok("get_window_state", app.target);
      assert.deepEqual([pictured.degraded, pictured.elements_complete, pictured.image.length > 0], [true, false, true]);
    });
    relay.clearFaults();

    await step("late-value is unverifiable, and is typed once", async () => {
      const again = await cua.read(app);
      relay.fault("late-value", app);
      assert.equal((await cua.ok("type_text", { ...again.at("Edit", "Name"), text: "once" })).effect, "unverifiable");
      assert.deepEqual(await app.events(), ["text Name=once"]);
    });
    relay.clearFaults();
  }, MANAGED);

  desktopTest("content that comes late, or hangs off the desktop, is found", async (person, step) => {
    const classes = { "late-content": "Chrome_WidgetWin_1", "core-window": "Windows.UI.Core.CoreWindow" };
    for (const [fault, windowClass] of Object.entries(classes)) {
      const app = await startWin32("form", ["--class", windowClass]);
      await person.cover();
      await step(fault, async () => {
        relay.fault(fault, app);
        const form = await (await uiaDriver()).read(app, { timeout_ms: 30_000 });
        assert.equal(form.reader, "uia", fault);
        form.element("Button", "Save");
      });
      relay.clearFaults();
    }
  });

  desktopTest("many rounds of reading and acting hold no more references than 5", async (person) => {
    const rounds = setting.soak ? 500 : 100;
    const app = await startManaged("wpf", ["--elements", "3"]);
    await person.cover();
    using own = new Relay();
    await using cua = await Mcp.start(own.env);
    const held = [];
    for (let round = 1; round <= rounds; round++) {
      await cua.ok("click", (await cua.read(app, { timeout_ms: 30_000 })).at("Button", "Item 2"));
      if (round === 5 || round === rounds) held.push(own.stats().references);
    }
    assert.ok(held[1] <= held[0], held.join(" then "));
    assert.equal((await app.events()).length, rounds);
  }, MANAGED);
});

wineOnly("it reads through Wine's UI Automation", () => {
  desktopTest("WPF is also read through Wine's own UI Automation", async (person) => {
    // Wine's takes some 80 ms for each element.
    const app = await startManaged("wpf", ["--elements", "3"], { relay: false });
    await person.cover();
    const { tree_markdown, reader } = await (await plainDriver()).read(app, { timeout_ms: 30_000 });
    assert.equal(reader, "uia");
    assert.match(tree_markdown, /Button "Item 3"/);
  }, MANAGED);
});

desktopTest("page reads a document through UI Automation where there is no DevTools", async (person) => {
  const { app, cua } = await openForm(person, "wpf");
  const { route, result } = await cua.ok("page", { ...app.target, action: "get_text" });
  assert.deepEqual([route, result.trim()], ["accessibility", "Thank you for your order."]);
}, MANAGED);
