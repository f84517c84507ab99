// A site on loopback whose pages report what happens to them, and the browsers that show it.
import { copyFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { installedBrowser } from "../../../platform/browser/launch.ts";
import { presetPasswordCheck } from "../../../platform/browser/profiles.ts";
import { allWindows } from "../../../platform/windows/listing.ts";
import { startChild } from "./child.ts";
import { setting, until } from "./setting.ts";

/** Where the driver looks for a browser. Windows has its own there, and the lab gets its stand-in. */
export function installBrowsers() {
  for (const path of ["Google\\Chrome\\Application\\chrome.exe", "Microsoft\\Edge\\Application\\msedge.exe"]) {
    const exe = join(Deno.env.get("ProgramFiles"), path);
    if (!setting.programs["chrome.exe"] || existsSync(exe)) continue;
    mkdirSync(dirname(exe), { recursive: true });
    copyFileSync(setting.programs["chrome.exe"], exe);
  }
}

export function sharedFolder() {
  return Deno.makeTempDirSync({ dir: setting.shared });
}

const QUIET_BROWSER = [
  ...["--no-first-run", "--no-default-browser-check", "--disable-sync", "--disable-extensions"],
  // Edge would sign the profile in with the person's account, and stop drawing while it is covered.
  "--disable-features=msImplicitSignin,CalculateNativeWinOcclusion",
  // Either would hand over to another process.
  ...["--edge-skip-compat-layer-relaunch", "--do-not-de-elevate"],
  ...["--window-position=40,40", "--window-size=900,640"],
];

/** Starts Edge as the person would, with a DevTools port and a new profile, and waits until it shows `title`. */
export async function startPersonsEdge(url: string, title: string, moreFlags: string[] = []) {
  const profile = sharedFolder();
  presetPasswordCheck(profile);
  const flags = [...QUIET_BROWSER, ...moreFlags, "--remote-debugging-port=0", `--user-data-dir=${profile}`];
  const child = startChild([installedBrowser("edge"), ...flags, url]);
  const { pid } = child.process;
  const end = async () => {
    child.process.kill();
    await child.exited;
  };
  try {
    const { id: window_id } = await until(`Edge shows "${title}"`, () => {
      return allWindows().find((window) => window.pid === pid && window.title.startsWith(title));
    }, 90_000);
    return { pid, window_id, target: { pid, window_id }, profile, [Symbol.asyncDispose]: end };
  } catch (error) {
    await end();
    throw error;
  }
}

/** Synchronous, so that reports arrive in order, and before the page does anything else. */
const SAY = `<!doctype html><meta charset=utf-8><script>
function say(line) {
  const request = new XMLHttpRequest();
  request.open("POST", "/say", false);
  request.send(line);
}</script>`;

export class Site implements Disposable {
  /** Host and path of every request for a page. */
  readonly requests: string[] = [];
  readonly #journal: string[] = [];
  readonly #stop = new AbortController();
  readonly url: string;
  /** The same server as another site. */
  readonly other: string;

  /** A page is its HTML, in which OTHER stands for the other site, or a function that answers. */
  constructor(pages: Record<string, string | ((site: Site) => Response | Promise<Response>)>) {
    const { addr } = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen: () => {}, signal: this.#stop.signal },
      async (request) => {
        const { hostname, pathname } = new URL(request.url);
        if (pathname === "/say") {
          this.#journal.push(await request.text());
          return new Response();
        }
        this.requests.push(hostname + pathname);
        const page = pages[pathname];
        if (typeof page === "function") return page(this);
        const headers = { "content-type": "text/html" };
        return new Response(SAY + (page ?? "Nothing here").replaceAll("OTHER", this.other), {
          headers,
          status: page ? 200 : 404,
        });
      },
    );
    this.url = `http://127.0.0.1:${addr.port}`;
    this.other = `http://localhost:${addr.port}`;
  }

  /** What the pages have reported since this was last asked. With `last`, once they have reported that. */
  async events(last?: string) {
    if (last) await until(`a page reports "${last}"`, () => this.#journal.includes(last)).catch(() => {});
    return this.#journal.splice(0);
  }

  [Symbol.dispose]() {
    this.#stop.abort();
  }
}
