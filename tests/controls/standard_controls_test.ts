import assert from "node:assert/strict";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { plainDriver, uiaDriver } from "../e2e/harness/forms.ts";
import { HAS_RELAY } from "../e2e/harness/relay.ts";

const VARIANTS = [
  { name: "comctl32 6", program: "controls", v6: true, driver: plainDriver },
  { name: "comctl32 5 in a 32-bit app", program: "controls32", v6: false, driver: plainDriver },
  { name: "comctl32 6 read by UIA", program: "controls", v6: true, driver: uiaDriver, byRelay: true },
];

/** The app, and shorthands for calls that name one of its controls. */
async function open(person, { program, v6, driver }) {
  const [app, cua] = await Promise.all([startWin32(program, v6 ? ["--v6"] : []), driver()]);
  await person.cover();
  await app.events();
  const at = (target) => ({ ...app.target, ...(typeof target === "string" ? { name: target } : target) });
  return {
    app,
    cua,
    at,
    /** Sets a value, which must be confirmed, and returns what the app was told. */
    async set(target, value: string) {
      const result = await cua.ok("set_value", { ...at(target), value });
      assert.equal(result.effect, "confirmed", result.summary);
      return await app.events();
    },
    async click(target, args = {}) {
      await cua.ok("click", { ...at(target), ...args });
      return await app.events();
    },
    async rejects(target, ...values: string[]) {
      for (const value of values) await cua.refused("value_rejected", "set_value", { ...at(target), value });
      assert.deepEqual(await app.events(), []);
    },
  };
}

async function dateSteps(step, { set, rejects }) {
  await step("a date picker tells its app of the date", async () => {
    assert.equal((await set("Delivery", "2031-03-14")).at(-1), "date Delivery=2031-03-14 08:00:00");
  });
  await step("a date at the end of a month, and of the picker's range", async () => {
    assert.equal((await set("Delivery", "2031-03-31")).at(-1), "date Delivery=2031-03-31 08:00:00");
    assert.match((await set("Delivery", "2040-12-31")).at(-1), /^date Delivery=2040-12-31/);
  });
  await step("a date that is malformed, impossible or out of range is refused", async () => {
    await rejects("Delivery", "14/03/2031", "2031-02-30", "2041-01-01", "09:30", "");
  });
  await step("a time, and a date with a time", async () => {
    assert.equal((await set("Alarm", "17:45")).at(-1), "date Alarm=2030-06-15 17:45:00");
    assert.equal((await set("Meeting", "2032-02-29T09:30")).at(-1), "date Meeting=2032-02-29 09:30:00");
  });
  await step("an optional date is cleared, and set again", async () => {
    assert.deepEqual(await set("Expiry", ""), ["date Expiry=none"]);
    assert.match((await set("Expiry", "2033-01-01")).at(-1), /^date Expiry=2033-01-01/);
  });
  await step("a calendar's day is picked", async () => {
    assert.deepEqual(await set("Day", "2031-03-01"), ["change Day=2031-03-01..01", "pick Day=2031-03-01..01"]);
    await rejects("Day", "tomorrow", "2031-03-01/2031-03-02");
  });
  await step("a run of days is picked", async () => {
    assert.equal((await set("Stay", "2031-03-14/2031-03-18")).at(-1), "pick Stay=2031-03-14..18");
    await rejects("Stay", "2031-03-01/2031-03-20");
  });
}

