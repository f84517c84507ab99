import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { user32 } from "../../ffi/dlls/user32.ts";
import { CURSOR_CLASS } from "../../platform/capture/hide_for_capture.ts";
import { encodePng } from "../../platform/capture/png.ts";
import { copyScreen } from "../../platform/capture/screen.ts";
import { RealInput } from "../../platform/input/real_input.ts";
import { colourOf } from "../../platform/overlay/cursor_art.ts";
import { virtualScreen } from "../../platform/windows/displays.ts";
import { desktopTest, startWin32 } from "./harness/desktop.ts";
import { Cli, Mcp } from "./harness/driver.ts";
import { decodePng } from "./harness/pictures.ts";
import { setting, until } from "./harness/setting.ts";
import Framebuffer from "imagescript/v2/framebuffer.mjs";

const SHOWN = { CUA_DRIVER_NO_OVERLAY: "" };
const session = "orders";
const COLOUR = colourOf(session);

/** Waits until the person sees that much of a colour in an area, or with 0, none. */
function seen(area, colour = COLOUR, least = 150) {
  return until(`the screen shows ${least} pixels of the cursor`, async () => {
    const { count } = decodePng(await encodePng(copyScreen(area))).find(colour);
    return least ? count >= least : count === 0;
  });
}
const near = ({ x, y }) => ({ x: x - 10, y: y - 10, width: 140, height: 70 });

desktopTest(
  "the cursor goes to each action, lets a real click through, and is in no list or picture",
  async (person, step) => {
    const app = await startWin32();
    await person.app.do("resize 200 200");
    await person.app.do("move 1300 20");
    await person.cover();
    await using cua = await Mcp.start(SHOWN);
    const windows = (await cua.ok("list_windows")).windows.length;
    const bare = decodePng((await cua.ok("get_desktop_state")).image).find(COLOUR).count;
    await cua.ok("click", { ...app.target, name: "Save", session });
    const { position, visual_state } = await until("it is shown", async () => {
      const state = await cua.ok("get_agent_cursor_state", { session });
      return state.visible && state.visual_state.phase === "sustain" && state;
    });
    await step("the cursor is shown at the click", async () => {
      assert.deepEqual([visual_state.requested_action, visual_state.modifiers], ["click", ["background", "ax"]]);
      await seen(near(position));
      mkdirSync(setting.results, { recursive: true });
      writeFileSync(join(setting.results, "cursor.png"), await encodePng(copyScreen(virtualScreen())));
    });
    await step("it is in no picture or list, and is shown again afterwards", async () => {
      assert.equal(decodePng((await cua.ok("get_desktop_state")).image).find(COLOUR).count, bare);
      assert.equal((await cua.ok("list_windows")).windows.length, windows);
      await seen(near(position));
      assert.deepEqual([await person.disturbances(), await app.events()], [[], ["click Save"]]);
    });

    await step("a real click goes through it", async () => {
      {
        // On the solid body of the arrow.
        using mouse = new RealInput();
        mouse.mouse({ type: "move", at: { x: position.x + 5, y: position.y + 5 } });
        mouse.mouse({ type: "down", button: "left" });
      }
      await app.saw("click Save");
    });
    await person.cover();
    await step("it goes when its session ends", async () => {
      await cua.ok("end_session", { session });
      await seen(near(position), COLOUR, 0);
    });
  },
);

