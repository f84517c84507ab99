import {
  MEM_COMMIT,
  MEM_RELEASE,
  MEM_RESERVE,
  PAGE_READWRITE,
  PROCESS_QUERY_LIMITED_INFORMATION,
  PROCESS_VM_OPERATION,
  PROCESS_VM_READ,
  PROCESS_VM_WRITE,
} from "../../../ffi/constants/processes.ts";
import { kernel32 } from "../../../ffi/dlls/kernel32.ts";
import { checked } from "../../../ffi/errors.ts";
import { fromWide, wide } from "../../../ffi/memory.ts";
import type { Resource } from "../../../ffi/resource.ts";
import { RECT } from "../../../ffi/structs/windows.ts";
import { fromEdges, type Rect } from "../../model/geometry/geometry.ts";
import { openProcess } from "../../process/processes.ts";
import { creatorOf } from "../../windows/handles.ts";

const ACCESS = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_VM_OPERATION | PROCESS_VM_READ | PROCESS_VM_WRITE;
const PAGE_BYTES = 4096;
const STRUCT_BYTES = 256;
/** Some messages take no buffer size. A status bar's text has a 16-bit length, and a toolbar button's is a label. */
const TEXT_BYTES = 2 * 0x10000;

/** A block in a control's own process: room for one struct, then for one text. */
export class RemoteMemory implements Disposable {
  static readonly TEXT_LENGTH = 1024;
  static readonly TEXT_BYTES = TEXT_BYTES;

  /** The width of pointers in that process, which decides how structs are laid out. */
  readonly bits: 32 | 64;
  readonly #process: Resource;
  readonly #address: number;
  #abandoned = false;

  constructor(handle: number) {
    using opened = new DisposableStack();
    const { pid } = creatorOf(handle);
    this.#process = opened.use(checked("OpenProcess", openProcess(pid, ACCESS)));
    // It names a machine only for a 32-bit process. The older IsWow64Process denies those on ARM64.
    const machine = new Uint16Array(1);
    checked("IsWow64Process2", kernel32.IsWow64Process2(this.#process, machine, null));
    this.bits = machine[0] ? 32 : 64;
    const size = STRUCT_BYTES + TEXT_BYTES;
    const address = kernel32.VirtualAllocEx(this.#process, null, size, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
    this.#address = checked("VirtualAllocEx", address);
    opened.move();
  }

  get structAddress(): number {
    return this.#address;
  }

  get textAddress(): number {
    return this.#address + STRUCT_BYTES;
  }

  /** The fields by which a common control's struct offers the room for a text. */
  get textBuffer(): { pszText: number; cchTextMax: number } {
    return { pszText: this.textAddress, cchTextMax: RemoteMemory.TEXT_LENGTH };
  }

  /** Copies a struct over, empties the text, and returns the struct's address there. A long one takes the text's room. */
  put({ bytes }: { bytes: Uint8Array }): number {
    const block = new Uint8Array(Math.max(STRUCT_BYTES + 2, bytes.length));
    block.set(bytes);
    checked("WriteProcessMemory", kernel32.WriteProcessMemory(this.#process, this.#address, block, block.length, null));
    return this.#address;
  }

  /** Copies a text over, and returns its address there. */
  putText(text: string): number {
    const units = wide(text.slice(0, TEXT_BYTES / 2 - 1));
    const written = kernel32.WriteProcessMemory(this.#process, this.textAddress, units, units.byteLength, null);
    checked("WriteProcessMemory", written);
    return this.textAddress;
  }

  /** The struct as the control left it. */
  struct(): Uint8Array {
    const bytes = new Uint8Array(STRUCT_BYTES);
    checked("ReadProcessMemory", kernel32.ReadProcessMemory(this.#process, this.#address, bytes, bytes.length, null));
    return bytes;
  }

  rect(): Rect {
    return fromEdges(RECT.at(this.struct()));
  }

  /** The text at an address. A control may answer with the address of its own copy in place of ours. */
  text(address: number = this.textAddress): string {
    const units = new Uint16Array(RemoteMemory.TEXT_LENGTH);
    const wasRead = kernel32.ReadProcessMemory(this.#process, address, units, units.byteLength, null);
    if (!wasRead) {
      // That copy can end just before a page that cannot be read.
      const toPageEnd = Math.min(units.byteLength, PAGE_BYTES - address % PAGE_BYTES);
      kernel32.ReadProcessMemory(this.#process, address, units, toPageEnd, null);
    }
    return fromWide(units);
  }

  /** As `text`, for one that may be as long as the block. */
  longText(address: number): string {
    let text = "";
    while (text.length < TEXT_BYTES / 2) {
      const piece = this.text(address + 2 * text.length);
      text += piece;
      if (piece.length < RemoteMemory.TEXT_LENGTH) break;
    }
    return text;
  }

  /** Fills the start of the room for a text, for a caller that lays that out itself. */
  writeText(bytes: Uint8Array): void {
    const wasWritten = kernel32.WriteProcessMemory(this.#process, this.textAddress, bytes, bytes.length, null);
    checked("WriteProcessMemory", wasWritten);
  }

  readText(into: Uint8Array): void {
    checked("ReadProcessMemory", kernel32.ReadProcessMemory(this.#process, this.textAddress, into, into.length, null));
  }

  /** A message that timed out may still be handled. Freeing the block would then crash the app, so it is leaked. */
  abandon(): void {
    this.#abandoned = true;
  }

  [Symbol.dispose](): void {
    if (!this.#abandoned) kernel32.VirtualFreeEx(this.#process, this.#address, 0, MEM_RELEASE);
    this.#abandoned = true;
    this.#process[Symbol.dispose]();
  }
}
