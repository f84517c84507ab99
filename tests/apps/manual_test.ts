// Runs the commands of the manual as a reader would, in PowerShell, and judges them by the files that they leave.
// They write to C:\Notes and work on whichever Notepad is open, so they run only in Wine's throwaway profile.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { WINE_ONLY, wineOnly } from "../e2e/harness/desktop.ts";
import { Cli, Mcp } from "../e2e/harness/driver.ts";
import { runPowerShell, standInExe } from "../e2e/harness/powershell.ts";
import { until } from "../e2e/harness/setting.ts";
import { type Job, jobTest } from "./harness/gallery.ts";

const NOTES = "C:\\Notes";
/** A fenced block, and the comment before it that excuses it from this test. */
const BLOCK = /(?<excuse><!-- not run: [^>]*-->\s+)?^```(?<language>\w+)\r?\n(?<code>[^]*?)\r?\n```/gm;
/** Any command that fails ends the script, a refusal of the driver's too. */
const STRICT = "$ErrorActionPreference = 'Stop'; $PSNativeCommandUseErrorActionPreference = $true";

function blocksOf(page: string, language: string): string[] {
  const blocks = [...readFileSync(page, "utf8").matchAll(BLOCK)].map(({ groups }) => groups);
  return blocks.filter((block) => block.language === language && !block.excuse).map(({ code }) => code);
}

/** Runs a page's PowerShell blocks in one shell, which finds `cua-driver` on its PATH. */
async function runPage(job: Job, page: string): Promise<void> {
  writeFileSync(join(job.folder, "cua-driver.exe"), standInExe());
  const env = { ...new Cli().env, PATH: job.folder + delimiter + Deno.env.get("PATH") };
  const { code, output } = await runPowerShell([STRICT, ...blocksOf(page, "powershell")].join("\n"), env);
  assert.equal(code, 0, output);
}

/** Compares an answer with the last output that a page shows, in which "…" stands for anything. */
function assertShown(answer: string, page: string): void {
  const shown = blocksOf(page, "text").at(-1).replaceAll("\r", "");
  const pattern = shown.split("…").map(RegExp.escape).join(".*");
  assert.match(answer, new RegExp(`^${pattern}$`, "s"));
}

function note(name: string): string {
  return readFileSync(join(NOTES, name), "utf8");
}

/** Notepad may still be writing when the driver has answered. */
async function assertSaved(name: string, text: string): Promise<void> {
  await until("the file is saved", () => note(name) === text, 2000).catch(() => {});
  assert.equal(note(name), text);
}

/** A test that leaves no Notepad open. */
function manualTest(name: string, body: Parameters<typeof jobTest>[2]): void {
  wineOnly(WINE_ONLY.profile, () =>
    jobTest(name, ["pwsh.exe"], async (job, step) => {
      await body(job, step);
      const { windows } = await job.cua.ok("list_windows");
      const notepads = windows.filter(({ app_name }) => app_name === "notepad.exe");
      for (const { pid } of notepads) job.endWithTest(pid);
      await job.person.hasFocusBack();
    }));
}

manualTest("the manual: getting started", async (job, step) => {
  const page = "docs/getting-started.md";
  await step("from PowerShell", async () => {
    await runPage(job, page);
    await assertSaved("shopping.txt", "Milk and bread");
    await assertSaved("todo.txt", "Call Ada");
  });
  await step("from an agent", async () => {
    const batch = JSON.parse(blocksOf(page, "json")[0]);
    const { stdout } = await new Cli().run(["mcp-config", "--client", "cursor"]);
    const { args } = JSON.parse(stdout).mcpServers["cua-driver"];
    const flags = args.slice(args.indexOf("mcp") + 1);
    await using agent = await Mcp.start({}, flags);
    const { content: [{ text }] } = await agent.client.callTool({ name: "run_steps", arguments: batch });
    assertShown(text, page);
    await assertSaved("ideas.txt", "Plant tomatoes");
  });
});

manualTest("the manual: the README's example prints what the README shows", async () => {
  mkdirSync(NOTES, { recursive: true });
  const [, batch] = blocksOf("README.md", "powershell").find((block) => block.includes("run_steps")).split("'");
  const { stdout } = await new Cli().run(["run_steps"], batch, { cwd: NOTES });
  const text = JSON.parse(stdout).steps.map(({ status, message }, i) => `${i + 1}. ${status}: ${message}`).join("\n");
  assertShown(text, "README.md");
  await assertSaved("hello.txt", "Hello");
});

manualTest("the manual: recipes", async (job, step) => {
  await step("every command succeeds", () => runPage(job, "docs/recipes.md"));
  await step("a phrase is changed", () => assertSaved("letter.txt", "Dear Ada, thank you very much."));
  await step("a document is read", () => assert.equal(note("copy.txt").trim(), "Dear Ada, thank you very much."));
  await step("a picture is saved", () => assert.equal(note("letter.png").slice(1, 4), "PNG"));
  await step("a row has its file", () => assertSaved("Alan.txt", "Dear Alan, your seat is 7C."));
  await step("another is opened and changed", () => assertSaved("Grace.txt", "Dear Grace, your seat is 14B."));
  await step(
    "a table is exported",
    () => assert.match(note("processes.csv"), /^\ufeffImage Name,PID.*\r\ntaskmgr\.exe,\d+,/s),
  );
  await step("a replay saves its file again", () => assertSaved("report.txt", "Status: ready"));
  await step("closing keeps the changes", () => assertSaved("draft.txt", "Do not lose this"));
});
