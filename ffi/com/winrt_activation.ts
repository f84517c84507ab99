import { hstring } from "./hstring.ts";
import type { ComInterface, MethodTable, Ref } from "./interface.ts";
import { combase } from "../dlls/combase.ts";
import { checkResult } from "../errors.ts";
import { OutPointer } from "../memory.ts";

export interface RuntimeClass<T extends MethodTable> {
  readonly declaration: { kind: "class"; className: string };
  /** The class's static methods. Where Windows lacks them, it fails as `not_implemented`. */
  factory(): Promise<Ref<ComInterface<T>>>;
}

/** Declares a WinRT class, with the interface of its factory that we call. The process must have joined the MTA. */
export function runtimeClass<T extends MethodTable>(className: string, statics: ComInterface<T>): RuntimeClass<T> {
  async function factory(): Promise<Ref<ComInterface<T>>> {
    using name = hstring(className);
    const out = new OutPointer();
    checkResult(`Activating ${className}`, await combase.RoGetActivationFactory(name, statics.iid, out));
    return statics.adopt(out.value) as Ref<ComInterface<T>>;
  }
  return { declaration: { kind: "class", className }, factory };
}
