// The columns and cells of a list view.
import * as c from "../../../ffi/constants/controls.ts";
import { fromWide, wide } from "../../../ffi/memory.ts";
import { LVCOLUMNW, LVFINDINFOW, LVITEMW } from "../../../ffi/structs/controls.ts";
import { RECT } from "../../../ffi/structs/windows.ts";
import { send } from "../../windows/messages.ts";
import type { Control, Placement } from "./control.ts";
import { RemoteMemory } from "./remote_memory.ts";

/** Many cells are read at once, each in a slot of the control's memory that holds a request and then a short text. */
const SLOT_BYTES = 512;
const REQUEST_BYTES = 128;
const SLOT_TEXT_LENGTH = (SLOT_BYTES - REQUEST_BYTES) / 2;
const SLOTS = RemoteMemory.TEXT_BYTES / SLOT_BYTES;
const LONGEST_CELL = RemoteMemory.TEXT_BYTES / 2;

interface CellAddress {
  row: number;
  column: number;
}

/** Each list's headers, which are read once for all its rows. */
const headers = new WeakMap<Control, Promise<string[]>>();

async function readHeader(control: Control, column: number): Promise<string> {
  const { memory } = control;
  const request = LVCOLUMNW[memory.bits].create({ mask: c.LVCF_TEXT, ...memory.textBuffer });
  await control.send(c.LVM_GETCOLUMNW, column, memory.put(request));
  return memory.text();
}

async function readHeaders(control: Control): Promise<string[]> {
  const header = await control.send(c.LVM_GETHEADER) >>> 0;
  const count = header ? await send(header, [c.HDM_GETITEMCOUNT], control.deadline) | 0 : 0;
  const texts: string[] = [];
  for (let column = 0; column < count; column++) texts.push(await readHeader(control, column));
  return texts;
}

export function columnsOf(control: Control): Promise<string[]> {
  if (!headers.has(control)) headers.set(control, readHeaders(control));
  return headers.get(control)!;
}

/** LVM_GETITEMTEXT would be simpler, but is not documented to work for a list whose app keeps the rows. */
function requestFor(control: Control, cell: CellAddress, pszText: number, cchTextMax: number): { bytes: Uint8Array } {
  const fields = { mask: c.LVIF_TEXT, iItem: cell.row, iSubItem: cell.column, pszText, cchTextMax };
  return LVITEMW[control.memory.bits].create(fields);
}

async function readCellAlone(control: Control, cell: CellAddress): Promise<string> {
  const { memory } = control;
  await control.send(c.LVM_GETITEMW, 0, memory.put(requestFor(control, cell, memory.textAddress, LONGEST_CELL)));
  return memory.longText(LVITEMW[memory.bits].at(memory.struct()).pszText);
}

/** The text in a slot. Undefined if it may be cut, or if the app answered with a buffer of its own, which it reuses. */
function textInSlot(control: Control, slot: Uint8Array, ownAddress: number): string | undefined {
  if (LVITEMW[control.memory.bits].at(slot).pszText !== ownAddress) return undefined;
  const text = fromWide(new Uint16Array(slot.buffer, slot.byteOffset + REQUEST_BYTES, SLOT_TEXT_LENGTH));
  return text.length < SLOT_TEXT_LENGTH - 1 ? text : undefined;
}

/** Reads up to `SLOTS` cells with one write and one read of the app's memory. It stops at a row that has gone. */
async function readSlots(control: Control, cells: readonly CellAddress[]): Promise<string[]> {
  const { memory } = control;
  const addressOf = (slot: number) => memory.textAddress + slot * SLOT_BYTES;
  const block = new Uint8Array(cells.length * SLOT_BYTES);
  for (const [slot, cell] of cells.entries()) {
    block.set(requestFor(control, cell, addressOf(slot) + REQUEST_BYTES, SLOT_TEXT_LENGTH).bytes, slot * SLOT_BYTES);
  }
  memory.writeText(block);
  const answers = await control.sendSeries(cells.map((_, slot) => [c.LVM_GETITEMW, 0, addressOf(slot)]));
  const answered = answers.includes(0) ? answers.indexOf(0) : cells.length;
  memory.readText(block);

  const texts: string[] = [];
  for (let slot = 0; slot < answered; slot++) {
    const bytes = block.subarray(slot * SLOT_BYTES, (slot + 1) * SLOT_BYTES);
    texts.push(
      textInSlot(control, bytes, addressOf(slot) + REQUEST_BYTES) ?? await readCellAlone(control, cells[slot]!),
    );
  }
  return texts;
}

/** The first `width` cells of some rows. There are fewer rows if the list has shrunk. */
export async function readCells(control: Control, start: number, count: number, width: number): Promise<string[][]> {
  const cells = Array.from({ length: count * width }, (_, index) => (
    { row: start + Math.floor(index / width), column: index % width }
  ));
  const texts: string[] = [];
  for (let first = 0; first < cells.length && texts.length === first; first += SLOTS) {
    texts.push(...await readSlots(control, cells.slice(first, first + SLOTS)));
  }
  const wholeRows = Math.floor(texts.length / width);
  return Array.from({ length: wholeRows }, (_, row) => texts.slice(row * width, (row + 1) * width));
}

export function placeCell(control: Control, row: number, column: number): Promise<Placement> {
  // This message takes the column and the wanted part of the cell in the rectangle that it then fills.
  control.memory.put(RECT.create({ top: column, left: c.LVIR_LABEL }));
  return control.placeItem(c.LVM_GETSUBITEMRECT, row);
}

/** A list whose app keeps the rows hands a search on to that app, which need not know how. */
export async function findRow(control: Control, name: string, start: number): Promise<number | undefined> {
  if (control.has(c.LVS_OWNERDATA) || name.length >= LONGEST_CELL) return undefined;
  const { memory } = control;
  const request = memory.put(LVFINDINFOW[memory.bits].create({ flags: c.LVFI_STRING, psz: memory.textAddress }));
  memory.writeText(new Uint8Array(wide(name).buffer));
  return await control.send(c.LVM_FINDITEMW, start - 1, request);
}

/** An app that draws the rows may give the list their text all the same. */
export async function keepsText(control: Control): Promise<boolean> {
  if (!control.has(c.LVS_OWNERDRAWFIXED)) return true;
  const [first] = await readCells(control, 0, 1, Math.max(1, (await columnsOf(control)).length));
  return first?.some((text) => text !== "") ?? true;
}
