// What the model behind each MCP host gets, from the server that `mcp-config` tells the host to start.
import assert from "node:assert/strict";
import { CLIENTS } from "../../commands/setup/mcp_config.ts";
import { fitForModel } from "../../commands/tools/pictures/model_picture.ts";
import { encodeImage } from "../../platform/capture/encode.ts";
import { decodeImage } from "../../platform/capture/gdi_plus.ts";
import { startDaemon } from "../e2e/harness/daemon.ts";
import { desktopTest, screenSize, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";
import { setting } from "../e2e/harness/setting.ts";
import { installBrowsers, Site, startPersonsEdge } from "../e2e/harness/web.ts";
import { HOST_RULES, shownBy, startServer } from "./harness/mcp_hosts.ts";

const BUTTONS = 300;
const CUT = /read_more (\{.*\})\]$/m;

/** The one picture that a model got. Its size is within every API's limits, and is the one that the text gives. */
function onlyPicture({ text, pictures }) {
  assert.equal(pictures.length, 1, text);
  const picture = decodeImage(pictures[0]);
  const { width, height } = picture;
  assert.match(text, /\bcapture_id=capture_\w+/);
  assert.ok(Math.max(width, height) <= 1568 && width * height <= 1_150_000);
  assert.ok(text.includes(`picture=${width}x${height}`), text);
  return picture;
}

/** The middle of a picture's red marker, as a model would find it. A lone red pixel is noise. */
function redMarker({ width, data }) {
  const isRed = (at: number) => (data[at] >> 16 & 255) > 190 && (data[at] >> 8 & 255) < 60 && (data[at] & 255) < 60;
  const found = [...data.keys()].filter((at) => [0, 1, -1, width, -width].every((step) => isRed(at + step)));
  assert.ok(found.length > 0, "the picture shows the marker");
  const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];
  return { x: median(found.map((at) => at % width)), y: median(found.map((at) => Math.floor(at / width))) };
}

/** The hosts, grouped by the command that each is told to run. */
async function hostsByCommand(cli: Cli) {
  const commands = new Map<string, string>();
  for (const [host, { commandIn }] of Object.entries(HOST_RULES)) {
    const { stdout } = await cli.run(["mcp-config", "--client", host]);
    commands.set(host, JSON.stringify(commandIn(stdout)));
  }
  const groups = Map.groupBy(commands.keys(), (host) => commands.get(host));
  return [...groups].map(([command, hosts]) => ({ argv: JSON.parse(command), hosts }));
}

/** Calls a tool, and gives what the hosts' models get, which must be the same for all. */
async function seenBy(hosts: string[], server, tool: string, args: object) {
  const result = await server.call(tool, args);
  const [first, ...others] = hosts.map((host) => shownBy(host, result));
  for (const other of others) assert.deepEqual(other, first);
  assert.ok(!result.isError, first.text);
  return first;
}

