// Builds the library's npm tarball in dist/.
import { task } from "../tests/lab/stage.ts";
import { buildPackage } from "./build_package.ts";

await task(async () => {
  console.error(`Packed ${await buildPackage("dist")}`);
  return 0;
});
