// What the command line does without a desktop, on this machine's own OS.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArguments } from "../../commands/cli/json_input.ts";
import { readFlags } from "../../commands/cli/tool_flags.ts";
import { parseRequest } from "../../commands/daemon/daemon_connection.ts";
import { parseRpc } from "../../commands/mcp/rpc_json.ts";
import { readArguments } from "../../commands/runtime/arguments.ts";
import { loadTool, TOOL_NAMES } from "../../commands/tools/catalog.ts";
import { CHECKOUT } from "../lab/cache.ts";

const env = { ...Deno.env.toObject(), CUA_DRIVER_HOME: Deno.makeTempDirSync() };
const cua = (args: string[], input = "", more = {}) =>
  spawnSync(Deno.execPath(), ["run", "-A", join(CHECKOUT, "main.ts"), ...args], {
    input,
    env: { ...env, ...more },
    encoding: "utf8",
  });

Deno.test("--version, --help, list-tools and describe work anywhere", () => {
  assert.match(cua(["--version"]).stdout, /^cua-driver \d+\.\d+\.\d+\n$/);
  assert.match(cua(["--help"]).stdout, /Examples:\n {2}cua-driver list_windows/);
  assert.match(cua(["click", "--help"]).stdout, /--element-token <string>/);
  assert.deepEqual(
    cua(["list-tools"]).stdout.trim().split("\n").map((line) => line.split(":")[0]),
    TOOL_NAMES.toSorted(),
  );
  const [head, schema] = cua(["describe", "type_text"]).stdout.split("input_schema:");
  assert.match(head, /^name: type_text\n\ndescription:\n/);
  assert.equal(JSON.parse(schema).properties.text.type, "string");
});

