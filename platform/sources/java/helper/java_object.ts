// The bridge's calls. Each blocks until the JVM's event thread has answered.
import { fromWide, OutPointer } from "../../../../ffi/memory.ts";
import * as s from "../../../../ffi/structs/access_bridge.ts";
import type { Rect } from "../../../model/geometry/geometry.ts";
import type { Span } from "../../../model/text/phrase.ts";
import { LONGEST_STRING } from "../protocol.ts";
import { callBridge } from "./bridge_call.ts";

/** What Java says of an object, in its own words and coordinates. */
export interface JavaInfo {
  role: string;
  name: string;
  description: string;
  states: ReadonlySet<string>;
  childCount: number;
  bounds: Rect;
  hasActions: boolean;
  hasText: boolean;
}

export interface JavaTable {
  rowCount: number;
  columnCount: number;
  /** The object that draws a cell. All cells may share it, so it must be read before the next is asked for. */
  cell(row: number, column: number): { renderer?: JavaObject; isSelected: boolean };
}

const VALUE_GETTERS = {
  current: "getCurrentAccessibleValueFromContext",
  minimum: "getMinimumAccessibleValueFromContext",
  maximum: "getMaximumAccessibleValueFromContext",
} as const;

const contextInfo = s.AccessibleContextInfo.create();
const textBuffer = new Uint16Array(s.MAX_STRING_SIZE + 1);

/** Owns every Java reference that one request obtains. The JVM cannot collect an object until it is released. */
export class References implements Disposable {
  readonly #held = new Set<number>();
  #vm = 0;

  /** Undefined if the bridge does not know the window. */
  rootOf(window: number): JavaObject | undefined {
    const vm = new Int32Array(1);
    const root = new OutPointer();
    if (!callBridge("getAccessibleContextFromHWND", window, vm, root)) return undefined;
    this.#vm = vm[0]!;
    return this.adopt(root.value);
  }

  adopt(reference: number): JavaObject | undefined {
    if (reference === 0) return undefined;
    this.#held.add(reference);
    return new JavaObject(this.#vm, reference, this);
  }

  [Symbol.dispose](): void {
    for (const reference of this.#held) callBridge("releaseJavaObject", this.#vm, reference);
    this.#held.clear();
  }
}

/** An AccessibleContext, which can be used for as long as its `References`. */
export class JavaObject {
  constructor(private readonly vm: number, private readonly reference: number, private readonly owner: References) {}

  info(): JavaInfo | undefined {
    if (!callBridge("getAccessibleContextInfo", this.vm, this.reference, contextInfo)) return undefined;
    const { x, y, width, height } = contextInfo;
    return {
      role: contextInfo.role_en_US,
      name: contextInfo.name,
      description: contextInfo.description,
      states: new Set(contextInfo.states_en_US.split(",")),
      childCount: contextInfo.childrenCount,
      bounds: { x, y, width, height },
      hasActions: contextInfo.accessibleAction !== 0,
      hasText: contextInfo.accessibleText !== 0,
    };
  }

  child(index: number): JavaObject | undefined {
    return this.owner.adopt(callBridge("getAccessibleChildFromContext", this.vm, this.reference, index));
  }

  requestFocus(): void {
    callBridge("requestFocus", this.vm, this.reference);
  }

  /** The names are in the app's language. */
  actionNames(): string[] {
    const actions = s.AccessibleActions.create();
    if (!callBridge("getAccessibleActions", this.vm, this.reference, actions)) return [];
    return actions.actionInfo.slice(0, actions.actionsCount);
  }

  perform(name: string): boolean {
    const toDo = s.AccessibleActionsToDo.create({ actionsCount: 1, actions: [name] });
    return callBridge("doAccessibleActions", this.vm, this.reference, toDo, new Int32Array(1));
  }

  /** The first `longest` characters. Undefined if they cannot all be read. */
  text(longest: number): string | undefined {
    const info = s.AccessibleTextInfo.create();
    if (!callBridge("getAccessibleTextInfo", this.vm, this.reference, info, 0, 0)) return undefined;
    const units = new Uint16Array(Math.max(0, Math.min(info.charCount, longest)));
    for (let start = 0; start < units.length; start += LONGEST_STRING) {
      const count = Math.min(LONGEST_STRING, units.length - start);
      const last = start + count - 1;
      textBuffer.fill(0);
      if (!callBridge("getAccessibleTextRange", this.vm, this.reference, start, last, textBuffer, count + 1)) {
        return undefined;
      }
      units.set(textBuffer.subarray(0, count), start);
    }
    return fromWide(units);
  }

  textSelection(): Span {
    const info = s.AccessibleTextSelectionInfo.create();
    callBridge("getAccessibleTextSelectionInfo", this.vm, this.reference, info);
    return { start: Math.max(0, info.selectionStartIndex), end: Math.max(0, info.selectionEndIndex) };
  }

  setText(text: string): boolean {
    return callBridge("setTextContents", this.vm, this.reference, text);
  }

  selectText({ start, end }: Span): boolean {
    return callBridge("selectTextRange", this.vm, this.reference, start, end);
  }

  number(which: keyof typeof VALUE_GETTERS): number | undefined {
    textBuffer.fill(0);
    callBridge(VALUE_GETTERS[which], this.vm, this.reference, textBuffer, s.SHORT_STRING_SIZE);
    const value = parseFloat(fromWide(textBuffer));
    return Number.isNaN(value) ? undefined : value;
  }

  firstSelected(): JavaObject | undefined {
    return this.owner.adopt(callBridge("getAccessibleSelectionFromContext", this.vm, this.reference, 0));
  }

  selectChild(index: number): void {
    callBridge("addAccessibleSelectionFromContext", this.vm, this.reference, index);
  }

  deselectChild(index: number): void {
    callBridge("removeAccessibleSelectionFromContext", this.vm, this.reference, index);
  }

  clearSelection(): void {
    callBridge("clearAccessibleSelectionFromContext", this.vm, this.reference);
  }

  table(): JavaTable | undefined {
    return this.#tableFrom("getAccessibleTableInfo");
  }

  /** A table of one row. */
  columnHeaders(): JavaTable | undefined {
    return this.#tableFrom("getAccessibleTableColumnHeader");
  }

  #tableFrom(getter: "getAccessibleTableInfo" | "getAccessibleTableColumnHeader"): JavaTable | undefined {
    const { vm, owner } = this;
    const info = s.AccessibleTableInfo.create();
    if (!callBridge(getter, vm, this.reference, info)) return undefined;
    const { caption, summary, accessibleContext, accessibleTable, rowCount, columnCount } = info;
    for (const reference of [caption, summary, accessibleContext, accessibleTable]) owner.adopt(reference);
    if (accessibleTable === 0) return undefined;
    function cell(row: number, column: number): ReturnType<JavaTable["cell"]> {
      const found = s.AccessibleTableCellInfo.create();
      if (!callBridge("getAccessibleTableCellInfo", vm, accessibleTable, row, column, found)) {
        return { isSelected: false };
      }
      return { renderer: owner.adopt(found.accessibleContext), isSelected: found.isSelected !== 0 };
    }
    return { rowCount, columnCount, cell };
  }
}