desktopTest("each host's model gets the picture and the tree once, within the host's limits", async (person, step) => {
  const cli = new Cli();
  const crowded = await startWin32("canvas", ["--buttons", String(BUTTONS), "--title", "Orders"]);
  const noisy = await startWin32("canvas", ["--noise", "--title", "Noise"]);
  const { width, height } = screenSize();
  await noisy.do("move 0 0");
  await noisy.do(`resize ${width} ${height}`);
  await person.cover();
  const groups = await hostsByCommand(cli);

  async function clickMarker(hosts: string[], server) {
    const look = { window: "Noise", include_accessibility_tree: false };
    const picture = onlyPicture(await seenBy(hosts, server, "get_window_state", look));
    assert.ok(picture.width < width * 0.9, "it had to shrink");
    await noisy.events();
    await seenBy(hosts, server, "run_steps", { window: "Noise", steps: [{ action: "click", ...redMarker(picture) }] });
    const [, x, y] = /down left (\d+) (\d+)/.exec((await noisy.events()).join("\n"));
    assert.ok(Math.abs(x - 400) <= 4 && Math.abs(y - 250) <= 4, `the click was at ${x},${y}`);
    // The click has left its spot on the marker, and the next one moves that away.
    const aside = { action: "click", x: 30, y: 30, coordinate_space: "client" };
    await server.call("run_steps", { window: "Noise", steps: [aside], observe: false });
  }

  await step("every client that mcp-config knows has a model here", () => {
    const unmodelled = Object.keys(CLIENTS).filter((names) => !names.split(" ").some((name) => name in HOST_RULES));
    assert.deepEqual(unmodelled, ["pi prime-agent"]);
  });
  for (const { argv, hosts } of groups) {
    await using server = await startServer(cli, argv);
    await step(`${hosts.join(", ")}: 300 buttons, and a press by token`, async () => {
      const first = await seenBy(hosts, server, "get_window_state", { window: "Orders" });
      onlyPicture(first);
      let tree = first.text;
      for (let part = first; CUT.test(part.text);) {
        part = await seenBy(hosts, server, "read_more", JSON.parse(CUT.exec(part.text)[1]));
        assert.deepEqual(part.pictures, []);
        tree += `\n${part.text}`;
      }
      const orders = [...tree.matchAll(/note of order (\d+)/g)].map(([, order]) => Number(order));
      assert.deepEqual(orders.toSorted((a, b) => a - b), Array.from({ length: BUTTONS }, (_, index) => index + 1));
      const element_token = `${/snapshot_id=(\w+)/.exec(tree)[1]}:${/\[(\d+)\].*order 222\b/.exec(tree)[1]}`;
      await seenBy(hosts, server, "run_steps", { window: "Orders", steps: [{ action: "click", element_token }] });
      assert.deepEqual((await crowded.events()).filter((line) => line.startsWith("click")), ["click order 222"]);
    });
    await step(`${hosts.join(", ")}: a noisy desktop`, async () => {
      const seen = await seenBy(hosts, server, "get_desktop_state", {});
      onlyPicture(seen);
      assert.deepEqual([...seen.pictures[0].subarray(0, 2)], [0xff, 0xd8], "it was too heavy for a PNG");
    });
  }
  const [{ argv, hosts }] = groups;
  await step("a point of a shrunk picture is clicked where the model saw it", async () => {
    await using server = await startServer(cli, argv);
    await clickMarker(hosts, server);
  });
  await step("and so through the daemon", async () => {
    await using daemon = await startDaemon(cli);
    await using server = await startServer(cli, [...argv, "--socket", daemon.pipe]);
    await clickMarker(hosts, server);
  });
  await step("a picture that is too heavy even as a JPEG shrinks further", async () => {
    const data = Uint32Array.from({ length: 1_000_000 }, () => Math.random() < 0.5 ? 0 : 0xffffff);
    const { pixels, format } = await fitForModel({ width: 1000, height: 1000, data }, "jpeg");
    const { bytes } = await encodeImage(pixels, format);
    assert.ok(pixels.width < 1000 && bytes.length <= 600_000, `${pixels.width} wide, ${bytes.length} bytes`);
  });
  await step("without the flag, these hosts would lose the answer", async () => {
    await using server = await startServer(cli, [...setting.driver, "mcp", "--tools", "core"]);
    const tree = await server.call("get_window_state", { window: "Orders" });
    assert.throws(() => shownBy("vscode", tree), /cuts the text/);
    const desktop = await server.call("get_desktop_state", {});
    assert.deepEqual(shownBy("codex", desktop).pictures, []);
    assert.throws(() => shownBy("claude-desktop", desktop), /refuses the result/);
  });
}, { timeLimitMs: 180_000 });

desktopTest("at 150%, a point of a tab's picture is clicked where it shows", async (person, step) => {
  installBrowsers();
  const marker = "position:fixed;left:600px;top:300px;width:16px;height:16px;background:red";
  using site = new Site({ "/": `<title>Dot</title><div style="${marker}" onclick="say('hit')"></div>` });
  const flags = ["--force-device-scale-factor=1.5", "--window-size=1550,950"];
  await using theirs = await startPersonsEdge(site.url, "Dot", flags);
  await person.cover();
  for (const mode of [[], ["--for-model"]]) {
    await step(["mcp", ...mode].join(" "), async () => {
      await using cua = await Mcp.start({}, ["--grant", "existing-profile", ...mode]);
      const call = (name: string, args: object) => cua.client.callTool({ name, arguments: args });
      await call("browser_prepare", { ...theirs.target, strategy: { kind: "existing_profile" } });
      const { content } = await call("get_browser_state", { include_screenshot: true });
      assert.equal(content[1]?.type, "image", content[0].text);
      const point = redMarker(decodeImage(Uint8Array.fromBase64(content[1].data)));
      await call("browser_click", point);
      assert.deepEqual(await site.events("hit"), ["hit"]);
    });
  }
});