Deno.test("JSON that PowerShell 5.1 has stripped of its quotes exits 2 with a hint to pipe it", () => {
  const { status, stdout, stderr } = cua(["click", "{pid:1,window_id:2}"]);
  assert.deepEqual([status, stdout], [2, ""]);
  assert.match(stderr, /' \| cua-driver click/);
});

Deno.test("unreadable stdin exits 2, and never passes as no arguments", () => {
  for (const input of ["{broken", "[1]"]) assert.equal(cua(["list_windows"], input).status, 2);
});

Deno.test("an unknown tool exits 64 with the nearest name", () => {
  for (const args of [["clik"], ["call", "clik"], ["describe", "clik"]]) {
    const { status, stderr } = cua(args);
    assert.equal(status, 64);
    assert.match(stderr, /Did you mean "click"/);
  }
});

Deno.test("a tool error exits 1 with its JSON on stdout", () => {
  const { status, stdout } = cua(["click"], '{"elementtoken":"x"}');
  const { code, refusal, next } = JSON.parse(stdout);
  assert.deepEqual([status, code, refusal.code, next], [
    1,
    "invalid_arguments",
    "invalid_arguments",
    'Did you mean "element_token"?',
  ]);
});

Deno.test("a restriction that cannot be put in force stops the driver, by name", () => {
  const byVariable = cua(["mcp"], "", { CUA_DRIVER_POLICY_FILE: "policy.yaml" });
  const byFlag = cua(["mcp", "--permission-mode", "bounded"]);
  assert.deepEqual([byVariable.status, /policy\.yaml/.test(byVariable.stderr)], [1, true]);
  assert.deepEqual([byFlag.status, /--capability-manifest/.test(byFlag.stderr)], [1, true]);
});

Deno.test("a value is never taken for a flag that widens authority", () => {
  const { status, stderr } = cua(["type_text", "--text", "--dangerously-bypass-approvals"]);
  assert.deepEqual([status, /could be the value of --text/.test(stderr)], [1, true]);
});

Deno.test("a policy shortens the list of tools, cannot be swapped by a flag, and a misspelled parameter names its line", () => {
  const file = Deno.makeTempFileSync({ suffix: ".yaml" });
  const policy = (key) => `allow:\n  rules:\n    - tool: type_text\n      constraints: { ${key}: { max_length: 9 } }\n`;
  Deno.writeTextFileSync(file, policy("text"));
  assert.match(cua(["list-tools", "--policy-file", file]).stdout, /^type_text: .*\n$/);
  assert.match(
    cua(["list-tools", "--policy-file", "other.yaml"], "", { CUA_DRIVER_POLICY_FILE: file }).stderr,
    /cannot replace/,
  );
  Deno.writeTextFileSync(file, policy("txet"));
  assert.match(cua(["list-tools", "--policy-file", file]).stderr, /\b4\b.*no parameter txet/);
});

Deno.test("a desktop tool runs on Windows, and elsewhere says why it cannot", () => {
  const { code } = JSON.parse(cua(["list_windows"]).stdout);
  if (Deno.build.os === "windows") assert.equal(code, undefined);
  else assert.equal(code, "unsupported_platform");
});

Deno.test("a flag's value is never taken for an option of the command", () => {
  for (const text of ["-h", "--help", "--json", "--socket"]) {
    const { status, stdout } = cua(["type_text", "--window", "No such window", "--text", text]);
    assert.deepEqual([status, JSON.parse(stdout).status], [1, "refused"], text);
  }
  assert.match(cua(["type_text", "--text", "--window", "--replace", "--help"]).stdout, /^Usage/);
});

Deno.test("repl evaluates a last line that has no line break", () => {
  assert.equal(cua(["repl"], "1 + 1\n6 * 7\n'Zoë'").stdout, "2\n42\n'Zo\\u00eb'\n");
});

Deno.test("an authority flag is read wherever it stands, and however it is spelled", async (t) => {
  const manifest = Deno.makeTempFileSync({ suffix: ".yaml" });
  Deno.writeTextFileSync(manifest, "version: 3\nallow: { tools: [get_config] }\n");
  const lines = [
    ["--capability-manifest", manifest, "--approve-capability-manifest", "list-tools"],
    ["--approve-session-policy", "list-tools", `--session-policy=${manifest}`],
    ["list-tools", `--capability-manifest=${manifest}`, "--approve-capability-manifest=true", "--no-overlay=1"],
  ];
  for (const line of lines) {
    await t.step(line.join(" "), () => assert.match(cua(line).stdout, /^get_config: .*\n$/));
  }
  await t.step("by the older variables", () => {
    const variables = { CUA_DRIVER_SESSION_POLICY_FILE: manifest, CUA_DRIVER_SESSION_POLICY_APPROVED: "yes" };
    assert.match(cua(["list-tools"], "", variables).stdout, /^get_config: .*\n$/);
  });
  await t.step("between a tool's name and its JSON", () => {
    const { stdout } = cua(["list_sessions", "--session-policy", manifest, "--approve-session-policy", "{}"]);
    assert.equal(JSON.parse(stdout).code, "permission_denied");
  });
  await t.step("but not after --", () => {
    assert.equal(cua(["run", "--", "-", "--grant", "x"], "console.log(args.join())").stdout, "--grant,x\n");
  });
});

Deno.test("a faulty command line keeps its exit code and its message", async (t) => {
  const faults: [string, number, RegExp][] = [
    ["list-tools --no-overlay --no-overlay", 1, /--no-overlay is given twice/],
    ["list-tools --session-policy", 1, /--capability-manifest needs a value/],
    ["list-tools --grant=", 1, /--grant needs a value/],
    ["list-tools --permission-mode unrestricted --dangerously-bypass-approvals=no", 1, /go together/],
    ["call type_text --text --grant=existing-profile", 1, /--grant could be the value of --text/],
    ["type_text --text --session-policy x", 1, /could be the value of --text/],
    ["--no-overlay type_text --text --grant=existing-profile", 1, /could be the value of --text/],
    ["type_text --text -- --no-foreground", 2, /has no flag "--no-foreground"/],
    ["type_text --text", 2, /--text needs a value/],
    ["type_text --text a --text=b", 2, /--text is given twice/],
    ["type_text --txet a", 2, /Did you mean --text\?/],
    ["type_text --no-replace=true", 2, /has no flag "--no-replace"/],
    ["type_text --session", 2, /--session needs a value/],
    ["type_text {text:a -hello}", 2, /PowerShell 5\.1/],
    ["call --pid 1 click", 64, /Unknown tool/],
    ["call", 64, /missing required argument/],
  ];
  for (const [line, exitCode, message] of faults) {
    await t.step(line, () => {
      const { status, stderr } = cua(line.split(" "));
      assert.match(stderr, message);
      assert.equal(status, exitCode);
    });
  }
});

Deno.test("a call's own options stand before or after the tool, and leave stdin to be read", async (t) => {
  const calls: [string, string][] = [
    ["call --json --session=-a start_session", ""],
    ["start_session --session other --json --session -a", ""],
    ["start_session --json", '{"session":"-a"}'],
    ["call start_session -", '{"session":"-a"}'],
    ['start_session {"session": "-a"}', "{broken"],
  ];
  for (const [line, input] of calls) {
    await t.step(line, () => assert.equal(JSON.parse(cua(line.split(" "), input).stdout).session, "-a"));
  }
});

Deno.test("help is given whatever else is wrong with the flags", () => {
  for (const line of ["click --no-such-flag -h", "call --json click --help --name"]) {
    assert.match(cua(line.split(" ")).stdout, /^Usage: cua-driver click/, line);
  }
});

Deno.test("a tool's flags are read by its schema", async (t) => {
  const cases: [string, string, object, string[]][] = [
    ["type_text", "--text -5 --window=--a=b", { text: "-5", window: "--a=b" }, []],
    ["type_text", "--text= --replace", { text: "", replace: true }, []],
    ["type_text", "--replace FALSE --text --", { replace: "FALSE", text: "--" }, []],
    ["type_text", "--replace=maybe", { replace: "maybe" }, []],
    ["type_text", "--replace {}", { replace: true }, ["{}"]],
    ["type_text", "--replace -", { replace: true }, ["-"]],
    ["type_text", "--no-replace true", { replace: false }, ["true"]],
    ["get_window_state", "--no-include_screenshot --window_id 7", { include_screenshot: false, window_id: "7" }, []],
    ["hotkey", "--keys ctrl --keys=- --keys --keys", { keys: ["ctrl", "-", "--keys"] }, []],
    ["hotkey", '--keys ["ctrl","a"]', { keys: '["ctrl","a"]' }, []],
  ];
  for (const [tool, line, values, words] of cases) {
    await t.step(
      line,
      async () => assert.deepEqual(readFlags(await loadTool(tool), line.split(" ")), { values, words }),
    );
  }
});

Deno.test("a flag's value that looks like a JSON object is one text in a list of texts", async () => {
  const tool = await loadTool("launch_app");
  const { values } = readFlags(tool, ["--name", "app", "--additional-arguments", '{"a":1}']);
  assert.deepEqual(readArguments(tool, values).additional_arguments, ['{"a":1}']);
});

Deno.test("a file's name in place of JSON exits 2, and says how to pass the file", () => {
  const { status, stderr } = cua(["run_steps", "steps.json"]);
  assert.equal(status, 2);
  assert.match(stderr, /Get-Content -Raw "steps\.json" \| cua-driver run_steps/);
});

Deno.test("a number keeps its digits as text, and is still a number where one is wanted", async (t) => {
  const tool = await loadTool("type_text");
  const rpc = (json: string) => `{"jsonrpc":"2.0","id":1.0,"method":"tools/call","params":{"arguments":${json}}}`;
  const readers = {
    "the command line": (json: string) => parseArguments(json, "type_text", "argument"),
    "the daemon": (json: string) => parseRequest(`{"method":"call","args":${json}}`).args,
    "MCP": (json: string) => parseRpc(rpc(json)).params.arguments,
    "MCP, in a list of messages": (json: string) => parseRpc(`[${rpc(json)}]`)[0].params.arguments,
  };
  for (const [name, read] of Object.entries(readers)) {
    await t.step(name, () => {
      for (const digits of ["12.50", "12345678901234567890", "1e3", "-0", "7"]) {
        const { text, pid } = readArguments(tool, read(`{"text":${digits},"pid":42.0}`));
        assert.deepEqual({ text, pid }, { text: digits, pid: 42 });
      }
    });
  }
  await t.step("but an MCP id stays a number", () => assert.equal(parseRpc(rpc("{}")).id, 1));
});

// On Windows it would start.
if (Deno.build.os !== "windows") {
  Deno.test("a self-test that cannot start still leaves a report, with no path in it", () => {
    const file = join(env.CUA_DRIVER_HOME, "report.json");
    assert.equal(cua(["doctor", "--report", file]).status, 1);
    const report = Deno.readTextFileSync(file);
    const { checks, probes } = JSON.parse(report);
    assert.deepEqual([checks, probes[0]], [[], { label: "binary", status: "ok" }]);
    assert.doesNotMatch(report, /\//);
  });
}
