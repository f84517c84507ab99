// Everything that a module under ffi/ exports is compared with the SDK headers, so a new declaration needs no new test.
import assert from "node:assert/strict";
import { join } from "node:path";
import { compile } from "../lab/compiler.ts";
import { privateDesktop, windowsPath } from "../lab/desktop.ts";
import { javaHome } from "../lab/provision.ts";
import { ffiDeclarations, parameterWidths, width } from "./declarations.ts";

const PRELUDE = '#include "abi_prelude.h"\n';

/** As much of ffi/com/winrt_* as mingw-w64 has. tests/bindings/ compares all of it with Microsoft's own bindings. */
const WINRT_IN_HEADERS = [
  "IAsyncInfo",
  "IBuffer",
  "IClosable",
  "ICryptographicBufferStatics",
  "IDirect3DDevice",
  "IDirect3DSurface",
  "IGraphicsCaptureItemInterop",
  "IGraphicsCaptureSession",
  "IGraphicsCaptureSessionStatics",
  "IInspectable",
  "ISoftwareBitmap",
  "ISoftwareBitmapStatics",
];

/** What ffi/ declares of Windows' SDK, or else of the JDK. */
async function declarations({ ofJava = false } = {}) {
  const all = (await ffiDeclarations()).filter(({ isJava }) => isJava === ofJava);
  return all.filter(({ name, isWinRt }) => !isWinRt || WINRT_IN_HEADERS.includes(name));
}

/** [label, the C++ that prints what the headers say, what we declare] for each fact of a declaration. */
function* facts(declared) {
  const { kind, name } = declared;
  if (kind === "constant") yield [name, `print_constant(${name})`, declared.value];
  if (kind === "guid") yield [name, `print_guid(${name})`, declared.text];
  if (kind === "dll") {
    for (const [symbol, [parameters, result]] of Object.entries(declared.table)) {
      yield [symbol, `print_function((decltype(&${symbol}))nullptr)`, [result, ...parameters].map(width).join(" ")];
    }
  }
  if (kind === "interface") {
    yield [name, `print_guid(__uuidof(${name}))`, declared.iid.declaration.text];
    for (const [method, definition] of Object.entries(declared.table)) {
      const code = method === "QueryInterface"
        ? `print_query_interface<${name}>()`
        : `print_method(&${name}::${method})`;
      const ours = ["slot", definition.slot, ...parameterWidths(definition)].join(" ");
      yield [`${name}::${method}`, code, definition.returnsVoid ? `void ${ours}` : ours];
    }
  }
  if (kind === "struct" && declared.bits === 64) {
    for (const [expression, value] of layout(declared)) yield [expression, `print_constant(${expression})`, value];
  }
}

function* layout({ name, offsets, fields, bits, item }) {
  yield [`sizeof(${name})`, item.byteLength];
  for (const [member, offset] of Object.entries(offsets)) {
    yield [`offsetof(${name}, ${member})`, offset];
    yield [`sizeof(((${name} *)0)->${member})`, fields[member].size(bits)];
  }
}

async function inScratchFolder(body) {
  const folder = await Deno.makeTempDir();
  try {
    await Deno.copyFile(join(import.meta.dirname, "abi_prelude.h"), join(folder, "abi_prelude.h"));
    await body(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

async function compareWithHeaders(all, folder, prelude, flags = []) {
  const body = all.map(([label, code]) => `  printf("${label} ="); ${code}; puts("");`).join("\n");
  await Deno.writeTextFile(join(folder, "abi.cpp"), `${prelude}int main() {\n${body}\n}\n`);
  await compile(
    "x86_64-w64-mingw32-g++",
    ["-std=c++17", "-w", "-static", ...flags, "-o", "abi.exe", "abi.cpp"],
    folder,
  );
  await using desktop = await privateDesktop();
  const { stdout } = await desktop.command([windowsPath(join(folder, "abi.exe"))]).output();
  const headers = new TextDecoder().decode(stdout).trim().split(/\r?\n/);
  const differences = all.flatMap(([label, , ours], i) =>
    headers[i] === `${label} = ${ours}` ? [] : [`${headers[i]}, but we declare ${ours}`]
  );
  assert.deepEqual(differences, []);
}

Deno.test({
  name: "every slot, signature, GUID, constant, size and offset in ffi/ matches the SDK headers",
  fn: () =>
    inScratchFolder(async (folder) => {
      const all = (await declarations()).flatMap((declared) => [...facts(declared)]);
      assert.ok(all.length > 500, "the declarations were found");
      await compareWithHeaders(all, folder, PRELUDE);
    }),
});

Deno.test({
  name: "every struct that is written into 32-bit processes has the SDK's 32-bit layout",
  fn: () =>
    inScratchFolder(async (folder) => {
      const narrow = (await declarations()).filter(({ kind, bits }) => kind === "struct" && bits === 32);
      assert.ok(narrow.length > 0, "the declarations were found");
      const checks = narrow.flatMap((declared) => [...layout(declared)])
        .map(([expression, value]) => `_Static_assert(${expression} == ${value}, "${expression}");\n`);
      await Deno.writeTextFile(join(folder, "abi.c"), PRELUDE + checks.join(""));
      await compile("i686-w64-mingw32-gcc", ["-c", "-w", "-o", "abi.o", "abi.c"], folder);
    }),
});

const jdk = await javaHome();

Deno.test({
  name: "every signature, constant, size and offset of the Java Access Bridge matches the JDK's headers",
  ignore: !jdk,
  fn: () =>
    inScratchFolder(async (folder) => {
      const all = (await declarations({ ofJava: true })).flatMap((declared) => [...facts(declared)]);
      assert.ok(all.length > 100, "the declarations were found");
      await Deno.copyFile(join(import.meta.dirname, "abi_access_bridge.h"), join(folder, "abi_access_bridge.h"));
      const includes = ["include", "include/win32", "include/win32/bridge"].flatMap((path) => ["-I", join(jdk, path)]);
      await compareWithHeaders(all, folder, '#include "abi_access_bridge.h"\n', includes);
    }),
});
