import process from "node:process";
import { Driver, type DriverOptions } from "./driver.ts";
import { DriverError, fromCaller } from "./driver_error.ts";
import { requireKnownOptions } from "./options.ts";

export interface ConnectOptions extends DriverOptions {
  /** The pipe of a running daemon, which then gets every call. */
  socket?: string;
  /** A program that serves the driver's MCP on stdio, and its arguments: `["ssh", "lab", "cua-driver", "mcp"]`. */
  command?: readonly string[];
  /** Variables for the started program, on top of this process's own. `undefined` takes one away. */
  env?: Record<string, string | undefined>;
  /** The started program's working folder, against which relative paths are resolved. */
  cwd?: string;
}

function environment(changes: ConnectOptions["env"]): Record<string, string> {
  const variables = Object.entries({ ...process.env, ...changes });
  return Object.fromEntries(variables.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

function commandLine({ socket, command }: ConnectOptions, env: Record<string, string>): readonly string[] {
  const ownDriver = [env.CUA_DRIVER_PATH || "cua-driver", "mcp"];
  if (command === undefined) return socket === undefined ? ownDriver : [...ownDriver, "--socket", socket];
  const code = "invalid_arguments";
  if (!Array.isArray(command) || !command[0]) {
    throw new DriverError({ code, reason: "command names no program", next: "Pass [program, ...arguments]" });
  }
  if (socket === undefined) return command;
  throw new DriverError({ code, reason: "Both socket and command are given", next: "Put --socket in the command" });
}

/** Starts `cua-driver mcp`, from `CUA_DRIVER_PATH` or the PATH, and connects to it. Close the driver when done. */
export function connect(options: ConnectOptions = {}): Promise<Driver> {
  return fromCaller(connect, "connect()", async () => {
    requireKnownOptions(options, ["timeout", "socket", "command", "env", "cwd"]);
    const env = environment(options.env);
    const [program, ...args] = commandLine(options, env);
    // A script in the driver's own process needs no MCP client.
    const { startMcp } = await import("./mcp_transport.ts");
    return new Driver(await startMcp({ program: program!, args, env, cwd: options.cwd }), options);
  });
}
