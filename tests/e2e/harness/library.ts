import { connect, type ConnectOptions } from "../../../commands/client/mod.ts";
import { Cli } from "./driver.ts";
import { setting } from "./setting.ts";

/** The library, connected to a new process of the driver under test. `env` is for that process: `relay.env`, say. */
export function connectLibrary(env: Record<string, string> = {}, options: ConnectOptions = {}) {
  return connect({ command: [...setting.driver, "mcp"], env: new Cli(env).env, ...options });
}
