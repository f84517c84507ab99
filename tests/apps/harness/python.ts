// The gallery's programs in Python and Tcl.
import { dirname, join } from "node:path";
import { Fixture } from "../../e2e/harness/fixture.ts";
import { setting } from "../../e2e/harness/setting.ts";
import { qtEnvironment } from "./qt.ts";

/** The environment in which Python finds its own libraries, Tk, Qt, wxWidgets and Dear ImGui. */
export function pythonEnvironment(): Record<string, string> {
  const { qt, wx, imgui, tkinter, "python.exe": python } = setting.programs;
  const { PATH = Deno.env.get("PATH"), ...forQt } = qtEnvironment();
  return {
    ...forQt,
    PATH: `${PATH};${join(dirname(python ?? "."), "Library", "bin")}`,
    PYTHONPATH: [qt, wx, imgui, tkinter].filter(Boolean).join(";"),
    TCL_LIBRARY: join(dirname(python ?? "."), "Library", "lib", "tcl8.6"),
    // The checkout is left as it is.
    PYTHONPYCACHEPREFIX: join(setting.shared, "pycache"),
  };
}

/** Starts a script of tests/apps/programs, which speaks the fixtures' protocol. */
export async function startPython(script: string, args: string[] = []): Promise<Fixture> {
  const path = join(import.meta.dirname!, "..", "programs", script);
  const pythonw = join(dirname(setting.programs["python.exe"]), "pythonw.exe");
  const app = await Fixture.start([pythonw, path, ...args], { env: pythonEnvironment() });
  // A window that activates itself as it is shown does so only once its event loop runs.
  await app.idle();
  return app;
}

/** As `startPython`, for a script in Tcl, which comes with Python. */
export function startTcl(script: string): Promise<Fixture> {
  const path = join(import.meta.dirname!, "..", "programs", script);
  return Fixture.start([join(dirname(setting.programs["python.exe"]), "Library", "bin", "wish.exe"), path]);
}
