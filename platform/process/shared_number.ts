import { INVALID_HANDLE_VALUE } from "../../ffi/constants/pipes.ts";
import { FILE_MAP_WRITE, PAGE_READWRITE } from "../../ffi/constants/processes.ts";
import { kernel32 } from "../../ffi/dlls/kernel32.ts";
import { bytesAt } from "../../ffi/memory.ts";

const SIZE = Uint32Array.BYTES_PER_ELEMENT;

/** An unsigned 32-bit number that all driver processes of this desktop share. It starts at 0. */
export class SharedNumber {
  #mapped?: Uint32Array;

  constructor(private readonly name: string) {}

  get value(): number {
    return Atomics.load(this.#cell, 0);
  }

  set value(value: number) {
    Atomics.store(this.#cell, 0, value);
  }

  increment(): void {
    Atomics.add(this.#cell, 0, 1);
  }

  /** The memory stays mapped until this process ends. If Windows refuses it, the number is this process's own. */
  get #cell(): Uint32Array {
    if (this.#mapped) return this.#mapped;
    const name = `Local\\cua-driver-${this.name}`;
    const mapping = kernel32.CreateFileMappingW(INVALID_HANDLE_VALUE, null, PAGE_READWRITE, 0, SIZE, name);
    const address = mapping && kernel32.MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, SIZE);
    this.#mapped = address ? new Uint32Array(bytesAt(address, SIZE).buffer) : new Uint32Array(1);
    return this.#mapped;
  }
}
