// The programs that the driver is measured against. Each answers on stdio, as ours does.
import { dirname, join } from "node:path";
import { NO_TELEMETRY } from "../clients/sdk/sdk_client.ts";
import { BareClient } from "../e2e/harness/bare_client.ts";
import { setting } from "../e2e/harness/setting.ts";

function startPeer(name: string, [program, ...args]: string[], env: Record<string, string>) {
  const child = new Deno.Command(program, { args, env, stdin: "piped", stdout: "piped" }).spawn();
  return Object.assign(new BareClient(child), { name });
}

/** With no daemon between it and the client, and no agent cursor. */
export function startUpstream(env: Record<string, string> = {}) {
  const argv = [setting.programs["upstream.exe"], "mcp", "--direct", "--no-overlay"];
  const CUA_DRIVER_RS_HOME = Deno.makeTempDirSync({ prefix: "cua-upstream-" });
  return startPeer("trycua 0.37", argv, { ...env, ...NO_TELEMETRY, CUA_DRIVER_RS_HOME });
}

export function startPywinauto(backEnd: "win32" | "uia", env: Record<string, string> = {}) {
  const { "python.exe": python, pywinauto } = setting.programs;
  const PATH = `${join(dirname(python), "Library", "bin")};${Deno.env.get("PATH")}`;
  const argv = [python, "-W", "ignore", join(import.meta.dirname!, "pywinauto_peer.py"), pywinauto, backEnd];
  return startPeer(`pywinauto ${backEnd}`, argv, {
    ...env,
    PATH,
    PYTHONPYCACHEPREFIX: join(setting.shared, "pycache"),
  });
}
