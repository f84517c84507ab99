// The text that a model reads in the answers to three jobs.
import { MODEL_JOBS } from "../apps/harness/model_jobs.ts";
import { FOR_MODEL, textRead } from "../apps/harness/model_reader.ts";
import { startOurs } from "../e2e/harness/bare_driver.ts";
import { HAS_RELAY as UNDER_WINE, Relay } from "../e2e/harness/relay.ts";
import type { LeftOut, Row } from "./measure.ts";
import { startUpstream } from "./peers.ts";
import { kilobytes } from "./stage.ts";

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
  for (const newJob of MODEL_JOBS) {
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
