// Driver processes that work at once on one desktop, as the workers of a test runner do.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isRunning } from "../../platform/process/processes.ts";
import { Window } from "../../platform/windows/window.ts";
import { desktopTest, sharedDriver, startWin32 } from "../e2e/harness/desktop.ts";
import type { Driver } from "../e2e/harness/driver.ts";
import { Fixture } from "../e2e/harness/fixture.ts";
import { setting, until } from "../e2e/harness/setting.ts";

const drivers = [sharedDriver(), sharedDriver()];
const bothDrivers = () => Promise.all(drivers.map((driver) => driver()));

/** A copy of a fixture under another name. */
function copyAs(fixture: string, name: string): string {
  const path = join(Deno.makeTempDirSync(), name);
  copyFileSync(setting.programs[fixture], path);
  return path;
}

function newJournal(): string {
  return join(Deno.makeTempDirSync(), "journal.txt");
}

function journalledPid(journal: string): number {
  return Number(/^ready \d+ (\d+)/m.exec(readFileSync(journal, "utf8"))?.[1]);
}

desktopTest("launches of one program at the same moment each get their own process", async (person, step) => {
  const both = await bothDrivers();
  const form = copyAs("form.exe", "orders.exe");

  /** Both drivers launch twice, all at once. */
  async function launchTogether(path: string, commandLine: (journal: string) => string[]) {
    await Promise.all([...both, ...both].map(async (cua) => {
      const journal = newJournal();
      const launched = await cua.ok("launch_app", {
        path,
        additional_arguments: commandLine(journal),
        exclusive: true,
      });
      using _app = { [Symbol.dispose]: () => Deno.kill(journalledPid(journal), "SIGKILL") };
      assert.deepEqual(launched.windows.map(({ pid, reserved }) => [pid, reserved]), [[journalledPid(journal), true]]);
    }));
  }

  await step("through a launcher of the same name that ends at once", () => {
    return launchTogether(copyAs("installer.exe", "orders.exe"), (journal) => ["start", form, "--journal", journal]);
  });

  await step("a launch that fails does not take the other's window", async () => {
    const journal = newJournal();
    const link = join(Deno.makeTempDirSync(), "ran.lnk");
    const path = copyAs("installer.exe", "orders.exe");
    const failing = both[0].ok("launch_app", { path, additional_arguments: ["shortcut", link, form, ""] });
    await until("the first has run", () => existsSync(link));
    const { pid } = await both[1].ok("launch_app", { path: form, additional_arguments: ["--journal", journal] });
    using _app = { [Symbol.dispose]: () => Deno.kill(pid, "SIGKILL") };
    assert.deepEqual((await failing).windows, []);
    await both[0].refused("foreign_process_termination_denied", "kill_app", { pid });
  });

  await step("apps that grab the focus as they start leave it with the person", async () => {
    await launchTogether(form, (journal) => ["--journal", journal, "--grab"]);
    await until("the person has the focus", () => Window.foreground?.id === person.app.window_id);
    await person.hasFocusBack();
  });
});

desktopTest("a name means a session's own app, and never one that is reserved for another", async (_person, step) => {
  const [first, second] = await bothDrivers();
  using apps = new DisposableStack();
  async function launchTitled(cua: Driver, path: string, title: string): Promise<number> {
    const additional_arguments = ["--journal", newJournal(), "--title", title];
    const { pid } = await cua.ok("launch_app", { path, additional_arguments, exclusive: true });
    apps.defer(() => Deno.kill(pid, "SIGKILL"));
    return pid;
  }
  const pidNamed = async (cua: Driver, window: string) => (await cua.ok("wait_for", { window })).window.pid;
  const form = copyAs("form.exe", "orders.exe");
  const firsts = await launchTitled(first, form, "Orders");

  await step("a session that has no app finds it only by its pid", async () => {
    assert.match((await second.refused("window_target_not_found", "close_window", { window: "Orders" })).next, /pid/);
    await second.ok("wait_for", { window: "Orders", pid: firsts });
  });

  await step("of equal titles each finds its own", async () => {
    const seconds = await launchTitled(second, form, "Orders");
    assert.deepEqual([await pidNamed(first, "Orders"), await pidNamed(second, "Orders")], [firsts, seconds]);
  });

  await step("the person's copy does not stand in for a window that is yet to come, but other apps count", async () => {
    await Fixture.start([form, "--title", "Invoice"]);
    await first.refused("window_target_not_found", "close_window", { window: "Invoice" });
    const other = await startWin32("form", ["--title", "Invoice"]);
    assert.equal(await pidNamed(first, "Invoice"), other.pid);
  });
});

desktopTest("an app that hands over to the person's running copy is refused, and that copy is safe", async () => {
  const cua = await drivers[0]();
  const persons = await Fixture.start([copyAs("form.exe", "notes.exe")]);
  const link = join(Deno.makeTempDirSync(), "ran.lnk");
  const stub = { path: copyAs("installer.exe", "notes.exe"), additional_arguments: ["shortcut", link, link, ""] };
  const launching = cua.refused("app_not_exclusive", "launch_app", { ...stub, exclusive: true });
  await until("the stub has run", () => existsSync(link));
  await persons.do("open-second");
  assert.equal((await launching).pid, persons.pid);
  await cua.refused("foreign_process_termination_denied", "kill_app", { pid: persons.pid });
  assert.ok(isRunning(persons.pid));
});

desktopTest("foreground actions of two drivers take turns", async (person, step) => {
  const [first, second] = await bothDrivers();
  const apps = [await startWin32(), await startWin32()];
  await person.cover();
  const field = (app: Fixture, name: string) => ({ ...app.target, role: "Edit", name, delivery_mode: "foreground" });
  const lastText = async (app: Fixture) => (await app.events()).findLast((line) => line.startsWith("text "));

  await step("each app gets all of its own keys and none of the other's", async () => {
    const texts = ["a".repeat(30), "b".repeat(30)];
    await Promise.all([first, second].map((cua, i) => {
      return cua.ok("type_text", { ...field(apps[i], "Name"), text: texts[i], delay_ms: 10 });
    }));
    assert.deepEqual(await Promise.all(apps.map(lastText)), texts.map((text) => `text Name=${text}`));
    await person.hasFocusBack();
  });

  await step("the wait for a turn does not use up the timeout", async () => {
    const text = "c".repeat(50);
    const long = first.ok("type_text", { ...field(apps[0], "City"), text, delay_ms: 100 });
    await apps[0].saw("text City=c");
    await second.ok("type_text", { ...field(apps[1], "City"), text: "d", timeout_ms: 3500 });
    assert.equal(await lastText(apps[0]), `text City=${text}`);
    assert.equal(await lastText(apps[1]), "text City=d");
    await long;
    await person.hasFocusBack();
  });

  await step("a grab in the middle of the other's turn goes back to the person, and not to that window", async () => {
    const typing = first.call("type_text", { ...field(apps[0], "Notes"), text: "f".repeat(40), delay_ms: 100 });
    await apps[0].saw("text Notes=f");
    await second.ok("click", { ...apps[1].target, role: "Button", name: "Grab" });
    await typing;
    await until("the person has the focus", () => Window.foreground?.id === person.app.window_id);
    await person.hasFocusBack();
  });
});
