// Adds the server and the skill to an MCP host. What the host asks the person to approve is never changed.
import { existsSync } from "node:fs";
import { dirname, normalize } from "node:path";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { quote } from "../../platform/model/text/text.ts";
import { selfCommand } from "../../platform/process/self.ts";
import { AUTHORITY_FLAGS } from "../authority/flags.ts";
import { isRecord } from "../runtime/arguments.ts";
import { HostFile } from "./host_file.ts";
import { findProgram, runProgram } from "./host_program.ts";
import { type Host, serverCommand, type ServerEntry } from "./hosts.ts";
import { installSkillFor } from "./skills.ts";

export interface ConnectOptions {
  dryRun?: boolean;
  replace?: boolean;
}

interface Outcome {
  status:
    | "connected"
    | "already_connected"
    | "would_connect"
    | "other_driver"
    | "replaced"
    | "would_replace"
    | "not_installed"
    | "failed";
  detail: string;
}

export interface HostReport extends Outcome {
  agent: string;
  name: string;
  skills: "installed" | "kept" | "folder_not_found" | "unsupported" | "failed" | null;
}

const CONNECTED: Outcome["status"][] = ["connected", "already_connected", "replaced"];
/** A daemon behind `--socket` may enforce more than a driver of the host's own would. */
const RESTRICTING_FLAGS = [...AUTHORITY_FLAGS.flatMap(({ name, alias }) => alias ? [name, alias] : name), "--socket"];

/** A host filters tools by name, and run_steps does what those that it left out did. */
const TOOL_FILTERS = ["disabledTools", "excludeTools", "includeTools"];
/** Fields with which a host runs an entry's tools without asking. */
const APPROVALS = ["trust", "autoApprove", "alwaysAllow"];

function programOf(host: Host): string | undefined {
  return host.program && findProgram(host.program);
}

function isInstalled(host: Host): boolean {
  if (programOf(host)) return true;
  return !host.commands && existsSync(dirname(host.file()));
}

/** The command line of an entry. opencode has all of it in `command`. */
function argvOf({ command, args }: ServerEntry): string[] {
  return [command ?? [], args ?? []].flat().map(String);
}

function pathKey(path: string): string {
  return normalize(path.replaceAll("\\", "/")).toLowerCase();
}

/** The arguments that an entry gives this very driver. Undefined if it starts something else. */
function ownArguments(entry: ServerEntry): string[] | undefined {
  const [program = "", ...args] = argvOf(entry);
  const argv = [findProgram(program, [".exe", ""]) ?? program, ...args];
  const self = selfCommand();
  const isOurs = self.every((word, position) => pathKey(word) === pathKey(argv[position] ?? ""));
  return isOurs ? argv.slice(self.length) : undefined;
}

function isEmpty(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length === 0;
}

/** What would be lost with the entry, and might have restricted the agent. */
function lossesOf(host: Host, entry: ServerEntry): string[] {
  const flags = argvOf(entry).map((word) => word.split("=")[0]!).filter((word) => RESTRICTING_FLAGS.includes(word));
  // A host's command writes the entry anew, whereas an edit of the file keeps its other fields.
  if (!host.commands) return [...flags, ...TOOL_FILTERS.filter((name) => name in entry)];
  const written = Object.keys(host.entry([]));
  return [...flags, ...Object.keys(entry).filter((name) => !written.includes(name) && !isEmpty(entry[name]))];
}

function approvalsOf(entry: ServerEntry): string[] {
  return APPROVALS.filter((name) => [entry[name]].flat().some(Boolean));
}

/** The outcome if the file's entry is to stay. */
function reasonToKeep(host: Host, file: HostFile, replace = false): Outcome | undefined {
  const entry = file.entry ?? file.olderEntry;
  if (!entry) return undefined;
  const own = ownArguments(entry);
  const status = own ? "already_connected" : "other_driver";
  const wanted = ownArguments(host.entry(serverCommand(host)))!;
  if (own?.join(" ") === wanted.join(" ")) return { status, detail: file.path };

  const runs = `${file.path} has ${quote((own ?? argvOf(entry)).join(" ") || "a remote server", 200)}`;
  if (!file.entry) return { status, detail: `${runs} as cua-computer-use. Remove that, and connect again` };
  if (!own && host.keepsEntry) return { status, detail: `${runs}. Change it yourself: ${host.keepsEntry}` };
  if (!replace) return { status, detail: `${runs}. --replace changes it to this driver's ${quote(wanted.join(" "))}` };
  const approvals = own ? [] : approvalsOf(entry);
  if (approvals.length > 0) {
    throw new Error(`${runs}. Its ${approvals.join(", ")} would pass to this driver. Remove that, and connect again`);
  }
  const losses = entry.command ? lossesOf(host, entry) : ["its address"];
  if (losses.length === 0) return undefined;
  throw new Error(
    `${runs}. Replacing it would lose the effect of ${losses.join(", ")}, so change it yourself, from mcp-config`,
  );
}

async function addServer(host: Host, file: HostFile): Promise<void> {
  const [exe, ...args] = serverCommand(host);
  // Some hosts take a backslash in a command for an escape.
  const argv = [exe!.replaceAll("\\", "/"), ...args];
  if (!host.commands) return file.write(host.entry(argv));
  const program = programOf(host)!;
  const { add, remove } = host.commands;
  if (!file.entry || !remove) return await runProgram(program, add(argv));
  await runProgram(program, remove);
  try {
    await runProgram(program, add(argv));
  } catch (error) {
    file.restore();
    throw error;
  }
}

async function connectServer(host: Host, { dryRun, replace }: ConnectOptions): Promise<Outcome> {
  if (!isInstalled(host)) {
    const detail = host.commands ? `${host.program} is not on the PATH` : `There is no ${dirname(host.file())}`;
    return { status: "not_installed", detail };
  }
  const file = new HostFile(host);
  const kept = reasonToKeep(host, file, replace);
  if (kept) return kept;
  if (dryRun) return { status: file.entry ? "would_replace" : "would_connect", detail: file.path };
  const backup = file.backUp();
  await addServer(host, file);
  if (!ownArguments(new HostFile(host).entry ?? {})) throw new Error(`${file.path} does not list the server`);
  const detail = backup ? `${file.path}. The old file is ${backup}` : file.path;
  return { status: file.entry ? "replaced" : "connected", detail };
}

function connectSkill(host: Host): HostReport["skills"] {
  const folder = host.agentFolder?.();
  if (!folder) return "unsupported";
  if (!existsSync(folder)) return "folder_not_found";
  try {
    return installSkillFor(folder) ? "installed" : "kept";
  } catch {
    return "failed";
  }
}

/** Connects one host, and never throws. */
export async function connectHost(host: Host, options: ConnectOptions): Promise<HostReport> {
  let outcome: Outcome;
  try {
    outcome = await connectServer(host, options);
  } catch (error) {
    outcome = { status: "failed", detail: messageOf(error) };
  }
  const skills = CONNECTED.includes(outcome.status) && !options.dryRun ? connectSkill(host) : null;
  return { agent: host.ids[0]!, name: host.name, ...outcome, skills };
}
