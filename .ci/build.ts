// Builds dist/cua-driver.js and dist/cua-driver.exe.
import { task } from "../tests/lab/stage.ts";
import { buildDriver } from "./build_driver.ts";

await task(async () => {
  await buildDriver("dist");
  return 0;
});
