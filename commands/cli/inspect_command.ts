import { type Command, Option } from "commander";
import { parseChord } from "../../platform/model/input/keys.ts";
import type { Authority } from "../authority/authority.ts";
import type { Notation } from "../flows/inspect/notation.ts";
import { printReadably } from "./output.ts";

interface InspectFlags {
  as: Notation;
  copyKey: string;
  endKey: string;
}

async function runInspect(flags: InspectFlags, authority: Authority): Promise<void> {
  const keys = { copy: parseChord([flags.copyKey]), end: parseChord([flags.endKey]) };
  const { inspect } = await import("../flows/inspect/inspect.ts");
  await inspect({ authority, keys, notation: flags.as, print: printReadably });
}

export function addInspectCommand(program: Command, authority: Authority): void {
  const notation = new Option("--as <form>", "A step's target, or a tool's flags").choices(["flow", "flags"]);
  program.command("inspect")
    .description("Point at anything, and see how a step names it")
    .addOption(notation.default("flow"))
    .option("--copy-key <key>", "Copies the selector", "f8")
    .option("--end-key <key>", "Ends the command", "esc")
    .action((flags) => runInspect(flags, authority));
}