desktopTest(
  "over a covered window it only names that window, in a corner; and it hides when idle or off",
  async (person, step) => {
    const app = await startWin32();
    await person.cover();
    await using cua = await Mcp.start(SHOWN);
    await cua.ok("start_session", { session, cursor_motion: { style: "comet_swoop", effects: { glow: false } } });
    await cua.ok("move_cursor", { ...app.target, x: 100, y: 100, session });
    const { width, height } = virtualScreen();
    const corner = { x: width - 400, y: height - 120, width: 400, height: 120 };
    await step("it docks in the corner, and is not over the covering window", async () => {
      await seen(corner, COLOUR, 1500);
      await seen(near((await cua.ok("get_agent_cursor_state", { session })).position), COLOUR, 0);
    });
    await step("straight after a key, its state tells of that key", async () => {
      await cua.ok("press_key", { ...app.target, key: "f5", session });
      const { visual_state } = await cua.ok("get_agent_cursor_state", { session });
      assert.equal(visual_state.requested_action, "key");
    });
    await step("turned off, it hides and cannot be moved", async () => {
      await cua.ok("set_agent_cursor_enabled", { session, enabled: false });
      await seen(corner, COLOUR, 0);
      await cua.refused("facility_unavailable", "move_cursor", { x: 1, y: 1, session });
    });

    await step("its motion comes from the session, the config and the call", async () => {
      await cua.ok("set_agent_cursor_enabled", { session, enabled: true });
      await cua.ok("set_config", { "cursor.motion": { timing: "fitts" } });
      const { motion } = await cua.ok("set_agent_cursor_motion", {
        session,
        idle_hide_ms: 400,
        arc_size: 7,
        effects: { glow: "default", trail: "off" },
      });
      assert.partialDeepStrictEqual(motion, {
        style: "comet_swoop",
        timing: "fitts",
        arc_size: 1,
        effects: { glow: true, trail: false },
      });
    });
    await step("it hides when idle", async () => {
      await cua.ok("move_cursor", { x: 1000, y: 500, session });
      await until("its window is gone", () => !user32.FindWindowExW(0, 0, CURSOR_CLASS, null));
      assert.equal((await cua.ok("get_session", { session })).cursor_visible, false);
    });
  },
);

desktopTest(
  "a PNG becomes a theme that is chosen by id, and without an overlay nothing passes for shown",
  async (_person, step) => {
    const cli = new Cli(SHOWN);
    const picture = new Framebuffer(32, 32);
    for (let i = 0; i < 32 * 16; i++) picture.u8.set([0, 255, 0, 255], 4 * i);
    const [file, preview] = ["Leaf.png", "preview.png"].map((name) => join(cli.home, name));
    writeFileSync(file, picture.encode("png"));
    await step("a PNG is installed, listed and previewed", async () => {
      assert.equal((await cli.run(["cursor-theme", "install", file])).code, 0);
      assert.match((await cli.run(["cursor-theme", "list"])).stdout, /cua\.default[^]*leaf/);
      await cli.run(["cursor-theme", "preview", "leaf", preview]);
      assert.ok(decodePng(readFileSync(preview)).find(0x00ff00).count > 2000);
    });
    await using cua = await Mcp.start(cli.env);
    await step("a path is no theme id", async () => {
      await cua.refused("invalid_arguments", "set_agent_cursor_theme", { theme_id: file });
    });
    await step("the theme is drawn", async () => {
      await cua.ok("set_agent_cursor_theme", { theme_id: "leaf", reduced_motion: "on" });
      await cua.ok("move_cursor", { x: 300, y: 300 });
      await seen({ x: 300, y: 300, width: 32, height: 16 }, 0x00ff00, 500);
      await seen({ x: 300, y: 317, width: 12, height: 14 }, 0xff00ff, 168);
    });
    await step("a removed theme falls back to the default", async () => {
      await cli.run(["cursor-theme", "remove", "leaf"]);
      assert.ok(!existsSync(join(cli.home, "cursor-themes", "leaf")));
      assert.equal((await cua.ok("get_agent_cursor_state")).theme.fallback, "cua.default");
    });

    await step("without an overlay, the cursor is refused", async () => {
      await cli.refused("facility_unavailable", "move_cursor", { x: 1, y: 1 });
      await using hidden = await Mcp.start(cli.env, ["--no-overlay"]);
      await hidden.refused("facility_unavailable", "set_agent_cursor_enabled", { enabled: true });
    });
  },
);
