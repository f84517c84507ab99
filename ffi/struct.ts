import { addressOf, fromWide, type Pointer, wide } from "./memory.ts";

type Bits = 32 | 64;

/** How one member is laid out, read and written. `W` is what may be assigned to it. */
export interface Field<R, W = R> {
  size(bits: Bits): number;
  align(bits: Bits): number;
  read(view: DataView, offset: number, bits: Bits): R;
  write(view: DataView, offset: number, value: W, bits: Bits): void;
  /** Shares the offset of the member before it, as in an anonymous union. */
  overlays?: boolean;
}

type Fields = Record<string, Field<unknown, never>>;
type Values<F extends Fields> = { [K in keyof F]: ReturnType<F[K]["read"]> };
type Init<F extends Fields> = { [K in keyof F]?: Parameters<F[K]["write"]>[2] };
export type Instance<F extends Fields> = Values<F> & {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly view: DataView;
};

export interface Struct<F extends Fields> extends Field<Instance<F>, Init<F>> {
  readonly declaration: { kind: "struct"; name: string; bits: Bits; offsets: Record<string, number>; fields: F };
  readonly byteLength: number;
  /** Zeroed but for `init`. Keeps alive the buffers that `init` points to. */
  create(init?: Init<F>): Instance<F>;
  /** A view of `bytes`, at entry `index` of an array of this struct. */
  at(bytes: Uint8Array, index?: number): Instance<F>;
}

function scalar(size: number, read: Field<number>["read"], write: Field<number>["write"]): Field<number> {
  return { size: () => size, align: () => size, read, write };
}

// Spelled out, because a DataView's method that is picked by name is many times slower.
export const u8: Field<number> = scalar(1, (v, at) => v.getUint8(at), (v, at, n) => v.setUint8(at, n));
export const i16: Field<number> = scalar(2, (v, at) => v.getInt16(at, true), (v, at, n) => v.setInt16(at, n, true));
export const u16: Field<number> = scalar(2, (v, at) => v.getUint16(at, true), (v, at, n) => v.setUint16(at, n, true));
export const i32: Field<number> = scalar(4, (v, at) => v.getInt32(at, true), (v, at, n) => v.setInt32(at, n, true));
export const u32: Field<number> = scalar(4, (v, at) => v.getUint32(at, true), (v, at, n) => v.setUint32(at, n, true));
export const f32: Field<number> = scalar(4, (v, at) => v.getFloat32(at, true), (v, at, n) => v.setFloat32(at, n, true));
export const f64: Field<number> = scalar(
  8,
  (v, at) => v.getFloat64(at, true),
  (v, at, n) => v.setFloat64(at, n, true),
);

export const ptr: Field<number, Pointer> = {
  size: (bits) => bits / 8,
  align: (bits) => bits / 8,
  read: (view, offset, bits) =>
    view.getUint32(offset, true) + (bits === 32 ? 0 : view.getInt32(offset + 4, true) * 2 ** 32),
  write(view, offset, value, bits): void {
    if (bits === 32) view.setUint32(offset, addressOf(value), true);
    else view.setBigInt64(offset, BigInt(addressOf(value)), true);
  },
};

export const hwnd: Field<number> = {
  ...ptr,
  read: (view, offset) => view.getUint32(offset, true),
  write: (view, offset, value, bits) => ptr.write(view, offset, value | 0, bits),
};

/** A 64-bit integer whose value is small or need not be exact. */
export const i64: Field<number> = {
  size: () => 8,
  align: () => 8,
  read: (view, offset) => ptr.read(view, offset, 64),
  write: (view, offset, value) => ptr.write(view, offset, value, 64),
};

/** `WCHAR name[count]`. */
export function chars(count: number): Field<string> {
  const units = (view: DataView, offset: number) => new Uint16Array(view.buffer, view.byteOffset + offset, count);
  return {
    size: () => count * 2,
    align: () => 2,
    read: (view, offset) => fromWide(units(view, offset)),
    write: (view, offset, value) => units(view, offset).set(wide(value.slice(0, count - 1))),
  };
}

export function overlay<R, W>(field: Field<R, W>): Field<R, W> {
  return { ...field, overlays: true };
}

type ViewClass = new (bytes: Uint8Array) => unknown;

/** A class whose properties read and write a struct's members in its bytes. */
function viewClass(fields: Fields, offsets: Record<string, number>, bits: Bits): ViewClass {
  class View {
    lent?: unknown;
    constructor(readonly bytes: Uint8Array, readonly view = new DataView(bytes.buffer, bytes.byteOffset)) {}
  }
  for (const [member, field] of Object.entries(fields)) {
    const offset = offsets[member]!;
    Object.defineProperty(View.prototype, member, {
      get(this: View): unknown {
        return field.read(this.view, offset, bits);
      },
      set(this: View, value: never): void {
        field.write(this.view, offset, value, bits);
      },
    });
  }
  return View;
}

/** Declares a C struct under its SDK name. Offsets follow from natural alignment. */
export function struct<F extends Fields>(name: string, fields: F, bits: Bits = 64): Struct<F> {
  const roundUp = (value: number, to: number) => Math.ceil(value / to) * to;
  const offsets: Record<string, number> = {};
  let start = 0;
  let end = 0;
  let align = 1;

  for (const [member, field] of Object.entries(fields)) {
    if (!field.overlays) start = roundUp(end, field.align(bits));
    offsets[member] = start;
    end = Math.max(end, start + field.size(bits));
    align = Math.max(align, field.align(bits));
  }
  const byteLength = roundUp(end, align);
  let View: ViewClass | undefined;
  function at(bytes: Uint8Array, index = 0): Instance<F> {
    // A process uses few of the structs that it loads.
    View ??= viewClass(fields, offsets, bits);
    return new View(bytes.subarray(index * byteLength, (index + 1) * byteLength)) as Instance<F>;
  }
  const read = (view: DataView, offset: number) => at(new Uint8Array(view.buffer, view.byteOffset + offset));
  return {
    declaration: { kind: "struct", name, bits, offsets, fields },
    byteLength,
    at,
    create: (init) => Object.assign(at(new Uint8Array(new ArrayBuffer(byteLength))), init, { lent: init }),
    size: () => byteLength,
    align: () => align,
    read,
    write: (view, offset, init) => void Object.assign(read(view, offset), init),
  };
}

/** A struct that is also written into other processes, whose pointers may be 32 bits wide. */
export function structOfBothWidths<F extends Fields>(name: string, fields: F): Record<Bits, Struct<F>> {
  return { 32: struct(name, fields, 32), 64: struct(name, fields, 64) };
}
