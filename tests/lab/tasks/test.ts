// Usage: deno task test [--only <slow suite> | --all] [--no-skip] [--filter <test name>] [part of a file's path...]
// A slow suite runs alone with --only, beside the other tests with --all, and wherever a path names its folder.
// With --no-skip, which always holds on Windows, a test that is skipped for want of a tool fails.
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { CHECKOUT } from "../cache.ts";
import { privateDesktop, windowsPath } from "../desktop.ts";
import { galleryPrograms } from "../gallery_programs.ts";
import { run } from "../programs.ts";
import { hostProgram, ON_WINDOWS, requireMicromambaOnWindows } from "../provision.ts";
import { sdkPrograms } from "../sdk_programs.ts";
import { runnerPrograms } from "../runner_programs.ts";
import { prepareSetting, RESULTS } from "../setting.ts";
import { hasSkipReason } from "../skips.ts";
import { task, windowsDeno } from "../stage.ts";
import { startBroker } from "../chromium.ts";

const { values: flags, positionals: wanted } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    only: { type: "string" },
    all: { type: "boolean" },
    "no-skip": { type: "boolean" },
    soak: { type: "boolean" },
    filter: { type: "string" },
  },
});
/** Windows has one desktop and one focus. Under Wine each worker gets its own. */
const WORKERS = ON_WINDOWS ? 1 : 2;
const FILE_TIME_LIMIT_MS = flags.soak ? 3_600_000 : 480_000;
const GALLERY = "tests/apps";
const SDK_TESTS = "tests/clients/sdk_";
const PACKAGE_TESTS = "tests/clients/package_";
const SLOW_SUITES = [GALLERY, "tests/controls", "tests/clients", "tests/bindings"];
/** These keep every core busy, which would make other tests time out. So they run alone, after the others. */
const RUN_ALONE = ["tests/apps/focus_under_load_test.ts", "tests/clients/package_side_by_side_test.ts"];
/** The desktop tests that take longest, in that order. */
const SLOWEST = [
  "tests/e2e/uia_test.ts",
  "tests/apps/regedit_test.ts",
  "tests/e2e/recording_test.ts",
  "tests/e2e/input_test.ts",
  "tests/e2e/behaviours_test.ts",
  "tests/e2e/authority_test.ts",
  "tests/e2e/batches_test.ts",
  "tests/e2e/store_test.ts",
  "tests/released/desktop/stored_test.ts",
];
const tally = { passed: 0, failed: [] as string[], failedSteps: [] as string[], skipped: [] as string[] };

function isWanted(file: string): boolean {
  const matches = wanted.filter((part) => file.includes(part));
  if (wanted.length > 0 && matches.length === 0) return false;
  if (flags.only) return file.startsWith(flags.only);
  const suite = SLOW_SUITES.find((folder) => file.startsWith(folder));
  return !suite || flags.all || matches.some((part) => part.startsWith(suite));
}

function testFiles(suite: string): string[] {
  return [...Deno.readDirSync(join(CHECKOUT, "tests", suite))]
    .map(({ name }) => `tests/${suite}/${name}`)
    .filter((file) => file.endsWith("_test.ts") && isWanted(file))
    .sort();
}

/** Longest first, so that no worker is left to finish a long file alone. After the slowest, size stands for time. */
function longestFirst(files: string[]): string[] {
  const sizeOf = (file: string) => Deno.statSync(join(CHECKOUT, file)).size;
  const others = files.filter((file) => !SLOWEST.includes(file)).sort((a, b) => sizeOf(b) - sizeOf(a));
  return [...SLOWEST.filter((file) => files.includes(file)), ...others];
}

function unescapeXml(text: string): string {
  const characters = { "&apos;": "'", "&quot;": '"', "&lt;": "<", "&gt;": ">", "&amp;": "&" };
  return text.replace(/&\w+;/g, (entity) => characters[entity] ?? entity);
}

/** Whether --filter lets a test run. A report lists those that it does not as skipped. */
function passesFilter(name: string): boolean {
  const { filter = "" } = flags;
  const pattern = /^\/(.*)\/$/.exec(filter)?.[1];
  return pattern === undefined ? name.includes(filter) : new RegExp(pattern).test(name);
}

/**
 * Counts the tests of a JUnit report. The report also lists each step, as "test > step". A step is not counted, since
 * its test fails with it, but one that failed or was skipped is named.
 */
function addToTally(xml: string): void {
  const tests: string[] = [];
  for (const [, escaped, body = ""] of xml.matchAll(/<testcase name="([^"]*)"[^>]*?(?:\/>|>(.*?)<\/testcase>)/gs)) {
    const name = unescapeXml(escaped!);
    const failed = /<(failure|error)/.test(body);
    const isStep = tests.some((test) => name.startsWith(`${test} > `));
    if (isStep) {
      if (failed) tally.failedSteps.push(name);
      else if (body.includes("<skipped")) tally.skipped.push(name);
      continue;
    }
    tests.push(name);
    if (failed) tally.failed.push(name);
    else if (!body.includes("<skipped")) tally.passed++;
    else if (passesFilter(name)) tally.skipped.push(name);
  }
}

