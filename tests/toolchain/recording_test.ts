// What is made from a recording, checked with this machine's own ffmpeg and Chromium.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installedBrowser } from "../../platform/browser/launch.ts";
import { encodePng } from "../../platform/capture/png.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { claimFolder, readSessionFile, toJson, updateSessionFile, writeTurn } from "../../platform/recording/folder.ts";
import { startVideo } from "../../platform/recording/video.ts";
import { decodePng } from "../e2e/harness/pictures.ts";
import { CHECKOUT } from "../lab/cache.ts";
import { CHROMIUM_FLAGS } from "../lab/chromium.ts";
import { run } from "../lab/programs.ts";
import { ffmpegOnPath, hostProgram, ON_WINDOWS } from "../lab/provision.ts";

const cua = (...args: string[]) =>
  run([Deno.execPath(), "run", "-A", "main.ts", "recording", ...args], { cwd: CHECKOUT });

function recordingTest(name: string, body: (folder: string) => Promise<void>) {
  Deno.test({
    name,
    async fn() {
      const folder = Deno.makeTempDirSync();
      claimFolder(folder, Date.now());
      await body(folder).finally(() => Deno.removeSync(folder, { recursive: true }));
    },
  });
}

/** Only Windows has gdigrab. Returns a folder with an ffmpeg that films a test pattern in its place. */
function ffmpegWithTestPattern(folder: string, ffmpeg: string): string {
  const bin = join(folder, "bin");
  mkdirSync(bin);
  const swap =
    'case $word in gdigrab) set -- "$@" lavfi -re;; -framerate) set -- "$@" -r;; desktop) set -- "$@" testsrc=321x201;; *) set -- "$@" "$word";; esac';
  const script = `#!/bin/sh\nfor word; do shift; ${swap}; done\nPATH='${Deno.env.get("PATH")}' exec ${ffmpeg} "$@"\n`;
  writeFileSync(join(bin, "ffmpeg"), script, { mode: 0o755 });
  return bin;
}

recordingTest("a rendered video zooms to a click, and out again", async (folder) => {
  const ffmpeg = await ffmpegOnPath();
  const scene = "color=white:320x200:d=4,drawbox=x=210:y=110:w=20:h=20:color=black:t=fill";
  await run([ffmpeg, "-f", "lavfi", "-i", scene, join(folder, "recording.mp4")]);
  updateSessionFile(folder, {
    video: { present: true, area: { x: -100, y: 0, width: 320, height: 200 }, offset_ms: 500 },
  });
  // The later clicks lie past the video's end. They make the filter too long for a command line.
  for (let turn = 1; turn <= 200; turn++) {
    const action = {
      tool: "click",
      screen_point: { x: 120, y: 120 },
      t_start_ms_from_session_start: turn === 1 ? 2000 : 5000 * turn,
    };
    await writeTurn(folder, turn, { "action.json": toJson(action) });
  }
  const out = join(folder, "out.mp4");
  assert.match(await cua("render", folder, out), /input_duration_ms: 4000\nzoom_region_count: 200/);
  const markAt = async (seconds: number) => {
    await run([
      ffmpeg,
      "-y",
      "-ss",
      String(seconds),
      "-i",
      out,
      "-frames:v",
      "1",
      "-pix_fmt",
      "rgba",
      join(folder, "frame.png"),
    ]);
    const { count, x, y } = decodePng(readFileSync(join(folder, "frame.png"))).find(0);
    return [count / 400, x / 10, y / 10].map(Math.round);
  };
  assert.deepEqual([await markAt(0.3), await markAt(1.6), await markAt(3.5)], [[1, 22, 12], [4, 16, 10], [1, 22, 12]]);
  await assert.rejects(cua("render", folder, out), /exists already/);
  assert.match(await cua("render", folder, join(folder, "plain.mp4"), "--no-zoom"), /zoom_region_count: 0/);
});

recordingTest(
  "a video is begun, and finished once it is no longer wanted",
  async (folder) => {
    const ffmpeg = await ffmpegOnPath();
    const path = Deno.env.get("PATH");
    if (!ON_WINDOWS) Deno.env.set("PATH", `${ffmpegWithTestPattern(folder, ffmpeg)}:${path}`);
    let x = 0;
    await startVideo({ folder, startedAt: Date.now() }, {
      area: { x: 0, y: 0, width: 321, height: 201 },
      pointer: () => ({ x: x++, y: 0 }),
    }, () => Promise.resolve(x <= 15))
      .finally(() => Deno.env.set("PATH", path));
    await new Deadline(15_000).poll(() => readSessionFile(folder).video.finalized !== undefined);
    assert.partialDeepStrictEqual(readSessionFile(folder), {
      video: { present: true, finalized: true },
      cursor: { present: true },
    });
    assert.match(await cua("render", folder, join(folder, "out.mp4")), /input_duration_ms: [1-9]/);
  },
);

recordingTest(
  "a report opens in Chromium with no request, its failure first, and an app's markup as text",
  async (folder) => {
    const requests: string[] = [];
    await using server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, ({ url }) => {
      requests.push(new URL(url).pathname);
      return new Response(readFileSync(join(folder, "report.html")), { headers: { "content-type": "text/html" } });
    });
    const hostile = `<script>document.title = "taken"</script><img src="/leak">"'`;
    const picture = await encodePng({ width: 40, height: 30, data: new Uint32Array(1200) });
    const action = {
      tool: hostile,
      arguments: { text: hostile },
      result_summary: hostile,
      diff: `+ ${hostile}`,
      window: { title: hostile, app_name: hostile },
      click_point: { x: hostile, y: 1 },
    };
    await writeTurn(folder, 1, { "action.json": toJson(action), "before.png": picture, "after.png": picture });
    await writeTurn(folder, 2, {
      "action.json": toJson({ tool: "click", result_error: true, result_summary: "No such button" }),
    });
    await writeTurn(folder, 3, { "action.json": "{" });
    await cua("report", folder);
    const flags = [...CHROMIUM_FLAGS, `--user-data-dir=${join(folder, "profile")}`, "--dump-dom"];
    const browser = ON_WINDOWS ? installedBrowser() : await hostProgram("chromium");
    const dom = await run([browser, ...flags, `http://127.0.0.1:${server.addr.port}/`]);
    assert.deepEqual(requests, ["/"]);
    assert.doesNotMatch(dom.replace(/="[^"]*"/g, ""), /<script|<img|<title>taken/);
    assert.match(dom, /3 turns, 2 failed[^]*No such button[^]*<section id="turn-00001"[^]*<small>&lt;script&gt;/);
    assert.equal(dom.match(/data:image\/png/g).length, 1);
  },
);
