// The driver, as its callers meet it: one process for each call, or one MCP connection.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import assert from "node:assert/strict";
import { startChild } from "./child.ts";
import { PipeTransport } from "./pipe_transport.ts";
import { setting } from "./setting.ts";

type Env = Record<string, string>;

/** What both ways of calling have in common. A result is the structured content, with `text` and `image` added. */
export abstract class Driver {
  abstract call(tool: string, args?: object);

  /** Calls a tool that must not be refused. */
  async ok(tool: string, args: object = {}) {
    const result = await this.call(tool, args);
    assert.equal(result.code, undefined, `${tool}: ${result.refusal?.message}`);
    return result;
  }

  /** Calls a tool that must be refused with `code`. */
  async refused(code: string, tool: string, args: object = {}) {
    const result = await this.call(tool, args);
    assert.equal(result.code, code, `${tool}: ${result.refusal?.message ?? result.summary}`);
    assert.ok(result.next, "a refusal names the next step");
    return result;
  }

  /** Reads a window's tree. `element(role, label)` finds a row, and `at(role, label)` gives the arguments that name it. */
  async read(app: { pid?: number; window_id: number }, args: object = {}) {
    const state = await this.ok("get_window_state", {
      pid: app.pid,
      window_id: app.window_id,
      include_screenshot: false,
      ...args,
    });
    const element = (role: string | RegExp, label: string, nth = 0) => {
      const rows = state.elements.filter((row) =>
        row.role.match(role)?.[0] === row.role && row.label?.replace(/:$/, "") === label
      );
      assert.ok(rows[nth], `${role} "${label}" is in the tree:\n${state.tree_markdown}`);
      return rows[nth];
    };
    return {
      ...state,
      element,
      at: (role, label, nth = 0) => ({ element_token: element(role, label, nth).element_token }),
    };
  }
}

/** Separate processes that share a folder of their own, and no daemon. */
export class Cli extends Driver {
  readonly home = Deno.makeTempDirSync({ prefix: "cua-home-" });
  readonly env: Env;

  constructor(env: Env = {}) {
    super();
    // A server passes on to an app only the variables that are named. The stand-in browser needs the lab's broker.
    const CUA_DRIVER_APP_VARIABLES = ["CUA_LAB_BROKER", ...Object.keys(env)].join(",");
    // The agent cursor is one more process for each driver, so only its own tests show it.
    const defaults = { CUA_DRIVER_HOME: this.home, CUA_DRIVER_NO_OVERLAY: "1", CUA_DRIVER_APP_VARIABLES };
    // Windows has an engine of its own. With PP-OCR chosen, a driver has none until its test installs that.
    this.env = { ...defaults, CUA_DRIVER_OCR_ENGINE: "pp-ocr", ...env };
  }

  spawn(args: string[], options: Deno.CommandOptions = {}) {
    const [program, ...start] = setting.driver;
    const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    return new Deno.Command(program, {
      args: [...start, ...args],
      ...streams,
      ...options,
      env: { ...this.env, ...options.env },
    }).spawn();
  }

  async run(args: string[], input: string | Uint8Array = "", { cwd = Deno.cwd(), env = {} } = {}) {
    const child = startChild([...setting.driver, ...args], { cwd, input, env: { ...this.env, ...env } });
    return { code: await child.exited, stdout: child.stdout(), stderr: child.stderr() };
  }

  async call(tool: string, args: object = {}) {
    const { code, stdout, stderr } = await this.run([tool], JSON.stringify(args));
    assert.ok(stdout, `${tool} printed nothing, and exited with ${code}: ${stderr}`);
    const result = JSON.parse(stdout);
    assert.equal(code, result.status === "refused" ? 1 : 0, `exit code of ${tool}`);
    return { ...result, image: result.screenshot_png_b64 && Uint8Array.fromBase64(result.screenshot_png_b64) };
  }
}

/** The official MCP client. It checks every result, refusals too, against the tool's output schema. */
export class Mcp extends Driver implements AsyncDisposable {
  private constructor(readonly client: Client, readonly pid: number, readonly home?: string) {
    super();
  }

  static async over(transport, home?: string) {
    const client = new Client({ name: "test", version: "1" });
    await client.connect(transport);
    await client.listTools();
    return new Mcp(client, transport.pid, home);
  }

  static start(env: Env = {}, flags: string[] = []) {
    const cli = new Cli(env);
    return Mcp.over(new PipeTransport(cli.spawn(["mcp", ...flags], { stderr: "inherit" })), cli.env.CUA_DRIVER_HOME);
  }

  async call(tool: string, args: object = {}, options: object = {}) {
    const { content, structuredContent, isError } = await this.client.callTool(
      { name: tool, arguments: args },
      undefined,
      options,
    );
    assert.equal(isError ?? false, structuredContent.status === "refused");
    const image = content.find(({ type }) => type === "image");
    return { text: content[0].text, ...structuredContent, content, image: image && Uint8Array.fromBase64(image.data) };
  }

  [Symbol.asyncDispose]() {
    return this.client.close();
  }
}
