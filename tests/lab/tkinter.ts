import { dirname, join } from "node:path";
import { cached } from "./cache.ts";

const MODULE = "_tkinter.pyd";

/**
 * A folder with Python's Tk module as its package has it. micromamba writes the environment's path into its own copy
 * as if that were text, after which it no longer loads.
 */
export function tkinterModule(python: string): Promise<string> {
  const records = join(dirname(python), "conda-meta");
  const record = [...Deno.readDirSync(records)].find(({ name }) => /^python-\d/.test(name))!;
  return cached(`tkinter-${record.name.replace(".json", "")}`, `copying ${MODULE}`, async (into) => {
    const { extracted_package_dir: unpacked } = JSON.parse(await Deno.readTextFile(join(records, record.name)));
    await Deno.copyFile(join(unpacked, "DLLs", MODULE), join(into, MODULE));
  });
}
