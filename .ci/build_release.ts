import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../commands/runtime/version.ts";
import { requireTrusted } from "../platform/install/download.ts";
import { powerShellString } from "../platform/model/programs/powershell.ts";
import { CHECKOUT } from "../tests/lab/cache.ts";
import { buildDriver, type BuildOptions, replaceOnce } from "./build_driver.ts";

const CHECKSUMMED = ["cua-driver.exe", "cua-driver.js", "install.ps1"];

interface ReleaseOptions extends Pick<BuildOptions, "compile"> {
  /** The Git tag that is being released. */
  tag?: string;
  sign?: (exe: string) => Promise<void>;
}

function releaseAddress(source: string): string {
  const url = URL.parse(source);
  if (!url) throw new Error("Give the HTTPS address under which the release will be published.");
  requireTrusted(url);
  return url.href.replace(/\/$/, "");
}

/** Writes the installer and the checksums beside the exe and the bundle in a folder. */
export function describeRelease(folder: string, address: string): void {
  const installer = Deno.readTextFileSync(join(CHECKOUT, "install.ps1"));
  const published = replaceOnce(installer, "$published = ''", `$published = ${powerShellString(address)}`);
  Deno.writeTextFileSync(join(folder, "install.ps1"), published);
  const sha256 = (name: string) => createHash("sha256").update(Deno.readFileSync(join(folder, name))).digest("hex");
  const manifest = { format: 1, version: VERSION, sha256: sha256("cua-driver.exe") };
  Deno.writeTextFileSync(join(folder, "release.json"), JSON.stringify(manifest));
  Deno.writeTextFileSync(join(folder, "SHA256SUMS"), CHECKSUMMED.map((name) => `${sha256(name)}  ${name}\n`).join(""));
}

/** Builds a release that will be published at `source`. After a failure the folder has no release.json. */
export async function buildRelease(folder: string, source: string, options: ReleaseOptions = {}): Promise<void> {
  const { tag, sign, compile } = options;
  if (tag !== undefined && tag !== `v${VERSION}`) {
    throw new Error(`The tag ${tag} does not match version ${VERSION} in deno.json. Change one of them.`);
  }
  const address = releaseAddress(source);
  rmSync(join(folder, "release.json"), { force: true });
  await buildDriver(folder, { releaseSource: address, compile });
  // Signing changes the exe, so it comes before the checksums.
  await sign?.(join(folder, "cua-driver.exe"));
  describeRelease(folder, address);
  console.error(`Built release ${VERSION} in ${folder}. Its exe is ${sign ? "signed" : "not signed"}.`);
}
