// The person keeps the focus while every core is busy, when an app gets to its handler long after it was pressed.
import assert from "node:assert/strict";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { Window } from "../../platform/windows/window.ts";
import { startChild } from "../e2e/harness/child.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { openForm } from "../e2e/harness/forms.ts";
import { setting } from "../e2e/harness/setting.ts";

const PRESSES = setting.soak ? 240 : 24;
const LATE_PRESSES = setting.soak ? 12 : 4;
const TIME_LIMIT_MS = 420_000;
/** A grab that stands for this long is a miss. */
const PATIENCE_MS = 2000;

/** Keeps every core busy. The processes also end by themselves, in case the test is killed. */
function saturateCores(): Disposable {
  const busy = new DisposableStack();
  const spin = `while (performance.now() < ${TIME_LIMIT_MS});`;
  for (let core = 0; core < navigator.hardwareConcurrency; core++) {
    const { process } = startChild([Deno.execPath(), "eval", "--no-config", spin]);
    busy.defer(() => process.kill());
  }
  return busy;
}

desktopTest("under load, the person gets the focus back from every grab", async (person, step) => {
  const { app, cua, form } = await openForm(person);
  using _load = saturateCores();
  const timesFocusWasLost = () => person.app.journal.filter((line) => line === "focus lost").length;

  async function noteMiss({ foreground, notices }) {
    console.log("Missed:", JSON.stringify({ inFront: Window.foreground?.className, foreground, notices }));
    await person.cover();
  }

  /** `grabbed` is the journal line by which the app's grab is under way. */
  async function pressAndCount(presses: number, grabbed: string) {
    const counts = { back: 0, toldInAnswer: 0, toldLater: 0 };
    const lostBefore = timesFocusWasLost();
    for (let press = 0; press < presses; press++) {
      const answer = await cua.ok("click", { ...form.at("Button", "Grab"), timeout_ms: 20_000 });
      await app.saw(grabbed);
      await app.events();
      const isBack = await new Deadline(PATIENCE_MS).poll(() => Window.foreground?.id === person.app.window_id);
      if (isBack) counts.back++;
      else await noteMiss(answer);
      if (answer.foreground === "restored") counts.toldInAnswer++;
      if (answer.notices) counts.toldLater++;
    }
    await person.hasFocusBack();
    if ((await cua.ok("list_windows")).notices) counts.toldLater++;
    const lost = timesFocusWasLost() - lostBefore;
    console.log(JSON.stringify({ presses, lost, ...counts }));
    assert.ok(lost > 0, "the app does take the focus");
    assert.equal(counts.back, presses);
    return counts;
  }

  await step("from the button's handler", () => pressAndCount(PRESSES, "click Grab"));

  await step("a second after the press", async () => {
    await app.do("grab-late 1000");
    const { toldLater } = await pressAndCount(LATE_PRESSES, "grabbed");
    assert.ok(toldLater > 0);
  });
}, { timeLimitMs: TIME_LIMIT_MS });
