// `cua-driver flow record`. It is a person's command: no tool, script or daemon request leads here.
import { type Command, Option } from "commander";
import type { Authority } from "../authority/authority.ts";
import type { RecordRequest } from "../flows/record/record.ts";
import { CommandError } from "./exit.ts";
import { print } from "./output.ts";

async function record(request: RecordRequest, { permissions }: Authority): Promise<void> {
  const { recordFlow } = await import("../flows/record/record.ts");
  const stop = new AbortController();
  const onInterrupt = () => stop.abort();
  Deno.addSignalListener("SIGINT", onInterrupt);
  try {
    const hasSteps = await recordFlow(request, { permissions, signal: stop.signal, tell: print });
    if (!hasSteps) throw new CommandError("Nothing was recorded.");
  } finally {
    Deno.removeSignalListener("SIGINT", onInterrupt);
  }
}

export function addRecordCommand(flow: Command, authority: Authority): void {
  flow.command("record")
    .description("Watch you do a job in one app, and write its steps")
    .argument("<file>", "Where to write them, such as orders.yaml")
    .requiredOption("--window <window>", "The app's window: a part of its title, or the program's name")
    .addOption(new Option("--as <format>", "A flow, or a test on the library").choices(["yaml", "ts"]))
    .option("--overwrite", "Replace the file if it exists")
    .action((file: string, options: Omit<RecordRequest, "file">) => record({ file, ...options }, authority));
}
