// What the modules under ffi/ declare, for the tests that compare it with Microsoft's word.
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { NATIVE_TYPES } from "../../ffi/signature.ts";
import { CHECKOUT } from "../lab/cache.ts";

export async function ffiDeclarations() {
  const found = [];
  for (const file of readdirSync(join(CHECKOUT, "ffi"), { recursive: true }) as string[]) {
    if (!file.endsWith(".ts")) continue;
    const isWinRt = basename(file).startsWith("winrt_");
    const isJava = basename(file) === "access_bridge.ts";
    for (const [name, value] of Object.entries(await import(pathToFileURL(join(CHECKOUT, "ffi", file)).href))) {
      if (typeof value === "number") found.push({ kind: "constant", name, value, isWinRt, isJava });
      for (const item of [value, value?.[32], value?.[64]]) {
        if (item?.declaration) found.push({ name, ...item.declaration, item, isWinRt, isJava });
      }
    }
  }
  return found;
}

/** A type as the x64 convention sees it: `i` or `f`, and its size in bytes. */
export function width(type) {
  const native = NATIVE_TYPES[type];
  return native === "void" ? "void" : `${native[0] === "f" ? "f" : "i"}${native === "isize" ? 8 : native.slice(1) / 8}`;
}

/** The widths of a method's parameters, after the object itself. */
export function parameterWidths({ in: given = [], out }) {
  return [...given, ...out ? ["ptr"] : []].map(width);
}
