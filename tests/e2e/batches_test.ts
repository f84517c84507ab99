import assert from "node:assert/strict";
import { join } from "node:path";
import { openCanvas } from "./harness/canvas.ts";
import { desktopTest } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { openForm, relay, TOOLKITS } from "./harness/forms.ts";
import { HAS_RELAY } from "./harness/relay.ts";

for (const toolkit of ["win32", "win32 read by UIA", "winforms", "wpf"]) {
  const { needs, expected } = TOOLKITS[toolkit];
  desktopTest(
    `${toolkit}: four fields and a button are one short call; twin buttons are never guessed`,
    async (person, step) => {
      const { app, cua } = await openForm(person, toolkit, ["--title", "Order 17"]);
      await step("the form is filled in one call, with a short answer", async () => {
        const result = await cua.ok("run_steps", {
          window: "order 17",
          steps: [
            { action: "set", target: "Name", text: "Ada" },
            { type_text: { name: "email", text: "ada@example.com" } },
            { tool: "set_value", args: { name: "Size", value: "Large" } },
            { action: "check", target: "Gift wrap", expect: { name: "Gift wrap", selected: true } },
            { click: "Save" },
          ],
        });
        assert.deepEqual(await app.events(), [
          "text Name=Ada",
          "text Email=ada@example.com",
          "select Size=Large",
          "check Gift wrap=1",
          "click Save",
        ]);
        assert.deepEqual([result.status, ...result.steps.map(({ status }) => status)], [
          "unconfirmed",
          "done",
          "done",
          "done",
          "done",
          "unconfirmed",
        ]);
        assert.ok(result.text.length < 1000 && JSON.stringify(result.steps).length < 1000);
        // A step's result names no route, but the relay knows what was asked of a classic control through UI Automation.
        if (expected && HAS_RELAY) assert.deepEqual(relay.stats().proxyActions, []);
      });

      await step("twin buttons are refused, with the group of each", async () => {
        const twins = await cua.refused("ambiguous_element", "click", { ...app.target, name: "Remove" });
        assert.deepEqual(twins.candidates.map(({ within }) => within), ["Billing", "Shipping"]);
      });
      await step("a name that is not found suggests a near one", async () => {
        assert.match(
          (await cua.refused("element_not_found", "click", { ...app.target, name: "Pay" })).next,
          /"Pay now"/,
        );
      });
      await step("within and nth choose among twins", async () => {
        const { via } = await cua.ok("click", { ...app.target, name: "Remove", within: "Shipping" });
        if (expected) assert.equal(via, expected.via);
        await cua.ok("click", { ...app.target, name: "Remove", nth: 0 });
        assert.deepEqual(await app.events(), ["click Remove Shipping", "click Remove Billing"]);
      });
    },
    { needs },
  );
}

desktopTest(
  "Pay now needs its token, takes it once, and the steps before it run exactly once",
  async (person, step) => {
    const { app, cua, form } = await openForm(person);
    const batch = {
      ...app.target,
      steps: [{ click: "Payload" }, { click: "Sender" }, { click: "Pay now" }, { click: "Save" }],
    };
    const { accord, remaining } = await cua.refused("confirmation_required", "run_steps", batch);
    await step("the steps before Pay now have run", async () => {
      assert.deepEqual([remaining, await app.events()], [[3, 4], ["click Payload", "click Sender"]]);
    });
    await step("confirm without the right token is refused", async () => {
      await cua.refused("confirmation_required", "run_steps", { ...batch, confirm: true });
      await cua.refused("confirmation_invalid", "run_steps", { ...batch, confirm: true, accord: "guessed" });
    });
    await step("the token survives other calls, and resumes at the step that needed it", async () => {
      await cua.ok("find_elements", { ...app.target, name: "Save" });
      await cua.ok("run_steps", { ...app.target, steps: [{ wait: 0 }] });
      assert.equal((await cua.ok("run_steps", { ...batch, confirm: true, accord })).resumed_at, 3);
    });
    await step("the token works once", async () => {
      await cua.refused("confirmation_invalid", "run_steps", { ...batch, confirm: true, accord });
      assert.deepEqual(await app.events(), ["click Pay now", "click Save"]);
    });

    await step("Pay now is recognised by token, row number, point and Enter", async () => {
      const { frame, element_token, element_index } = form.element("Button", "Pay now");
      const point = { x: frame.x + 5, y: frame.y + 5, coordinate_space: "screen" };
      const disguises = [{ click: { element_token } }, { action: "click", target: `#${element_index}` }, {
        click: point,
      }, {
        key: { keys: "numpad_enter", name: "Name" },
      }];
      for (const disguise of disguises) {
        await cua.refused("confirmation_required", "run_steps", { ...app.target, steps: [disguise] });
      }
      assert.deepEqual(await app.events(), []);
    });
  },
);

