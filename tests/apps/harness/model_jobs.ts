// Three jobs of the gallery, in steps that both drivers take. Each is judged by what its program left behind.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startChild } from "../../e2e/harness/child.ts";
import { setting } from "../../e2e/harness/setting.ts";
import { registryValues } from "./registry.ts";

/** What a model can do once it has seen one page of the window `title`. */
export interface Page {
  title: string;
  steps: Record<string, Record<string, unknown>>[];
}

export interface GalleryJob {
  name: string;
  program: string;
  pages: Page[];
  isDone(): boolean | Promise<boolean>;
}

/** Upstream's way to send a shortcut that a classic app takes. */
const IN_FRONT = { delivery_mode: "foreground" };

const click = (role: string, name: string) => ({ click: { role, name } });

function notepadJob(): GalleryJob {
  const folder = Deno.makeTempDirSync();
  // Upstream takes any notepad.exe for that of Windows 11, and sends it no shortcut.
  const program = join(folder, "editor.exe");
  Deno.copyFileSync(join(Deno.env.get("SystemRoot"), "System32", "notepad.exe"), program);
  const file = join(folder, "letter.txt");
  const text = "Dear Ada, thank you.";
  return {
    name: "Notepad saves a new letter",
    program,
    pages: [
      {
        title: "Untitled - Notepad",
        steps: [{ type_text: { role: "Edit", text } }, { hotkey: { keys: ["ctrl", "s"], ...IN_FRONT } }],
      },
      {
        title: "Save As",
        steps: [{ type_text: { text: file } }, click("Button", "Save")],
      },
    ],
    isDone: () => existsSync(file) && readFileSync(file, "utf8") === text,
  };
}

async function winecfgJob(): Promise<GalleryJob> {
  const key = "HKCU\\Software\\Wine\\X11 Driver";
  await startChild(["reg.exe", "delete", key, "/v", "GrabFullscreen", "/f"], { input: "" }).exited;
  const title = "Wine configuration";
  const option = click("CheckBox", "Automatically capture the mouse in full-screen windows");
  return {
    name: "winecfg changes a setting on a later tab",
    program: "winecfg.exe",
    pages: [{ title, steps: [click("TabItem", "Graphics")] }, { title, steps: [option, click("Button", "OK")] }],
    isDone: async () => (await registryValues(key)).GrabFullscreen === "Y",
  };
}

function installerJob(): GalleryJob {
  const folder = join(Deno.makeTempDirSync(), "Field Notes");
  const next = click("Button", "Next >");
  const installed = { wait_for: { text: "Installation Complete", timeout_ms: 10_000 } };
  const pages = [
    [next],
    [click("CheckBox", "I accept the terms of the License Agreement"), next],
    [next],
    [{ set_value: { role: "Edit", value: folder } }, click("Button", "Install"), installed],
    [next],
    [click("CheckBox", "Check for updates"), click("Button", "Finish")],
  ];
  return {
    name: "An NSIS installer goes from its first page to its last",
    program: setting.programs["nsis_installer.exe"],
    pages: pages.map((steps) => ({ title: "Field Notes Setup", steps })),
    isDone: () => existsSync(join(folder, "updates.txt")),
  };
}

export const MODEL_JOBS = [notepadJob, winecfgJob, installerJob];
