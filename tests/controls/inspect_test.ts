// A person points with the real mouse, copies a selector, and uses it once the app has been restarted.
import assert from "node:assert/strict";
import { parse } from "yaml";
import { HWND_TOPMOST, SWP_NOACTIVATE, SWP_NOMOVE, SWP_NOSIZE } from "../../ffi/constants/windows.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { RealInput } from "../../platform/input/real_input.ts";
import { centre, contains } from "../../platform/model/geometry/geometry.ts";
import { parseChord } from "../../platform/model/input/keys.ts";
import { OUTLINE_CLASS } from "../../platform/overlay/outline.ts";
import { rectOf, titleOf } from "../../platform/windows/handles.ts";
import { shownHandles } from "../../platform/windows/listing.ts";
import { wineJobTest } from "../apps/harness/gallery.ts";
import { startChild } from "../e2e/harness/child.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { plainDriver, relay, TOOLKITS } from "../e2e/harness/forms.ts";
import { setting, until } from "../e2e/harness/setting.ts";

function press(name: string) {
  using input = new RealInput();
  input.key(parseChord([name]).key, "down");
}

function middleOf({ frame: { x, y, w, h } }) {
  return centre({ x, y, width: w, height: h });
}

async function startInspect(flags: string[] = [], env = {}) {
  const child = startChild([...setting.driver, "inspect", ...flags], {
    env: new Cli({ ...env, CUA_DRIVER_NO_OVERLAY: "" }).env,
  });
  await until("inspect has started", () => child.stdout().includes("Point at") || assert.equal(child.stderr(), ""));
  const outline = user32.FindWindowExW(0, 0, OUTLINE_CLASS, null);

  /** Does something, and returns the first line after it that fits. */
  function lineAfter(action: () => void, pattern: RegExp) {
    const start = child.stdout().length;
    action();
    return until(`${pattern} is printed`, () => child.stdout().slice(start).split("\n").find((l) => pattern.test(l)));
  }

  return {
    ...child,
    outline,
    pointAt: (at, pattern: RegExp) => lineAfter(() => new RealInput().mouse({ type: "move", at }), pattern),
    copy: () => lineAfter(() => press("f8"), /^(Copied|Nothing was copied)/),
    async [Symbol.asyncDispose]() {
      press("esc");
      try {
        await until("inspect has ended", () => child.process.exitCode !== null);
      } finally {
        child.process.kill();
      }
      assert.equal(await child.exited, 0);
    },
  };
}

