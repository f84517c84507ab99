// The other half of the fixture chrome.exe. For each one that connects it runs this machine's Chromium, relays DevTools
// with Windows paths translated, and reports the browser's windows. See fixtures/README.md.
import { Connection, type Reply } from "../../platform/browser/connection.ts";
import { readLines } from "../../platform/model/text/lines.ts";
import { Deadline, sleep } from "../../platform/model/time/deadline.ts";
import { hostProgram } from "./provision.ts";

const WATCH_MS = 100;
export const CHROMIUM_FLAGS = [
  ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"],
  ...["--disable-component-update", "--disable-sync", "--disable-dev-shm-usage", "--no-proxy-server"],
  ...[
    "--screen-info={1600x1000}",
    "--site-per-process",
    "--js-flags=--max-old-space-size=256",
  ],
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
  ...(Deno.build.os === "linux" && Deno.uid() === 0 ? ["--no-sandbox"] : []),
];

/** The lab's drive Z: is this machine's root. */
function withHostPaths(message: string): string {
  return message.replace(/"Z:\\\\[^"]*"/g, (path) => path.replace("Z:", "").replaceAll("\\\\", "/"));
}

/** As Electron and WebView2 do, an `embedded` one knows nothing of windows. */
function startProxy(url: string, embedded: boolean) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen: () => {} }, (request) => {
    if (!request.headers.has("upgrade")) {
      return Response.json({ webSocketDebuggerUrl: `ws://${request.headers.get("host")}${new URL(url).pathname}` });
    }
    // As the browser itself does, it turns down a connection to any other path.
    if (new URL(request.url).pathname !== new URL(url).pathname) return new Response(null, { status: 404 });
    const { socket: driver, response } = Deno.upgradeWebSocket(request);
    const browser = new WebSocket(url);
    const opened = new Promise((resolve) => browser.onopen = resolve);
    driver.onmessage = async ({ data }) => {
      await opened;
      browser.send(withHostPaths(embedded ? data.replace("Browser.getWindowForTarget", "Browser.unknown") : data));
    };
    browser.onmessage = ({ data }) => driver.readyState === WebSocket.OPEN && driver.send(data);
    driver.onclose = () => browser.close();
    browser.onclose = () => driver.close();
    return response;
  });
}

/** Tells of each window when it has changed. Its newest tab counts as the one in front. */
async function reportWindows(url: URL, say: (line: string) => void): Promise<void> {
  const patience = () => new Deadline(60_000);
  using browser = (await Connection.open({ port: Number(url.port), path: url.pathname }, patience()))!;
  const places = new Map<string, Reply<"Browser.getWindowForTarget">>();
  const said = new Map<number, string>();
  for (; !browser.closed; await sleep(WATCH_MS)) {
    const titles = new Map<string, string>();
    for (const { type, targetId, title } of (await browser.ask(patience(), "Target.getTargets", {})).targetInfos) {
      const place = type === "page" && (places.get(targetId) ??
        await browser.ask(patience(), "Browser.getWindowForTarget", { targetId }).catch(() => undefined));
      if (place) {
        places.set(targetId, place);
        titles.set(targetId, title);
      }
    }
    const lines = new Map(
      [...places].filter(([id]) => titles.has(id)).map(([id, { windowId, bounds }]) => [
        windowId,
        `${windowId} ${bounds.left} ${bounds.top} ${bounds.width} ${bounds.height} ${titles.get(id)} - Chromium`,
      ]),
    );
    for (const [id, line] of lines) {
      if (said.get(id) !== line) {
        said.set(id, line);
        say(line);
      }
    }
  }
}

async function serveFixture(chromium: string, fixture: Deno.Conn): Promise<void> {
  const lines = readLines(fixture.readable);
  const commandLine = String((await lines.next()).value);
  const say = (line: string) => {
    fixture.write(new TextEncoder().encode(`${line}\n`)).catch(() => {});
  };
  const profile = await Deno.makeTempDir({ prefix: "cua-chromium-" });
  const passed =
    commandLine.match(/--(window-|enable-features=|force-device-scale-factor=)\S+|about:blank|http:\S+/g) ?? [];
  const args = [...CHROMIUM_FLAGS, "--remote-debugging-port=0", `--user-data-dir=${profile}`, ...passed];
  const child = new Deno.Command(chromium, { args, stdin: "null", stdout: "null", stderr: "piped" }).spawn();
  lines.next().catch(() => {}).then(() => child.kill("SIGKILL")).catch(() => {});
  let proxy;
  const announce = async () => {
    for await (const line of readLines(child.stderr)) {
      const url = /DevTools listening on (\S+)/.exec(String(line))?.[1];
      if (!url) continue;
      proxy = startProxy(url, commandLine.includes("--embedded"));
      say(`${proxy.addr.port} ${new URL(url).pathname}`);
      reportWindows(new URL(url), say).catch(() => {});
    }
  };
  announce().catch(() => {});
  await child.status;
  await fixture.closeWrite().catch(() => {});
  await Promise.allSettled([proxy?.shutdown(), Deno.remove(profile, { recursive: true })]);
}

/** Listens for fixtures, which find it by the variable in `env`. */
export async function startBroker(): Promise<Disposable & { env: Record<string, string> }> {
  const chromium = await hostProgram("chromium");
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  (async () => {
    for await (const fixture of listener) serveFixture(chromium, fixture).catch(console.error);
  })();
  const env = { CUA_LAB_BROKER: String(listener.addr.port), CUA_DRIVER_APP_VARIABLES: "CUA_LAB_BROKER" };
  return { env, [Symbol.dispose]: () => listener.close() };
}
