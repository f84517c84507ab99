// The refusals that no scenario meets on its way. tests/unit/refusal_codes_test.ts holds that every code has a test.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SW_HIDE, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE } from "../../ffi/constants/windows.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { at, FOREGROUND, openCanvas } from "./harness/canvas.ts";
import { desktopTest, startWin32, WINE_ONLY, wineOnly } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { openForm, plainDriver, relay } from "./harness/forms.ts";
import { until } from "./harness/setting.ts";
import { installBrowsers, Site, startPersonsEdge } from "./harness/web.ts";

const HWND_TOPMOST = -1;
const ONLY_THE_ORDER = SWP_NOSIZE | SWP_NOMOVE | SWP_NOACTIVATE;

const site = new Site({
  "/": `<title>Home</title><input aria-label=Nagging oninput="alert('Stop')"><a href=/twin target=_blank>New tab</a>
    <button onclick="open('/pop-up', '', 'left=300,top=300,width=500,height=400')">Pop up</button>`,
  "/twin": "<title>Twin</title>Loaded",
  "/pop-up": "<title>Pop-up</title>",
});
installBrowsers();

desktopTest("a session is held to its capture scope", async (person, step) => {
  const { app, cua } = await openCanvas(person);
  await step("an automatic one gets the desktop only once it is escalated", async () => {
    const session = "auto";
    await cua.ok("start_session", { session, capture_scope: "auto" });
    await cua.refused("desktop_escalation_required", "get_desktop_state", { session });
    await cua.ok("escalate_session", { session, reason: "other" });
    await cua.ok("get_desktop_state", { session, max_image_dimension: 8 });
  });
  await step("one that keeps to the desktop gets no window", async () => {
    const session = "desktop";
    await cua.ok("start_session", { session, capture_scope: "desktop" });
    await cua.refused("window_scope_disabled", "get_window_state", { ...app.target, session });
  });
});

desktopTest("a window that cannot be clicked, pictured or found is refused", async (person, step) => {
  const { app, cua, input } = await openCanvas(person);
  await step("a real click is not sent through a window that is always on top", async () => {
    assert.ok(await user32.SetWindowPos(person.app.window_id, HWND_TOPMOST, 0, 0, 0, 0, ONLY_THE_ORDER));
    await cua.refused("background_occluded", "click", { ...app.target, ...at(200, 200), ...FOREGROUND });
    assert.deepEqual(await input(), []);
    await person.hasFocusBack();
  });
  await step("a hidden window has no picture", async () => {
    user32.ShowWindow(app.window_id, SW_HIDE);
    await cua.refused("capture_failed", "get_window_state", { ...app.target, include_accessibility_tree: false });
  });
  await step("a process that has ended is not found", async () => {
    await app[Symbol.asyncDispose]();
    await cua.refused("process_not_found", "debug_window_info", { pid: app.pid });
  });
});

desktopTest("keys are not sent when their element does not take the focus", async (person) => {
  const [app, cua] = await Promise.all([startWin32("office"), plainDriver()]);
  await person.cover();
  await cua.refused("foreground_unavailable", "press_key", { ...app.target, name: "Apply", key: "f5", ...FOREGROUND });
  assert.deepEqual(await app.events(), []);
  await person.hasFocusBack();
});

desktopTest("on ARM64, text is not typed into a console, which would drop it", async (person) => {
  const { app, input } = await openCanvas(person, ["--class", "ConsoleWindowClass"]);
  const onArm = new Cli({ PROCESSOR_IDENTIFIER: "ARMv8 (64-bit) Family 8" });
  await onArm.refused("input_delivery_unavailable", "type_text", { ...app.target, text: "x", ...FOREGROUND });
  assert.deepEqual(await input(), []);
  await person.hasFocusBack();
});

desktopTest("a file that the driver cannot use is refused", async (_person, step) => {
  const cli = new Cli();
  await step("an exe that is no program", async () => {
    const path = join(cli.home, "broken.exe");
    writeFileSync(path, "This is no program");
    await (await plainDriver()).refused("launch_failed", "launch_app", { path });
  });
  await step("a file where the session store should be", async () => {
    writeFileSync(join(cli.home, "sessions"), "");
    await cli.refused("store_unavailable", "start_session");
  });
});

