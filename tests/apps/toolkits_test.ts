// Measures the toolkit table: each kind of input is posted to a covered window, whatever the table says of it.
import assert from "node:assert/strict";
import { Action } from "../../platform/input/action.ts";
import { postChord, postText } from "../../platform/input/posted_keys.ts";
import { postGesture } from "../../platform/input/posted_mouse.ts";
import { LEFT_CLICK } from "../../platform/model/input/gesture.ts";
import { parseChord } from "../../platform/model/input/keys.ts";
import { INPUT_KINDS } from "../../platform/model/input/quirks.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { ALL_PERMISSIONS } from "../../platform/permissions/permissions.ts";
import { clientRectOf } from "../../platform/windows/handles.ts";
import { childAt } from "../../platform/windows/points.ts";
import { Window } from "../../platform/windows/window.ts";
import { desktopTest, sharedDriver } from "../e2e/harness/desktop.ts";
import { startManaged } from "../e2e/harness/relay.ts";
import { startPython, startTcl } from "./harness/python.ts";

const driver = sharedDriver();

const PROBES = {
  Qt: { start: () => startPython("input_probe.py", ["qt"]), needs: ["python.exe", "qt"] },
  wxWidgets: { start: () => startPython("input_probe.py", ["wx"]), needs: ["python.exe", "wx"] },
  Tk: { start: () => startTcl("input_probe.tcl"), needs: ["python.exe"] },
  WPF: { start: () => startManaged("wpf", ["--probe"]), needs: ["managed_forms.dll"] },
  WinForms: { start: () => startManaged("winforms", ["--probe"]), needs: ["managed_forms.dll"] },
};

/** The middle of one of the probe's three bands, and the window that is there. */
function band({ window }, index) {
  const { x, y, width, height } = clientRectOf(window.id);
  const at = { x: x + Math.round(width / 2), y: y + Math.round(height * (index + 0.5) / 3) };
  return { at, receiver: childAt(window.id, at) };
}

function mouse(action, index, gestureAt) {
  const { at, receiver } = band(action, index);
  return postGesture(action, receiver, gestureAt(at), at);
}

function drag({ x, y }) {
  return { kind: "drag", to: { x: x + 40, y }, button: "left", modifiers: [], steps: 4, durationMs: 40 };
}

/** The keyboard comes first, since a click moves the toolkit's focus out of the field. */
const POSTINGS = {
  keystroke: (action) => postChord(action, band(action, 2).receiver, parseChord(["end"])),
  text_input: (action) => action.deliver({ send: () => postText(action, band(action, 2).receiver, "a", 0) }),
  key_combo: (action) => postChord(action, band(action, 2).receiver, parseChord(["ctrl+k"])),
  mouse_scroll: (action) => mouse(action, 1, () => ({ kind: "scroll", direction: "down", by: "line", amount: 1 })),
  mouse_move: (action) => mouse(action, 1, drag),
  mouse_click: (action) => mouse(action, 0, () => LEFT_CLICK),
};

/** What the driver makes of a toolkit that raises Click only on a control that is not covered. */
async function clicksWhileCovered(app, window, step) {
  const cua = await driver();
  const [button, pad] = [0, 1].map((index) => band({ window }, index).at);
  const at = (point) => ({ ...app.target, ...point, coordinate_space: "screen" });

  await step("a click on a button or a check box lands, and a double click is refused", async () => {
    await cua.ok("click", at(button));
    await cua.ok("click", at({ x: pad.x, y: pad.y - 40 }));
    await cua.refused("background_unavailable", "double_click", at(button));
    assert.deepEqual(await app.events(), ["mouse_click", "check Gift wrap=1"]);
  });

  await step("any other control gets the press, and the answer tells of the lost Click", async () => {
    const { escalation } = await cua.ok("click", at(pad));
    assert.deepEqual([await app.events(), escalation.target], [["pad down"], "foreground"]);
  });

  await step("a drag holds its button from the press on, and no longer", async () => {
    const path = { from_x: pad.x, from_y: pad.y, to_x: pad.x + 40, to_y: pad.y, steps: 2, duration_ms: 40 };
    await cua.ok("drag", { ...app.target, ...path, coordinate_space: "screen" });
    await cua.ok("click", at(pad));
    assert.deepEqual(await app.events(), ["pad down", "mouse_move", "mouse_move", "pad down"]);
  });
}

for (const [toolkit, { start, needs }] of Object.entries(PROBES)) {
  desktopTest(`${toolkit} takes every kind of posted input but those that its row refuses`, async (person, step) => {
    const app = await start();
    await person.cover();
    const window = Window.at(app.window_id);
    assert.equal(window.quirk.toolkit, toolkit);
    const landed = [];
    for (const [kind, post] of Object.entries(POSTINGS)) {
      await app.events();
      using action = new Action(window, { deadline: new Deadline(10_000), permissions: ALL_PERMISSIONS }, "background");
      await post(action);
      if ((await app.events()).includes(kind)) landed.push(kind);
      await action.finishWatchingForeground([]);
    }
    const { clicksOnlyUncovered } = window.quirk;
    const drops = clicksOnlyUncovered ? [...window.quirk.drops, "mouse_click"] : window.quirk.drops;
    const lost = INPUT_KINDS.filter((kind) => !landed.includes(kind));
    assert.deepEqual(lost.filter((kind) => !drops.includes(kind)), []);
    // A refused kind need only be unreliable: WPF takes a posted turn of the wheel now and then.
    assert.equal(lost.length > 0, drops.length > 0);
    if (landed.length === 0) {
      // The probe is not deaf.
      const button = { ...app.target, ...band({ window }, 0).at, coordinate_space: "screen" };
      await (await driver()).ok("click", { ...button, delivery_mode: "foreground" });
      await app.saw("mouse_click");
    }
    if (clicksOnlyUncovered) await clicksWhileCovered(app, window, step);
    await person.hasFocusBack();
  }, { needs });
}
