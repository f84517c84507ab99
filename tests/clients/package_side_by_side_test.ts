import { desktopTest } from "../e2e/harness/desktop.ts";
import { setting } from "../e2e/harness/setting.ts";
import { EightTests } from "./harness/eight_tests.ts";

const ROUNDS = setting.soak ? 20 : 2;
const ROUND_LIMIT_MS = 120_000;

desktopTest("eight tests on copies of one app pass with four workers, and the person keeps the focus", async () => {
  const tests = new EightTests(4, ROUNDS);
  tests.assertPassed(await tests.run());
}, { timeLimitMs: ROUNDS * ROUND_LIMIT_MS });
