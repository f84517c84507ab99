import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { centre, contains } from "../../platform/model/geometry/geometry.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";
import { installOcr } from "./harness/ocr.ts";

const PARSE = "parse_visual_regions";

function regionOf({ regions }, text: string) {
  const region = regions.find((other) => other.text === text);
  assert.ok(region, `"${text}" is among ${JSON.stringify(regions.map((other) => other.text))}`);
  return region;
}

/** The arguments of a click, taken from an answer's text alone, as a model takes them. */
function aimFrom(answer: string, text: string) {
  const [, x, y] = answer.match(`- "${text}" x=(\\d+) y=(\\d+)`);
  const [, capture_id] = answer.match(/capture_id "(\w+)"/);
  return { x: Number(x), y: Number(y), capture_id };
}

desktopTest("the text in a picture is listed, and clicked", async (person, step) => {
  const cli = new Cli();
  installOcr(cli);
  await using cua = await Mcp.start(cli.env);
  const app = await startWin32();
  // Each line of text costs time, so the window shows few.
  await cua.ok("set_window_frame", { ...app.target, x: 70, y: 70, width: 190, height: 400 });
  await person.cover();
  await app.events();
  const image = join(cli.home, "form.png");
  const look = { ...app.target, include_accessibility_tree: false, timeout_ms: 30_000 };

  await step("a shrunk picture from a one-shot process is parsed by another, and its id still clicks", async () => {
    const form = await cli.ok("get_window_state", { ...look, max_image_dimension: 360 });
    const parsed = await cli.ok(PARSE, { capture_id: form.capture_id });
    assert.deepEqual(parsed.capture.source, { kind: "window", pid: app.pid, window_id: app.window_id });
    assert.equal(parsed.capture.screenshot.width, form.screenshot_width);
    assert.ok(parsed.warnings.some(({ code }) => code === "picture_shrunk"));
    await cli.ok("click", { ...centre(regionOf(parsed, "Gift wrap").bounds), capture_id: form.capture_id });
    assert.deepEqual(await app.events(), ["check Gift wrap=1"]);
    await cli.refused("capture_not_found", PARSE, { capture_id: form.capture_id });
  });

  await step("the answer's text is enough to click by, and the picture's file gives the same regions", async () => {
    await cua.ok("get_window_state", { ...look, screenshot_out_file: image });
    const parsed = await cua.ok(PARSE);
    assert.match(parsed.text, /Only text is found/);
    await cua.ok("click", aimFrom(parsed.text, "Gift wrap"));
    assert.deepEqual(await app.events(), ["check Gift wrap=0"]);

    const metadata = join(cli.home, "form.json");
    writeFileSync(metadata, JSON.stringify({ source: parsed.capture.source }));
    const { stdout } = await cli.run(["perception", "parse", "--image", image, "--capture", metadata, "--json"]);
    const fromFile = JSON.parse(stdout);
    assert.deepEqual(regionOf(fromFile, "Gift wrap").bounds, regionOf(parsed, "Gift wrap").bounds);
    assert.equal(fromFile.local_input.action_eligible, false);
  });

  await step("a picture of the desktop has its regions in the screen's pixels", async () => {
    const { windows } = await cua.ok("list_windows", { pid: person.app.pid });
    await cua.ok("get_desktop_state");
    const { capture, regions } = await cua.ok(PARSE);
    assert.deepEqual(capture.source, { kind: "primary_desktop", display_id: "primary" });
    const title = regions.find(({ text }) => text.includes(windows[0].title));
    assert.ok(contains(windows[0].bounds, centre(title.bounds)));
  });
}, { needs: ["ocr"] });