/** Puts a window above the person's, which keeps the focus. */
async function uncover({ window_id }) {
  await user32.SetWindowPos(window_id, HWND_TOPMOST, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
}

async function assertOnlyPointerMoved(person) {
  assert.deepEqual((await person.disturbances()).filter((line) => !/^(cursor|mouse move|behind)/.test(line)), []);
}

async function pasted(cua) {
  return parse((await cua.ok("clipboard_read", { include_text: true })).text);
}

for (const toolkit of ["win32", "wpf"] as const) {
  const { start, driver, needs } = TOOLKITS[toolkit];
  desktopTest(`inspect: what is copied on a ${toolkit} form works once that is restarted and moved`, async (person) => {
    const [app, cua] = await Promise.all([start([]), driver()]);
    await person.cover();
    await uncover(app);
    const form = await cua.read(app, { timeout_ms: 30_000 });
    const targets = [];
    {
      await using inspect = await startInspect([], toolkit === "wpf" ? relay.env : {});
      const rows = [
        form.element("Edit", "City"),
        form.element("Button", "Remove", 1),
        form.element("ComboBox", "Size"),
      ];
      for (const [i, row] of rows.entries()) {
        const line = await inspect.pointAt(middleOf(row), new RegExp(`^target: .*# ${row.role} in`));
        assert.doesNotMatch(line, /nth/);
        assert.equal(titleOf(inspect.outline).split("\n")[0], line.split("  #")[0]);
        assert.ok(contains(rectOf(inspect.outline), middleOf(row)), "it is outlined");
        assert.notEqual(await user32.WindowFromPoint(middleOf(row)), inspect.outline);
        assert.equal(await inspect.copy(), `Copied ${line}`);
        targets[i] = await pasted(cua);
      }
      await inspect.pointAt(middleOf(form.element("Edit", "Password")), /# Password field in/);
      assert.doesNotMatch(inspect.stdout() + titleOf(inspect.outline), /hunter2/);
    }
    await assertOnlyPointerMoved(person);
    await app[Symbol.asyncDispose]();

    const again = await start([]);
    await again.do("move 90 60");
    await person.cover();
    const [city, remove, size] = targets;
    const steps = [
      { action: "set", ...city, text: "Oslo" },
      { action: "click", ...remove },
      { action: "select", ...size, option: "Large" },
    ];
    await cua.ok("run_steps", { ...again.target, steps });
    for (const line of ["text City=Oslo", "click Remove Shipping", "select Size=Large"]) await again.saw(line);
    await person.hasFocusBack();
  }, { needs });
}

desktopTest("inspect: a frozen app is named as such, and the next one is still read", async (person, step) => {
  const [frozen, other, cua] = await Promise.all([
    startWin32(),
    startWin32("form", ["--title", "Other"]),
    plainDriver(),
  ]);
  await person.cover();
  await uncover(frozen);
  const save = middleOf((await cua.read(frozen)).element("Button", "Save"));
  frozen.send("freeze");
  await frozen.saw("frozen");
  {
    await using inspect = await startInspect(["--as", "flags"]);
    await inspect.pointAt(save, /^# .*(respond|handling)/);
    assert.match(await inspect.copy(), /^Nothing was copied/);
    await uncover(other);
    const city = middleOf((await cua.read(other)).element("Edit", "City"));
    await inspect.pointAt(city, /^--name '?City:?'? +# Edit in "Other"/);
    const isAbove = (handles: number[]) => handles.indexOf(inspect.outline) < handles.indexOf(other.window_id);
    await until("the outline is above a window that came on top after it", () => isAbove(shownHandles()));

    await step("a second one says that the key is taken", async () => {
      const { code, stderr } = await new Cli().run(["inspect"]);
      assert.equal(code, 1);
      assert.match(stderr, /f8 is taken. Choose another with --copy-key/);
    });
  }
  // It is not thawed: under Wine it would then handle its old mouse move, and put the pointer back there.
  await assertOnlyPointerMoved(person);
  press("f8");
  await person.app.saw("key 77");
  await person.disturbances();
});

desktopTest("inspect: a policy decides which windows are read, and whether anything is copied", async (person) => {
  const [allowed, other] = await Promise.all(["Allowed", "Private"].map((t) => startWin32("form", ["--title", t])));
  await person.cover();
  const save = middleOf((await (await plainDriver()).read(allowed)).element("Button", "Save"));
  const policy = Deno.makeTempFileSync({ suffix: ".yaml" });
  Deno.writeTextFileSync(policy, "allow:\n- {tool: get_window_state, constraints: {window: {allowed: [Allowed]}}}\n");
  {
    await uncover(other);
    await using inspect = await startInspect(["--policy-file", policy]);
    await inspect.pointAt(save, /^# Permission denied/);
    await uncover(allowed);
    await until("the allowed window is read", () => inspect.stdout().includes('target: "Save"'));
    assert.match(await inspect.copy(), /^Nothing was copied: Permission denied/);
    assert.doesNotMatch(inspect.stdout(), /Private/);
  }
  await assertOnlyPointerMoved(person);
});

wineJobTest("inspect: Notepad's text is not named by what it holds", async (job) => {
  const first = await job.launch({ name: "notepad" });
  await job.run(first, [{ action: "set", role: "Edit", text: "Monday" }]);
  await uncover(first);
  {
    await using inspect = await startInspect();
    assert.doesNotMatch(await inspect.pointAt(centre(rectOf(first.window_id)), /^target: .*Notepad/), /Monday/);
    await inspect.copy();
  }
  await assertOnlyPointerMoved(job.person);
  const target = await pasted(job.cua);
  const second = await job.launch({ name: "notepad" });
  await job.run(second, [{ action: "set", ...target, text: "Tuesday", expect: { text: "Tuesday" } }]);
});
