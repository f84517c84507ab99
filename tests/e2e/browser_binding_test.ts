import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isRunning } from "../../platform/process/processes.ts";
import { startDaemon } from "./harness/daemon.ts";
import { desktopTest, startWin32, wineOnly } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { Fixture } from "./harness/fixture.ts";
import { setting, until } from "./harness/setting.ts";
import { installBrowsers, sharedFolder, Site, startPersonsEdge } from "./harness/web.ts";

const site = new Site({
  "/":
    `<title>Home</title><input aria-label=Name><button onclick="say('saved ' + document.querySelector('input').value)">Save</button>
    <button onclick="open('/second', '', 'left=300,top=300,width=500,height=400')">Pop up</button>`,
  "/second": `<title>Second</title><button onclick="say('second')">Save</button>`,
  "/mixed":
    `<title>Mixed</title><a href=/away>Away</a><a href=OTHER/second target=_blank>Aside</a><iframe src=OTHER/second></iframe>`,
  "/host": `<title>Host</title><input aria-label=Name><section aria-label=Advert style="display:inline-block">
    <iframe src=OTHER/nosy></iframe></section><button onclick="frames[0].postMessage('', '*')">Wake</button>`,
  "/nosy":
    `<script>onclick = () => say("clicked"); onmessage = () => say("answer " + confirm("Private words"))</script>`,
  "/away": ({ other }) => Response.redirect(`${other}/second`),
});

installBrowsers();
const LAUNCH = { allow_launch: true };
const profilesOf = ({ home }) => readdirSync(join(home, "browser-profiles"));

desktopTest(
  "a labelled run of one-shot calls drives a browser through the daemon, and its end leaves nothing",
  async (_person, step) => {
    const cli = new Cli();
    const session = "web";
    await step("without a daemon, a browser is refused", async () => {
      assert.match((await cli.refused("lasting_process_required", "browser_prepare", LAUNCH)).next, /serve/);
    });
    await using _daemon = await startDaemon(cli);
    await step("no browser is launched without allow_launch", async () => {
      await cli.refused("browser_requires_setup", "browser_prepare", { session });
    });
    const prepared = await cli.ok("browser_prepare", { ...LAUNCH, session });
    await step("the launched browser has a profile of its own", () => {
      assert.deepEqual([prepared.action, prepared.side_effects.created_profile, profilesOf(cli).length], [
        "launched_isolated_browser",
        true,
        1,
      ]);
    });
    await step("the profile tells the browser not to try logging on with a blank password", () => {
      const file = join(cli.home, "browser-profiles", profilesOf(cli)[0], "Local State");
      const { os_password_blank, os_password_last_changed } = JSON.parse(Deno.readTextFileSync(file)).password_manager;
      assert.equal(os_password_blank, false);
      assert.match(os_password_last_changed, /^1[34]\d{15}$/, "microseconds since 1601");
    });
    const bound = await cli.ok("get_browser_state", {
      pid: prepared.prepared_pid,
      window_id: prepared.window_id,
      session,
    });
    await step("its window is bound exactly", () => {
      assert.partialDeepStrictEqual(bound, {
        binding_quality: "exact",
        endpoint_access_class: "driver_owned",
        mutation_allowed: true,
      });
    });
    const tab = { target_id: bound.target_id, tab_id: bound.tabs[0].tab_id, session };
    await cli.ok("browser_navigate", { ...tab, url: site.url });
    await step("another label cannot use the binding", async () => {
      await cli.refused("browser_binding_stale", "browser_click", { ...tab, session: "another", name: "Save" });
    });
    await step("a click reaches the page", async () => {
      await cli.ok("browser_click", { ...tab, name: "Save" });
      assert.deepEqual(await site.events(), ["saved "]);
    });
    await step("a native key is refused, and the browser tools are suggested", async () => {
      const native = await cli.refused("background_unavailable", "press_key", {
        window_id: prepared.window_id,
        key: "f5",
      });
      assert.match(native.next, /browser_click/);
    });
    await step("ending the session ends the browser and removes its profile", async () => {
      await cli.ok("end_session", { session });
      assert.deepEqual([isRunning(prepared.prepared_pid), profilesOf(cli)], [false, []]);
    });
  },
);

