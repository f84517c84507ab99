import { CLSCTX_INPROC_SERVER } from "../constants/com.ts";
import { ole32 } from "../dlls/ole.ts";
import { checkResult } from "../errors.ts";
import { type Guid, guid } from "../guid.ts";
import { addressOf, OutPointer, wideAt } from "../memory.ts";
import { own, Resource } from "../resource.ts";
import { type Arguments, holdingArguments, type ParameterType } from "../signature.ts";
import { VARIANT } from "../structs/com.ts";
import { takeHstring } from "./hstring.ts";
import type { Interfaces } from "./interfaces.ts";
import { takeBstr, takeVariant, type Variant, type VariantValue } from "./variant.ts";
import { directCall, pooledCall } from "./vtable.ts";
import { ptr } from "../struct.ts";

interface OutValues {
  i32: number;
  /** WinRT's, which is one byte. */
  boolean: boolean;
  bstr: string;
  hstring: string;
  /** A string to be freed with CoTaskMemFree. */
  wstr: string;
  variant: VariantValue;
  /** A raw interface pointer, for methods that take an IID. The caller passes it to that interface's `adopt`. */
  ptr: number;
}

export interface Method {
  /** Position in the vtable. Slots 0 to 2 are IUnknown's. */
  slot: number;
  in?: readonly ParameterType[];
  /** The type of a last, output parameter, which becomes the result: a key of OutValues, or an interface's name. */
  out?: string;
  /** Set on whatever may wait on another process. */
  nonblocking?: true;
  /** Set on a synchronous method that gives no HRESULT. */
  returnsVoid?: true;
}
export type MethodTable = Record<string, Method>;

type Result<M extends Method> = M["out"] extends keyof OutValues ? OutValues[M["out"]]
  : M["out"] extends keyof Interfaces ? Ref<Interfaces[M["out"]]> | null
  : void;

type Methods<T extends MethodTable> = {
  [K in keyof T]: (
    ...args: T[K]["in"] extends readonly ParameterType[] ? Arguments<T[K]["in"]> : []
  ) => T[K]["nonblocking"] extends true ? Promise<Result<T[K]>> : Result<T[K]>;
};

export interface ComInterface<T extends MethodTable> {
  readonly declaration: { kind: "interface"; name: string; iid: Guid; table: T };
  readonly iid: Guid;
  /** Takes over a reference that a call returned. */
  adopt(address: number): (Resource & Methods<T>) | null;
}

/** A reference to a COM object. A failed HRESULT throws a NativeError. */
export type Ref<I> = I extends { declaration: { table: infer T extends MethodTable } } ? Resource & Methods<T> : never;

const adopters = new Map<string, (address: number) => unknown>();

const queryInterface = pooledCall(0, ["ptr", "ptr"]);
const addRef = directCall(1, []);
const release = directCall(2, []);
const releaseRemote = pooledCall(2, []);

let releasing: Promise<unknown> = Promise.resolve();

/** One at a time, so that a frozen server holds one thread of the pool, however many of its objects are released. */
function releaseInTurn(address: number): void {
  releasing = releasing.then(() => releaseRemote(address, []));
}

/** Takes what a method wrote into `cell`. */
function decoder(out: string): (cell: Variant, address?: bigint) => unknown {
  if (out === "variant") return takeVariant;
  if (out === "i32") return ({ view }) => view.getInt32(0, true);
  if (out === "boolean") return ({ view }) => view.getUint8(0) !== 0;
  const takers: Record<string, (address: number) => unknown> = {
    ptr: Number,
    bstr: takeBstr,
    hstring: takeHstring,
    wstr: takeTaskString,
  };
  const take = takers[out];
  return ({ view }) => (take ?? adopters.get(out)!)(ptr.read(view, 0, 64));
}

function takeTaskString(address: number): string {
  using text = own(address, ole32.CoTaskMemFree);
  return wideAt(text?.address ?? 0);
}

/** One cell serves all synchronous calls: a tree makes tens of thousands of them. */
const sharedCell = VARIANT.create();
let shared: { address: number; native: bigint } | undefined;

function bindMethod(call: string, { slot, in: given = [], out, nonblocking, returnsVoid }: Method): unknown {
  const parameters = out ? [...given, "ptr" as const] : given;
  const decode = out === undefined ? undefined : decoder(out);
  if (nonblocking) {
    const invoke = pooledCall(slot, parameters);
    return async function (this: Resource, ...args: unknown[]): Promise<unknown> {
      const cell = VARIANT.create();
      if (out) args.push(cell);
      const pending = invoke(this.address, args);
      checkResult(call, await Resource.lend([this, ...args], pending));
      return decode?.(cell);
    };
  }
  const invoke = directCall(slot, parameters);
  const takesBuffers = given.includes("ptr") || given.includes("wstr");
  return function (this: Resource, ...args: unknown[]): unknown {
    sharedCell.view.setFloat64(0, 0);
    shared ??= { address: addressOf(sharedCell), native: BigInt(addressOf(sharedCell)) };
    if (out) args.push(shared.address);
    const result = takesBuffers ? holdingArguments(args, () => invoke(this.address, args)) : invoke(this.address, args);
    if (!returnsVoid) checkResult(call, result);
    return decode?.(sharedCell, shared.native);
  };
}

/**
 * Declares a COM interface. "proxy" marks one whose objects live in another process's apartment, where even
 * Release waits for that process.
 */
export function comInterface<const T extends MethodTable>(
  name: string,
  iidText: string,
  table: T,
  kind?: "proxy",
): ComInterface<T> {
  class Reference extends Resource {}
  for (const [method, definition] of Object.entries(table)) {
    Object.assign(Reference.prototype, { [method]: bindMethod(`${name}::${method}`, definition) });
  }
  const free = (address: number) => kind === "proxy" ? releaseInTurn(address) : release(address, []);
  const adopt = (address: number) => address === 0 ? null : new Reference(address, free) as Resource & Methods<T>;
  adopters.set(name, adopt);
  const iid = guid(iidText);
  return { declaration: { kind: "interface", name, iid, table }, iid, adopt };
}

/** A second, separately owned reference to the same object. */
export function share<T extends MethodTable>(type: ComInterface<T>, object: Resource): Resource & Methods<T> {
  addRef(object.address, []);
  return type.adopt(object.address)!;
}

/** QueryInterface; null where the object lacks the interface. */
export async function cast<T extends MethodTable>(
  object: Resource,
  type: ComInterface<T>,
): Promise<(Resource & Methods<T>) | null> {
  const out = new OutPointer();
  const result = await Resource.lend([object, out], queryInterface(object.address, [type.iid, out]));
  return result < 0 ? null : type.adopt(out.value);
}

export function createInstance<T extends MethodTable>(
  clsid: Guid,
  type: ComInterface<T>,
  context: number = CLSCTX_INPROC_SERVER,
): Resource & Methods<T> {
  const out = new OutPointer();
  checkResult("CoCreateInstance", ole32.CoCreateInstance(clsid, null, context, type.iid, out));
  return type.adopt(out.value)!;
}
