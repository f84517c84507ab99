import type { Command } from "commander";
import type { Authority } from "../authority/authority.ts";
import { addAutostartCommands } from "./autostart_commands.ts";
import { addDiscoveryCommands } from "./discovery_commands.ts";
import { addExtensionCommands } from "./extension_commands.ts";
import { addFlowCommands } from "./flow_commands.ts";
import { addInspectCommand } from "./inspect_command.ts";
import { addPerceptionCommands } from "./perception_commands.ts";
import { addRecordingCommands } from "./recording_commands.ts";
import { addScriptCommands } from "./script_commands.ts";
import { addSecretCommands } from "./secret_commands.ts";
import { addServerCommands } from "./server_commands.ts";
import { addSetupCommands } from "./setup_commands.ts";
import { SOCKET_OPTION } from "./socket_option.ts";
import { addStateCommands } from "./state_commands.ts";
import { addStopCommands } from "./stop_commands.ts";
import { addThemeCommands } from "./theme_commands.ts";
import { addUpdateCommands } from "./update_commands.ts";

/** Describes `call`, for the help and the manifest. A call itself never comes this way, but by call_command.ts. */
function addCallCommand(program: Command): void {
  program.command("call")
    .description("Call a tool. The word `call` is optional")
    .argument("<tool>", "A name from list-tools")
    .argument("[json]", "The arguments; without them or flags, stdin is read")
    .option("--screenshot-out-file <path>", "Save the picture here")
    .option(...SOCKET_OPTION)
    .option("--json", "Print JSON on a terminal too");
}

/** In the order of the help. */
export function addAllCommands(program: Command, authority: Authority): void {
  addCallCommand(program);
  addDiscoveryCommands(program, authority);
  addServerCommands(program, authority);
  addScriptCommands(program, authority);
  addFlowCommands(program, authority);
  addInspectCommand(program, authority);
  addStopCommands(program);
  addRecordingCommands(program, authority);
  addPerceptionCommands(program, authority);
  addSecretCommands(program);
  addThemeCommands(program);
  addStateCommands(program, authority);
  addAutostartCommands(program, authority);
  addUpdateCommands(program);
  addExtensionCommands(program);
  addSetupCommands(program, authority);
}
