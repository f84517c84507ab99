// Who changed the foreground during an action: the person, whose choice stands, or the app, which is undone.
// The test's own process plays the person, with real input.
import assert from "node:assert/strict";
import { WAIT_OBJECT_0 } from "../../ffi/constants/processes.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { openChangeEvent } from "../../platform/input/foreground_hook.ts";
import { RealInput } from "../../platform/input/real_input.ts";
import { centre } from "../../platform/model/geometry/geometry.ts";
import { MODIFIER_KEYS, SPACE, TAB } from "../../platform/model/input/keys.ts";
import { sleep } from "../../platform/model/time/deadline.ts";
import { cursorPosition } from "../../platform/windows/displays.ts";
import { Window } from "../../platform/windows/window.ts";
import { startChild } from "./harness/child.ts";
import { desktopTest, startWin32, wineOnly } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { openForm, plainDriver } from "./harness/forms.ts";
import { HAS_RELAY as UNDER_WINE } from "./harness/relay.ts";
import { setting, until } from "./harness/setting.ts";

const PRESS_MS = 80;
const NO_VACANCY = "Windows documents no way to leave no window in front";

async function click(at) {
  using input = new RealInput();
  input.mouse({ type: "move", at });
  await sleep(PRESS_MS);
  input.mouse({ type: "down", at, button: "left" });
  await sleep(PRESS_MS);
}

/** Waits until the driver has typed on into the app, so that it has had a turn to look around. */
async function letDriverLook(app) {
  const typed = () => app.journal.filter((line) => line.startsWith("char ")).length;
  const before = typed();
  await until("two more characters have come", () => typed() >= before + 2);
}

/** Holds keys until the driver has had a turn to see them. */
async function press(app, ...keys) {
  using input = new RealInput();
  for (const key of keys) input.key(key, "down");
  await letDriverLook(app);
}

/** Opens another window of the app, and narrows the person's so that a click can reach it. */
async function openSecondWindow(person, app) {
  await person.app.do("resize 740 700");
  await app.do("open-second");
  return Window.at(Number(app.journal.find((line) => line.startsWith("second ")).split(" ")[1]));
}

/** Runs `meanwhile` while the driver types into an app that has two windows. Returns what was in front in the end. */
async function whileTyping(person, delivery_mode, meanwhile, before = (_app) => {}) {
  const app = await startWin32("canvas");
  const cua = await plainDriver();
  // In the foreground it would cover its second window.
  await app.do("resize 540 600");
  const second = await openSecondWindow(person, app);
  await before(app);
  await person.cover();
  const cursor = cursorPosition();

  const text = "a".repeat(20);
  const typing = cua.call("type_text", { ...app.target, text, method: "keystrokes", delay_ms: 150, delivery_mode });
  await app.saw("char 0061");
  await meanwhile(app, second);
  const result = await typing;
  const front = Window.foreground?.title;

  new RealInput().mouse({ type: "move", at: cursor });
  await until("the cursor is back", () => cursorPosition().x === cursor.x);
  await person.cover();
  return { front, result };
}

for (const mode of ["background", "foreground"]) {
  desktopTest(`${mode}: the person's click on another window of the app stands`, async (person) => {
    const { front, result } = await whileTyping(person, mode, (_app, second) => click(centre(second.bounds)));
    assert.equal(front, "Second window");
    assert.equal(result.effect, mode === "background" ? "unverifiable" : "partial");
  });

  desktopTest(`${mode}: another window of the app that activates itself loses the focus again`, async (person) => {
    const { front } = await whileTyping(person, mode, (app) => app.do("activate-second"));
    assert.equal(front, "The person's window");
  });
}

desktopTest("the person's Alt+Tab to another window of the app stands", async (person) => {
  const activateSecond = (app) => app.do("activate-second");
  const switchTask = async (app) => {
    await press(app, MODIFIER_KEYS.alt, TAB);
    // Wine has no task switcher, so the app does the shell's part.
    if (UNDER_WINE) await activateSecond(app);
  };
  // Alt+Tab goes to the window that was active last.
  const { front } = await whileTyping(person, "background", switchTask, activateSecond);
  assert.equal(front, "Second window");
});

desktopTest("an app that activates itself while the person clicks, types and points is undone", async (person) => {
  const { front } = await whileTyping(person, "background", async (app, second) => {
    await click({ x: 720, y: 690 });
    await press(app, SPACE);
    new RealInput().mouse({ type: "move", at: centre(second.bounds) });
    await app.do("activate-second");
  });
  assert.equal(front, "The person's window");
});

/** Leaves no window in front, as a grab that goes wrong does. */
async function vacateForeground(person) {
  await person.app.do("drop-focus");
  assert.ok((await person.app.events()).includes("none in front"));
}

