// The driver of this checkout, run on this machine. Whatever needs no desktop works on any OS.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { join } from "node:path";

export const START = ["run", "-A", "--no-check", "--quiet", join(import.meta.dirname, "..", "..", "main.ts")];

/** One process for each command, with a home of its own that also holds the user's stops. */
export class HostDriver implements Disposable {
  readonly folder = Deno.makeTempDirSync({ prefix: "cua-released-" });
  readonly home = join(this.folder, "cua-driver");
  readonly env: Record<string, string> = { CUA_DRIVER_HOME: this.home, LOCALAPPDATA: this.folder, NO_COLOR: "1" };

  async run(...args: string[]) {
    const command = new Deno.Command(Deno.execPath(), { args: [...START, ...args], env: this.env, stdin: "null" });
    const { code, stdout, stderr } = await command.output();
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** Runs a command that must succeed, and returns what it printed. */
  async output(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.run(...args);
    assert.equal(code, 0, `${args.join(" ")}: ${stdout}${stderr}`);
    return stdout;
  }

  async json(...args: string[]) {
    return JSON.parse(await this.output(...args));
  }

  /** Calls a tool that must be refused, and returns the refusal. */
  async refusal(...args: string[]) {
    const { code, stdout, stderr } = await this.run(...args);
    assert.equal(code, 1, `${args.join(" ")}: ${stdout}${stderr}`);
    return JSON.parse(stdout);
  }

  /** The tools with their schemas, as an MCP client gets them. */
  async listTools() {
    const client = new Client({ name: "test", version: "1" });
    const env = { ...Deno.env.toObject(), ...this.env };
    await client.connect(new StdioClientTransport({ command: Deno.execPath(), args: [...START, "mcp"], env }));
    try {
      return (await client.listTools()).tools;
    } finally {
      await client.close();
    }
  }

  /** The functions that a script can call, such as `win.ax.query`. */
  async scriptVerbs(): Promise<string[]> {
    const script = join(this.folder, "verbs.js");
    Deno.writeTextFileSync(
      script,
      `const verbs = [];
      for (const [prefix, object] of [["win", win], ["win.ax", win.ax], ["browser", browser]]) {
        for (let level = object; level && level !== Object.prototype; level = Object.getPrototypeOf(level)) {
          const names = Object.getOwnPropertyNames(level).filter((name) => typeof object[name] === "function");
          verbs.push(...names.map((name) => prefix + "." + name));
        }
      }
      console.log(JSON.stringify(verbs));`,
    );
    return await this.json("run", script);
  }

  [Symbol.dispose]() {
    Deno.removeSync(this.folder, { recursive: true });
  }
}
