// Upstream's SDKs, unmodified, as clients of a daemon that is running.
import assert from "node:assert/strict";
import { installOcr } from "../apps/harness/ocr.ts";
import { rawClient, startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { setting, until } from "../e2e/harness/setting.ts";
import { callTool, clickInput, fillInForm, readForm, targetOf, windowOf } from "./sdk/form.ts";
import { long, SdkClient, SDKS, typed } from "./sdk/sdk_client.ts";

const session = "job";

for (const [language, { start, needs }] of Object.entries(SDKS)) {
  desktopTest(`the ${language} SDK fills in a covered form, and every method parses`, async (person, step) => {
    await using sdk = start();
    const cli = new Cli({ CUA_DRIVER_NO_OVERLAY: "" });
    await using daemon = await startDaemon(cli, {
      flags: ["--cursor-theme", "cua.dot", "--cursor-reduced-motion", "on", "--dwell-ms", "0"],
    });
    const [app, canvas] = await Promise.all([startWin32(), startWin32("canvas")]);
    await person.cover();
    await Promise.all([app.events(), canvas.events()]);
    await sdk.make("driver", "CuaDriver.connect", daemon.pipe);

    /** Calls a method with its input record. */
    function send(method: string, fields: object = {}) {
      return sdk.call(`driver.${method}`, typed(`${method[0].toUpperCase()}${method.slice(1)}Input`, fields));
    }
    /** The same, for a method that gives a tool's result. It must be no refusal. */
    async function ok(method: string, fields: object = {}) {
      const result = await send(method, fields);
      assert.equal(result.isError, false, `${method}: ${result.text}`);
      return { ...result, data: JSON.parse(result.structuredJson) };
    }

    await step("it learns of the daemon and the desktop", async () => {
      const { pid, embedded, contractVersion } = await sdk.call("driver.metadata");
      assert.deepEqual([pid, embedded, contractVersion], [daemon.pid, false, "0.8.0"]);
      assert.equal(await sdk.call("driver.isAvailable"), true);
      assert.equal(await sdk.call("driver.socketPath"), daemon.pipe);
      assert.ok(!await sdk.call("driver.runtimeScopePrefix"));
      await sdk.assertVariant(await sdk.call("driver.executionMode"), "DriverExecutionMode.Daemon");
      assert.ok(JSON.parse(await sdk.call("driver.listToolsJson")).tools.some(({ name }) => name === "click"));
      assert.ok((await send("listApps")).apps.some(({ pid }) => pid === app.pid));
      const { windows } = await send("listWindows", { pid: app.pid, onScreenOnly: true });
      assert.deepEqual(windows.map(({ title }) => title), ["Order form"]);
      assert.ok((await ok("getScreenSize")).data.width > 0);
      assert.equal(typeof (await ok("getCursorPosition")).data.x, "number");
      assert.equal((await ok("getDesktopState", { maxImageDimension: 64 })).images.length, 1);
    });

    await step("it fills in the form", () => fillInForm(sdk, app));

    await step("it checks the form, and uses its menu and frame", async () => {
      const selector = typed("ElementSelector", { role: "Edit", labelContains: "City" });
      const expect = [
        typed("StatePredicate", { element: typed("ElementPredicate", { selector, valueEquals: "Oslo" }) }),
      ];
      const { verification } = await ok("verifyState", { ...windowOf(app), pid: long(app.pid), expect });
      await sdk.assertVariant(verification.status, "VerificationStatus.Satisfied");
      const framed = await ok("setWindowFrame", { ...windowOf(app), x: 70, y: 70, width: 640, height: 600 });
      await sdk.assertVariant(framed.action.effect, "ActionEffect.Confirmed");
      const menu = await send("invokeMenu", { ...windowOf(app), path: ["File", "Print"] });
      assert.ok(menu.isError && menu.errorCode, menu.text);
      await ok("hotkey", { keys: ["ctrl", "s"], target: targetOf(app) });
      assert.equal((await app.events()).length, 1, "the shortcut alone has arrived");
    });

    await step("it points, drags, scrolls and presses on a canvas", async () => {
      const target = targetOf(canvas);
      const picture = await callTool(sdk, "get_window_state", canvas.target);
      const captureId = JSON.parse(picture.structuredJson).capture_id;
      const captured = clickInput(canvas, typed("ClickPosition.CapturedCoordinates", { x: 300, y: 120, captureId }));
      await sdk.call("driver.click", captured);
      assert.equal((await sdk.fails("driver.click", captured)).errorCode, "capture_not_found");
      await sdk.call("driver.click", clickInput(canvas, typed("ClickPosition.Coordinates", { x: 100, y: 120 })));
      await ok("drag", { fromX: 100, fromY: 120, toX: 200, toY: 160, target, durationMs: long(50), steps: long(2) });
      await ok("scroll", { x: 100, y: 120, direction: typed("ScrollDirection.Down"), amount: long(1), target });
      await ok("pressKey", { key: "f5", target });
      for (const name of ["double_click", "right_click"]) await callTool(sdk, name, { ...canvas.target, x: 90, y: 90 });
      await callTool(sdk, "type_text_chars", { ...canvas.target, text: "q" });
      const events = (await canvas.events()).filter((line) => !/^(move|drag|up|keyup) /.test(line));
      const withoutPoints = events.map((line) => line.replace(/ \d+ \d+$/, ""));
      assert.deepEqual(withoutPoints, [
        ...["down left", "down left", "down left", "wheel -120", "keydown 74"],
        ...["down left", "double left", "down right", "char 0071"],
      ]);
    });

    await step("a new dialog and a read-back that disagrees are told in the text", async () => {
      const { token } = await readForm(sdk, app);
      const cut = await callTool(sdk, "type_text", { element_token: token("Edit", "Code"), text: "123456" });
      await sdk.assertVariant(cut.action.effect, "ActionEffect.Partial");
      const framed = await ok("setWindowFrame", { ...windowOf(app), x: 70, y: 70, width: 2, height: 2 });
      await sdk.assertVariant(framed.action.effect, "ActionEffect.Unverifiable");
      assert.match(framed.text, /not what was asked for/);
      await ok("setWindowFrame", { ...windowOf(app), x: 70, y: 70, width: 640, height: 600 });
      const asked = await callTool(sdk, "click", { element_token: token("Button", "Ask"), observe: true });
      assert.match(asked.text, /Opened .*Confirm order/);
      await callTool(sdk, "click", { window: "Confirm order", name: "OK", timeout_ms: 30_000 });
      await app.saw("dialog OK");
      await person.hasFocusBack();
    });

    await step("refusals reach it with their codes", async () => {
      const outside = clickInput(canvas, typed("ClickPosition.Coordinates", { x: 9000, y: 9000 }));
      const { kind, errorCode } = await sdk.fails("driver.click", outside);
      assert.deepEqual([kind, errorCode], ["Tool", "point_outside_window"]);
      const disabled = { ...app.target, name: "Locked", timeout_ms: 30_000 };
      const locked = await sdk.call("driver.callTool", "click", JSON.stringify(disabled));
      assert.deepEqual([locked.isError, locked.errorCode], [true, "element_disabled"], locked.text);
      const gone = typed("GetWindowStateInput", { pid: app.pid, windowId: long(1) });
      assert.equal((await sdk.fails("driver.getWindowState", gone)).errorCode, "window_target_not_found");
      assert.equal((await send("pressKey", { key: "nope", target: targetOf(app) })).errorCode, "invalid_arguments");
    });

    await step("it parses a picture", async () => {
      const picture = await callTool(sdk, "get_window_state", canvas.target);
      const options = typed("ParseVisualRegionsOptions", { kinds: [typed("VisualRegionKind.Text")], maxRegions: 100 });
      const input = { captureId: JSON.parse(picture.structuredJson).capture_id, options };
      const stranger = await send("parseVisualRegions", { ...input, captureId: "capture_0" });
      assert.equal(stranger.errorCode, "capture_not_found");
      installOcr(cli);
      const { data } = await ok("parseVisualRegions", input);
      assert.ok(data.regions.some(({ text }) => text.includes("Canvas")), JSON.stringify(data.regions));
    });

    await step("it uses the clipboard", async () => {
      await ok("clipboardWrite", { text: language });
      assert.equal((await ok("clipboardRead", { includeText: true })).data.text, language);
    });

    await step("it styles and moves the agent cursor, whose defaults are the daemon's flags", async () => {
      const { theme, motion } = (await ok("getAgentCursorState", { session })).data;
      assert.deepEqual([theme.id, theme.reduced_motion, motion.dwell_after_click_ms], ["cua.dot", "on", 0]);
      await ok("setAgentCursorEnabled", { session, enabled: true });
      const styled = await ok("setAgentCursorMotion", { session, style: typed("CursorMotionStyle.Classic") });
      assert.equal(styled.data.motion.style, "classic");
      const look = { session, themeId: "cua.contrast", reducedMotion: typed("CursorReducedMotion.On") };
      assert.equal((await ok("setAgentCursorTheme", look)).data.theme.id, "cua.contrast");
      const moved = await ok("moveCursor", { session, x: 200, y: 200 });
      await sdk.assertVariant(moved.action.effect, "ActionEffect.Confirmed");
      await send("endSession", { session });
    });

    await step("it starts, escalates, lists and ends a session", async () => {
      const started = await send("startSession", { session, captureScope: typed("CaptureScope.Auto") });
      assert.deepEqual([started.active, started.revived], [true, true]);
      await send("escalateSession", { session, reason: typed("EscalationReason.NoWindowTarget") });
      await sdk.assertVariant((await send("getSessionState", { session })).effectiveScope, "EffectiveScope.Desktop");
      assert.equal((await send("getSession", { session })).session, session);
      assert.equal((await send("listSessions")).sessions.length, 2);
      const { sessions } = JSON.parse(await sdk.call("driver.listHostSessionsJson"));
      assert.deepEqual(sessions.map((row) => row.client_kind), [sdk.kind, sdk.kind]);
      assert.equal((await send("endSession", { session })).active, false);
      assert.equal((await send("getScreenSize", { session })).errorCode, "session_ended");
    });

    await step("another client of the SDK cannot use its tokens", async () => {
      const { on } = await readForm(sdk, app);
      await sdk.make("other", "CuaDriver.connect", daemon.pipe);
      assert.equal((await sdk.fails("other.click", on("Button", "Save"))).errorCode, "stale_element_token");
      await sdk.call("other.$destroy");
    });

    await step("no method is left out, and its sessions end with it", async () => {
      await sdk.call("driver.shutdown");
      assert.deepEqual(await sdk.uncalled("driver"), []);
      await sdk.call("driver.$destroy");
      using raw = await rawClient(daemon.pipe);
      await until("no session is left", async () => (await raw.ask({ method: "sessions_list" })).result.count === 0);
    });
  }, { needs });
}

for (const [version, flags] of [["0.28.2", []], ["0.24.0", ["--contract-version", "0.7.0"]]]) {
  desktopTest(`the TypeScript SDK ${version} ticks a box in a covered form`, async (person) => {
    await using sdk = SdkClient.typeScript({}, setting.programs[`typescript_sdk_${version}`]);
    await using daemon = await startDaemon(new Cli(), { flags });
    const app = await startWin32();
    await person.cover();
    await sdk.make("driver", "CuaDriver.connect", daemon.pipe);
    const { action } = await callTool(sdk, "click", { ...app.target, name: "Gift wrap", timeout_ms: 30_000 });
    await sdk.assertVariant(action.effect, "ActionEffect.Confirmed");
    assert.deepEqual(await app.events(), ["check Gift wrap=1"]);
  }, { needs: [`typescript_sdk_${version}`] });
}