desktopTest("what a browser cannot do or tell apart is refused", async (_person, step) => {
  const cua = await plainDriver();
  const { target_id, tab_id, prepared_pid: pid } = await cua.ok("browser_prepare", { allow_launch: true });
  const home = { target_id, tab_id };
  await cua.ok("browser_navigate", { ...home, url: site.url });

  await step("typing stops at a dialog, and says how far it came", async () => {
    const typing = { ...home, name: "Nagging", text: "abc", mode: "keystrokes" };
    const { delivered_count } = await cua.refused("browser_input_incomplete", "browser_type", typing);
    await cua.ok("browser_dialog", { ...home, action: "dismiss" });
    assert.equal(delivered_count, 1);
  });
  await step("a tab that does not exist", async () => {
    await cua.refused("browser_tab_not_found", "get_browser_state", { target_id, tab_id: "none" });
  });
  await step("two tabs with one title", async () => {
    for (let i = 0; i < 2; i++) {
      const { new_tabs } = await cua.ok("browser_click", { ...home, name: "New tab" });
      await cua.ok("browser_wait_for", { target_id, tab_id: new_tabs[0], text: "Loaded" });
    }
    const { tabs } = await cua.refused("browser_tab_required", "get_browser_state", { target_id, tab_title: "Twin" });
    assert.equal(tabs.length, 2);
  });
  await step("two windows with one place and title", async () => {
    for (let i = 0; i < 2; i++) await cua.ok("browser_click", { ...home, name: "Pop up" });
    const { window_id } = await until("both pop-ups are shown", async () => {
      const { windows } = await cua.ok("list_windows", { pid });
      const popUps = windows.filter(({ title }) => title.startsWith("Pop-up"));
      return popUps.length === 2 && popUps[0];
    });
    await cua.refused("browser_binding_ambiguous", "get_browser_state", { window_id });
  });
  await step("a profile that cannot be removed is reported as the session ends", async () => {
    const profiles = join(cua.home, "browser-profiles");
    const profile = join(profiles, readdirSync(profiles)[0]);
    const before = Deno.cwd();
    // Windows does not remove the folder that a process works in.
    Deno.chdir(profile);
    try {
      const { failed_hooks } = await cua.refused("session_cleanup_partial", "end_session");
      assert.deepEqual(failed_hooks.map(({ hook }) => hook), ["browsing"]);
    } finally {
      Deno.chdir(before);
    }
  });
});

desktopTest("the person's browser may turn the connection down", async (person) => {
  await using theirs = await startPersonsEdge(site.url, "Home");
  await person.cover();
  // Nobody is there to say no to a consent prompt. An unknown path is turned down in the same way.
  const [port] = readFileSync(join(theirs.profile, "DevToolsActivePort"), "utf8").split("\n");
  const local = Deno.makeTempDirSync();
  const usualProfile = join(local, "Microsoft", "Edge", "User Data");
  mkdirSync(usualProfile, { recursive: true });
  writeFileSync(join(usualProfile, "DevToolsActivePort"), `${port}\n/devtools/browser/${crypto.randomUUID()}`);
  await using cua = await Mcp.start({ LOCALAPPDATA: local }, ["--grant", "existing-profile"]);
  const attach = { ...theirs.target, strategy: { kind: "existing_profile" } };
  await cua.refused("browser_consent_revoked", "browser_prepare", attach);
});

wineOnly("it would install ffmpeg", () => {
  desktopTest("ffmpeg is not installed without winget", async () => {
    await (await plainDriver()).refused("install_failed", "install_ffmpeg", { confirm: true });
  });
});

wineOnly(WINE_ONLY.relay, () => {
  desktopTest("when UI Automation fails as an element is looked up, nothing is sent", async (person) => {
    const { app, cua, form } = await openForm(person, "win32 read by UIA");
    relay.fault("fail-all", app);
    await cua.refused("system_error", "click", form.at("Button", "Save"));
    relay.clearFaults();
    assert.deepEqual(await app.events(), []);
  });
});
