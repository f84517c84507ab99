import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { withJavaBridge } from "../../platform/apps/java_bridge.ts";
import { roleOf, shownText } from "../../platform/sources/java/helper/roles.ts";

const OPTION = "-Djavax.accessibility.assistive_technologies=com.sun.java.accessibility.AccessBridge";
const FULL_RUNTIME = ["java.dll", "javaaccessbridge.dll"];

/** The arguments and JAVA_TOOL_OPTIONS with which `exe` starts, in a folder that also holds `files`. */
function started(exe: string, files: string[], { args = "-jar a.jar", toolOptions = "-Xmx1g" } = {}) {
  using cleanup = new DisposableStack();
  const folder = cleanup.adopt(Deno.makeTempDirSync(), (path) => Deno.removeSync(path, { recursive: true }));
  for (const file of [exe, ...files]) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), "");
  }
  for (const [name, value] of Object.entries({ JAVA_TOOL_OPTIONS: toolOptions, USERPROFILE: folder })) {
    cleanup.adopt(Deno.env.get(name), (own) => own === undefined ? Deno.env.delete(name) : Deno.env.set(name, own));
    Deno.env.set(name, value);
  }
  cleanup.defer(() => assert.equal(Deno.env.get("JAVA_TOOL_OPTIONS"), toolOptions, "the variable is put back"));
  using start = withJavaBridge({ kind: "program", target: join(folder, exe), arguments: args });
  return [start.arguments, Deno.env.get("JAVA_TOOL_OPTIONS")];
}

Deno.test("Java's own launchers get the bridge by an argument", () => {
  assert.deepEqual(started("javaw.exe", FULL_RUNTIME), [`${OPTION} -jar a.jar`, "-Xmx1g"]);
  assert.deepEqual(started("jconsole.exe", FULL_RUNTIME, { args: "12" }), [`-J${OPTION} 12`, "-Xmx1g"]);
});

Deno.test("an app with a runtime of its own gets the bridge after the user's JAVA_TOOL_OPTIONS", () => {
  const runtime = FULL_RUNTIME.map((file) => `runtime/bin/${file}`);
  assert.deepEqual(started("App.exe", runtime), ["-jar a.jar", `-Xmx1g ${OPTION}`]);
});

Deno.test("a runtime without the bridge, and a program without Java, start as they were asked to", () => {
  assert.deepEqual(started("javaw.exe", ["java.dll"]), ["-jar a.jar", "-Xmx1g"]);
  assert.deepEqual(started("App.exe", ["runtime/bin/java.dll"]), ["-jar a.jar", "-Xmx1g"]);
  assert.deepEqual(started("App.exe", []), ["-jar a.jar", "-Xmx1g"]);
});

Deno.test("the user's own choice of assistive technologies is kept", () => {
  const toolOptions = "-Djavax.accessibility.assistive_technologies=org.example.Reader";
  assert.deepEqual(started("javaw.exe", FULL_RUNTIME, { toolOptions }), ["-jar a.jar", toolOptions]);
});

Deno.test("an item's role follows from its parent, and markup is left out of a label", () => {
  assert.deepEqual([roleOf("label", "List"), roleOf("check box", "MenuItem"), roleOf("constructor")], [
    "ListItem",
    "MenuItem",
    "Pane",
  ]);
  assert.equal(shownText("<html><b>Usage</b>:<br>&lt;host&gt;"), "Usage: <host>");
  assert.equal(shownText("a <b> c"), "a <b> c");
});
