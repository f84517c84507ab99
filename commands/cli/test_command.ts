// `cua-driver test`: the self-test, in the form in which upstream's installers and guides read it.
import type { Authority } from "../authority/authority.ts";
import type { CheckResult } from "../doctor/checks.ts";
import { CommandError } from "./exit.ts";
import { print, printJson } from "./output.ts";

const FIX = "Run `cua-driver doctor`, which names what this machine lacks";
const EXAMPLE_PROMPT = "Open Notepad in the background, and write a shopping list in it.";

interface TestReport {
  ok: boolean;
  steps: { id: string; status: CheckResult["status"]; message: string; fix: string | null }[];
  fixes: string[];
  note: string | null;
  example_prompt: string | null;
}

/** A check that could not run is no step, and is named in the note. With no step at all, nothing is proven. */
export function testReport(checks: readonly CheckResult[]): TestReport {
  const ran = checks.filter(({ status }) => status !== "not_available");
  const leftOut = checks.filter((check) => !ran.includes(check)).map(({ name }) => name);
  const ok = ran.length > 0 && ran.every(({ status }) => status === "pass");
  return {
    ok,
    steps: ran.map(({ name, status, detail }) => ({
      id: name,
      status,
      message: detail ? `${name}: ${detail}` : name,
      fix: status === "fail" ? FIX : null,
    })),
    fixes: ok ? [] : [FIX],
    note: leftOut.length > 0 ? `Could not run here: ${leftOut.join(", ")}` : null,
    example_prompt: ok ? EXAMPLE_PROMPT : null,
  };
}

function reportInWords({ ok, steps, note }: TestReport): string {
  const lines = steps.map(({ status, message }) => `${status} ${message}`);
  if (note) lines.push(note);
  lines.push(ok ? `Try it with your agent: "${EXAMPLE_PROMPT}"` : FIX);
  return lines.join("\n");
}

export async function testCommand(authority: Authority, { json }: { json?: boolean }): Promise<void> {
  const { selfTest } = await import("../doctor/self_test.ts");
  const report = testReport(await selfTest(authority, { foreground: false, apps: false }));
  if (json) printJson(report);
  else print(reportInWords(report));
  if (!report.ok) throw new CommandError("");
}
