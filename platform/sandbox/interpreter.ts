// QuickJS, compiled to WebAssembly. Its only ways out are the prelude's `log` and its queue of requests.
import variant from "@jitl/quickjs-wasmfile-release-sync";
import wasm from "@jitl/quickjs-wasmfile-release-sync/wasm" with { type: "bytes" };
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import prelude from "./prelude.js" with { type: "text" };
import { type Program, SANDBOX_LIMITS, type ScriptError } from "./protocol.ts";

const PAGE_BYTES = 64 * 1024;
/** What the module needs beside the heap: its static data, and the 5 MiB that it sets aside as a stack. */
const MODULE_BYTES = 5.25 * 1024 * 1024;

export interface InterpreterEvents {
  log(text: string): void;
  /** The heap is used up. It must not return. */
  outOfMemory(): never;
  /** Called now and then while the script computes. */
  tick(): void;
}

/** Where a script stands once it has nothing left to compute. */
export interface ScriptState {
  outcome?: { valueJson?: string; failure?: Record<string, unknown> };
  requestJson?: string;
}

/**
 * A memory that has its full size from the start, so that an attempt to grow it means that the heap is used up.
 * QuickJS's own limit does not hold in this build, which cannot tell it the size of an allocation.
 */
function fixedMemory(onGrow: () => never): WebAssembly.Memory {
  const pages = (SANDBOX_LIMITS.heapBytes + MODULE_BYTES) / PAGE_BYTES;
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
  memory.grow = onGrow;
  return memory;
}

/** Runs one script. It frees only what a long run would pile up, since its process ends with the script. */
export class Interpreter {
  private constructor(private readonly context: QuickJSContext, private readonly controls: QuickJSHandle) {}

  static async create({ methods }: Program, events: InterpreterEvents): Promise<Interpreter> {
    const options = { wasmBinary: wasm.slice().buffer, wasmMemory: fixedMemory(events.outOfMemory) };
    const module = await newQuickJSWASMModuleFromVariant(newVariant(variant as unknown as QuickJSSyncVariant, options));
    const runtime = module.newRuntime({ maxStackSizeBytes: SANDBOX_LIMITS.stackBytes, interruptHandler: events.tick });
    const context = runtime.newContext();
    const setUp = context.evalCode(prelude, "prelude", { type: "global" }).unwrap();
    const log = context.newFunction("log", (json) => events.log(String(JSON.parse(context.getString(json)))));
    const controls = context.callFunction(setUp, context.undefined, log, context.newString(JSON.stringify(methods)));
    return new Interpreter(context, controls.unwrap());
  }

  /** Starts the script, or returns its syntax error. */
  start(source: string): ScriptError | undefined {
    // The script starts on the first line, so that its lines keep their numbers.
    const compiled = this.context.evalCode(`(async function () {${source}\n})`, "script", { type: "global" });
    if (compiled.error) {
      const { message, lineNumber } = this.context.dump(compiled.error);
      return { kind: "syntax", message: String(message), line: Math.min(lineNumber ?? 1, source.split("\n").length) };
    }
    this.context.callMethod(this.controls, "start", [compiled.value]).unwrap();
  }

  /** Lets the script compute until it waits or has ended. */
  advance(): ScriptState {
    this.context.runtime.executePendingJobs().unwrap();
    using state = this.context.callMethod(this.controls, "state").unwrap();
    return JSON.parse(this.context.getString(state));
  }

  /** Settles the oldest request. */
  reply(json: string): void {
    using text = this.context.newString(json);
    this.context.callMethod(this.controls, "reply", [text]).unwrap();
  }
}
