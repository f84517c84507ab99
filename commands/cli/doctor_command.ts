import { messageOf } from "../../platform/model/errors/refusal.ts";
import type { Authority } from "../authority/authority.ts";
import type { CheckResult } from "../doctor/checks.ts";
import type { Probe } from "../doctor/probes.ts";
import { bugReport } from "../doctor/report.ts";
import { VERSION } from "../runtime/version.ts";
import { CommandError } from "./exit.ts";
import { print, printJson, warn } from "./output.ts";

export interface DoctorOptions {
  json?: boolean;
  selfTest?: boolean;
  foreground?: boolean;
  apps?: boolean;
  report?: string;
}

function formatCheck(check: CheckResult): string {
  const status = check.status.padEnd(13);
  const name = check.name.padEnd(28);
  const ms = String(check.ms).padStart(5);
  return `${status} ${name} ${ms} ms  ${check.detail}`.trimEnd();
}

function tally(checks: readonly CheckResult[]): string {
  const count = (status: CheckResult["status"]) => checks.filter((check) => check.status === status).length;
  return `${count("pass")} passed, ${count("fail")} failed, ${count("not_available")} could not run`;
}

async function runProbes(): Promise<Probe[]> {
  const probes = await import("../doctor/probes.ts");
  return await probes.runProbes();
}

function writeReport(path: string, checks: readonly CheckResult[], probes: readonly Probe[]): void {
  try {
    Deno.writeTextFileSync(path, `${JSON.stringify(bugReport(checks, probes), null, 2)}\n`);
  } catch (error) {
    throw new CommandError(
      `Cannot write the report: ${messageOf(error)}. Give --report a file in a folder that exists`,
    );
  }
}

/** Returns whether nothing failed. */
async function reportSelfTest(authority: Authority, options: DoctorOptions): Promise<boolean> {
  const { json, foreground = false, apps = false, report } = options;
  // Written first too: a bad path is told at once, and a test that cannot start or is stopped still leaves the probes.
  const probes = report === undefined ? [] : await runProbes();
  if (report !== undefined) writeReport(report, [], probes);
  const { selfTest } = await import("../doctor/self_test.ts");
  const checks = await selfTest(authority, { foreground, apps });
  const ok = checks.every((check) => check.status !== "fail");
  if (json) printJson({ ok, driver_version: VERSION, os_version: Deno.osRelease(), checks });
  else print([...checks.map(formatCheck), tally(checks)].join("\n"));
  if (report === undefined) return ok;
  writeReport(report, checks, probes);
  warn(`Wrote the report to ${report}`);
  return ok;
}

/** Returns whether nothing failed. */
async function reportProbes({ json }: DoctorOptions): Promise<boolean> {
  const probes = await runProbes();
  const ok = probes.every((probe) => probe.status !== "err");
  if (json) {
    printJson({ ok, probes });
    return ok;
  }
  for (const { label, status, message, detail } of probes) {
    print(`${status.padEnd(4)} ${label}: ${message}`);
    if (detail) print(`     ${detail}`);
  }
  return ok;
}

export async function doctorCommand(authority: Authority, options: DoctorOptions): Promise<void> {
  const wantsSelfTest = options.selfTest || options.foreground || options.apps || options.report !== undefined;
  const ok = wantsSelfTest ? await reportSelfTest(authority, options) : await reportProbes(options);
  if (!ok) throw new CommandError("");
}
