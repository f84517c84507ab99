// Signs the exe with the Windows SDK's signtool.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

const TIMESTAMP_SERVER = "http://timestamp.digicert.com";

/** The signtool of the newest SDK. It is not on the PATH. */
function findSignTool(): string {
  const kits = join(Deno.env.get("ProgramFiles(x86)") ?? "", "Windows Kits", "10", "bin");
  const versions = existsSync(kits) ? readdirSync(kits).sort() : [];
  const tool = versions.map((version) => join(kits, version, "x64", "signtool.exe")).findLast(existsSync);
  if (!tool) throw new Error("Cannot sign: WINDOWS_CERTIFICATE is set, but the Windows SDK is not installed.");
  return tool;
}

/** Its error leaves out the arguments, which hold the password. */
async function runSignTool(tool: string, verb: string, args: string[]): Promise<void> {
  const { success } = await new Deno.Command(tool, { args: [verb, ...args] }).spawn().status;
  if (!success) throw new Error(`signtool ${verb} failed.`);
}

/** A function that signs an exe with the certificate in WINDOWS_CERTIFICATE, a PFX file in base64, if that is set. */
export function configuredSigner(): ((exe: string) => Promise<void>) | undefined {
  const certificate = Deno.env.get("WINDOWS_CERTIFICATE");
  if (!certificate) return undefined;
  const password = Deno.env.get("WINDOWS_CERTIFICATE_PASSWORD");
  const tool = findSignTool();
  return async (exe) => {
    const file = await Deno.makeTempFile({ suffix: ".pfx" });
    try {
      await Deno.writeFile(file, Uint8Array.fromBase64(certificate));
      const key = password ? ["/f", file, "/p", password] : ["/f", file];
      await runSignTool(tool, "sign", [...key, "/fd", "SHA256", "/tr", TIMESTAMP_SERVER, "/td", "SHA256", exe]);
    } finally {
      await Deno.remove(file);
    }
    await runSignTool(tool, "verify", ["/pa", exe]);
  };
}
