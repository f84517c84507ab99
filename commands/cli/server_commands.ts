// The commands that serve the tools, over MCP or as the daemon, and those that ask after the daemon.
import { type Command, Option } from "commander";
import { withholdVariablesFromApps } from "../../platform/apps/app_environment.ts";
import { trustSystemCertificates } from "../../platform/install/certificates.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { isRunning } from "../../platform/process/processes.ts";
import { currentStops } from "../../platform/store/stops.ts";
import type { Authority } from "../authority/authority.ts";
import { requireDaemon } from "../connection/daemon_client.ts";
import { CONTRACT_VERSIONS } from "../connection/protocol.ts";
import { readSelection, withSelection } from "../connection/tool_selection.ts";
import type { ServeOptions } from "../daemon/daemon.ts";
import { logPath } from "../daemon/daemon_log.ts";
import { CommandError, EXIT } from "./exit.ts";
import { addHostOptions, applyCursorOptions, type HostOptions, parseWholeNumber } from "./host_options.ts";
import { KNOWN_TOOLS } from "./known_tools.ts";
import { openBackend } from "./open_backend.ts";
import { print, warn } from "./output.ts";
import { SOCKET_OPTION, type SocketOption } from "./socket_option.ts";

const STOP_WAIT_MS = 2000;
/** How much text an answer has under `--for-model`. The default is within the limits of most hosts. */
const TEXT_BYTES = { least: 4000, usual: 24_000, most: 100_000 };

type DaemonOptions = Omit<ServeOptions, "tools"> & HostOptions;

interface McpOptions extends SocketOption, HostOptions {
  direct?: boolean;
  tools?: string[];
  forModel?: string | true;
  terse?: boolean;
}

async function printStatus({ socket }: SocketOption): Promise<void> {
  using daemon = await requireDaemon(socket);
  if (daemon.kind !== "ours") {
    throw new CommandError(`Another daemon is running, which gets no calls from this program: ${daemon.label}`);
  }
  const { driver_version, permission_mode, restrictions = [], http_port } = daemon.metadata;
  const facts = [`socket: ${daemon.pipe}`, `pid: ${daemon.pid}`];
  if (driver_version) facts.push(`version: ${driver_version}`);
  if (permission_mode) facts.push(`permission mode: ${permission_mode}`);
  if (restrictions.length > 0) facts.push(`restrictions: ${restrictions.join(", ")}`);
  if (currentStops().all) facts.push("stopped: yes, until `cua-driver resume`");
  facts.push(`log: ${logPath()}`);
  if (http_port) facts.push(`http: http://127.0.0.1:${http_port}/mcp`);
  print(["cua-driver daemon is running", ...facts].join("\n  "));
}

async function stopDaemon({ socket, expectedPid }: SocketOption & { expectedPid?: number }): Promise<void> {
  using daemon = await requireDaemon(socket);
  if (expectedPid !== undefined && daemon.pid !== expectedPid) {
    throw new CommandError(`Nothing was stopped: pid ${expectedPid} was expected, and the daemon is ${daemon.label}`);
  }
  await daemon.ask({ method: "shutdown" }, STOP_WAIT_MS);
  const hasEnded = await new Deadline(STOP_WAIT_MS).poll(() => !isRunning(daemon.pid));
  if (!hasEnded) throw new CommandError(`The daemon has not stopped: ${daemon.label}`);
}

async function runDaemon(authority: Authority, options: DaemonOptions): Promise<void> {
  // Not left to a check for updates, since a browser tool may make the first HTTP client.
  trustSystemCertificates();
  await applyCursorOptions(options);
  const { serve } = await import("../daemon/daemon.ts");
  await serve(authority, { ...options, tools: KNOWN_TOOLS }, warn);
}

async function armStopHotkey(): Promise<void> {
  const { startStopHotkey } = await import("../runtime/stopping.ts");
  const { readConfig } = await import("../runtime/config.ts");
  startStopHotkey(readConfig().stop_hotkey, warn);
}

function readTextBytes(given: string | true): number {
  const { least, usual, most } = TEXT_BYTES;
  const bytes = given === true ? usual : Number(given);
  if (Number.isInteger(bytes) && bytes >= least && bytes <= most) return bytes;
  throw new CommandError(`--for-model takes nothing, or a number of bytes from ${least} to ${most}`, EXIT.usage);
}

/** An embedding host must say where calls run. Cursor options matter only where they run in this process. */
async function prepareMcp(options: McpOptions): Promise<void> {
  if (options.socket !== undefined) return;
  if (options.embedded && !options.direct) {
    throw new CommandError("mcp --embedded needs --socket with the host's daemon, or --direct", EXIT.usage);
  }
  await applyCursorOptions(options);
}

async function serveMcp(authority: Authority, { socket, tools, forModel, terse }: McpOptions): Promise<void> {
  withholdVariablesFromApps();
  trustSystemCertificates();
  const selection = tools ? readSelection(tools) : undefined;
  const textBytes = forModel === undefined ? undefined : readTextBytes(forModel);
  const style = { brief: selection?.brief, forModel: textBytes !== undefined, terse };
  const origin = { transport: "mcp_stdio", clientKind: "mcp" } as const;
  await using backend = await openBackend({ authority, socket }, origin, style);
  // A daemon listens for the hotkey itself.
  if (socket === undefined) await armStopHotkey();
  const { serveStdio } = await import("../mcp/mcp_stdio.ts");
  const { toolsForModel } = await import("../mcp/for_model.ts");
  const selected = selection ? withSelection(backend, selection) : backend;
  await serveStdio(textBytes ? toolsForModel(selected, textBytes, terse) : selected);
}

export function addServerCommands(program: Command, authority: Authority): void {
  addHostOptions(program.command("mcp"))
    .description("Serve the tools over MCP on stdin and stdout")
    .option("--socket <pipe>", "Pass every call to the daemon on this pipe, as is needed over SSH")
    .option("--tools <names...>", 'Offer only these tools; "core" is eight that do everything through run_steps')
    .option("--for-model [bytes]", "Answer in text and pictures alone, within a host's limits: 24000 bytes of text")
    .option("--terse", "Leave out of a tree's text what goes without saying, such as that a button can be pressed")
    .addOption(new Option("--direct", "Run every call in this process, which is the default").conflicts("socket"))
    .hook("preAction", (command) => prepareMcp(command.opts()))
    .action((options: McpOptions) => serveMcp(authority, options));
  const contract = new Option("--contract-version <version>", "0.7.0 suits trycua's SDKs 0.20 to 0.24");
  addHostOptions(program.command("serve"))
    .description("Run the daemon, until `stop` or Ctrl+C")
    .option(...SOCKET_OPTION)
    .option("--pid-file <path>", "Keep the daemon's pid in this file while it runs")
    .option("--parent-liveness-stdio", "With --embedded, stop when stdin ends")
    .addOption(contract.choices(CONTRACT_VERSIONS).default(CONTRACT_VERSIONS[0]))
    .action((options: DaemonOptions) => runDaemon(authority, options));
  program.command("status")
    .description("Say whether the daemon is running")
    .option(...SOCKET_OPTION)
    .action(printStatus);
  program.command("stop")
    .description("Stop the daemon")
    .option(...SOCKET_OPTION)
    .option("--expected-pid <pid>", "Stop it only if this is its pid", parseWholeNumber)
    .action(stopDaemon);
}
