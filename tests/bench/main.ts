// Prints the table of docs/performance.md. A missed goal is shown, and only work that was not done is a failure.
import { Fixture } from "../e2e/harness/fixture.ts";
import * as desktop from "./desktop.ts";
import * as footprint from "./footprint.ts";
import * as forms from "./forms.ts";
import * as growth from "./growth.ts";
import * as java from "./java.ts";
import * as keys from "./keys.ts";
import { TABLE_HEAD, tableLine } from "./measure.ts";
import * as modelReading from "./model_reading.ts";
import * as recognition from "./recognition.ts";
import * as sideBySide from "./side_by_side.ts";
import * as tables from "./tables.ts";
import * as trees from "./trees.ts";

const BENCHMARKS = {
  ...desktop,
  ...keys,
  ...forms,
  ...trees,
  ...tables,
  ...modelReading,
  ...footprint,
  ...growth,
  ...java,
  ...recognition,
  ...sideBySide,
};

let failed = false;
console.log(TABLE_HEAD);
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (Deno.args.length > 0 && !Deno.args.some((part) => name.toLowerCase().includes(part.toLowerCase()))) continue;
  try {
    for await (const row of benchmark()) console.log(tableLine(row));
  } catch (error) {
    failed = true;
    console.error(`${name} failed:`, error);
  }
  await Promise.all(Fixture.started.splice(0).map((app) => app[Symbol.asyncDispose]()));
}
Deno.exit(failed ? 1 : 0);
