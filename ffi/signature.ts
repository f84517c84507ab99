import { addressOf, type Pointer, wide } from "./memory.ts";

/** What a caller passes for each parameter type. `ptr` also serves handles, WPARAM, LPARAM and SIZE_T. */
export interface ParameterValues {
  i16: number;
  i32: number;
  u32: number;
  u16: number;
  u8: number;
  f32: number;
  f64: number;
  bool: boolean;
  /** 32 significant bits, sign-extended on the way in, so that a window's id is never negative or inexact. */
  hwnd: number;
  ptr: Pointer;
  wstr: string | null;
  /** A POINT passed by value. */
  point: { x: number; y: number };
  /** A SizeInt32 passed by value. */
  size: { width: number; height: number };
}

export interface ResultValues {
  void: void;
  i16: number;
  u16: number;
  i32: number;
  u32: number;
  bool: boolean;
  hwnd: number;
  ptr: number;
}

export type ParameterType = keyof ParameterValues;
export type ResultType = keyof ResultValues;
export type Arguments<P extends readonly ParameterType[]> = { -readonly [I in keyof P]: ParameterValues[P[I]] };

export const NATIVE_TYPES = {
  void: "void",
  i16: "i16",
  u16: "u16",
  u8: "u8",
  i32: "i32",
  u32: "u32",
  f32: "f32",
  f64: "f64",
  bool: "i32",
  hwnd: "isize",
  ptr: "isize",
  wstr: "isize",
  point: "isize",
  size: "isize",
} as const satisfies Record<ParameterType | ResultType, Deno.NativeResultType>;

/** Converts arguments for the native call. Buffers made on the way are added to `values`, which must outlive it. */
export function toNative(types: readonly ParameterType[], values: unknown[]): (number | bigint)[] {
  return types.map((type, i) => {
    const value = values[i];
    switch (type) {
      case "bool":
        return value ? 1 : 0;
      case "u32":
        return (value as number) >>> 0;
      case "hwnd":
        return BigInt((value as number) | 0);
      case "ptr":
        return BigInt(addressOf(value as Pointer));
      case "wstr": {
        if (value === null) return 0n;
        const units = wide(value as string);
        values.push(units);
        return BigInt(addressOf(units));
      }
      case "point": {
        const { x, y } = value as ParameterValues["point"];
        return (BigInt(y | 0) << 32n) | BigInt(x >>> 0);
      }
      case "size": {
        const { width, height } = value as ParameterValues["size"];
        return (BigInt(height) << 32n) | BigInt(width);
      }
      default:
        return value as number;
    }
  });
}

/** The arguments of the synchronous calls that are under way. */
const heldArguments: unknown[][] = [];

/** Runs a synchronous call. The callee gets only addresses, so the engine could otherwise free its buffers under it. */
export function holdingArguments<T>(values: unknown[], call: () => T): T {
  heldArguments.push(values);
  try {
    return call();
  } finally {
    heldArguments.pop();
  }
}

export function fromNative(type: ResultType, value: unknown): unknown {
  if (type === "bool") return value !== 0;
  if (type === "hwnd") return Number(BigInt.asUintN(32, value as bigint));
  return type === "ptr" ? Number(value) : value;
}