wineOnly(NO_VACANCY, () => {
  desktopTest("an action that begins with no window in front still gives the focus back", async (person, step) => {
    const { app, cua } = await openForm(person);
    const { element_token: grab } = (await cua.read(app)).element("Button", "Grab");

    await step("to the window that comes forward while it runs", async () => {
      const canvas = await startWin32("canvas");
      await person.cover();
      await vacateForeground(person);
      const keys = { text: "a".repeat(30), method: "keystrokes", delay_ms: 150 };
      // A driver of its own, which has not seen the person yet.
      const typing = new Cli().ok("type_text", { ...canvas.target, ...keys });
      await canvas.saw("char 0061");
      await person.cover();
      await letDriverLook(canvas);
      await canvas.do("open-second");
      await canvas.do("activate-second");
      assert.equal((await typing).foreground, "restored");
      await person.hasFocusBack();
    });

    await step("to the window that had it after the last action", async () => {
      await person.cover();
      await cua.ok("click", { element_token: grab });
      await vacateForeground(person);
      assert.equal((await cua.ok("click", { element_token: grab })).foreground, "restored");
      await person.hasFocusBack();
    });

    await step("after a foreground action too", async () => {
      await vacateForeground(person);
      await cua.ok("press_key", { ...app.target, key: "f5", delivery_mode: "foreground" });
      await person.hasFocusBack();
    });
  });
});

desktopTest("an app that activates itself after the answer", async (person, step) => {
  const { app, cua } = await openForm(person);
  const pressButton = (name: string, args = {}) => cua.ok("click", { ...app.target, role: "Button", name, ...args });
  const nextNotices = async (args = {}) => (await cua.ok("list_windows", args)).notices;
  const isAppInFront = () => Window.foreground?.id === app.window_id;
  /** A grab that is wrongly undone would be so within a few calls. */
  async function assertAppStaysInFront() {
    await until("the app is in front", isAppInFront);
    for (let look = 0; look < 10; look++) {
      await app.idle();
      assert.equal(await nextNotices(), undefined);
    }
    assert.ok(isAppInFront());
    await person.cover();
  }

  await step("loses the focus again, and only the session that acted is told, once", async () => {
    await app.do("grab-late 1000");
    const answer = await pressButton("Grab", { session: "acting" });
    assert.equal(answer.foreground, undefined);
    await app.saw("grabbed");
    await until("the person's window is in front", () => Window.foreground?.id === person.app.window_id);
    assert.equal(await nextNotices(), undefined);
    const notices = await until("the session is told", () => nextNotices({ session: "acting" }));
    assert.match(notices.join("\n"), /^The window "Order form" took the focus .* Focus restored[^\n]*$/);
    assert.equal(await nextNotices({ session: "acting" }), undefined);
    await person.hasFocusBack();
  });

  await step("or leaves no window in front, is undone", async () => {
    await pressButton("Save");
    await vacateForeground(person);
    await until("the person's window is in front", () => Window.foreground?.id === person.app.window_id);
    assert.match((await until("the session is told", nextNotices)).join("\n"), /Focus restored/);
  }, { wineOnly: NO_VACANCY });

  await step("keeps it in the end if it takes it again and again", async () => {
    await pressButton("Save");
    let notices = [];
    while (!/Focus lost/.test(notices.join())) {
      await app.do("grab");
      notices = await until("the session is told", nextNotices);
    }
    await assertAppStaysInFront();
  });

  await step("is not confused with bring_to_front, from this process or another", async () => {
    for (const driver of [cua, new Cli()]) {
      await pressButton("Save");
      await driver.ok("bring_to_front", app.target);
      await assertAppStaysInFront();
    }
  });

  await step("is not confused with the person's click", async () => {
    const second = await openSecondWindow(person, app);
    await person.cover();
    const cursor = cursorPosition();
    await pressButton("Save");
    await click(centre(second.bounds));
    for (let look = 0; look < 10; look++) assert.equal(await nextNotices(), undefined);
    assert.equal(Window.foreground?.id, second.id);
    new RealInput().mouse({ type: "move", at: cursor });
    await until("the cursor is back", () => cursorPosition().x === cursor.x);
    await person.cover();
  });

  // The driver also looks whenever it reads the person's input, so the steps above would pass with a dead hook.
  await step("is announced by the hook's process", async () => {
    using changed = openChangeEvent(Deno.pid);
    using cleanup = new DisposableStack();
    const hook = startChild([...setting.driver, "foreground-hook", String(Deno.pid)]);
    cleanup.defer(() => hook.process.kill());
    await until("the hook tells of a change", async () => {
      await app.do("activate-second");
      await person.cover();
      return kernel32.WaitForSingleObject(changed, 0) === WAIT_OBJECT_0;
    });
  });
});