desktopTest(
  "a named profile is kept, a closed browser is said to be closed, and a killed driver takes its browser along",
  async (_person, step) => {
    await using cua = await Mcp.start();
    const named = (name: string) => ({ ...LAUNCH, profile: { mode: "isolated_named", name } });
    await step("a name that is a path, or another's folder, is refused", async () => {
      mkdirSync(join(cua.home, "browser-profiles", "theirs"), { recursive: true });
      for (const name of ["..\\x", "theirs"]) {
        await cua.refused("browser_consent_required", "browser_prepare", named(name));
      }
    });
    const { prepared_pid: pid } = await cua.ok("browser_prepare", named("work"));
    await step("preparing it again launches nothing", async () => {
      assert.equal((await cua.ok("browser_prepare", named("work"))).action, "already_prepared");
    });
    await step("another session cannot use the profile meanwhile", async () => {
      await cua.refused("browser_route_unavailable", "browser_prepare", { ...named("work"), session: "other" });
    });
    await step("a closed browser's binding is stale", async () => {
      await cua.ok("kill_app", { pid });
      await cua.refused("browser_binding_stale", "browser_navigate", { url: site.url });
    });
    await cua.ok("end_session");
    const again = await cua.ok("browser_prepare", named("work"));
    await step("the profile is used again", () => {
      assert.ok(again.side_effects.reused_driver_profile);
    });
    await step("a killed driver ends its browser, and keeps the profile", async () => {
      Deno.kill(cua.pid);
      await until("the browser has ended", () => !isRunning(again.prepared_pid));
      assert.ok(existsSync(join(cua.home, "browser-profiles", "work")));
    });
  },
);

desktopTest("a script has `browser`, and each window of a browser is bound to its own tabs", async (person) => {
  const { stdout, stderr } = await new Cli().run(
    ["run"],
    `
    await browser.open(${JSON.stringify(site.url)});
    await browser.type("Name", "Ada");
    await browser.click("Save");
    const { target_id, new_tabs: [popUp] } = await browser.click("Pop up");
    await win.wait_for({ window: "Second - " });
    console.log(await win.browser_click({ target_id, tab_id: popUp, name: "Save" }).catch(({ code }) => code));
    const { tabs, binding_quality } = await browser.bind("Second - ");
    console.log(binding_quality, tabs.map(({ title }) => title).join());
    await browser.click("Save");`,
  );
  assert.equal(stdout.replaceAll("\r", ""), "browser_wrong_target_refused\nexact Second\n", stderr);
  assert.deepEqual(await site.events(), ["saved Ada", "second"]);
  await person.hasFocusBack();
});

