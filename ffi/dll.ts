import { Resource } from "./resource.ts";
import {
  type Arguments,
  fromNative,
  holdingArguments,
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

const CALLS_BEFORE_COMPILING = 200;

let getLastError: NativeFunction | undefined;
let setLastError: NativeFunction | undefined;

/** GetLastError of the synchronous call just made. */
export function lastError(): number {
  return getLastError!() as number;
}

/** The full path keeps a DLL of the same name beside the exe, or in the working folder, from being loaded. */
function systemPath(file: string): string {
  return `${Deno.env.get("SystemRoot") ?? "C:\\Windows"}\\System32\\${file}`;
}

function definitionOf([parameters, result, mode]: Export): Deno.ForeignFunction {
  return {
    parameters: parameters.map((type) => NATIVE_TYPES[type]),
    result: NATIVE_TYPES[result],
    nonblocking: mode === "nonblocking",
  };
}

/** For a synchronous function Deno compiles machine code. That takes half a millisecond, and saves 2 µs a call. */
function open(path: string, name: string, declared: Export): NativeFunction {
  return Deno.dlopen(path, { [name]: definitionOf(declared) }).symbols[name] as NativeFunction;
}

/** A function that is called through its address, for which nothing is compiled. */
function openByAddress(path: string, name: string, declared: Export): NativeFunction {
  const address = Deno.dlopen(path, { [name]: { type: "pointer" } }).symbols[name];
  const pointer = new Deno.UnsafeFnPointer(address as Deno.PointerObject<Deno.ForeignFunction>, definitionOf(declared));
  return (...args) => (pointer.call as NativeFunction)(...args);
}

/** Resolving a symbol overwrites the last error, and may happen between a call and the reading of its error. */
function keepingLastError(resolve: () => NativeFunction): NativeFunction {
  getLastError ??= open(systemPath("kernel32.dll"), "GetLastError", [[], "u32"]);
  setLastError ??= openByAddress(systemPath("kernel32.dll"), "SetLastError", [["u32"], "void"]);
  const error = lastError();
  const native = resolve();
  setLastError(error);
  return native;
}

/**
 * Most functions are called only a few times in a process, so one is compiled only once that pays. That opens its DLL
 * again, and so waits until the caller's code has run: a thread that impersonates a client can open no file.
 */
function openSynchronous(path: string, name: string, declared: Export): NativeFunction {
  let native = keepingLastError(() => openByAddress(path, name, declared));
  let calls = 0;
  function compile(): void {
    try {
      native = keepingLastError(() => open(path, name, declared));
    } catch {
      // The DLL's file has gone since it was loaded, and the address still works.
    }
  }
  return (...args) => {
    calls++;
    if (calls === CALLS_BEFORE_COMPILING) queueMicrotask(compile);
    return native(...args);
  };
}

function bind(path: string, name: string, declared: Export): NativeFunction {
  const [parameters, result, mode] = declared;
  if (mode !== "nonblocking") {
    const native = openSynchronous(path, name, declared);
    return (...args) => holdingArguments(args, () => fromNative(result, native(...toNative(parameters, args))));
  }
  const native = keepingLastError(() => open(path, name, declared));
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
