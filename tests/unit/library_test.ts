// The library's connection and types, against the real driver. Nothing here needs a desktop.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { connect, Driver, DriverError, expect } from "../../commands/client/mod.ts";
import { CHECKOUT } from "../lab/cache.ts";
import { HostDriver, START } from "../released/host_driver.ts";

const LIBRARY = join(CHECKOUT, "commands", "client");
const command = [Deno.execPath(), ...START, "mcp"];

/** The SDK leaves a timer behind when it closes. */
function connectionTest(name: string, fn: () => Promise<void>) {
  Deno.test({ name, fn, sanitizeOps: false, sanitizeResources: false });
}

connectionTest("a tool is a method, a refusal is an error at the caller's line, and closing ends both", async () => {
  using host = new HostDriver();
  const driver = await connect({ command, env: host.env });
  assert.equal((await driver.end_session({ session: "one" })).active, false);
  const error = await driver.get_guide({ topic: "nothing" }).catch((error) => error);
  assert.ok(error instanceof DriverError);
  assert.equal(error.code, "unknown_guide_topic");
  assert.ok(error.result.topics.length > 0);
  assert.match(error.stack.match(/^ {4}at .*/m)[0], /library_test\.ts/);
  await assert.rejects(driver.get_config({}, { signal: AbortSignal.abort() }), { code: "cancelled" });
  await driver.close();
  await assert.rejects(driver.get_config(), { code: "daemon_unavailable" });
});

connectionTest("a driver that cannot start is named, with the next step", async () => {
  using host = new HostDriver();
  const env = { CUA_DRIVER_PATH: join(host.folder, "absent.exe") };
  await assert.rejects(connect({ env }), { code: "daemon_unavailable", message: /absent\.exe[^]*CUA_DRIVER_PATH/ });
  const quitter = [Deno.execPath(), "eval", ""];
  await assert.rejects(connect({ command: quitter }), { code: "daemon_unavailable", message: /did not start serving/ });
  await assert.rejects(connect({ command: [] }), { code: "invalid_arguments" });
  await assert.rejects(connect({ command, socket: "pipe" }), { code: "invalid_arguments" });
});

connectionTest("a server that dies in a call leaves its outcome unknown, and gets the whole environment", async () => {
  const dying = `
    import { createInterface } from "node:readline";
    for await (const line of createInterface({ input: process.stdin })) {
      const { id, method, params } = JSON.parse(line);
      if (method === "tools/call") Deno.exit(1);
      if (method !== "initialize" || Deno.env.get("CUA_INHERITED") !== "yes") continue;
      const serverInfo = { name: "dying", version: "1" };
      const result = { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
      console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
    }`;
  Deno.env.set("CUA_INHERITED", "yes");
  await using driver = await connect({ command: [Deno.execPath(), "eval", dying] });
  Deno.env.delete("CUA_INHERITED");
  await assert.rejects(driver.window("Orders").getByText("Save").click(), {
    code: "outcome_unknown",
    message: /window\("Orders"\)\.getByText\("Save"\)\.click\(\)/,
  });
  await assert.rejects(driver.list_windows(), { code: "daemon_unavailable" });
});

connectionTest("a missing value or an unknown option is refused, since it could make a wrong test pass", async () => {
  using host = new HostDriver();
  await using driver = await connect({ command, env: host.env });
  const box = driver.window("Orders").getByLabel("Gift wrap");
  await assert.rejects(expect(box).toHaveValue(undefined), { code: "invalid_arguments" });
  await assert.rejects(expect(box).toBeChecked({ checked: false }), { code: "invalid_arguments" });
  await assert.rejects(box.click({ trial: true }), { code: "invalid_arguments" });
  await assert.rejects(driver.launch("orders.exe", ["--demo"]), { code: "invalid_arguments" });
  await assert.rejects(connect({ sockte: "lab" }), { code: "invalid_arguments" });
  assert.throws(() => box.filter({ hasNot: box }), { code: "invalid_arguments" });
  assert.throws(() => expect("text"), /takes a locator or a window/);
});

