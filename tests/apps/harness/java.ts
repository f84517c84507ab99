// Java programs, on the lab's OpenJDK.
import { join } from "node:path";
import type { Driver } from "../../e2e/harness/driver.ts";
import { Fixture } from "../../e2e/harness/fixture.ts";
import { setting, until } from "../../e2e/harness/setting.ts";

export const BRIDGE_ON = "-Djavax.accessibility.assistive_technologies=com.sun.java.accessibility.AccessBridge";

const JVM_OPTIONS = [
  // JConsole attaches to each JVM that it can list.
  "-XX:-UsePerfData",
  // Under Wine, Java's first paint with Direct3D sometimes never returns.
  "-Dsun.java2d.d3d=false",
];

/** The arguments of `launch_app` for JConsole. */
export function jconsoleLaunch(): object {
  return { path: javaProgram("jconsole.exe"), additional_arguments: JVM_OPTIONS.map((option) => `-J${option}`) };
}

export function javaProgram(name: string): string {
  return join(setting.programs.jdk, "bin", name);
}

/** Starts the Swing fixture, which Java compiles as it starts. */
export async function startSwing(cua: Driver, title: string, options = [BRIDGE_ON]): Promise<Fixture> {
  const source = join(import.meta.dirname!, "..", "..", "..", "fixtures", "java", "SwingForm.java");
  const app = await Fixture.start([
    javaProgram("javaw.exe"),
    ...JVM_OPTIONS,
    "-XX:TieredStopAtLevel=1",
    "-Dstdout.encoding=UTF-8",
    ...options,
    source,
    title,
  ]);
  app.window_id = await windowTitled(cua, app.pid, title);
  return app;
}

export async function windowTitled(cua: Driver, pid: number, title: string): Promise<number> {
  const find = async () => (await cua.ok("list_windows", { pid })).windows.find((window) => window.title === title);
  return (await until(`"${title}" is shown`, find)).window_id;
}
