// Chromium's, XAML's and WebView2's windows through UI Automation, on a fixture that behaves as they are known to.
import assert from "node:assert/strict";
import { user32 } from "../../ffi/dlls/user32.ts";
import { desktopTest } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { Fixture } from "./harness/fixture.ts";
import { relay, uiaDriver } from "./harness/forms.ts";
import { HAS_RELAY } from "./harness/relay.ts";
import { setting, until } from "./harness/setting.ts";

const WINUI = ["--class", "WinUIDesktopWin32WindowClass"];
/** A one-shot call starts its helper process inside its deadline, which takes long on a busy machine. */
const PATIENT = { timeout_ms: 30_000 };

async function openWeb(person, args: string[] = []) {
  const env = { UIA_RELAY_DLL: setting.programs["uia_relay.dll"] ?? "" };
  const [app, cua] = await Promise.all([Fixture.start([setting.programs["web.exe"], ...args], { env }), uiaDriver()]);
  await person.cover();
  return { app, cua, named: (name: string) => ({ ...app.target, name }) };
}

desktopTest(
  "a Chromium window: its page is waited for, clicked by mouse, and never flattened",
  async (person, step) => {
    const { app, cua, named } = await openWeb(person);
    await step("a toolbar and an empty Document do not pass for the page", async () => {
      await app.do("unbuild-page");
      const early = await cua.read(app);
      await app.do("build-page");
      early.element("Edit", "Address");
      assert.equal(early.elements_complete, false);
      assert.match(early.degraded_reason, /^page_content_missing/);
      assert.equal((await cua.read(app)).elements_complete, true);
    });
    await step(
      "a page that is no longer drawn says that its tree may be old, and is not clicked by place",
      async () => {
        await app.do("hide-page");
        const hidden = await cua.read(app);
        await cua.ok("click", named("Send"));
        assert.deepEqual(await app.events(), ["invoke Send"]);
        await app.do("show-page");
        assert.match(hidden.degraded_reason, /^page_hidden/);
      },
    );
    await step("an element gets a posted click, which is read back", async () => {
      const results = [await cua.ok("click", named("Send")), await cua.ok("click", named("Urgent"))];
      assert.deepEqual(await app.events(), ["click Send", "click Urgent"]);
      assert.deepEqual(results.map(({ effect }) => effect), ["unverifiable", "confirmed"]);
    });
    await step("one under a banner, one with no place and a caption button are invoked", async () => {
      for (const name of ["Accept", "Skip", "Close tab"]) await cua.ok("click", named(name));
      assert.deepEqual(await app.events(), ["invoke Accept", "invoke Skip", "invoke Close tab"]);
    });
    await step("so is a link whose middle is on other words", async () => {
      await cua.ok("click", named("terms of use"));
      assert.deepEqual(await app.events(), ["invoke terms of use"]);
    });
    await step("a rich editor with something in it is refused; a plain or empty field takes text", async () => {
      for (const name of ["Body", "Sketch", "Note"]) {
        const { next } = await cua.refused("background_unavailable", "type_text", { ...named(name), text: "!" });
        assert.match(next, /browser_type.*foreground/);
      }
      for (const name of ["Subject", "Reply"]) await cua.ok("type_text", { ...named(name), text: "!" });
      assert.deepEqual(await app.events(), ["text Subject=Hello!", "text Reply=!"]);
    });
    await step("a page is also hidden with no window over it, as when the screen is off", async () => {
      await app.do("hide-page");
      await cua.ok("bring_to_front", app.target);
      assert.match((await cua.read(app)).degraded_reason, /^page_hidden/);
      await person.cover();
    });
  },
);

desktopTest("the guard that disables a window spares its menu, and outlasts its dialog", async (person, step) => {
  const { app, cua, named } = await openWeb(person, WINUI);
  await step("a menu stays open for the next action, and for its own item", async () => {
    for (const name of ["More", "Send", "Print", "Close tab"]) await cua.ok("click", named(name));
    assert.deepEqual(await app.events(), ["invoke More", "invoke Send", "invoke Print", "invoke Close tab"]);
  });
  for (const [caller, driver] of [["a server", cua], ["a one-shot call", new Cli(relay.env)]]) {
    await step(`a dialog that ${caller} opened blocks its owner until it closes`, async () => {
      const { new_windows: [dialog] } = await driver.ok("click", { ...named("Attach"), ...PATIENT });
      await cua.refused("window_blocked", "click", named("Send"));
      await cua.ok("close_window", { window_id: dialog.window_id });
      await until("the owner is enabled", () => user32.IsWindowEnabled(app.window_id));
      assert.deepEqual(await app.events(), ["invoke Attach"]);
    });
  }
});

desktopTest("what follows a WebView2 is read and found, though bulk reads end at it", async (person, step) => {
  const { app, cua, named } = await openWeb(person, [...WINUI, "--child-class", "Chrome_WidgetWin_0"]);
  if (HAS_RELAY) relay.fault("stop-at-page", app);
  await step("the tree has the page and what follows it", async () => {
    const { element, elements_complete } = await cua.read(app);
    element("Button", "Send");
    element("Button", "Attach");
    assert.equal(elements_complete, true);
  });
  await step("the page's values may be echoes, and its rich editor is spared", async () => {
    assert.equal((await cua.ok("type_text", { ...named("Subject"), text: "!" })).effect, "unverifiable");
    await cua.refused("background_unavailable", "type_text", { ...named("Body"), text: "!" });
    assert.deepEqual(await app.events(), ["text Subject=Hello!"]);
  });
  await step("a token finds an element after the page in a new process", async () => {
    const cli = new Cli(relay.env);
    const { at } = await cli.read(app, PATIENT);
    await cli.ok("click", { ...at("Button", "Attach"), ...PATIENT });
    assert.deepEqual(await app.events(), ["invoke Attach"]);
  });
  relay.clearFaults();
});

desktopTest("a password field in a browser's window gets no secret, since its site is unknown", async (person) => {
  const browsers = { type_text: [], set_value: ["--class", "MozillaWindowClass", "--child-class", "Page"] };
  for (const [tool, classes] of Object.entries(browsers)) {
    const { app, cua, named } = await openWeb(person, ["--password", ...classes]);
    const { text } = await cua.refused("secret_target_refused", tool, { ...named("Subject"), secret: "ledger" });
    assert.match(text, /may be on a web page/);
    assert.deepEqual(await app.events(), []);
  }
});
