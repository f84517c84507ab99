// The commands for the `ocr` extension. What they do is in ../setup/extension.ts, which loads only when one runs.
import { Argument, type Command, Option } from "commander";
import type { ExtensionOptions, ExtensionReport } from "../setup/extension.ts";
import { CommandError, EXIT } from "./exit.ts";
import { print, printJson, progressBar } from "./output.ts";

const DESCRIPTIONS = {
  list: "List the extensions",
  info: "Show an extension's files, licences and sources",
  status: "Say whether an extension is installed and intact",
  inspect: "Show what an install would get, or check the files of --from",
  install: "Download and install an extension",
  update: "Replace the files that are damaged, or are another release's",
  remove: "Remove an extension",
  path: "Print an extension's folder",
};

type Verb = keyof typeof DESCRIPTIONS;

const TAKE_SOURCE: Verb[] = ["inspect", "install", "update"];
/** trycua's ways to name a source. */
const OTHER_SOURCES = ["--catalog <file>", "--archive <file>", "--allow-unsigned-local"];

interface Flags extends ExtensionOptions {
  json?: boolean;
}

async function run(verb: Verb, flags: Flags): Promise<void> {
  if (["catalog", "archive", "allowUnsignedLocal"].some((flag) => flag in flags)) {
    const message = "trycua's catalogs and archives are not read. Leave the flag out, or give --from with a folder";
    throw new CommandError(message, EXIT.usage);
  }
  const { EXTENSION_VERBS } = await import("../setup/extension.ts");
  const report: ExtensionReport = await EXTENSION_VERBS[verb]({ ...flags, onProgress: progressBar });
  if (flags.json) printJson(report.data);
  else print(report.text);
  if (report.failed) throw new CommandError("");
}

export function addExtensionCommands(program: Command): void {
  const extension = program.command("extension").description("Manage the ocr extension, which recognises text");
  for (const [verb, description] of Object.entries(DESCRIPTIONS) as [Verb, string][]) {
    const command = extension.command(verb, { isDefault: verb === "list" }).description(description);
    if (verb !== "list") {
      const name = new Argument(verb === "status" ? "[name]" : "<name>", "perception is another name of ocr");
      command.addArgument(name.choices(["ocr", "perception"]));
    }
    if (TAKE_SOURCE.includes(verb)) {
      command.option("--from <folder>", "Take the files from this folder, or from a mirror's URL");
      for (const flag of OTHER_SOURCES) command.addOption(new Option(flag).hideHelp());
    }
    if (verb === "status") command.option("--self-test", "Also read a word with it");
    command.option("--json", "Print JSON").action(() => run(verb, command.opts()));
  }
}
