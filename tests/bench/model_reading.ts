// The text that a model reads in the answers to three jobs. It sends a batch for each page, and asks for no more than
// it needs: the list of windows if no answer has given the window's id, and a look if none has shown the page.
import { startChild } from "../e2e/harness/child.ts";
import { HAS_RELAY as UNDER_WINE, Relay } from "../e2e/harness/relay.ts";
import { until } from "../e2e/harness/setting.ts";
import { type GalleryJob, installerJob, notepadJob, type Page, winecfgJob } from "./gallery_jobs.ts";
import type { LeftOut, Row } from "./measure.ts";
import { startUpstream } from "./peers.ts";
import { kilobytes, startOurs, succeeded } from "./stage.ts";

const FOR_MODEL = ["--tools", "core", "--for-model"];

function labelsOf({ steps }: Page): string[] {
  const targets = steps.flatMap((step) => Object.values(step));
  return targets.flatMap(({ name }) => name ? [`"${String(name).replace(/:$/, "").toLowerCase()}`] : []);
}

/** Does the job through `server`, and returns the text of its answers. `finder` is a driver that is not counted. */
async function textRead(server, finder, job: GalleryJob): Promise<string> {
  const app = startChild([job.program], { input: "", cwd: Deno.makeTempDirSync() });
  using _app = { [Symbol.dispose]: () => app.process.kill() };
  let text = "";
  async function read(tool: string, args: object = {}) {
    const result = await server.call(tool, args);
    succeeded(result);
    text += result.content.map((part) => part.text).join("\n");
  }
  for (const page of job.pages) {
    const { pid, window_id } = await until(`"${page.title}" is open`, async () => {
      const { windows } = succeeded(await finder.call("list_windows", { pid: app.process.pid }));
      return windows.find(({ title }) => title.trim() === page.title);
    });
    if (!text.includes(String(window_id))) await read("list_windows");
    const isShown = text.includes(`window_id=${window_id}`) &&
      labelsOf(page).every((label) => text.toLowerCase().includes(label));
    // Upstream's pictures of a window abort its process under Wine, so neither driver takes one.
    if (!isShown) await read("get_window_state", { pid, window_id, include_screenshot: false, since: "latest" });
    const observe = page === job.pages.at(-1) ? undefined : { include_screenshot: false };
    await read("run_steps", { pid, window_id, steps: page.steps, observe, foreground_fallback: true });
  }
  await until(job.name, job.isDone);
  return text;
}

export async function* modelReading(): AsyncGenerator<Row | LeftOut> {
  if (!UNDER_WINE) {
    yield { name: "the bytes that a model reads", reason: "two of the jobs are in Wine's own programs" };
    return;
  }
  using relay = new Relay();
  await using driver = startOurs(relay.env, [...FOR_MODEL, "--terse"]), inFull = startOurs(relay.env, FOR_MODEL);
  await using upstream = startUpstream(relay.env), finder = startOurs();
  const ours = { median: 0 };
  const oursInFull = { median: 0 };
  const peer = { name: upstream.name, median: 0 };
  for (const newJob of [notepadJob, winecfgJob, installerJob]) {
    const job = await newJob();
    const ourSize = kilobytes(await textRead(driver, finder, job));
    const theirSize = kilobytes(await textRead(upstream, finder, await newJob()));
    yield {
      work: `Text that a model reads: ${job.name}`,
      unit: "kB",
      ours: { median: ourSize },
      peer: { ...peer, median: theirSize },
    };
    ours.median += ourSize;
    oursInFull.median += kilobytes(await textRead(inFull, finder, await newJob()));
    peer.median += theirSize;
  }
  yield { work: "The three jobs together, with `--terse`", unit: "kB", ours, peer, goal: 0.5 };
  yield { work: "The same without `--terse`", unit: "kB", ours: oursInFull, peer };
}
