/**
 * Variables that every logon has, and that the driver, a manifest's paths, the shell or PowerShell rely on.
 * An MCP host starts its server with only some of them.
 */
const STANDARD_VARIABLES = [
  "ALLUSERSPROFILE",
  "APPDATA",
  "COMMONPROGRAMFILES",
  "COMSPEC",
  "LOCALAPPDATA",
  "PATH",
  "PATHEXT",
  "PROCESSOR_IDENTIFIER",
  "PROGRAMDATA",
  "PROGRAMFILES",
  "PROGRAMFILES(X86)",
  "SYSTEMDRIVE",
  "TEMP",
  "TMP",
  "USERNAME",
  "USERPROFILE",
  "WINDIR",
];

/** Empty where Windows will not say, as under a sandbox's restricted token. Most commands work without them. */
async function readUserVariables(): Promise<[name: string, value: string][]> {
  const { userEnvironment } = await import("./user_environment.ts");
  try {
    return userEnvironment();
  } catch {
    return [];
  }
}

/**
 * Sets each standard variable that this process lacks to the user's own value. No other variable is taken: a host may
 * have removed one that would widen what the driver is allowed.
 */
export async function restoreStandardVariables(): Promise<void> {
  if (Deno.build.os !== "windows") return;
  const missing = STANDARD_VARIABLES.filter((name) => !Deno.env.get(name));
  if (missing.length === 0) return;
  // Windows expands the paths of the user's environment with this process's SystemDrive.
  const systemRoot = Deno.env.get("SystemRoot");
  if (systemRoot && missing.includes("SYSTEMDRIVE")) Deno.env.set("SystemDrive", systemRoot.slice(0, "C:".length));
  for (const [name, value] of await readUserVariables()) {
    if (missing.includes(name.toUpperCase())) Deno.env.set(name, value);
  }
}
