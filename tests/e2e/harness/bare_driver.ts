// Our driver behind the client that checks nothing, for whatever counts its time or its bytes.
import assert from "node:assert/strict";
import { BareClient } from "./bare_client.ts";
import { Cli } from "./driver.ts";

export function startOurs(env: Record<string, string> = {}, flags: string[] = []) {
  return new BareClient(new Cli(env).spawn(["mcp", ...flags], { stderr: "inherit" }));
}

export function succeeded(result) {
  assert.ok(!result.isError, JSON.stringify(result).slice(0, 1500));
  return result.structuredContent;
}
