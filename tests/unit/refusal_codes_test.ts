import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { REFUSAL_CODES } from "../../platform/model/errors/refusal.ts";
import { CHECKOUT } from "../lab/cache.ts";

/** The ways in which a test expects a code. A code that is merely mentioned does not count. */
const EXPECTATIONS = [
  /\b(?:refused|run)\(\s*"(\w+)"/g, // cua.refused("timeout", …)
  /\bcode(?::|,| ===)\s+"(\w+)"/g, // { code: "timeout" } and assert.equal(result.code, "timeout")
];

function codesThatTestsExpect(): Set<string> {
  const codes = new Set<string>();
  for (const suite of ["unit", "e2e", "controls", "clients"]) {
    const folder = join(CHECKOUT, "tests", suite);
    for (const name of readdirSync(folder)) {
      if (!name.endsWith("_test.ts") || name === "refusal_codes_test.ts") continue;
      const source = readFileSync(join(folder, name), "utf8");
      for (const expectation of EXPECTATIONS) {
        for (const [, code] of source.matchAll(expectation)) codes.add(code);
      }
    }
  }
  return codes;
}

/** The rows of the table in docs/verification.md that give a reason. */
function codesThatNeedWindows(): string[] {
  const sections = readFileSync(join(CHECKOUT, "docs", "verification.md"), "utf8").split("\n## ");
  const refusals = sections.find((section) => section.startsWith("Refusals\n"));
  return [...refusals.matchAll(/^\| `(\w+)` +\| \w/gm)].map(([, code]) => code);
}

Deno.test("each refusal code is produced by a test, or docs/verification.md says why it needs Windows", () => {
  const expected = codesThatTestsExpect();
  const untested = Object.keys(REFUSAL_CODES).filter((code) => !expected.has(code));
  assert.deepEqual(untested.sort(), codesThatNeedWindows().sort());
});
