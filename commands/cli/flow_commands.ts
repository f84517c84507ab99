// `cua-driver flow`: a job that is shown once, and then run for every row of a table.
import type { Command } from "commander";
import type { Authority } from "../authority/authority.ts";
import type { RunOptions } from "../flows/run/run_flow.ts";
import { CommandError } from "./exit.ts";
import { addRecordCommand } from "./record_command.ts";

async function run(file: string, options: RunOptions, authority: Authority): Promise<void> {
  const { runFlow } = await import("../flows/run/run_flow.ts");
  const { flowPerson } = await import("./flow_person.ts");
  if (!await runFlow(file, options, authority, flowPerson())) throw new CommandError("");
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addFlowCommands(program: Command, authority: Authority): void {
  const flow = program.command("flow").description("Record a job once, and run it for every row of a table");
  addRecordCommand(flow, authority);
  flow.command("run")
    .description("Run a flow once for each row. It exits with 0 only if every row is done")
    .argument("<file>", "The flow, as YAML or JSON")
    .option("--rows <table>", "A CSV or .xlsx file. Without one the flow runs once")
    .option("--sheet <name>", "Which sheet of the workbook")
    .option("--dry-run", "Check every row, show the first row's steps, and enter nothing")
    .option("--keep-going", "After a failed row, run the flow's recovery steps and go on")
    .option("--confirm <step:label>", 'Allow a step that pays, sends or destroys, as in "3:Pay now"', collect)
    .option("--shard <part/parts>", "Run one part of the rows, as in 2/4")
    .option("--resume", "Go on after a stop or a crash")
    .option("--again <rows>", "Resume, and enter these rows again, as in 4,7-9", collect)
    .option("--done <rows>", "Resume, and count these rows as done", collect)
    .option("--skip-recovery", "Resume without running the recovery steps first")
    .option("--start-over", "Enter every row again, after a run that has finished")
    .action((file, options) => run(file, options, authority));
}
