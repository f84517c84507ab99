import { withholdVariablesFromApps } from "../../platform/apps/app_environment.ts";
import { installedExe } from "../../platform/install/installation.ts";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { Deadline, settlesWithin } from "../../platform/model/time/deadline.ts";
import { listen } from "../../platform/pipe/listener.ts";
import { requireDesktop } from "../../platform/process/desktop.ts";
import { tryLock } from "../../platform/process/named_lock.ts";
import { isRunning } from "../../platform/process/processes.ts";
import { checksum } from "../../platform/store/sealed.ts";
import type { Authority } from "../authority/authority.ts";
import type { KnownTools } from "../authority/known_tools.ts";
import { DaemonClient, findDaemon } from "../connection/daemon_client.ts";
import { Namespace } from "../connection/namespace.ts";
import { RESTART_EXIT_CODE, SUPERVISED } from "../connection/protocol.ts";
import { type HttpSettings, httpSettings } from "../mcp/http_guard.ts";
import { readConfig } from "../runtime/config.ts";
import { startStopHotkey } from "../runtime/stopping.ts";
import { VERSION } from "../runtime/version.ts";
import { serveClient } from "./daemon_connection.ts";
import { DaemonLog } from "./daemon_log.ts";
import { daemonMethods, type Methods } from "./daemon_methods.ts";
import { type EmbeddingFlags, hostHasGone, readEmbedding } from "./embedding.ts";
import { writePidFile } from "./pid_file.ts";

const MAX_CLIENTS = 512;
/** After an update a daemon starts the installed exe in its place, which waits for the pid in this variable to end. */
const PREDECESSOR = "CUA_DRIVER_PREDECESSOR";
const PREDECESSOR_WAIT_MS = 5000;
/** How long calls get to stop, and sessions to clean up. */
const STOP_TIMEOUT_MS = 1200;

export interface ServeOptions extends EmbeddingFlags {
  socket?: string;
  pidFile?: string;
  contractVersion: string;
  tools: KnownTools;
}

type Report = (line: string) => void;

/** Finds the name of a pipe that this daemon may listen on, and keeps other daemons from taking it. */
async function claimPipe(socket?: string): Promise<string> {
  const found = await findDaemon(socket);
  if (found instanceof DaemonClient) {
    found[Symbol.dispose]();
    throw new Error(`A daemon is already running: ${found.label}. End it with \`cua-driver stop\`, or use --socket.`);
  }
  if (!found.free) throw new Error("Another user holds that pipe. Choose another with --socket.");
  // The first-instance flag settles a race between two daemons too, but only one of them could say why.
  const lockName = `daemon-${checksum(found.free.toLowerCase())}`;
  if (!tryLock(lockName)) throw new Error(`A daemon is already starting on ${found.free}.`);
  return found.free;
}

/** Reads a variable that is meant for this process alone, and removes it so that no child inherits it. */
function takeVariable(name: string): string | undefined {
  const value = Deno.env.get(name);
  Deno.env.delete(name);
  return value;
}

/** Returns the port, or undefined if it cannot be used: the daemon then serves its pipe alone. */
async function startHttp(
  settings: HttpSettings,
  authority: Authority,
  log: DaemonLog,
  report: Report,
): Promise<number | undefined> {
  const { serveHttp } = await import("../mcp/mcp_http.ts");
  try {
    return await serveHttp(settings, authority, (name, result) => log.call(name, result));
  } catch (error) {
    report(`MCP over HTTP is off, because port ${settings.port} cannot be used: ${messageOf(error)}`);
    return undefined;
  }
}

/** Serves each client of the pipe. The promise settles only if listening fails. */
function acceptClients(pipe: string, methods: Methods, stop: AbortController, log: DaemonLog): Promise<unknown> {
  let clients = 0;
  return listen(pipe, async (client) => {
    if (clients >= MAX_CLIENTS) {
      client[Symbol.dispose]();
      return;
    }
    clients++;
    try {
      await serveClient(client, methods, stop);
    } catch (error) {
      log.write(`a connection failed: ${(error as Error).name}`);
    } finally {
      clients--;
    }
  });
}

async function closeNamespaces(): Promise<void> {
  const closing = [...Namespace.all].map((namespace) => namespace[Symbol.asyncDispose]());
  await settlesWithin(Promise.all(closing), STOP_TIMEOUT_MS);
}

/** Starts the installed exe with this process's command line. */
function startSuccessor(): void {
  const command = new Deno.Command(installedExe(), {
    args: Deno.args,
    env: { [PREDECESSOR]: String(Deno.pid) },
    stdin: "null",
    stdout: "null",
    stderr: "null",
    detached: true,
  });
  command.spawn().unref();
}

/** Serves until `stop`, Ctrl+C or the end of its host. `announce` gets a line for each endpoint once it listens. */
export async function serve(authority: Authority, options: ServeOptions, announce: Report): Promise<void> {
  const embedding = readEmbedding(options);
  if (embedding) withholdVariablesFromApps();
  requireDesktop("the daemon");
  const http = httpSettings((name) => Deno.env.get(name));
  const predecessor = Number(takeVariable(PREDECESSOR));
  const isSupervised = takeVariable(SUPERVISED) !== undefined;
  if (predecessor) await new Deadline(PREDECESSOR_WAIT_MS).poll(() => !isRunning(predecessor));
  const pipe = await claimPipe(options.socket);
  using _pidFile = options.pidFile === undefined ? undefined : writePidFile(options.pidFile);

  const log = new DaemonLog();
  function report(line: string): void {
    log.write(line);
    announce(line);
  }
  const port = http ? await startHttp(http, authority, log, report) : undefined;
  const { contractVersion, tools } = options;
  const methods = daemonMethods(authority, log, {
    httpPort: port,
    embedding,
    contractVersion,
    tools,
  });
  startStopHotkey(readConfig().stop_hotkey, report);
  const stop = new AbortController();
  const listening = acceptClients(pipe, methods, stop, log);
  if (port) report(`MCP over HTTP on http://127.0.0.1:${port}/mcp`);
  report(`cua-driver ${VERSION} is listening on ${pipe} (pid ${Deno.pid})`);

  Deno.addSignalListener("SIGINT", () => stop.abort());
  if (embedding?.endsWithStdin) hostHasGone().then(() => stop.abort());
  const stopped = new Promise((resolve) => stop.signal.addEventListener("abort", resolve));
  await Promise.race([listening, stopped]);
  await closeNamespaces();
  log.write("stopped");

  if (stop.signal.reason !== "restart") return;
  if (isSupervised) Deno.exit(RESTART_EXIT_CODE);
  startSuccessor();
}
