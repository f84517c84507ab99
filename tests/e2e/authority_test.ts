import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { allTools, TOOL_NAMES } from "../../commands/tools/catalog.ts";
import { MOD_ALT } from "../../ffi/constants/input.ts";
import { user32 } from "../../ffi/dlls/user32.ts";
import { RealInput } from "../../platform/input/real_input.ts";
import { MODIFIER_KEYS, parseChord } from "../../platform/model/input/keys.ts";
import { isRunning } from "../../platform/process/processes.ts";
import { at, FOREGROUND } from "./harness/canvas.ts";
import { startDaemon } from "./harness/daemon.ts";
import { desktopTest, startWin32 } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { Fixture } from "./harness/fixture.ts";
import { setting, until } from "./harness/setting.ts";

/** A stop reaches every driver of the user, so these tests are another user as far as it can tell. */
const ownProfile = () => new Cli({ LOCALAPPDATA: Deno.makeTempDirSync() });

/** Arguments that keep a tool from waiting for an element that it will never be shown. */
const WITHOUT_WAITING = {
  wait_for: { timeout_ms: 0 },
  verify_state: { timeout_ms: 0 },
  run_steps: { steps: [{ click: "Save", timeout_ms: 0 }] },
};

function manifestFlags(exe: string) {
  const file = Deno.makeTempFileSync({ suffix: ".yaml" });
  const apps = `[{executable: '${exe}', windows: all, launch: true, terminate: any}]`;
  Deno.writeTextFileSync(
    file,
    `version: 3\nexpires_after: 1h\nidle_timeout: 10m\nallow: {tools: [${TOOL_NAMES}]}\nresources: {apps: ${apps}}\n`,
  );
  return ["--permission-mode", "bounded", "--capability-manifest", file, "--approve-capability-manifest"];
}

