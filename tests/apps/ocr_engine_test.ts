import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { crop } from "../../platform/model/geometry/pixels.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { isRunning } from "../../platform/process/processes.ts";
import { OCR_FILES } from "../../platform/recognition/extension/files.ts";
import { grown } from "../../platform/recognition/ppocr/areas.ts";
import { RecognitionProcess } from "../../platform/recognition/ppocr/recognition_process.ts";
import { SAMPLE_WORD, samplePicture } from "../../platform/recognition/sample_word.ts";
import { desktopTest } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";
import { setting, until } from "../e2e/harness/setting.ts";
import { formPictures } from "./harness/form_pictures.ts";

const OPTIONS = { needs: ["ocr"], timeLimitMs: 240_000 };
const ample = () => new Deadline(120_000);
const textsOf = (lines) => lines.map(({ text }) => text);

desktopTest("the ocr extension is installed, checked, mended and removed", async (_person, step) => {
  const cli = new Cli();
  const folder = join(cli.home, "extensions", "ocr");
  const requests: string[] = [];
  await using mirror = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async ({ url }) => {
    requests.push(basename(url));
    const content = await Deno.readFile(join(setting.programs.ocr, basename(url)));
    if (url.includes("/altered/") && url.endsWith(OCR_FILES.detector.name)) content[0] ^= 1;
    return new Response(content);
  });
  const origin = `http://127.0.0.1:${mirror.addr.port}`;
  async function extension(exitCode: number, ...args: string[]) {
    const { code, stdout, stderr } = await cli.run(["extension", ...args, "--json"]);
    assert.equal(code, exitCode, stdout + stderr);
    return stdout ? JSON.parse(stdout) : stderr;
  }

  await step("a download with one altered file installs nothing", async () => {
    assert.match(await extension(1, "install", "ocr", "--from", `${origin}/altered`), /pinned SHA-256/);
    assert.deepEqual(readdirSync(dirname(folder)), ["ocr.lock"]);
  });
  await step("a folder installs it, and it reads a word", async () => {
    assert.equal((await extension(0, "install", "perception", "--from", setting.programs.ocr)).changed, true);
    const { path, self_test } = await extension(0, "status", "--self-test");
    assert.deepEqual([path, self_test.passed], [folder, true]);
  });
  await step("a damaged file is noticed, and an update gets that file alone", async () => {
    Deno.writeTextFileSync(join(folder, OCR_FILES.script.name), " ", { append: true });
    assert.equal((await extension(1, "status")).state, "damaged");
    requests.length = 0;
    assert.equal((await extension(0, "update", "ocr", "--from", origin)).state, "installed");
    assert.deepEqual(requests, [OCR_FILES.script.name]);
  });
  await step("it is removed", async () => {
    assert.equal((await extension(0, "remove", "ocr")).state, "not_installed");
    assert.ok(!existsSync(folder));
  });
}, OPTIONS);

desktopTest("PP-OCR reads a form in its own process", async (_person, step) => {
  const { before, after } = await formPictures();
  const command = [...setting.driver, "recognition", setting.programs.ocr];
  using engine = new RecognitionProcess(command);
  const first = await engine.read(before, ample());
  const button = first.find(({ text }) => text === "Pay now");

  await step("each caption is a line of its own, with its words", () => {
    const captions = ["File", "Name:", "Gift wrap", "Standard", "Express", "General", "Advanced", "Save", "Payload"];
    assert.deepEqual(captions.filter((caption) => !textsOf(first).includes(caption)), [], textsOf(first).join("|"));
    const [pay, now] = button.words;
    assert.deepEqual([pay.text, now.text], ["Pay", "now"]);
    assert.ok(pay.bounds.x + pay.bounds.width < now.bounds.x);
  });
  await step("a second read has the field that changed, and a third no longer", async () => {
    const second = textsOf(await engine.read(after, ample()));
    assert.deepEqual(second.toSorted(), [...textsOf(first), "Ada Lovelace"].sort());
    assert.deepEqual(textsOf(await engine.read(before, ample())), textsOf(first));
  });
  await step("a small region is read alone", async () => {
    assert.deepEqual(textsOf(await engine.read(crop(before, grown(button.bounds, 4)), ample())), ["Pay now"]);
  });
  await step("a read that runs out of time is refused, and the next gets its own answer", async () => {
    const part = crop(before, { x: 0, y: 80, width: 300, height: 200 });
    await assert.rejects(engine.read(part, new Deadline(20)), { code: "timeout" });
    assert.deepEqual(textsOf(await engine.read(samplePicture(), ample())), [SAMPLE_WORD]);
  });
}, OPTIONS);

desktopTest("the recognition process is ended when it is idle, and when it is stuck", async () => {
  const standIn = (script: string) => [Deno.execPath(), "eval", `${script}; setInterval(() => {}, 1000)`];
  using idle = new RecognitionProcess(standIn(`console.log('{"lines":[]}')`), 50);
  using stuck = new RecognitionProcess(standIn(""));
  await assert.rejects(stuck.read(samplePicture(), new Deadline(100)), { code: "timeout" });
  assert.deepEqual(await idle.read(samplePicture(), ample()), []);
  const pids = [idle.pid, stuck.pid];
  await until("both processes have ended", () => !pids.some(isRunning));
});
