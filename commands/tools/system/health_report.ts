import { release } from "node:os";
import { probeAccessibility, probeCapture } from "../../../platform/diagnostics/health.ts";
import { requireWindows } from "../../../platform/model/errors/interactive.ts";
import { nearest } from "../../../platform/model/text/nearest.ts";
import { quote } from "../../../platform/model/text/text.ts";
import type { Deadline } from "../../../platform/model/time/deadline.ts";
import { requireDesktop } from "../../../platform/process/desktop.ts";
import { asRefusal } from "../../../platform/process/failures.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import { defineTool } from "../../runtime/tool.ts";
import { VERSION } from "../../runtime/version.ts";
import { SESSION } from "../../targets/fields.ts";
import * as z from "zod";

const CHECK_RESULT = z.object({
  name: z.string(),
  status: z.enum(["pass", "fail", "skip"]),
  message: z.string(),
  hint: z.string().optional(),
  data: z.looseObject({}).optional(),
});

type CheckResult = z.input<typeof CHECK_RESULT>;

interface Check {
  /** Whether its failure leaves nothing working. */
  vital?: true;
  data?: Record<string, unknown>;
  /** Returns what was found, or throws. Without it the check is upstream's, for macOS. */
  run?(deadline: Deadline): string | Promise<string>;
}

const CHECKS: Record<string, Check> = {
  binary_version: { vital: true, run: () => `cua-driver ${VERSION}` },
  platform_supported: {
    vital: true,
    data: { os_version: release(), architecture: Deno.build.arch },
    run: () => {
      requireWindows("the driver");
      return `Windows ${release()}`;
    },
  },
  session_active: {
    vital: true,
    run: () => {
      requireDesktop("the driver");
      return "This session has a desktop";
    },
  },
  bundle_identity: {},
  tcc_accessibility: {},
  tcc_screen_recording: {},
  ax_capability: { run: probeAccessibility },
  screen_capture_capability: { run: probeCapture },
};

function requireKnownChecks(names: string[]): void {
  const known = Object.keys(CHECKS);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  const [closest] = nearest(unknown, known);
  throw invalidArguments(`Unknown check ${quote(unknown, 40)}`, `Did you mean "${closest}"?`);
}

function overallHealth(results: CheckResult[]): "ok" | "degraded" | "failed" {
  const failures = results.filter((result) => result.status === "fail");
  if (failures.length === 0) return "ok";
  return failures.some((failure) => CHECKS[failure.name]!.vital) ? "failed" : "degraded";
}

async function runCheck(name: string, wanted: boolean, deadline: Deadline): Promise<CheckResult> {
  const { run, data } = CHECKS[name]!;
  if (!run) return { name, status: "skip", message: "Only for macOS" };
  if (!wanted) return { name, status: "skip", message: "Not asked for" };
  try {
    return { name, status: "pass", message: await run(deadline), data };
  } catch (error) {
    const { message, next } = asRefusal(error);
    return { name, status: "fail", message, hint: next, data: { ...data, error_detail: message } };
  }
}

export const tool = defineTool({
  name: "health_report",
  summary: "Check that the driver can read and capture this desktop.",
  example: {},
  risk: "read",
  touches: "nothing",
  anywhere: true,
  leavesSession: true,
  input: z.object({
    include: z.array(z.string()).default([]).describe(
      "Only these checks: binary_version, platform_supported, session_active, ax_capability, screen_capture_capability",
    ),
    skip: z.array(z.string()).default([]).describe("Checks to leave out; ignored with include"),
    ...SESSION,
  }),
  output: z.object({
    schema_version: z.literal("1"),
    platform: z.literal("win32"),
    driver_version: z.string(),
    overall: z.enum(["ok", "degraded", "failed"]),
    checks: z.array(CHECK_RESULT),
  }),
  async run({ deadline }, { include, skip }) {
    requireKnownChecks([...include, ...skip]);
    const isWanted = (name: string) => include.length > 0 ? include.includes(name) : !skip.includes(name);
    const running = Object.keys(CHECKS).map((name) => runCheck(name, isWanted(name), deadline));
    const checks = await Promise.all(running);
    const overall = overallHealth(checks);
    const performed = checks.filter((check) => check.status !== "skip");
    const lines = performed.map((check) => `- ${check.status} ${check.name}: ${check.message}`);
    return {
      text: [overall, ...lines].join("\n"),
      data: { schema_version: "1", platform: "win32", driver_version: VERSION, overall, checks } as const,
    };
  },
});
