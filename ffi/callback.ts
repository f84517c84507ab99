import { Resource } from "./resource.ts";

let collected: number[] = [];
let collector: Deno.UnsafeCallback<{ parameters: ["isize"]; result: "i32" }> | undefined;

/** Gives a synchronous enumeration a C function, which collects the handle passed first to each call. */
export function collectHandles(enumerate: (callback: number) => unknown): number[] {
  collector ??= new Deno.UnsafeCallback(
    { parameters: ["isize"], result: "i32" },
    (handle) => {
      collected.push(Number(handle));
      return 1;
    },
  );
  const handles = collected = [];
  enumerate(Number(Deno.UnsafePointer.value(collector.pointer)));
  return handles;
}

/** A WNDPROC, for windows of the calling thread. */
export function windowProcedure(
  handle: (window: number, message: number, wParam: number, lParam: number) => number,
): Resource {
  const callback = new Deno.UnsafeCallback(
    { parameters: ["isize", "u32", "isize", "isize"], result: "isize" },
    (window, message, wParam, lParam) => BigInt(handle(Number(window) >>> 0, message, Number(wParam), Number(lParam))),
  );
  return new Resource(Number(Deno.UnsafePointer.value(callback.pointer)), () => callback.close());
}

/** A HOOKPROC, for a hook of the calling thread. */
export function hookProcedure(handle: (code: number, wParam: number, lParam: number) => number): Resource {
  const callback = new Deno.UnsafeCallback(
    { parameters: ["i32", "isize", "isize"], result: "isize" },
    (code, wParam, lParam) => BigInt(handle(code, Number(wParam), Number(lParam))),
  );
  return new Resource(Number(Deno.UnsafePointer.value(callback.pointer)), () => callback.close());
}

/** A WINEVENTPROC, for a hook of the calling thread that only needs to know that something has happened. */
export function winEventProcedure(notice: () => void): Resource {
  const callback = new Deno.UnsafeCallback({
    parameters: ["isize", "u32", "isize", "i32", "i32", "u32", "u32"],
    result: "void",
  }, notice);
  return new Resource(Number(Deno.UnsafePointer.value(callback.pointer)), () => callback.close());
}

/** A SENDASYNCPROC, for messages that the calling thread has sent. `data` is what was given with the message. */
export function answerProcedure(receive: (data: number, answer: number) => void): Resource {
  const callback = new Deno.UnsafeCallback(
    { parameters: ["isize", "u32", "isize", "isize"], result: "void" },
    (_window, _message, data, answer) => receive(Number(data), Number(answer)),
  );
  return new Resource(Number(Deno.UnsafePointer.value(callback.pointer)), () => callback.close());
}
