// What a step by label costs, and that nothing which steps share lets one reach the wrong field.
import assert from "node:assert/strict";
import { desktopTest, WINE_ONLY, wineOnly } from "../e2e/harness/desktop.ts";
import { Mcp } from "../e2e/harness/driver.ts";
import { MANAGED, openForm, relay } from "../e2e/harness/forms.ts";
import { startManaged } from "../e2e/harness/relay.ts";

const FIELDS = ["Name", "Email", "City", "Notes", "Code"];

const set = (target: string, text: string) => ({ action: "set", target, text });

wineOnly(WINE_ONLY.relay, () => {
  desktopTest("a step that sets a field by its label makes four requests to the app", async (person, step) => {
    const app = await startManaged("wpf");
    await person.cover();

    async function requestsToFill(cua: Mcp, text: string): Promise<number> {
      const before = relay.stats().roundTrips;
      const { status } = await cua.ok("run_steps", { ...app.target, steps: FIELDS.map((name) => set(name, text)) });
      assert.equal(status, "done");
      assert.deepEqual(await app.events(), FIELDS.map((name) => `text ${name}=${text}`));
      return (relay.stats().roundTrips - before) / FIELDS.length;
    }

    await step("after a look", async () => {
      await using cua = await Mcp.start(relay.env);
      await cua.read(app, { timeout_ms: 30_000 });
      assert.equal(await requestsToFill(cua, "a"), 4);
    });
    await step("with no look, from the second time on", async () => {
      await using cua = await Mcp.start(relay.env);
      assert.equal(await requestsToFill(cua, "b"), 7);
      assert.equal(await requestsToFill(cua, "c"), 4);
    });
  }, MANAGED);

  desktopTest("in a window of standard controls, one outline serves every step of a batch", async (person) => {
    const { app, cua } = await openForm(person, "win32 read by UIA");
    const before = relay.stats().roundTrips;
    await cua.ok("run_steps", { ...app.target, steps: FIELDS.map((name) => set(name, "a")) });
    assert.deepEqual(await app.events(), FIELDS.map((name) => `text ${name}=a`));
    // The outline, the name of each later field, and each field once more before it is touched.
    assert.equal(relay.stats().roundTrips - before, 2 * FIELDS.length);
  });
});

desktopTest("a batch in a window of standard controls sees each change between its steps", async (person, step) => {
  const { app, cua } = await openForm(person, "win32 read by UIA");

  /** Sets a field, and again once `command` has made the app show what `changed` selects. */
  async function refusesSecondStep(name: string, command: string, changed: object) {
    const again = { ...set(name, "second"), find_timeout_ms: 0 };
    const steps = [set(name, "first"), { action: "wait_for", ...changed, timeout_ms: 30_000 }, again];
    const refusal = cua.refused("ambiguous_element", "run_steps", { ...app.target, steps });
    await app.saw(`text ${name}=first`);
    await app.do(command);
    await refusal;
    assert.deepEqual(await app.events(), [`text ${name}=first`]);
  }

  const twins = {
    "a row of a list": ["Name", "rename-row 1 NAME", { role: "ListItem", name: "Name" }],
    "a tab": ["Email", "rename-tab Email", { role: "TabItem", name: "Email" }],
    "a button": ["City", "rename-pay &City...", { role: "Button", name: "City" }],
    "a new field": ["Notes", "add-field Notes:", { automation_id: "207" }],
  };
  for (const [twin, change] of Object.entries(twins)) {
    await step(`${twin} with the same label makes it ambiguous`, () => refusesSecondStep(...change));
  }
});

desktopTest("a twin that appears after a field was found makes its label ambiguous", async (person, step) => {
  const { app, cua } = await openForm(person, "wpf");
  await step("an element that takes on the name", async () => {
    await cua.ok("set_value", { ...app.target, name: "Email", value: "first" });
    await app.do("rename-row 1 Email");
    await cua.refused("ambiguous_element", "set_value", { ...app.target, name: "Email", value: "second" });
    assert.deepEqual(await app.events(), ["text Email=first"]);
  });
  await step("a field that an earlier step of the batch brings up", async () => {
    const steps = [set("City", "Oslo"), set("Name", "Commuter"), set("City", "Bergen")];
    await cua.refused("ambiguous_element", "run_steps", { ...app.target, steps });
    assert.deepEqual(await app.events(), ["text City=Oslo", "text Name=Commuter"]);
  });
}, MANAGED);