Deno.test("isVisible says no only if the driver could tell", async () => {
  function locatorRefusedWith(details: object) {
    const structuredContent = { code: "condition_not_met", refusal: { message: "Waited 0 ms" }, ...details };
    const driver = new Driver({ call: () => ({ content: [], structuredContent, isError: true }), close() {} });
    return driver.window("Orders").getByText("Error");
  }
  assert.equal(await locatorRefusedWith({}).isVisible(), false);
  await assert.rejects(locatorRefusedWith({ undecided: true }).isVisible(), { code: "condition_not_met" });
});

function refusingWindow(details: object = {}) {
  const structuredContent = { code: "condition_not_met", refusal: { message: "No" }, ...details };
  return new Driver({ call: () => ({ content: [], structuredContent, isError: true }), close() {} }).window("Orders");
}

Deno.test("a regular expression where only a string is taken is refused in plain words", async () => {
  const form = refusingWindow();
  const list = form.getByRole("List");
  const uses = [
    () => form.getByText(/a/).click(),
    () => form.getByRole("Button", { name: /a/ }).count(),
    () => list.filter({ hasText: /a/ }).isVisible(),
    () => list.filter({ has: list.filter({ hasNotText: /a/ }) }).click(),
    () => list.selectOption(/a/),
    () => expect(list).toHaveRows([[/a/]]),
    () => expect(form).not.toContainText(/a/),
  ];
  for (const use of uses) {
    await assert.rejects(use, { code: "invalid_arguments", message: /Call: .*\/a\/[^]*toHaveText/ });
  }
  await assert.rejects(expect(list).toHaveText(/a/), { code: "condition_not_met" });
});

Deno.test("an error shows an action's arguments and the open windows, but no typed text", async () => {
  const form = refusingWindow({ open_windows: ["Orders"] });
  const box = form.getByLabel("Size");
  await assert.rejects(box.selectOption("Large", { timeout: 9 }), /\.selectOption\("Large", \{ timeout: 9 \}\)/);
  await assert.rejects(form.menu(["File", "Save"]), /\.menu\(\["File", "Save"\]\)/);
  await assert.rejects(box.fill("secret"), /\.fill\(…\)/);
  await assert.rejects(box.pressSequentially("secret"), /\.pressSequentially\(…\)/);
  await assert.rejects(expect(form).toBeVisible(), /Open windows:\n {2}- Orders/);
});

Deno.test("the library needs neither Deno nor the driver's source", () => {
  const needsMore = (name: string) => /\bDeno\.\w|from "\.\.\//.test(readFileSync(join(LIBRARY, name), "utf8"));
  assert.deepEqual(readdirSync(LIBRARY).filter(needsMore), []);
});

Deno.test("a misspelt argument, field or code is a type error", async () => {
  using host = new HostDriver();
  const file = join(host.folder, "types.ts");
  const source = `
    import type { Driver, DriverError } from "${pathToFileURL(join(LIBRARY, "mod.ts"))}";
    export async function use(driver: Driver, error: DriverError): Promise<number> {
      await driver.click({ window: "Orders", locator: [{ role: "Button" }], button: "right" });
      // @ts-expect-error
      await driver.click({ window: "Orders", nmae: "Save" });
      // @ts-expect-error
      await driver.call("click", { window: "Orders", locator: [{ rloe: "Button" }] });
      // @ts-expect-error
      await driver.invoke_menu({ window: "Orders" });
      // @ts-expect-error
      if (error.code === "element_not_fuond") return 0;
      // @ts-expect-error
      (await driver.list_windows()).widnows;
      return (await driver.list_windows()).windows[0]!.pid;
    }`;
  Deno.writeTextFileSync(file, source);
  const args = ["check", "--config", join(CHECKOUT, "deno.json"), file];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
});