desktopTest(
  "under a manifest for one exe, no tool reads or changes a copy of it, however that is named",
  async (person, step) => {
    const copy = join(Deno.makeTempDirSync(), "form.exe");
    copyFileSync(setting.programs["form.exe"], copy);
    const [granted, other] = await Promise.all([startWin32(), Fixture.start([copy, "--title", "Classified"])]);
    await person.cover();
    const cli = new Cli();
    const token = (await cli.read(other)).at("Button", "Save");
    const flags = manifestFlags(`\\\\?\\${setting.programs["form.exe"].toUpperCase()}`);
    await using daemon = await startDaemon(cli, { flags });
    await using cua = await Mcp.start(cli.env, ["--socket", daemon.pipe]);
    await step("the granted app is operated", async () => {
      await cua.ok("click", { ...granted.target, name: "Save" });
      assert.deepEqual(await granted.events(), ["click Save"]);
    });

    await step("no tool shows or changes the copy, by pid, window id, title or point", async () => {
      const fillers = {
        name: "Save",
        text: "x",
        value: "x",
        key: "enter",
        keys: ["enter"],
        path: ["File"],
        direction: "down",
        state: "minimized",
        steps: [{ click: "Save" }],
        script: `const click = cua.call("click", { window_id: ${other.window_id}, name: "Save" });
          const tries = [click, cua.getApp("assifie"), cua.getApp({ pid: ${other.pid} }), cua.listWindows()];
          return Promise.all(tries.map((one) => one.catch(String)));`,
        expect: [{ element: { selector: { name: "Save" } } }],
        x: 5,
        y: 5,
        width: 99,
        height: 99,
        x1: 0,
        y1: 0,
        x2: 9,
        y2: 9,
        from_x: 1,
        from_y: 1,
        to_x: 2,
        to_y: 2,
        url: "about:blank",
        files: ["a.txt"],
        destination_root: ".",
      };
      const namings = [
        { pid: other.pid },
        { window_id: other.window_id },
        { window: "assifie" },
        { scope: "desktop", x: 200, y: 200 },
      ];
      for (const { name, input, touches } of await allTools()) {
        const takes = (args) => Object.keys(args).every((key) => key in input.shape);
        const needed = Object.fromEntries(
          Object.entries(fillers).filter(([key]) => key in input.shape && !input.shape[key].isOptional()),
        );
        for (const naming of [{}, ...namings.filter(takes)].filter(() => touches !== "nothing")) {
          const aimed = "name" in input.shape && !naming.scope && name !== "launch_app" ? { name: "Save" } : {};
          const action = { page: "get_text", browser_pointer: "hover", browser_dialog: "inspect" }[name];
          const option = name === "browser_select" ? { label: "Large" } : {};

          const result = await cua.call(name, {
            ...needed,
            ...aimed,
            ...option,
            ...naming,
            ...WITHOUT_WAITING[name],
            action,
          });
          const told = `${name} ${JSON.stringify(naming)}: ${JSON.stringify(result).slice(0, 300)}`;
          assert.doesNotMatch(JSON.stringify(result), /Classified|person's window|bystander/, told);
          assert.ok(!result.image && !result.effect?.match(/confirmed|unverifiable/), told);
        }
      }
    });
    await step("a token from before the manifest is refused", async () => {
      await cli.refused("bounded_resource_outside_manifest", "click", token);
    });
    await step("the copy is not launched", async () => {
      await cua.refused("bounded_resource_outside_manifest", "launch_app", {
        path: copy,
        creates_new_application_instance: true,
      });
    });
    await step("no file is written outside the manifest", async () => {
      await cua.refused("bounded_resource_outside_manifest", "get_window_state", {
        ...granted.target,
        screenshot_out_file: join(cli.home, "a.png"),
      });
    });
    await step("a script is held to the manifest", async () => {
      assert.equal(
        (await cli.run(["run", ...flags], `await win.click({ window_id: ${other.window_id}, name: "Save" })`)).code,
        1,
      );
    });
    await step("the copy has received nothing, and still runs", async () => {
      assert.deepEqual([await other.events(), isRunning(other.pid)], [[], true]);
    });
    await step("a tool that needs the display is not listed", async () => {
      assert.ok(!(await cua.client.listTools()).tools.some(({ name }) => name === "get_desktop_state"));
    });
  },
);

desktopTest(
  "--no-foreground and a policy hold in batches, and a daemon that would not enforce them is not used",
  async (person, step) => {
    const app = await startWin32("canvas", ["--class", "TkTopLevel"]);
    await person.cover();
    const cli = new Cli();
    const policy = join(cli.home, "policy.yaml");
    Deno.writeTextFileSync(policy, "allow: [run_steps, hotkey, click, bring_to_front]\n");
    await using cua = await Mcp.start({ CUA_DRIVER_POLICY_FILE: policy }, ["--no-foreground"]);
    await step("only the allowed tools are listed, without foreground parameters", async () => {
      const { tools } = await cua.client.listTools();
      assert.deepEqual(tools.map(({ name }) => name).sort(), ["click", "hotkey", "run_steps"]);
      assert.doesNotMatch(
        JSON.stringify(tools.map(({ inputSchema }) => Object.keys(inputSchema.properties))),
        /delivery_mode|hold|foreground|scope/,
      );
    });
    await step("a batch gets neither the foreground nor a tool that is not allowed", async () => {
      for (
        const batch of [
          { steps: [{ key: { keys: "f5", ...FOREGROUND } }] },
          { steps: [{ key: "f5" }], foreground_fallback: true },
          { steps: [{ type: "x" }] },
          { steps: [{ wait: 0 }], observe: true },
        ]
      ) {
        await cua.refused("permission_denied", "run_steps", { ...app.target, ...batch });
      }
      assert.deepEqual((await app.events()).filter((line) => !line.startsWith("move ")), []);
    });
    await step("a daemon without --no-foreground is not used", async () => {
      await using _daemon = await startDaemon(cli);
      assert.match(
        JSON.parse((await cli.run(["list_windows", "--no-foreground"])).stdout).refusal.message,
        /does not enforce/,
      );
    });
  },
);

desktopTest("the standard mode ends only what it launched, and no mode launches the driver", async (_person, step) => {
  const app = await startWin32("canvas");
  await step("the standard mode does not end an app that it did not launch", async () => {
    await new Cli().refused("foreign_process_termination_denied", "kill_app", { pid: app.pid });
  });
  const bypassing = new Cli({ CUA_DRIVER_DANGEROUSLY_BYPASS_APPROVALS: "1" });
  await step("the unrestricted mode does not launch the driver", async () => {
    await bypassing.refused("bounded_resource_outside_manifest", "launch_app", {
      path: setting.driver[0],
      additional_arguments: ["--version"],
    });
  });
  await step("the unrestricted mode does not turn off the stop hotkey", async () => {
    await bypassing.refused("permission_denied", "set_config", { key: "stop_hotkey", value: "off" });
  });
  await step("the unrestricted mode ends any app", async () => {
    await bypassing.ok("kill_app", { pid: app.pid });
    assert.ok(!isRunning(app.pid));
  });
});

desktopTest("pause ends a drag, releases its keys and the foreground, and survives a restart", async (person, step) => {
  const app = await startWin32("canvas");
  await person.cover();
  const cli = ownProfile();
  await using cua = await Mcp.start(cli.env);
  const drag = {
    from_x: 10,
    from_y: 10,
    to_x: 800,
    to_y: 10,
    coordinate_space: "client",
    steps: 200,
    duration_ms: 10_000,
    modifier: ["shift"],
  };
  await step("pause ends the drag, and releases its keys and the foreground", async () => {
    const dragging = cua.call("drag", { ...app.target, ...drag, ...FOREGROUND, hold: true });
    await app.saw("down left 10 10 shift");
    await cli.run(["pause"]);
    assert.equal((await dragging).code, "outcome_unknown");
    const events = await app.events();
    assert.ok(
      events.includes("keyup 10") && events.some((line) => /^up left (?!800)/.test(line)),
      events.slice(-5).join(),
    );
    await person.hasFocusBack();
  });
  await step("a new process is paused too", async () => {
    await cli.refused("authorization_suspended", "start_session");
  });
  await step("after resume, revoking one label leaves the others working", async () => {
    await cli.run(["resume"]);
    await cli.run(["revoke", "--session", "a"]);
    await cua.refused("session_ended", "start_session", { session: "a" });
    await cua.ok("click", { ...app.target, ...at(5, 5) });
  });
});

desktopTest("the hotkey stops typing, and pressing it again resumes nothing", async (person) => {
  const app = await startWin32("canvas");
  await person.cover();
  const cli = ownProfile();
  await cli.run(["config", "set", "stop_hotkey", "ctrl+alt+f11"]);
  await using cua = await Mcp.start(cli.env);
  let result;
  cua.call("type_text", { ...app.target, text: "x".repeat(2000), delay_ms: 20 }).then((answer) => result = answer);
  await app.saw("char 0078");
  const press = () => {
    using keys = new RealInput();
    for (const key of [MODIFIER_KEYS.ctrl, MODIFIER_KEYS.alt, parseChord(["f11"]).key]) keys.key(key, "down");
  };
  await until("the hotkey is registered, and the typing ends", () => {
    press();
    return result;
  });
  assert.match(result.refusal.message, /stopped the driver/);
  press();
  await cua.refused("authorization_suspended", "list_windows");
  await person.cover();
});

desktopTest("real input waits while the person holds a key", async (person) => {
  const app = await startWin32("canvas");
  await person.cover();
  {
    using keys = new RealInput();
    keys.key(MODIFIER_KEYS.shift, "down");
    await new Cli().refused("person_is_active", "press_key", {
      ...app.target,
      ...FOREGROUND,
      key: "a",
      timeout_ms: 300,
    });
  }
  const keys = (await app.events()).filter((line) => !line.startsWith("move "));
  assert.deepEqual([keys, await person.disturbances()], [[], ["key 10"]]);
});

desktopTest("the display grants input but no window's tree, and a manifest expires", async (person, step) => {
  const app = await startWin32("canvas");
  await person.cover();
  const file = Deno.makeTempFileSync({ suffix: ".yaml" });
  const start = (lifetimes: string) => {
    Deno.writeTextFileSync(
      file,
      `version: 3\n${lifetimes}allow: {tools: [click, get_window_state, get_screen_size]}\nresources: {desktop: {display: true}}\n`,
    );
    return Mcp.start({}, ["--capability-manifest", file, "--approve-capability-manifest"]);
  };
  await using cua = await start("");
  await step("a desktop click is sent, and no window is read", async () => {
    const point = { scope: "desktop", coordinate_space: "screen", x: 500, y: 400 };
    const { observation, observation_error } = await cua.ok("click", { ...point, observe: true });
    assert.deepEqual([observation, /not granted/.test(observation_error)], [undefined, true]);
    assert.ok((await cua.call("get_window_state", app.target)).code);
  });

  await step("a manifest expires", async () => {
    await using brief = await start("expires_after: 1s\nidle_timeout: 1s\n");
    await until("it has expired", async () => (await brief.call("get_screen_size")).code === "authorization_expired");
  });
  await person.cover();
});

desktopTest(
  "revoking all refuses every client until resume, and their tokens stay dead",
  async (person, step) => {
    const app = await startWin32();
    await person.cover();
    const cli = ownProfile();
    await using cua = await Mcp.start(cli.env);
    const save = (await cli.read(app)).at("Button", "Save");
    const overMcp = (await cua.read(app)).at("Button", "Save");
    await step("every client is refused", async () => {
      await cli.run(["revoke", "--all"]);
      for (const client of [cli, cua]) await client.refused("authorization_suspended", "list_windows");
    });
    await step("resume lets calls through again", async () => {
      await cli.run(["resume"]);
      await cua.ok("list_windows");
    });
    await step("tokens from before stay stale", async () => {
      await cli.refused("stale_element_token", "click", save);
      await cua.refused("stale_element_token", "click", overMcp);
      assert.deepEqual(await app.events(), []);
    });
  },
);

desktopTest(
  "a policy's constraints hold for the window and file that are found, whatever named them",
  async (person, step) => {
    const [form, lookAlike] = await Promise.all([startWin32(), startWin32("canvas", ["--title", "form letter"])]);
    await person.cover();
    const folder = Deno.realPathSync(Deno.makeTempDirSync());
    const policy = join(folder, "policy.yaml");
    const inFolder = `'^${RegExp.escape(join(folder, "out"))}'`;
    Deno.writeTextFileSync(
      policy,
      `allow:\n- run_steps\n- {tool: press_key, constraints: {window: {allowed: [form]}}}\n` +
        `- {tool: get_desktop_state, constraints: {screenshot_out_file: {pattern: ${inFolder}}}}\n`,
    );
    await using cua = await Mcp.start({ CUA_DRIVER_POLICY_FILE: policy });
    await step("a step reaches the allowed window, named by its pid", async () => {
      await cua.ok("run_steps", { pid: form.pid, steps: [{ press_key: "f5" }] });
    });
    await step("a window whose title only looks alike is refused", async () => {
      await cua.refused("permission_denied", "press_key", { window: "form", pid: lookAlike.pid, key: "f5" });
      assert.deepEqual((await lookAlike.events()).filter((line) => line.startsWith("key")), []);
    });
    const picture = (path: string) => ({ screenshot_out_file: `${folder}\\${path}`, max_image_dimension: 8 });
    await step("a path is judged once it is resolved", async () => {
      await cua.refused("permission_denied", "get_desktop_state", picture("out\\..\\a.png"));
      await cua.ok("get_desktop_state", picture("out\\a.png"));
    });
  },
);

desktopTest("a stop hotkey that another program holds is reported at start-up", async () => {
  const cli = ownProfile();
  await cli.run(["config", "set", "stop_hotkey", "alt+f9"]);
  assert.ok(user32.RegisterHotKey(0, 1, MOD_ALT, parseChord(["f9"]).key.code));
  await using daemon = await startDaemon(cli).finally(() => user32.UnregisterHotKey(0, 1));
  assert.match(daemon.stderr(), /Another program holds the stop hotkey alt\+f9/);
});
