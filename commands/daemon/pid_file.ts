import { resolve } from "node:path";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { unlessMissing } from "../../platform/store/files.ts";

/** Writes this process's pid to a file, which is removed with the result unless another daemon has taken it over. */
export function writePidFile(given: string): Disposable {
  const path = resolve(given);
  const pid = String(Deno.pid);
  try {
    Deno.writeTextFileSync(path, pid);
  } catch (error) {
    throw new Error(`Cannot write ${path}: ${messageOf(error)}. Give --pid-file a file in a folder that exists`);
  }
  return {
    [Symbol.dispose](): void {
      if (unlessMissing(() => Deno.readTextFileSync(path)) === pid) Deno.removeSync(path);
    },
  };
}