/** Runs one `deno test`, prints its output in one piece, and adds its report to the tally. False if it ran out of time. */
async function runTests(
  files: string[],
  scratch: string,
  start: (args: string[], report: string, options: Deno.CommandOptions) => Deno.Command,
): Promise<boolean> {
  const report = join(scratch, `${crypto.randomUUID()}.xml`);
  const log = `${report}.log`;
  const args = [...(flags.filter ? ["--filter", flags.filter] : []), ...files];
  const signal = AbortSignal.timeout(FILE_TIME_LIMIT_MS);
  const child = start(args, report, { cwd: CHECKOUT, stdin: "null", stdout: "piped", stderr: "piped", signal }).spawn();
  // The pipes are not read to their end: a program that a test left running may hold them open.
  const copies = new AbortController();
  for (const stream of [child.stdout, child.stderr]) {
    const append = new WritableStream<Uint8Array>({
      write: (bytes) => Deno.writeFileSync(log, bytes, { append: true }),
    });
    stream.pipeTo(append, { signal: copies.signal }).catch(() => {});
  }
  const { success } = await child.status;
  const xml = await Deno.readTextFile(report).catch(() => "");
  copies.abort();
  console.log(await Deno.readTextFile(log).catch(() => ""));
  const failedBefore = tally.failed.length;
  addToTally(xml);
  if (!success && tally.failed.length === failedBefore) tally.failed.push(`${files.join(" ")} did not finish`);
  return !signal.aborted;
}

async function runOnThisMachine(files: string[], scratch: string): Promise<void> {
  if (files.length === 0) return;
  await runTests(files, scratch, (args, report, options) =>
    new Deno.Command(Deno.execPath(), {
      args: ["test", "-A", "--no-check", "--junit-path", report, ...args],
      env: { NO_COLOR: "1" },
      ...options,
    }));
}

/** Installs and builds what the tests beyond the unit tests need. */
async function prepare(scratch: string, desktopFiles: string[]): Promise<Disposable & { env: Record<string, string> }> {
  const morePrograms = desktopFiles.some((file) => file.startsWith(GALLERY)) ? await galleryPrograms() : {};
  if (desktopFiles.some((file) => file.startsWith(SDK_TESTS))) Object.assign(morePrograms, await sdkPrograms());
  if (desktopFiles.some((file) => file.startsWith(PACKAGE_TESTS))) {
    Object.assign(morePrograms, await runnerPrograms(scratch));
  }
  const [found, broker] = await Promise.all([
    desktopFiles.length > 0 ? prepareSetting(scratch, { soak: flags.soak }, morePrograms) : undefined,
    ON_WINDOWS ? undefined : hostProgram("debootstrap").then(startBroker),
    // Here and not in its test, because two processes cannot install packages at once.
    ON_WINDOWS ? undefined : hostProgram("ffmpeg"),
  ]);
  return { env: { ...found, ...broker?.env }, [Symbol.dispose]: () => broker?.[Symbol.dispose]() };
}

async function runOnDesktop(queue: string[], scratch: string, env: Record<string, string>): Promise<void> {
  // A file that ran out of time may still be running, so the next gets another desktop.
  while (queue.length > 0) {
    const denoTest = await windowsDeno("test");
    await using desktop = await privateDesktop();
    const start = (args: string[], report: string, options: Deno.CommandOptions) =>
      desktop.command([...denoTest, "--junit-path", windowsPath(report), ...args], { env, ...options });
    for (let file; (file = queue.shift());) if (!await runTests([file], scratch, start)) break;
  }
}

async function runAll(scratch: string): Promise<void> {
  const toolchain = ["toolchain", "bindings"].flatMap(testFiles);
  const desktopFiles = ["released/desktop", "e2e", "controls", "clients", "apps"].flatMap(testFiles);
  const queue = longestFirst(desktopFiles.filter((file) => !RUN_ALONE.includes(file)));
  const alone = desktopFiles.filter((file) => RUN_ALONE.includes(file));
  const needsTools = toolchain.length + desktopFiles.length > 0;
  if (needsTools) await requireMicromambaOnWindows();
  // The desktop tests download nothing themselves.
  if (ON_WINDOWS) await run([Deno.execPath(), "install", "--frozen"], { cwd: CHECKOUT });
  const unit = runOnThisMachine([...testFiles("unit"), ...testFiles("released")], scratch);
  using lab = needsTools ? await prepare(scratch, desktopFiles) : undefined;
  await Promise.all(Array.from({ length: WORKERS }, async (_, worker) => {
    if (worker === 0) {
      await unit;
      await runOnThisMachine(toolchain, scratch);
    }
    await runOnDesktop(queue, scratch, lab?.env ?? {});
  }));
  await runOnDesktop(alone, scratch, lab?.env ?? {});
}

/** Windows may give TEMP by its short name, C:\Users\ADALOV~1, while a dialog or a shortcut answers with the long one. */
function spellOutTempFolder(): void {
  const folder = Deno.realPathSync(tmpdir());
  for (const name of ["TEMP", "TMP"]) Deno.env.set(name, folder);
}

function failUnexplainedSkips(): void {
  const unexplained = tally.skipped.filter((name) => !hasSkipReason(name));
  tally.failed.push(...unexplained.map((name) => `${name} (skipped)`));
  tally.skipped = tally.skipped.filter(hasSkipReason);
}

await task(async () => {
  if (ON_WINDOWS) spellOutTempFolder();
  await Deno.remove(RESULTS, { recursive: true }).catch(() => {});
  const scratch = await Deno.makeTempDir({ prefix: "cua-driver-test-" });
  try {
    await runAll(scratch);
  } finally {
    await Deno.remove(scratch, { recursive: true }).catch(() => {});
  }
  if (flags["no-skip"] || ON_WINDOWS) failUnexplainedSkips();
  for (const name of tally.skipped) console.log(`skipped: ${name}`);
  for (const name of [...tally.failed, ...tally.failedSteps].sort()) console.log(`FAILED: ${name}`);
  if (tally.failed.length > 0) console.log(`Screenshots and journals are in ${relative(Deno.cwd(), RESULTS)}`);
  const skipped = tally.skipped.length > 0 ? `, ${tally.skipped.length} skipped` : "";
  console.log(`${tally.passed} passed, ${tally.failed.length} failed${skipped}`);
  return tally.failed.length > 0 || tally.passed === 0 ? 1 : 0;
});
