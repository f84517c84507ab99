import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { desktopTest, screenSize, startWin32 } from "./harness/desktop.ts";
import { Cli } from "./harness/driver.ts";
import { decodePng } from "./harness/pictures.ts";

desktopTest("arguments come as JSON text, flags or stdin in any encoding, and the answer is ASCII", async (person) => {
  const app = await startWin32("form", ["--title", "Zoë's 🍒 form"]);
  await person.cover();
  const cli = new Cli();
  const json = `{\r\n"pid": "${app.pid}"}\r\n`;
  const runs = await Promise.all([
    cli.run(["call", "list_windows", json]),
    cli.run(["list_windows", "--pid", String(app.pid), "--on-screen-only"]),
    cli.run(["list_windows"], Buffer.from(`\ufeff${json}`, "utf16le")),
    cli.run(["list_windows"], `\ufeff${json}`),
  ]);
  for (const { code, stdout } of runs) {
    assert.equal(code, 0);
    assert.match(stdout, /^[\n -~]*$/);
    assert.deepEqual(JSON.parse(stdout).windows.map(({ title }) => title), ["Zoë's 🍒 form"]);
  }
  assert.ok(JSON.parse((await cli.run(["list_windows"])).stdout).windows.length >= 2, "empty stdin means no arguments");
});

desktopTest(
  "--screenshot-out-file saves the picture in place of base64, and a failure to write exits 1",
  async (person) => {
    const app = await startWin32();
    await person.cover();
    const cli = new Cli();
    const args = ["get_window_state", "--pid", String(app.pid), "--max-image-dimension=310", "--screenshot-out-file"];
    const saved = JSON.parse((await cli.run([...args, "shot.png"], "", { cwd: cli.home })).stdout);
    assert.equal(saved.screenshot_png_b64, undefined);
    assert.equal(saved.screenshot_file_path, join(cli.home, "shot.png"));
    assert.equal(decodePng(Deno.readFileSync(saved.screenshot_file_path)).width, 310);
    const failed = await cli.run([...args, join(cli.home, "shot.png", "inside-a-file.png")]);
    assert.deepEqual([failed.code, JSON.parse(failed.stdout).code], [1, "file_error"]);
  },
);

desktopTest("a result of megabytes parses whole when it is read slowly", async (person) => {
  const app = await startWin32("canvas", ["--noise"]);
  // Windows lets no window grow much past the screen. On the lab's usual screen the result is over 5 MB.
  const width = Math.min(1560, screenSize().width - 40);
  const height = Math.min(960, screenSize().height - 40);
  await app.do("move 20 20");
  await app.do(`resize ${width} ${height}`);
  await person.cover();
  const child = new Cli().spawn(["get_window_state", "--pid", String(app.pid)], { stdin: "null", stderr: "null" });
  const chunks = [];
  for await (const chunk of child.stdout) {
    chunks.push(chunk);
    // The slowness is the input under test, not a wait for something.
    if (chunks.length < 20) await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const all = Buffer.concat(chunks);
  assert.ok(all.length > 3.4 * width * height, `${all.length} bytes`);
  assert.equal(decodePng(Uint8Array.fromBase64(JSON.parse(all.toString()).screenshot_png_b64)).height, height);
  assert.equal((await child.status).code, 0);
});