desktopTest(
  "a batch is checked first, stops at a failure or a dialog, and is not repeated without a look",
  async (person, step) => {
    const { app, cua } = await openForm(person);
    const run = (code, ...steps) => cua.refused(code, "run_steps", { ...app.target, steps });
    await step("a bad step is refused before any step runs", async () => {
      await run("invalid_arguments", { click: "Save" }, { key: "entr" });
      assert.deepEqual(await app.events(), []);
    });

    const failing = [{ click: "Save" }, { click: "Missing", timeout_ms: 0 }, { click: "Sender" }];
    await step("a failure stops the batch, and says which step failed in which phase", async () => {
      const stopped = await run("element_not_found", ...failing);
      assert.deepEqual([stopped.ran, stopped.remaining, stopped.steps[1].phase], [1, [2, 3], "find"]);
      assert.match(stopped.text, /^1\. unconfirmed.*\n2\. click failed \(find\)/);
    });
    await step("the same batch runs again only after a look", async () => {
      await run("batch_repeated", ...failing);
      await cua.read(app);
      await run("element_not_found", ...failing);
    });
    await step("text that is cut short stops the batch", async () => {
      await run("batch_stopped", { action: "type", target: "Code", text: "12345" }, { click: "Sender" });
    });
    await step("an expectation that is not met stops the batch", async () => {
      await run("condition_not_met", { expect: { text: "Thank you", timeout_ms: 0 } });
    });
    await step("no step after a stop has reached the app", async () => {
      assert.deepEqual(await app.events(), ["click Save", "click Save", "text Code=1234"]);
    });

    await step("a dialog stops the batch, and is named", async () => {
      assert.equal((await run("window_blocked", { click: "Ask" }, { click: "Save" })).dialog.title, "Confirm order");
    });
    await step("a batch answers the dialog and goes on in its owner", async () => {
      const answer = [
        { click: { window: "Confirm order", name: "OK" }, wait_for: { window: "Confirm order", text: "place this" } },
        { wait_for: { window: "Confirm order", gone: true } },
        { click: { ...app.target, name: "Save" } },
      ];
      await cua.ok("run_steps", { steps: answer });
      assert.deepEqual(await app.events(), ["click Ask", "dialog OK", "click Save"]);
      await person.hasFocusBack();
    });
  },
);

desktopTest("foreground_fallback is off unless it is asked for", async (person) => {
  const { app, cua, input } = await openCanvas(person, ["--class", "TkTopLevel"]);
  const batch = { ...app.target, steps: [{ key: "f5" }] };
  await cua.refused("background_unavailable", "run_steps", batch);
  assert.deepEqual(await person.disturbances(), []);
  await cua.ok("run_steps", { ...batch, foreground_fallback: true });
  assert.deepEqual(await input(), ["keydown 74", "keyup 74"]);
  await person.hasFocusBack();
});

desktopTest(
  "a diff has only what changed, rows keep their numbers, and the same picture is not sent twice",
  async (person, step) => {
    const { app, cua } = await openForm(person);
    const form = await cua.read(app, { include_screenshot: true });
    await step("an unchanged window sends neither rows nor picture", async () => {
      const same = await cua.ok("get_window_state", { ...app.target, since: form.snapshot_id });
      assert.deepEqual([same.since_status, same.screenshot_unchanged, same.image, same.elements], [
        "no_change",
        true,
        undefined,
        undefined,
      ]);
    });
    const { observation } = await cua.ok("click", { ...app.target, name: "Inbox", action: "expand", observe: true });
    await step("the diff has the changed row, and new rows get new numbers", () => {
      const next = form.element_count;
      assert.deepEqual(observation.tree_diff.match(/^\S \[\d+\] \w+ "\w+"/gm), [
        `~ [${form.element("TreeItem", "Inbox").element_index}] TreeItem "Inbox"`,
        `+ [${next}] TreeItem "Work"`,
        `+ [${next + 1}] TreeItem "Home"`,
      ]);
    });
    await step("rows keep their numbers, and searches and waits keep tokens alive", async () => {
      const { elements: [found] } = await cua.ok("find_elements", { ...app.target, query: "sender" });
      await cua.ok("wait_for", { ...app.target, name: "Work" });
      await cua.ok("click", {
        element_token: `${observation.snapshot_id}:${form.element("Button", "Save").element_index}`,
      });
      await cua.ok("click", { element_token: found.element_token });
      assert.deepEqual(await app.events(), ["expand Inbox", "click Save", "click Sender"]);
    });
    await step("another query is another view, and has no diff", async () => {
      assert.equal(
        (await cua.ok("get_window_state", { ...app.target, since: "latest", query: "x" })).since_status,
        "view_changed",
      );
    });
    await step("box_2d finds its element", async () => {
      assert.equal(
        (await cua.ok("find_elements", { ...app.target, box_2d: form.element("Button", "Ask").box_2d })).elements[0]
          .label,
        "Ask",
      );
    });
  },
);

