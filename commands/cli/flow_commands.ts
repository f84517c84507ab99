// `cua-driver flow`: a job that is shown once, and then run for every row of a table.
import type { Command } from "commander";
import type { Authority } from "../authority/authority.ts";

export function addFlowCommands(program: Command, _authority: Authority): void {
  const _flow = program.command("flow").description("Record a job once, and run it for every row of a table");
}
