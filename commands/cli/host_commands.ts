// Adding the driver to MCP hosts: `connect` does it, and `mcp-config` prints how.
import type { Command } from "commander";
import { asciiPowerShellArgument } from "../../platform/model/programs/powershell.ts";
import { nearest } from "../../platform/model/text/nearest.ts";
import { quote } from "../../platform/model/text/text.ts";
import type { ConnectOptions, HostReport } from "../setup/connect.ts";
import { type Host, hostNamed, HOSTS, SERVER_NAME, serverCommand } from "../setup/hosts.ts";
import { CLIENTS } from "../setup/mcp_config.ts";
import { CommandError, EXIT } from "./exit.ts";
import { print, printJson, printReadably, warn } from "./output.ts";

/** Each key of `CLIENTS` holds the names of the clients that share one format, with spaces between them. */
const CLIENT_NAMES = Object.keys(CLIENTS).flatMap((names) => names.split(" "));
const HOST_IDS = HOSTS.flatMap(({ ids }) => ids);

function unknownClient(name: string, known: string[]): CommandError {
  const [closest] = nearest(name, known);
  return new CommandError(`Unknown client ${quote(name, 40)}. Did you mean "${closest}"?`, EXIT.unreadable);
}

function printMcpConfig({ client: name }: { client: string }): void {
  const key = Object.keys(CLIENTS).find((names) => names.split(" ").includes(name));
  if (key === undefined) throw unknownClient(name, CLIENT_NAMES);
  const client = CLIENTS[key]!;
  if (client.where) warn(`Add this to ${client.where()}`);
  const quoteWord = Deno.stdout.isTerminal() ? undefined : asciiPowerShellArgument;
  printReadably(client.format(serverCommand(hostNamed(name)), quoteWord));
}

function requireHost(id: string): Host {
  const host = hostNamed(id);
  if (host) return host;
  if (!CLIENT_NAMES.includes(id)) throw unknownClient(id, HOST_IDS);
  throw new CommandError(`Cannot connect ${id} from here. See: cua-driver mcp-config --client ${id}`, EXIT.unreadable);
}

function reportInWords({ name, status, detail, skills }: HostReport): string {
  const lines = [`${name}: ${status.replace("_", " ")}`, `  ${detail}`];
  if (skills && skills !== "unsupported") lines.push(`  skill: ${skills.replaceAll("_", " ")}`);
  return lines.join("\n");
}

function printReports(reports: HostReport[]): void {
  for (const report of reports) print(reportInWords(report));
  if (reports.length === 0) print("No MCP host was found. For one that connect does not know, see mcp-config.");
  if (reports.some(({ status }) => status === "connected" || status === "replaced")) {
    print("Restart each host that was changed.");
  }
}

async function connect(
  { client, json, ...options }: ConnectOptions & { client?: string[]; json?: boolean },
): Promise<void> {
  const hosts = client ? new Set(client.map(requireHost)) : HOSTS;
  const { connectHost } = await import("../setup/connect.ts");
  const agents: HostReport[] = [];
  for (const host of hosts) agents.push(await connectHost(host, options));
  const found = agents.filter(({ status }) => status !== "not_installed");
  const ok = found.length === 0 || found.some(({ status }) => status !== "failed");
  if (json) printJson({ server_name: SERVER_NAME, dry_run: options.dryRun ?? false, ok, agents });
  else printReports(client ? agents : found);
  if (!ok) throw new CommandError("");
}

export function addHostCommands(program: Command): void {
  program.command("connect")
    .description("Add the MCP server and the skill to this user's MCP hosts")
    .option("--client <ids...>", `Only these: ${HOST_IDS.join(", ")}`)
    .option("--dry-run", "Say what would change, and change nothing")
    .option("--replace", "Also change an existing entry of the name cua-driver")
    .option("--json", "Print JSON")
    .action(connect);
  program.command("mcp-config")
    .description("Print what an MCP client needs to start the driver")
    .option("--client <name>", CLIENT_NAMES.join(", "), "generic")
    .action(printMcpConfig);
}
