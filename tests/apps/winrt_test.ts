// Our calls of WinRT, against a stand-in of ours. On Windows, `doctor --self-test` makes them for real.
import assert from "node:assert/strict";
import { isRunning } from "../../platform/process/processes.ts";
import { desktopTest, startWin32, wineOnly } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";
import { decodePng } from "../e2e/harness/pictures.ts";
import { until } from "../e2e/harness/setting.ts";
import { WinRtStandIn } from "./harness/winrt_stand_in.ts";

const ONE_FRAME = ["start", "unmap", "close frame", "close session", "close pool"];
const PATIENT = { timeout_ms: 20_000 };
const SWITCHES_OFF = ["cursor 0", "border 0"];

async function takePicture(driver: Mcp, { window_id }: { window_id: number }) {
  const answer = await driver.ok("get_window_state", { window_id, include_accessibility_tree: false, ...PATIENT });
  const picture = decodePng(answer.image);
  const shown = { width: picture.width, height: picture.height, marker: picture.find(0xff0000) };
  return { route: answer.screenshot_route, shown };
}

wineOnly("it replaces WinRT with a stand-in", () => {
  desktopTest("Windows.Graphics.Capture follows a black PrintWindow, and may fail in any way", async (person, step) => {
    const app = await startWin32("canvas");
    await person.cover();
    using winRt = new WinRtStandIn();
    await using driver = await Mcp.start(winRt.env);
    await using plainDriver = await Mcp.start();
    const byDc = await takePicture(plainDriver, app);
    const byCapture = { ...byDc, route: "graphics_capture" };
    let objectsAtFirst = "";

    await step("where it is not supported, the window's DC follows", () => {
      assert.deepEqual([byDc.route, byDc.shown.marker.count, winRt.events()], ["window_dc", 121, []]);
    });
    await step("its picture matches the DC's, without a pointer or a border, and all is closed", async () => {
      assert.deepEqual(await takePicture(driver, app), byCapture);
      const [device, objects, ...calls] = winRt.events();
      assert.deepEqual([device, ...calls], ["device", ...SWITCHES_OFF, ...ONE_FRAME]);
      objectsAtFirst = objects;
    });
    await step("a frame with margins maps alike, Windows may lack the switches, and nothing leaks", async () => {
      using _ = winRt.switchOn("margins", "no-switches");
      assert.deepEqual(await takePicture(driver, app), byCapture);
      assert.deepEqual(winRt.events(), [objectsAtFirst, ...ONE_FRAME]);
    });
    await step("a crash is a failed route, shows no dialog, and is remembered", async () => {
      using _ = winRt.switchOn("crash");
      assert.deepEqual(await takePicture(driver, app), byDc);
      assert.equal(winRt.events().at(-1), "crash quietly");
      assert.deepEqual(await takePicture(driver, app), byDc);
      assert.deepEqual(winRt.events(), []);
    });
    await step("no frame is a failed route, and the session is closed", async () => {
      using _ = winRt.switchOn("no-frame");
      assert.equal((await takePicture(driver, await startWin32("canvas"))).route, "window_dc");
      assert.deepEqual(winRt.events().slice(-3), ["start", "close session", "close pool"]);
    });
    await step("a hang is a failed route, and its process is killed", async () => {
      using _ = winRt.switchOn("hang");
      assert.equal((await takePicture(driver, await startWin32("canvas"))).route, "window_dc");
      const [event, pid] = winRt.events().at(-1).split(" ");
      assert.equal(event, "hang");
      await until("the helper process has ended", () => !isRunning(Number(pid)));
    });
    await person.cover();
  });

  desktopTest("Windows.Media.Ocr is the default engine, and may fail in any way", async (person, step) => {
    const app = await startWin32("canvas");
    await person.cover();
    using winRt = new WinRtStandIn();
    await using driver = await Mcp.start(winRt.env);
    const { width, height, marker } = (await takePicture(driver, app)).shown;
    const markerBounds = { x: marker.x - 5, y: marker.y - 5, width: 11, height: 11 };
    winRt.events();
    const parse = () => driver.ok("parse_visual_regions");
    let objectsAtFirst = "";

    await step("a word is found where it is in the picture, and all is closed", async () => {
      const { parser, regions } = await parse();
      assert.equal(parser.model_id, "windows");
      assert.deepEqual(regions.map(({ text, bounds }) => [text, bounds]), [["Stop here", markerBounds]]);
      const [objects, ...calls] = winRt.events();
      assert.deepEqual(calls, ["close operation", "close bitmap"]);
      objectsAtFirst = objects;
    });
    await step("an angle turns it, any installed language will do, and nothing leaks", async () => {
      using _ = winRt.switchOn("upside-down", "foreign-profile");
      const turned = { ...markerBounds, x: width - markerBounds.x - 11, y: height - markerBounds.y - 11 };
      assert.deepEqual((await parse()).regions[0].bounds, turned);
      assert.equal(winRt.events()[0], objectsAtFirst);
    });
    await step("a failure, a hang and a crash are refused, and the next read works", async () => {
      for (const [fault, code] of [["fail", "inference_failed"], ["hang", "timeout"], ["crash", "inference_failed"]]) {
        using _ = winRt.switchOn(fault);
        await driver.refused(code, "parse_visual_regions", fault === "hang" ? { timeout_ms: 1000 } : {});
      }
      assert.equal((await parse()).regions.length, 1);
    });
    await step("without a language there is no engine", async () => {
      using _ = winRt.switchOn("no-language");
      await driver.refused("not_installed", "parse_visual_regions");
    });
    await step(
      "doctor names it, and the self-test passes capture and fails an engine that reads no letters",
      async () => {
        const cli = new Cli(winRt.env);
        const file = `${cli.home}/report.json`;
        assert.match((await cli.run(["doctor"])).stdout, /text recognition.*windows, for en-GB/);
        await cli.run(["doctor", "--report", file]);
        const checks = JSON.parse(Deno.readTextFileSync(file)).checks.filter(({ name }) => /graphics|OCR/.test(name));
        const [covered, unaware, ocr] = checks;
        assert.deepEqual(
          [covered.status, unaware.status, ocr.status],
          ["pass", "pass", "fail"],
          JSON.stringify(checks),
        );
        assert.match(ocr.detail, /caption is not among/);
      },
    );
    await person.cover();
  });
});