desktopTest("with --tools core the tree is markdown and every batch is observed", async (person, step) => {
  const { app } = await openForm(person);
  await using cua = await Mcp.start({}, ["--tools", "core"]);
  await step("eight tools are listed", async () => {
    assert.equal((await cua.client.listTools()).tools.length, 8);
  });
  await step("the tree comes as markdown alone", async () => {
    assert.equal((await cua.ok("get_window_state", { ...app.target, include_screenshot: false })).elements, undefined);
  });
  await step("a refusal names no tool that is left out", async () => {
    const { next, text } = await cua.refused("app_not_found", "launch_app", { name: "No such app" });
    assert.match(next, /^Give its path/);
    assert.doesNotMatch(`${next} ${text}`, /list_apps/);
  });
  await step("a batch is observed without being asked", async () => {
    const { text } = await cua.ok("run_steps", {
      ...app.target,
      steps: [{ action: "select", target: "Size", option: "Medium" }],
    });
    assert.match(text, /^1\. done[^]*\n~ \[\d+\] ComboBox "Size" \[value="Medium"/);
    assert.deepEqual(await app.events(), ["select Size=Medium"]);
  });
  await step("a batch that stops before its last read is observed", async () => {
    const { text } = await cua.call("run_steps", {
      ...app.target,
      steps: [
        { action: "select", target: "Size", option: "Small" },
        { action: "select", target: "Size", option: "No such size" },
        { action: "read_text", target: "Notes" },
      ],
    });
    assert.match(text, /Remaining: 2-3[^]*\n~ \[\d+\] ComboBox "Size" \[value="Small"/);
  });
});

desktopTest(
  "a script drives a window through win; a refusal throws with its code and line, and the foreground is released",
  async (person, step) => {
    const { app } = await openForm(person, "win32", ["--title", "Scripted"]);
    const cli = new Cli();
    Deno.mkdirSync(join(cli.home, "scripts"));
    Deno.writeTextFileSync(
      join(cli.home, "scripts", "task.js"),
      `const { path } = await win.see("Scripted");
await win.ax.set_value("Name", args[0]);
const [save] = await win.ax.query({ name: "Save" });
await win.ax.perform(save, "invoke");
console.log(Deno.statSync(path).size > 0, await win.click("Remove").catch((error) => error.code));
await win.key("f5", { delivery: "foreground", hold: true });
await win.type("x", { app: "No such window" });`,
    );
    await step("the script acts until a refusal, and the foreground is released", async () => {
      const { code, stdout, stderr } = await cli.run(["run", "task", "Zoë"]);
      assert.deepEqual([code, stdout.trim()], [1, "true ambiguous_element"], stderr);
      assert.match(stderr, /task\.js:7: window_target_not_found/);
      assert.deepEqual(await app.events(), ["text Name=Zoë", "click Save"]);
      await person.hasFocusBack();
    });

    await step("the repl prints a value", async () => {
      const repl = await cli.run(["repl"], 'const found = await win.windows("scripted")\nfound[0].window_id\n');
      assert.equal(repl.stdout.trim().split("\n").at(-1), String(app.window_id));
    });
    await step("state prints the tree", async () => {
      assert.match(JSON.parse((await cli.run(["state", "Scripted"])).stdout).tree_markdown, /value="Zoë"/);
    });
    await step("see saves a picture", async () => {
      assert.ok(Deno.statSync(JSON.parse((await cli.run(["see", "Scripted"])).stdout).path).size > 0);
    });
    await step("apps lists the app", async () => {
      assert.ok(JSON.parse((await cli.run(["apps"])).stdout).apps.some(({ pid }) => pid === app.pid));
    });
  },
);
