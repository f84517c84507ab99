// The programs of the gallery that do not come with Wine.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { cached, CHECKOUT } from "./cache.ts";
import { ocrFiles } from "./ocr_files.ts";
import { run } from "./programs.ts";
import {
  condaPackage,
  debianPackages,
  debianRoot,
  insideRoot,
  javaHome,
  ON_WINDOWS,
  pythonExe,
  wheels,
} from "./provision.ts";
import { tkinterModule } from "./tkinter.ts";

const QT_VERSION = "6.8.3";
/** The add-ons have Qt WebEngine. */
const QT_WHEELS = ["PySide6_Essentials", "PySide6_Addons", "shiboken6"];
const WX_VERSION = "4.2.3";
const IMGUI_VERSION = "2.0.0";
const NSIS_VERSION = "3.11-1";
const INSTALLER = "nsis_installer.exe";
const INSTALLER_SCRIPT = join(CHECKOUT, "tests", "apps", "programs", "installer.nsi");

/** The command line that compiles the installer's script to `output`. */
async function makensis(output: string): Promise<string[]> {
  if (ON_WINDOWS) {
    const home = await condaPackage("nsis-3", ["nsis=3"]);
    return [join(home, "NSIS", "makensis.exe"), `-DOUTPUT=${output}`, INSTALLER_SCRIPT];
  }
  const nsis = await debianPackages(`nsis-${NSIS_VERSION}`, [`nsis=${NSIS_VERSION}`, `nsis-common=${NSIS_VERSION}`]);
  const argv = [`/host${nsis}/usr/bin/makensis`, "-NOCONFIG", `-DOUTPUT=/host${output}`, `/host${INSTALLER_SCRIPT}`];
  return insideRoot(await debianRoot(), argv, { NSISDIR: `/host${nsis}/usr/share/nsis` });
}

export async function buildInstaller(): Promise<string> {
  const hash = createHash("sha256").update(NSIS_VERSION);
  for (const file of [INSTALLER_SCRIPT, join(CHECKOUT, "LICENSE")]) hash.update(await Deno.readFile(file));
  const folder = await cached(
    `${INSTALLER}-${hash.digest("hex").slice(0, 12)}`,
    `building ${INSTALLER}`,
    async (into) => {
      await run(await makensis(join(into, INSTALLER)));
    },
  );
  return join(folder, INSTALLER);
}

/** Provisions the programs, and returns the path of each that this machine can have. */
export async function galleryPrograms(): Promise<Record<string, string | undefined>> {
  const [installer, python, qt, wx, imgui] = await Promise.all([
    buildInstaller(),
    pythonExe(),
    wheels(`qt-with-web-${QT_VERSION}`, QT_WHEELS.map((name) => `${name}==${QT_VERSION}`)),
    wheels(`wx-${WX_VERSION}`, [`wxPython==${WX_VERSION}`]),
    wheels(`imgui-${IMGUI_VERSION}`, [`dearpygui==${IMGUI_VERSION}`]),
  ]);
  const tkinter = python && await tkinterModule(python);
  // "qt", "wx", "imgui" and "tkinter" are folders of Python packages. PySide6 holds Qt's libraries and programs.
  return {
    jdk: await javaHome(),
    [INSTALLER]: installer,
    "python.exe": python,
    qt,
    wx,
    imgui,
    tkinter,
    ocr: await ocrFiles(),
  };
}
