// Eight tests under Playwright Test, each with an app of its own: four workers beside one.
import { EightTests } from "../clients/harness/eight_tests.ts";
import { type Contender, interleaved, type Row } from "./measure.ts";
import { coverFixtures } from "./stage.ts";

function withWorkers(workers: number): Contender {
  let tests: EightTests;
  return {
    prepare: () => tests = new EightTests(workers),
    run: () => tests.run(),
    check: (result) => tests.assertPassed(result),
  };
}

export async function* workers(): AsyncGenerator<Row> {
  await coverFixtures();
  const [ours, peer] = await interleaved(3, [withWorkers(4), withWorkers(1)]);
  yield { work: "Eight tests with four workers, beside one worker", unit: "ms", ours, peer };
}