async function numberSteps(step, { app, cua, at, set, click, rejects }, byUia) {
  await step("an IP address", async () => {
    const server = { automation_id: "106" };
    const events = await set(server, "192.0.2.17");
    assert.ok(events.includes("text Server=192.0.2.17") && events.includes("field 3=17"), events.join());
    await rejects(server, "192.0.2", "192.0.2.256");
  });
  await step("a hot key", async () => {
    const shortcut = { automation_id: "107" };
    assert.deepEqual(await set(shortcut, "Ctrl+Shift+K"), ["hotkey 034b"]);
    await rejects(shortcut, "win+k", "ctrl");
  });
  await step("an up-down control steps to a near number, and writes a far one into its field", async () => {
    const copies = { automation_id: "109" };
    assert.deepEqual(await set(copies, "3"), ["step Copies 1", "text Copies=2", "step Copies 1", "text Copies=3"]);
    assert.deepEqual(await set(copies, "400"), ["text Copies=400"]);
    await rejects(copies, "501");
  });
  await step("an up-down control without a field gives every step", async () => {
    assert.deepEqual(await set("Zoom", "12"), Array(12).fill("step Zoom 1"));
    if (!byUia) assert.deepEqual(await click({ name: "More", within: "Zoom" }), ["step Zoom -1"]);
  });
  await step("a scroll bar is dragged and stepped", async () => {
    assert.deepEqual(await set("Offset", "60"), ["scroll Offset=60"]);
    assert.equal((await cua.ok("scroll", { ...at("Offset"), direction: "right", amount: 1 })).effect, "confirmed");
    assert.deepEqual(await app.events(), ["scroll Offset=61"]);
  });
}

async function strictAppSteps(step, { app, cua, at, set }) {
  await set("Meeting", "2030-06-15T08:00");
  await app.do("strict");
  await step("a date that the app undoes is not confirmed", async () => {
    const result = await cua.ok("set_value", { ...at("Meeting"), value: "2035-05-05" });
    assert.notEqual(result.effect, "confirmed");
    assert.match(result.summary, /but it holds "2030-06-15T08:00:00"/);
    assert.equal((await app.events()).length, 2);
  });
  await step("a scroll bar whose app ignores the thumb goes by pages and lines", async () => {
    const positions = (await set("Offset", "83")).map((line) => line.split("=")[1]);
    assert.deepEqual(positions, ["61", "71", "81", "82", "83"]);
  });
}

async function choiceSteps(step, { app, cua, at, set }) {
  await step("a ComboBoxEx tells its app of the choice", async () => {
    assert.ok((await set("Country", "Peru")).includes("select Country=1"));
    assert.deepEqual((await set("Font", "Mono")).toSorted(), ["commit Font=Mono", "select Font=1"]);
  });
  await step("a ComboBoxEx refuses an item that it lacks", async () => {
    await cua.refused("element_not_found", "set_value", { ...at("Country"), value: "Atlantis" });
    assert.ok(!(await app.events()).some((line) => line.startsWith("select")));
  });
  await step("a simple combo box", async () => {
    assert.deepEqual(await set("Style", "Bold"), ["select Style=1"]);
  });
}

async function buttonSteps(step, { app, cua, at, set, click }) {
  await step("buttons of the rarer styles", async () => {
    assert.deepEqual([...await click("Maybe"), ...await click("Maybe")], ["check Maybe=1", "check Maybe=2"]);
    assert.deepEqual(await set("Pinned", "true"), ["check Pinned=1"]);
    assert.deepEqual(await click("Swatch"), ["click Swatch"]);
  });
  await step("buttons in a rebar and in a pager", async () => {
    assert.deepEqual([...await click("Search"), ...await click("Paged")], ["click Search", "click Paged"]);
  });
  await step("a label is clicked, and takes no text", async () => {
    await cua.refused("action_unsupported", "type_text", { ...at("Notice"), text: "hi" });
    assert.deepEqual(await click("Notice"), ["click Notice"]);
  });
  await step("an MDI child is activated, and closed", async () => {
    assert.deepEqual(await click("Letter", { action: "select" }), ["activate Letter"]);
    assert.equal((await cua.ok("click", { ...at("Invoice"), action: "close" })).effect, "confirmed");
    assert.deepEqual(await app.events(), ["close Invoice"]);
  });
}

async function version6Steps(step, { click }) {
  await step("each link of a SysLink", async () => {
    assert.deepEqual([...await click("release notes"), ...await click("licence")], ["link 1", "link 0"]);
  });
  await step("a split button drops down without a press, and is pressed without dropping down", async () => {
    assert.deepEqual(await click("Send", { action: "expand" }), ["dropdown Send"]);
    assert.deepEqual(await click("Send"), ["click Send"]);
  });
  await step("a command link", async () => {
    assert.deepEqual(await click("Install"), ["click Install"]);
  });
}

