import { Resource } from "./resource.ts";
import {
  type Arguments,
  fromNative,
  NATIVE_TYPES,
  type ParameterType,
  type ResultType,
  type ResultValues,
  toNative,
} from "./signature.ts";

/**
 * `[parameters, result]`, and "nonblocking" for a function that may wait on another process. That one runs on any
 * thread of Deno's pool, so `lastError` says nothing about it.
 */
export type Export = readonly [readonly ParameterType[], ResultType, "nonblocking"?];
export type ExportTable = Record<string, Export>;

export type Dll<T extends ExportTable> =
  & {
    readonly [K in keyof T]: (
      ...args: Arguments<T[K][0]>
    ) => T[K][2] extends "nonblocking" ? Promise<ResultValues[T[K][1]]> : ResultValues[T[K][1]];
  }
  & {
    /** Whether this version of Windows exports the function. */
    has(name: keyof T): boolean;
    /** A synchronous function as Deno binds it, for a hot path. Whatever is as wide as a pointer is a bigint. */
    unconverted(name: keyof T): NativeFunction;
    readonly declaration: { kind: "dll"; file: string; table: T };
  };

type NativeFunction = (...args: unknown[]) => unknown;

let getLastError: NativeFunction | undefined, setLastError: NativeFunction | undefined;

/** GetLastError of the synchronous call just made. */
export function lastError(): number {
  return getLastError!() as number;
}

/** The full path keeps a DLL of the same name beside the exe, or in the working folder, from being loaded. */
function systemPath(file: string): string {
  return `${Deno.env.get("SystemRoot") ?? "C:\\Windows"}\\System32\\${file}`;
}

function open(path: string, name: string, [parameters, result, mode]: Export): NativeFunction {
  const definition: Deno.ForeignFunction = {
    parameters: parameters.map((type) => NATIVE_TYPES[type]),
    result: NATIVE_TYPES[result],
    nonblocking: mode === "nonblocking",
  };
  return Deno.dlopen(path, { [name]: definition }).symbols[name] as NativeFunction;
}

function bind(path: string, name: string, declared: Export): NativeFunction {
  // Resolving a symbol overwrites the last error, and may happen between a call and the reading of its error.
  getLastError ??= open(systemPath("kernel32.dll"), "GetLastError", [[], "u32"]);
  setLastError ??= open(systemPath("kernel32.dll"), "SetLastError", [["u32"], "void"]);
  const [parameters, result, mode] = declared;
  const error = lastError();
  const native = open(path, name, declared);
  setLastError(error);
  if (mode !== "nonblocking") return (...args) => fromNative(result, native(...toNative(parameters, args)));
  return async (...args) =>
    fromNative(result, await Resource.lend(args, native(...toNative(parameters, args)) as Promise<unknown>));
}

/** Declares a DLL, by default the system's. Each function is resolved at its first use, so a table can be imported on any OS. */
export function dll<const T extends ExportTable>(
  file: string,
  table: T,
  pathOf: (file: string) => string = systemPath,
): Dll<T> {
  const missing = new Set<string>();
  const natives: Record<string, NativeFunction> = {};
  const library: Record<string, unknown> = {
    declaration: { kind: "dll", file, table },
    unconverted: (name: string) => natives[name] ??= open(pathOf(file), name, table[name]!),
    has(name: string): boolean {
      try {
        return !missing.has(name) && library[name] !== undefined;
      } catch {
        missing.add(name);
        return false;
      }
    },
  };
  for (const name in table) {
    Object.defineProperty(library, name, {
      configurable: true,
      get: () => Object.defineProperty(library, name, { value: bind(pathOf(file), name, table[name]!) })[name],
    });
  }
  return library as Dll<T>;
}
