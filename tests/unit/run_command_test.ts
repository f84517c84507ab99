import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CHECKOUT } from "../lab/cache.ts";

const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

/** Runs a command line in a new folder with these files, which is also the driver's home. */
function cua(args: string[], files: Record<string, string | Buffer>, input = "") {
  const cwd = Deno.makeTempDirSync({ prefix: "Zoë (scripts) " });
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const env = { ...Deno.env.toObject(), CUA_DRIVER_HOME: cwd };
  const line = ["run", "-A", join(CHECKOUT, "main.ts"), ...args];
  const { status, stdout, stderr } = spawnSync(Deno.execPath(), line, { cwd, env, input, encoding: "utf8" });
  Deno.removeSync(cwd, { recursive: true });
  return { status, stdout, stderr: stderr.replaceAll("\\", "/") };
}

const GREET = `interface Person {
  name: string;
}
export enum Word { Hello = "Hello" }
export function greet({ name }: Person): string {
  if (!name) throw new Error("No name");
  return Word.Hello + " " + name;
}`;
const TASK = `import { greet } from "./lib/greet.ts";
import marks from "./marks.json" with { type: "json" };
const name: string = args[0];
console.log(greet({ name }) + marks[0]);`;
const NEIGHBOURS = { "lib/greet.ts": GREET, "marks.json": '["!"]' };

Deno.test("run takes TypeScript that imports its neighbours", async (t) => {
  const inScripts = { "scripts/task.ts": TASK, "scripts/lib/greet.ts": GREET, "scripts/marks.json": '["!"]' };
  const ways = {
    "by its name in the scripts folder": () => cua(["run", "task", "Ada"], inScripts),
    "from stdin": () => cua(["run", "-", "Ada"], NEIGHBOURS, `\ufeff${TASK}`),
    "as UTF-16, with any extension": () =>
      cua(["run", "task.txt", "Ada"], { ...NEIGHBOURS, "task.txt": utf16(TASK), "lib/greet.ts": utf16(GREET) }),
  };
  for (const [name, run] of Object.entries(ways)) {
    await t.step(name, () => assert.deepEqual(run(), { status: 0, stdout: "Hello Ada!\n", stderr: "" }));
  }
});

Deno.test("an error in a script gives its own file and line", async (t) => {
  const faults: [string, string, RegExp][] = [
    ["throws.js", "\nawait 1;\nnull.x;", /: throws\.js:3: Cannot read/],
    ["syntax.js", "\nlet = = 1;", /: syntax\.js:2: /],
    ["syntax.ts", "\n\nlet a: = 1;", /: syntax\.ts:3: Unexpected token/],
    ["refused.ts", "type A = {\n};\nawait win.click({ nth: 'x' });", /: refused\.ts:3: invalid_arguments: /],
    ["driver.ts", "type A = {\n};\nawait driver.click({ nth: 'x' });", /: driver\.ts:3: invalid_arguments: /],
    [
      "remote.ts",
      'import { connect } from "cua-driver";\nawait connect({ command: ["x"] });',
      /: remote\.ts:2: .*no command/,
    ],
    ["neighbour.ts", TASK, /: lib\/greet\.ts:6: No name\n$/],
    ["bare.ts", 'await import("./lib/greet");', /Cannot import lib\/greet: there is no such file\. .*extension\n$/],
    ["folder.ts", 'import "./lib";', /Cannot import lib: there is no such file\. .*extension\n$/],
    ["missing.ts", 'import "./lib/none.ts";', /: missing\.ts: Cannot import lib\/none\.ts: /],
  ];
  for (const [name, source, expected] of faults) {
    await t.step(name, () => {
      const { status, stderr } = cua(["run", name], { ...NEIGHBOURS, [name]: source });
      assert.equal(status, 1);
      assert.match(stderr, expected);
    });
  }
});

Deno.test("a script imports the library that its globals come from", () => {
  const script = `import * as library from "cua-driver";
await using own = await library.connect({ timeout: 7 });
const error = await own.click({ nth: "x" }).catch((error) => error);
console.log(own.timeout + "", library.expect === expect && driver instanceof library.Driver && "same");
console.log(error instanceof library.DriverError && error.code);`;
  assert.deepEqual(cua(["run"], {}, script), { status: 0, stdout: "7 same\ninvalid_arguments\n", stderr: "" });
});

Deno.test("a result of win prints as its text, and its refusal is a ToolError of one line", () => {
  const script = `const config = await win.get_config();
const { name, message, code, next, result } = await win.click({ nth: "x" }).catch((error) => error);
console.log(JSON.stringify([String(config) === config.text, name, code]));
console.log(JSON.stringify(message === code + ": " + result.refusal.message + ". " + next));`;
  assert.equal(cua(["run"], {}, script).stdout, '[true,"ToolError","invalid_arguments"]\ntrue\n');
});
