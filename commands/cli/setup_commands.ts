// Installing, checking the machine, and connecting agents.
import type { Command } from "commander";
import { requireWindows } from "../../platform/model/errors/interactive.ts";
import type { Authority } from "../authority/authority.ts";
import type { InstallOptions } from "../setup/install.ts";
import { doctorCommand, type DoctorOptions } from "./doctor_command.ts";
import { addHostCommands } from "./host_commands.ts";
import { print } from "./output.ts";
import { testCommand } from "./test_command.ts";

const SKILL_VERBS = ["install", "update", "uninstall"] as const;

async function runSkillVerb(verb: typeof SKILL_VERBS[number]): Promise<void> {
  const { changeSkills } = await import("../setup/skills.ts");
  print(changeSkills(verb).join("\n"));
}

async function printCompletions(program: Command): Promise<void> {
  const { powerShellCompletions } = await import("./completions.ts");
  print(await powerShellCompletions(program));
}

async function runInstall(options: InstallOptions): Promise<void> {
  requireWindows("install");
  const { install } = await import("../setup/install.ts");
  await install(options, print);
}

async function runUninstall(): Promise<void> {
  requireWindows("uninstall");
  const { uninstall } = await import("../setup/install.ts");
  await uninstall(print);
}

export function addSetupCommands(program: Command, authority: Authority): void {
  program.command("doctor")
    .description("Check this machine, and say how to fix each fault")
    .option("--json", "Print JSON")
    .option("--self-test", "Drive windows of the driver's own by every route")
    .option("--foreground", "In the self-test, also take the focus for real input")
    .option("--apps", "In the self-test, also drive Calculator, Notepad, Settings, Explorer, WPF, Edge and Excel")
    .option("--report <file>", "Run the self-test, and write a file for a bug report, with no text of yours")
    .action((options: DoctorOptions) => doctorCommand(authority, options));
  program.command("test")
    .description("Run the self-test in the background, and say whether the driver works")
    .option("--json", "Print JSON")
    .action((options) => testCommand(authority, options));
  addHostCommands(program);
  const skills = program.command("skills")
    .description("Teach this user's agents the command line; edited skills are kept");
  for (const verb of SKILL_VERBS) skills.command(verb).action(() => runSkillVerb(verb));
  const completions = program.command("completions").description("Print tab completion for a shell");
  completions.command("powershell").action(() => printCompletions(program));
  program.command("install", { hidden: true })
    .requiredOption("--from <exe>")
    .option("--source <source>")
    .option("--no-path")
    .option("--autostart")
    .action(runInstall);
  program.command("uninstall", { hidden: true }).action(runUninstall);
}
