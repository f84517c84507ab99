// One of upstream's SDKs, in a process of its own. fixtures/sdk_clients/README.md has the protocol.
import assert from "node:assert/strict";
import { dirname, join, resolve } from "node:path";
import { startChild } from "../../e2e/harness/child.ts";
import { setting, until } from "../../e2e/harness/setting.ts";

const CLIENTS = resolve(import.meta.dirname!, "../../../fixtures/sdk_clients");

/** Nothing of upstream's may report on a test, or look for updates. */
export const NO_TELEMETRY = {
  CUA_DRIVER_RS_TELEMETRY_ENABLED: "0",
  CUA_TELEMETRY_ENABLED: "0",
  CUA_DRIVER_RS_UPDATE_CHECK: "0",
};

/** A record or a variant of the SDK. */
export const typed = (name: string, fields: object = {}) => ({ $: name, ...fields });
export const long = (value: number) => typed("bigint", { value });

export class SdkClient implements AsyncDisposable {
  /** Every method that has been called, as "object.method". */
  readonly called = new Set<string>();
  #asked = 0;

  private constructor(readonly kind: string, readonly child: ReturnType<typeof startChild>) {}

  static typeScript(env: Record<string, string> = {}, folder = setting.programs.typescript_sdk) {
    const deno = [Deno.execPath(), "run", "-A", "--no-config", "--no-lock", "--node-modules-dir=manual"];
    const options = { env: { ...NO_TELEMETRY, ...env }, cwd: folder };
    return new SdkClient("typescript_sdk", startChild([...deno, join(CLIENTS, "client.mjs"), folder], options));
  }

  static python(env: Record<string, string> = {}) {
    const python = setting.programs["python.exe"];
    const PATH = `${join(dirname(python), "Library", "bin")};${Deno.env.get("PATH")}`;
    const argv = [python, "-B", join(CLIENTS, "client.py"), setting.programs.python_sdk];
    return new SdkClient("python_sdk", startChild(argv, { env: { ...NO_TELEMETRY, PATH, ...env }, console: true }));
  }

  async #ask(request: object) {
    const index = this.#asked++;
    this.child.process.stdin.write(`${JSON.stringify(request)}\n`);
    const line = await until(`the SDK answers ${JSON.stringify(request)}`, () => {
      const answer = this.child.stdout().split("\n").slice(0, -1)[index];
      if (!answer && this.child.process.exitCode !== null) throw new Error(this.child.stderr());
      return answer;
    }, 90_000);
    return JSON.parse(line);
  }

  #invoke(path: string, args: unknown[], keepAs?: string) {
    this.called.add(path);
    const [method, on] = path.split(".").reverse();
    return this.#ask({ on, method, args, keepAs });
  }

  /** Calls "object.method", which must not throw. */
  async call(path: string, ...args: unknown[]) {
    const { result, error } = await this.#invoke(path, args);
    assert.equal(error, undefined, `${path}: ${JSON.stringify(error)}`);
    return result;
  }

  /** Calls a method that must throw, and returns the error. */
  async fails(path: string, ...args: unknown[]) {
    const { result, error } = await this.#invoke(path, args);
    assert.ok(error, `${path} gave ${JSON.stringify(result)}`);
    return error;
  }

  /** Calls a constructor, and keeps its object under `name`. */
  async make(name: string, path: string, ...args: unknown[]) {
    const { error } = await this.#invoke(path, args, name);
    assert.equal(error, undefined, `${path}: ${JSON.stringify(error)}`);
  }

  /** The two SDKs number an enum's variants differently. */
  async assertVariant(actual: unknown, variant: string) {
    assert.equal(actual, await this.call("$value", typed(variant)), variant);
  }

  /** The methods of a kept object that nobody has called. */
  async uncalled(name: string): Promise<string[]> {
    const methods = await this.call(`${name}.$methods`);
    assert.ok(methods.length > 0);
    return methods.filter((method) => !this.called.has(`${name}.${method}`));
  }

  async [Symbol.asyncDispose]() {
    this.child.process.kill();
    await this.child.exited;
  }
}

export const SDKS = {
  TypeScript: { start: SdkClient.typeScript, needs: ["typescript_sdk"] },
  Python: { start: SdkClient.python, needs: ["python_sdk", "python.exe"] },
};
