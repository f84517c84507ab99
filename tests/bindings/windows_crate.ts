// Microsoft's Rust bindings, which are generated from Windows' own metadata. They are read, never compiled.
import { delimiter, join } from "node:path";
import { cached } from "../lab/cache.ts";
import { isInstalled, run } from "../lab/programs.ts";
import { condaPackage, ON_WINDOWS } from "../lab/provision.ts";

const VERSION = "0.101.0";
const MANIFEST = `
[package]
name = "bindings"
version = "0.0.0"
edition = "2021"
[lib]
path = "lib.rs"
[dependencies]
windows = "=${VERSION}"
`;
const NAMESPACES = [
  "Foundation",
  "Globalization",
  "Graphics",
  "Graphics/Capture",
  "Graphics/DirectX",
  "Graphics/DirectX/Direct3D11",
  "Graphics/Imaging",
  "Media/Ocr",
  "Security/Cryptography",
  "Storage/Streams",
  "Win32/System/WinRT/Direct3D11",
  "Win32/System/WinRT/Graphics/Capture",
];
/** The crates that hold Windows.Foundation's generic interfaces. */
const COMPANIONS = ["windows-collections", "windows-future", "windows-reference"];

/** Runs this machine's cargo, or else conda-forge's. */
async function cargo(args: string[], cwd: string): Promise<string> {
  if (await isInstalled("cargo")) return await run(["cargo", ...args], { cwd });
  const programs = join(await condaPackage("rust", ["rust"]), ON_WINDOWS ? "Library/bin" : "bin");
  const env = { PATH: [programs, Deno.env.get("PATH")].join(delimiter) };
  return await run([join(programs, ON_WINDOWS ? "cargo.exe" : "cargo"), ...args], { cwd, env });
}

/** The source of the namespaces that ffi/com/winrt_* uses, with each run of white space as one space. */
export async function bindingsSource(): Promise<string> {
  const folder = await cached(`windows-crate-${VERSION}`, `downloading the crate windows ${VERSION}`, async (into) => {
    await Deno.writeTextFile(join(into, "Cargo.toml"), MANIFEST);
    await Deno.writeTextFile(join(into, "lib.rs"), "");
    await cargo(["vendor", "--respect-source-config"], into);
  });
  const files = [
    ...NAMESPACES.map((namespace) => `windows/src/Windows/${namespace}/mod.rs`),
    ...COMPANIONS.map((crate) => `${crate}/src/bindings.rs`),
  ];
  return files.map((file) => Deno.readTextFileSync(join(folder, "vendor", file))).join("\n").replace(/\s+/g, " ");
}