desktopTest(
  "the person's own browser needs a grant and an endpoint, and a title alone lets it only be read",
  async (person, step) => {
    await using theirs = await startPersonsEdge(site.url, "Home");
    const closed = await startWin32("canvas", ["--class", "Chrome_WidgetWin_1"]);
    await person.cover();
    const existing = { strategy: { kind: "existing_profile" } };
    // A proxy that the environment names is not asked for loopback. This one would answer 404.
    await using plain = await Mcp.start({ HTTP_PROXY: site.url });
    await step("without a grant, the person's browser is refused", async () => {
      assert.equal((await plain.ok("browser_prepare", { pid: theirs.pid })).action, "already_prepared");
      assert.equal(
        (await plain.refused("browser_consent_required", "get_browser_state", theirs.target)).refusal.detail
          .next_action,
        "browser_prepare",
      );
      await plain.refused("browser_consent_required", "browser_prepare", { ...theirs.target, ...existing });
    });
    await step("a window that is no browser is refused", async () => {
      await plain.refused("browser_route_unavailable", "get_browser_state", person.app.target);
    });

    await using cua = await Mcp.start({ HTTP_PROXY: site.url }, ["--grant", "existing-profile"]);
    await step("a browser without an endpoint says how to get one", async () => {
      assert.match(
        (await cua.refused("browser_requires_setup", "browser_prepare", { ...closed.target, ...existing })).next,
        /chrome:\/\/inspect/,
      );
    });
    await step("with a grant, it is operated", async () => {
      await cua.ok("browser_prepare", { ...theirs.target, ...existing });
      await cua.ok("browser_click", { name: "Pop up" });
    });
    await step("a window that is bound by its title alone is read, and not changed", async () => {
      const { window: popUp } = await cua.ok("wait_for", { window: "Second - " });
      // The stand-in's window moves, and the browser's idea of it does not.
      await cua.ok("set_window_frame", { window_id: popUp.window_id, x: 20, y: 500, width: 300, height: 200 });
      const { target_id, binding_quality } = await cua.ok("get_browser_state", { window_id: popUp.window_id });
      assert.equal(binding_quality, "heuristic");
      assert.match((await cua.ok("get_browser_state", { target_id, query: "Save" })).text, /button "Save"/);
      await cua.refused("browser_wrong_target_refused", "browser_click", { target_id, name: "Save" });
    }, { wineOnly: "a real browser knows where its window is" });
    await step("ending the session leaves the browser running", async () => {
      await cua.ok("end_session");
      assert.deepEqual([await site.events(), isRunning(theirs.pid)], [[], true]);
    });
    // A real browser activates its pop-up.
    await person.cover();
  },
);

wineOnly("it needs the stand-in browser to play Electron", () => {
  desktopTest(
    "an Electron app of any name, and a window that hosts a web view, bind with no grant",
    async (person, step) => {
      const folder = Deno.makeTempDirSync();
      mkdirSync(join(folder, "resources"));
      writeFileSync(join(folder, "resources", "app.asar"), "");
      copyFileSync(setting.programs["chrome.exe"], join(folder, "notes.exe"));
      const [electron, host] = await Promise.all([
        Fixture.start([join(folder, "notes.exe"), "--remote-debugging-port=0", "--embedded", site.url]),
        startWin32("canvas"),
      ]);
      await startWin32("chrome", [
        "--remote-debugging-port=0",
        site.url,
        "--embedded",
        "--parent",
        String(host.window_id),
      ]);
      await person.cover();
      await using cua = await Mcp.start({ CUA_DRIVER_ENABLE_LEGACY_PAGE_MUTATIONS: "1" }, [
        "--dangerously-bypass-approvals",
      ]);
      await step("each is bound and operated", async () => {
        for (const app of [electron, host]) {
          assert.partialDeepStrictEqual(await cua.ok("get_browser_state", app.target), {
            binding_route: "embedded_single_page",
            endpoint_access_class: "embedded_application",
            mutation_allowed: true,
          });
          await cua.ok("run_steps", {
            ...app.target,
            steps: [{ browser_type: { name: "Name", text: app.name } }, { browser_click: "Save" }],
          });
        }
      });
      const script = { ...electron.target, action: "execute_javascript", javascript: "say('script'), document.title" };
      await step("a port that another process owns is refused", async () => {
        await cua.refused("browser_endpoint_owner_mismatch", "page", {
          ...script,
          cdp_port: Number(new URL(site.url).port),
        });
      });
      await step("page runs a script, and clicks by selector", async () => {
        assert.equal((await cua.ok("page", script)).result, 'cdp.runtime.evaluate.user_gesture: "Home"');
        await cua.ok("page", { ...host.target, action: "click_element", selector: "button" });
        assert.deepEqual(await site.events(), ["saved notes.exe", "saved canvas.exe", "script", "saved canvas.exe"]);
      });
    },
  );
});

