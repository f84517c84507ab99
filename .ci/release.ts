// Usage: release.ts <release source URL> [--tag <tag>]. Builds dist/ as a release, signed if there is a certificate.
import { parseArgs } from "node:util";
import { task } from "../tests/lab/stage.ts";
import { buildRelease } from "./build_release.ts";
import { configuredSigner } from "./signing.ts";

await task(async () => {
  const options = { tag: { type: "string" } } as const;
  const { values, positionals } = parseArgs({ args: Deno.args, allowPositionals: true, options });
  const [source = ""] = positionals;
  await buildRelease("dist", source, { tag: values.tag, sign: configuredSigner() });
  return 0;
});
