// Puts fixtures/winrt in the place of the WinRT classes and the d3d11.dll of this Wine desktop.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE, RRF_RT_REG_SZ } from "../../../ffi/constants/registry.ts";
import { dll } from "../../../ffi/dll.ts";
import { advapi32 } from "../../../ffi/dlls/advapi32.ts";
import { fromWide, wide } from "../../../ffi/memory.ts";
import * as capture from "../../../ffi/com/winrt_capture.ts";
import * as ocr from "../../../ffi/com/winrt_ocr.ts";
import { setting } from "../../e2e/harness/setting.ts";

const D3D11 = "C:\\windows\\system32\\d3d11.dll";
const CLASSES = "Software\\Microsoft\\WindowsRuntime\\ActivatableClassId";
const REG_SZ = 1;
const deletion = dll("advapi32.dll", { RegDeleteKeyValueW: [["ptr", "wstr", "wstr"], "i32"] });

export type Switch =
  | "margins"
  | "no-switches"
  | "no-frame"
  | "crash"
  | "hang"
  | "fail"
  | "no-language"
  | "foreign-profile"
  | "upside-down";

export class WinRtStandIn implements Disposable {
  readonly #folder = Deno.makeTempDirSync({ prefix: "winrt-" });
  readonly #undo = new DisposableStack();
  /** The stand-in serves only a process that is started with this. It leaves the choice of engine to the driver. */
  readonly env = { WINRT_STAND_IN: this.#folder, CUA_DRIVER_OCR_ENGINE: "" };

  constructor() {
    Deno.renameSync(D3D11, `${D3D11}.wine`);
    this.#undo.defer(() => {
      // A helper process may still have it loaded, and then it can only be moved.
      Deno.renameSync(D3D11, join(this.#folder, "d3d11.dll"));
      Deno.renameSync(`${D3D11}.wine`, D3D11);
    });
    Deno.copyFileSync(setting.programs["winrt.dll"], D3D11);
    for (const { declaration } of [...Object.values(capture), ...Object.values(ocr)]) {
      if (declaration?.kind !== "class") continue;
      this.#setValue(HKEY_LOCAL_MACHINE, `${CLASSES}\\${declaration.className}`, "DllPath", D3D11);
    }
    this.#setValue(HKEY_CURRENT_USER, "Software\\Wine\\DllOverrides", "d3d11", "native");
  }

  /** Sets a string in the registry, and puts it back or deletes it in the end. */
  #setValue(root: number, key: string, name: string, text: string): void {
    const write = (value: Uint16Array) => advapi32.RegSetKeyValueW(root, key, name, REG_SZ, value, value.byteLength);
    const before = new Uint16Array(260);
    const existed = advapi32.RegGetValueW(root, key, name, RRF_RT_REG_SZ, null, before, Uint32Array.of(520)) === 0;
    write(wide(text));
    this.#undo.defer(() => existed ? write(wide(fromWide(before))) : deletion.RegDeleteKeyValueW(root, key, name));
  }

  /** Turns behaviours on until the result is disposed of. */
  switchOn(...names: Switch[]): Disposable {
    const files = names.map((name) => join(this.#folder, name));
    for (const file of files) Deno.writeTextFileSync(file, "");
    return { [Symbol.dispose]: () => files.forEach((file) => Deno.removeSync(file)) };
  }

  /** What it has journalled since this was last asked. */
  events(): string[] {
    const file = join(this.#folder, "journal");
    if (!existsSync(file)) return [];
    const lines = Deno.readTextFileSync(file).trim().split("\n");
    Deno.removeSync(file);
    return lines;
  }

  [Symbol.dispose](): void {
    this.#undo.dispose();
  }
}
