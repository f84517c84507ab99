// The commands by which the person keeps passwords for the driver. No tool does any of this.
import { type Command, Option } from "commander";
import { requireWindows } from "../../platform/model/errors/interactive.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { isSecretName, SECRET_NAME_RULE } from "../../platform/model/text/secret_name.ts";
import { quote } from "../../platform/model/text/text.ts";
import { CommandError, EXIT } from "./exit.ts";
import { printReadably, warn } from "./output.ts";

async function set(name: string, options: { app?: string; origin?: string }, command: Command): Promise<void> {
  if (command.args.length > 1) {
    const message =
      "The password is never an argument, which other programs could see. Leave it out, and you are asked";
    throw new CommandError(message, EXIT.usage);
  }
  if (!isSecretName(name)) throw new CommandError(`Cannot use that name: ${SECRET_NAME_RULE}`, EXIT.usage);
  if (!options.app && !options.origin) {
    throw new CommandError("Say where it may be entered: --app for a program, or --origin for a site", EXIT.usage);
  }
  requireWindows("this command");
  const { originOf, programAt, runsOtherPrograms } = await import("../../platform/secrets/recipients.ts");
  const { recipientInWords, storeSecret } = await import("../../platform/secrets/secrets.ts");
  const { readPassword } = await import("./password_input.ts");
  const recipient = options.app ? { app: programAt(options.app) } : { origin: originOf(options.origin!) };
  if (recipient.app && runsOtherPrograms(recipient.app)) {
    warn(`${recipient.app} runs other programs. A password field of any of them can be given this secret.`);
  }
  storeSecret(name, recipient, await readPassword());
  printReadably(`Stored ${quote(name)} for ${recipientInWords(recipient)}`);
}

async function list(): Promise<void> {
  requireWindows("this command");
  const { recipientInWords, recipientOf, secretNames } = await import("../../platform/secrets/secrets.ts");
  const names = secretNames();
  if (names.length === 0) printReadably("No secret is stored.");
  for (const name of names) {
    try {
      printReadably(`${name}: ${recipientInWords(recipientOf(name))}`);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      warn(error.message);
    }
  }
}

async function remove(name: string): Promise<void> {
  requireWindows("this command");
  const { removeSecret } = await import("../../platform/secrets/secrets.ts");
  removeSecret(name);
  printReadably(`Removed ${quote(name)}.`);
}

export function addSecretCommands(program: Command): void {
  const secret = program.command("secret").description("Keep passwords that the driver enters and never shows");
  secret.command("set")
    .description("Store a password in Windows' Credential Manager. It is asked for, or read from stdin")
    .argument("<name>", "What steps and tools call it")
    .option("--app <exe>", "The program that may get it: its path, or its name while it is open")
    .addOption(
      new Option("--origin <address>", "The site that may get it, such as https://example.com").conflicts("app"),
    )
    .allowExcessArguments()
    .action(set);
  secret.command("list")
    .description("List the names, and where each may be entered")
    .action(list);
  secret.command("remove")
    .description("Remove a stored password")
    .argument("<name>")
    .action(remove);
}
