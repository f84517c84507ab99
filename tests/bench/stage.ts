import assert from "node:assert/strict";
import { BareClient } from "../e2e/harness/bare_client.ts";
import { Bystander, startWin32 } from "../e2e/harness/desktop.ts";
import { Cli } from "../e2e/harness/driver.ts";

export function startOurs(env: Record<string, string> = {}, flags: string[] = []) {
  return new BareClient(new Cli(env).spawn(["mcp", ...flags], { stderr: "inherit" }));
}

/** Puts the person's window over the fixtures, so that all work on them is in the background. */
export async function coverFixtures() {
  const person = new Bystander(await startWin32("bystander"));
  await person.cover();
  return person;
}

export function succeeded(result) {
  assert.ok(!result.isError, JSON.stringify(result).slice(0, 1500));
  return result.structuredContent;
}

export function kilobytes(text: string): number {
  return new TextEncoder().encode(text).length / 1000;
}
