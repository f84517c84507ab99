// The list of windows, and a picture of the screen.
import assert from "node:assert/strict";
import { virtualScreen } from "../../platform/windows/displays.ts";
import { startOurs, succeeded } from "../e2e/harness/bare_driver.ts";
import { startWin32 } from "../e2e/harness/desktop.ts";
import { decodePng, MAGENTA } from "../e2e/harness/pictures.ts";
import { interleaved, type Row, sampleOf } from "./measure.ts";
import { startUpstream } from "./peers.ts";
import { coverFixtures } from "./stage.ts";

export async function* listWindows(): AsyncGenerator<Row> {
  const apps = await Promise.all(["form", "canvas", "form", "canvas"].map((name) => startWin32(name)));
  await coverFixtures();
  await using driver = startOurs(), upstream = startUpstream();
  const [ours, peer] = await interleaved(
    200,
    [driver, upstream].map((server) => ({
      name: server.name,
      run: () => server.call("list_windows"),
      check: (result) =>
        assert.ok(apps.every((app) => succeeded(result).windows.some(({ window_id }) => window_id === app.window_id))),
    })),
  );
  yield { work: "`list_windows`", unit: "ms", ours, peer, goal: 0.33 };
}

export async function* desktopPicture(): AsyncGenerator<Row> {
  await coverFixtures();
  const app = await startWin32();
  await app.do("move 900 300");
  await using driver = startOurs(), upstream = startUpstream();
  const sizes = [[], []];
  const [ours, peer] = await interleaved(
    50,
    [driver, upstream].map((server, i) => ({
      name: server.name,
      run: () => server.call("get_desktop_state", { max_image_dimension: 0 }),
      check({ content }, round) {
        const png = Uint8Array.fromBase64(content.find(({ type }) => type === "image").data);
        sizes[i].push(png.length / 1000);
        if (round > 0) return;
        const { width, at } = decodePng(png);
        assert.deepEqual([width <= virtualScreen().width && width > 1000, at(300, 300)], [true, MAGENTA]);
      },
    })),
  );
  yield { work: "`get_desktop_state`, full-size PNG", unit: "ms", ours, peer, goal: 0.6 };
  yield {
    work: "Its size",
    unit: "kB",
    ours: { median: sampleOf(sizes[0]).median },
    peer: { name: upstream.name, median: sampleOf(sizes[1]).median },
    goal: 1.5,
  };
}
