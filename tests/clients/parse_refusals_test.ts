// What parse_visual_regions and `perception parse` refuse before an engine is needed.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodePng } from "../../platform/capture/png.ts";
import { desktopTest, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";

const PARSE = "parse_visual_regions";

desktopTest("a picture that cannot be parsed is refused in upstream's codes", async (person, step) => {
  await using cua = await Mcp.start();
  const app = await startWin32();
  await person.cover();

  async function capture() {
    const { capture_id } = await cua.ok("get_window_state", { ...app.target, include_accessibility_tree: false });
    return { capture_id };
  }

  await step("no picture, a malformed id, or all displays", async () => {
    await cua.refused("capture_not_found", PARSE);
    const { message, retryable } = await cua.refused("capture_not_found", PARSE, { capture_id: "c1" });
    assert.deepEqual([message, retryable], ['Cannot use that capture: "c1" is malformed', false]);
    await cua.ok("get_desktop_state", { display_id: "all", max_image_dimension: 100 });
    await cua.refused("unsupported_target", PARSE);
  });

  await step("a later picture, or a check that saw a change, has replaced its pixels", async () => {
    const first = await capture();
    const second = await capture();
    await cua.refused("capture_stale", PARSE, first);
    await cua.ok("click", { ...app.target, name: "Gift wrap" });
    assert.equal((await cua.ok("verify_change", { ...app.target, wait_ms: 10_000 })).changed, true);
    await cua.refused("capture_stale", PARSE, second);
  });

  await step("its window has closed", async () => {
    const last = await capture();
    await app[Symbol.asyncDispose]();
    await cua.refused("capture_stale", PARSE, last);
  });

  await step("a file is missing, damaged or too large", async () => {
    const cli = new Cli();
    const png = encodePng({ width: 9, height: 9, data: new Uint32Array(81) });
    const huge = Uint8Array.from(png).fill(0x7f, 16, 24);
    const source = JSON.stringify({ source: { kind: "primary_desktop", display_id: "primary" } });
    const files = { "cut.png": png.subarray(0, 30), "huge.png": huge, "good.json": source, "bad.json": "{}" };
    for (const [name, content] of Object.entries(files)) writeFileSync(join(cli.home, name), content);

    async function errorCode(image: string, metadata: string) {
      const args = ["perception", "parse", "--image", image, "--capture", metadata, "--json"];
      const { code, stdout } = await cli.run(args, "", { cwd: cli.home });
      const { ok, error } = JSON.parse(stdout);
      assert.deepEqual([code, ok, error.retryable], [1, false, false]);
      return error.code;
    }
    assert.equal(await errorCode("none.png", "good.json"), "input_open_failed");
    assert.equal(await errorCode("cut.png", "bad.json"), "invalid_capture_metadata");
    assert.equal(await errorCode("cut.png", "good.json"), "invalid_png");
    assert.equal(await errorCode("huge.png", "good.json"), "input_too_large");
  });
});