async function superclassSteps(step, { set, click }) {
  await step("superclassed edits and buttons", async () => {
    assert.deepEqual(await set("Customer", "Ada"), ["text Customer=Ada"]);
    assert.deepEqual(await set("Urgent", "true"), ["check Urgent=1"]);
    assert.deepEqual(await click("Card"), ["radio Cash=0 Card=1"]);
    assert.deepEqual(await click("Submit"), ["click Submit"]);
  });
  await step("superclassed lists and a date picker", async () => {
    assert.deepEqual(await set("Unit", "Ounce"), ["select Unit=1"]);
    assert.deepEqual(await set("Tags", "Used"), ["select Tags=1"]);
    assert.equal((await set("Due", "2029-11-05")).at(-1), "date Due=2029-11-05 08:00:00");
  });
}

for (const variant of VARIANTS) {
  desktopTest(`standard controls: ${variant.name}`, async (person, outerStep) => {
    const form = await open(person, variant);
    // On Windows every driver has UI Automation.
    const byUia = variant.byRelay || !HAS_RELAY;
    const { app, cua, at, click } = form;
    const step = (name: string, body: () => Promise<void>) =>
      outerStep(name, async () => {
        await body();
        assert.deepEqual(await person.disturbances(), []);
      });

    await step("each has its role and value, and containers hide nothing", async () => {
      const tree = await cua.read(app, { timeout_ms: 30_000 });
      assert.equal(tree.reader, byUia ? "uia" : "messages");
      const values = ["Delivery", "Alarm", "Meeting"].map((name) => tree.element("Pane", name).value);
      assert.deepEqual(values, ["2030-06-15", "08:00:00", "2030-06-15T08:00:00"]);
      assert.equal(tree.element("Calendar", "Day").value, "2030-06-15");
      const { value, min, max } = tree.element("Spinner", "Zoom");
      assert.deepEqual([value, min, max], ["0", 0, 20]);
      assert.equal(tree.element("ScrollBar", "Offset").max, 100);
      if (byUia) return;
      assert.match(tree.tree_markdown, /ProgressBar "Progress" = "40"/);
      if (variant.v6) assert.match(tree.tree_markdown, /Button "Install" .*help="For all users"/);
      assert.equal(tree.elements_complete, true, tree.tree_markdown);
    });
    await dateSteps(step, form);
    await numberSteps(step, form, byUia);
    await strictAppSteps(step, form);
    await choiceSteps(step, form);
    await buttonSteps(step, form);
    if (variant.v6) await version6Steps(step, form);
    // The relay tells controls only by their class names.
    if (!variant.byRelay) await superclassSteps(step, form);

    await step("a child window that draws itself stays in the tree, and can be clicked", async () => {
      await app.do("show-chart");
      const tree = await cua.read(app);
      assert.match(tree.tree_markdown, /Pane \[unreadable class=Chart id=120 frame=\d+,\d+,270x40\]/);
      assert.equal(tree.elements_complete, false);
      assert.match(tree.degraded_reason, /^controls_unreadable: .*"Chart"/);
      assert.match(tree.tree_markdown, /value="ctrl\+shift\+k"/);
      assert.deepEqual(await click({ automation_id: "120" }), ["click Chart"]);
    });
    if (variant.byRelay) return;

    const clickAll = (window: string, ...names: string[]) =>
      cua.ok("run_steps", { pid: app.pid, window, steps: names.map((name) => ({ click: name })) });
    await outerStep("a property sheet", async () => {
      await cua.ok("click", at("Options"));
      await clickAll("Preferences", "Saving", "Keep backups", "OK");
      await app.saw("sheet closed");
      assert.deepEqual(await app.events(), ["apply 0", "apply 1", "sheet closed"]);
    });
    await outerStep("Enter commits what was typed in a ComboBoxEx", async () => {
      await form.set("Font", "Script");
      await cua.ok("press_key", { ...at("Font"), key: "enter" });
      await app.saw("commit Font=Script");
    });
    if (variant.v6) {
      await outerStep("a task dialog", async () => {
        await cua.ok("click", at("Ask"));
        await clickAll("Conflict", "All files", "Remember", "Keep both");
        await app.saw("task 202 302 1");
      });
    }
    // A dialog activates itself, and so does a ComboBoxEx on Enter.
    await person.hasFocusBack();
  }, { needs: [`${variant.program}.exe`] });
}
