import type { Command } from "commander";
import { requireWindows } from "../../platform/model/errors/interactive.ts";
import { refusedAs } from "../../platform/model/errors/refusal.ts";
import { CHANNEL, VERSION } from "../runtime/version.ts";
import { CommandError, EXIT } from "./exit.ts";
import { print, printJson, progressBar } from "./output.ts";

const JSON_OPTION = ["--json", "Print JSON"] as const;

interface JsonOption {
  json?: boolean;
}

interface UpdateOptions extends JsonOption {
  apply?: boolean;
  rollback?: boolean;
}

async function reportUpdate({ json }: JsonOption): Promise<void> {
  const { checkUpdate, updateInWords } = await import("../tools/system/update_check.ts");
  const report = await checkUpdate();
  if (json) printJson(report);
  if (report.error) throw new CommandError(report.error);
  if (!json) print(updateInWords(report));
}

async function runUpdate({ apply, rollback, json }: UpdateOptions): Promise<void> {
  if (apply && rollback) throw new CommandError("Give --apply or --rollback, not both", EXIT.usage);
  if (!apply && !rollback) return reportUpdate({ json });
  requireWindows("update");
  const { update } = await import("../setup/update.ts");
  const outcome = await update(apply ? "apply" : "rollback", progressBar);
  print(outcome);
}

async function printChannel({ json }: JsonOption): Promise<void> {
  const { readConfig } = await import("../runtime/config.ts");
  const selected = readConfig().release_channel;
  if (json) printJson({ selected_channel: selected, current_channel: CHANNEL, current_version: VERSION });
  else print(selected);
}

async function setChannel(name: string, options: JsonOption): Promise<void> {
  const { changeConfig } = await import("../runtime/config.ts");
  try {
    await changeConfig({ release_channel: name });
  } catch (error) {
    if (refusedAs(error, "invalid_arguments")) {
      throw new CommandError("The channels are stable and nightly", EXIT.usage);
    }
    throw error;
  }
  await printChannel(options);
}

export function addUpdateCommands(program: Command): void {
  program.command("check-update")
    .description("Say whether there is a newer release")
    .option(...JSON_OPTION)
    .option("--no-cache", "No effect: nothing is cached")
    .action(reportUpdate);
  program.command("update")
    .description("Install the latest release, or the previous version")
    .option("--apply", "Install it")
    .option("--rollback", "Go back")
    .option(...JSON_OPTION)
    .action(runUpdate);
  const channel = program.command("channel").description("Choose stable or nightly releases");
  channel.command("status", { isDefault: true })
    .description("Show the channel")
    .option(...JSON_OPTION)
    .action(printChannel);
  channel.command("set")
    .description("Change the channel")
    .argument("<name>")
    .option(...JSON_OPTION)
    .action(setChannel);
}