desktopTest(
  "a manifest's origins hold across redirects, frames and new tabs, and its folders for files",
  async (_person, step) => {
    const file = Deno.makeTempFileSync({ suffix: ".yaml" });
    const folder = sharedFolder();
    const tools =
      "browser_prepare, get_browser_state, browser_navigate, browser_click, browser_download, browser_set_input_files";
    writeFileSync(
      file,
      `version: 3\nallow: {tools: [${tools}]}\nresources: {browser: {profiles: [{kind: isolated}], origins: ['${site.url}']}}\n`,
    );
    await using cua = await Mcp.start({}, ["--capability-manifest", file, "--approve-capability-manifest"]);
    const { target_id } = await cua.ok("browser_prepare", LAUNCH);
    site.requests.length = 0;
    await step("navigating to another origin is refused, also by a redirect", async () => {
      for (const url of [site.other, `${site.url}/away`]) {
        await cua.refused("browser_origin_outside_scope", "browser_navigate", { url });
      }
    });
    await cua.ok("browser_navigate", { url: `${site.url}/mixed` });
    await step("a link that redirects to another origin is refused", async () => {
      await cua.refused("browser_origin_outside_scope", "browser_click", { name: "Away" });
    });
    await step("a frame of another origin is left out of the snapshot", async () => {
      assert.deepEqual((await cua.ok("get_browser_state")).refs.map(({ text }) => text), ["Away", "Aside"]);
    });
    await step("files outside the manifest are neither written nor read", async () => {
      await cua.refused("bounded_resource_outside_manifest", "browser_download", {
        name: "Away",
        destination_root: folder,
      });
      await cua.refused("bounded_resource_outside_manifest", "browser_set_input_files", {
        name: "Away",
        files: [file],
      });
    });
    await step("a new tab of another origin is not listed", async () => {
      await cua.ok("browser_click", { name: "Aside" });
      assert.doesNotMatch(JSON.stringify((await cua.ok("get_browser_state", { target_id })).tabs), /Second/);
    });
    await step("the other origin was never asked for anything", () => {
      assert.deepEqual(site.requests.filter((request) => request.startsWith("localhost")), []);
    });
  },
);

desktopTest("a frame that is not granted, and was there before, is neither reached nor heard", async (person, step) => {
  await using theirs = await startPersonsEdge(`${site.url}/host`, "Host");
  await person.cover();
  await until("the frame has been asked for", () => site.requests.includes("localhost/nosy"));
  const file = Deno.makeTempFileSync({ suffix: ".yaml" });
  writeFileSync(
    file,
    `version: 3\nallow: {tools: [browser_prepare, browser_click, browser_type, browser_dialog, browser_wait_for]}
resources: {browser: {existing_profiles: [{pid: ${theirs.pid}, window_id: ${theirs.window_id}}], origins: ['${site.url}']}}`,
  );
  await using cua = await Mcp.start({}, ["--capability-manifest", file, "--approve-capability-manifest"]);
  await cua.ok("browser_prepare", { ...theirs.target, strategy: { kind: "existing_profile" } });
  await step("a click does not land in the frame", async () => {
    await cua.refused("browser_origin_outside_scope", "browser_click", { name: "Advert" });
  });
  await step("keystrokes do not tab into the frame", async () => {
    await cua.refused("browser_origin_outside_scope", "browser_type", {
      name: "Name",
      text: "\ta",
      mode: "keystrokes",
    });
  });
  await step("its dialog can only be dismissed, and its message is withheld", async () => {
    const answers = [
      await cua.ok("browser_click", { name: "Wake" }),
      await cua.refused("browser_action_unavailable", "browser_wait_for", { text: "Never" }),
      await cua.refused("browser_origin_outside_scope", "browser_dialog", { action: "accept" }),
      await cua.ok("browser_dialog", { action: "dismiss" }),
    ];
    assert.doesNotMatch(JSON.stringify(answers), /Private/);
    assert.deepEqual(await site.events("answer false"), ["answer false"]);
  });
});
