// Turns the person's input, and readings of the app in between, into steps. It makes no native call.
import type { KeyPress, PersonInput, Press, Release } from "../../../platform/model/input/person_input.ts";
import { Command, FrameClick } from "./entry.ts";
import { FieldChange } from "./field_change.ts";
import { fieldAround, kindOf, takesText } from "./fields.ts";
import { FileChoice } from "./file_choice.ts";
import { clickStep, type Hit, hitOf, onScreen } from "./hits.ts";
import { EnterInField } from "./loose_keys.ts";
import { itemAt, itemForKey, type MenuItem, openMenu, shownItems } from "./menus.ts";
import { DOUBTS, type RecordedStep } from "./recorded_step.ts";
import { focusIn, nameOf, type SeenWindow, type Spot, spotIn } from "./seen.ts";
import { StepList } from "./step_list.ts";

const EDITING_KEY = /^((shift\+)?space|((ctrl|shift)\+)?(backspace|delete)|ctrl\+[vxyz]|shift\+insert)$/;
const MOVING_KEY = /^((ctrl\+)?(shift\+)?(left|right|up|down|home|end|page(up|down))|alt\+(down|up))$/;
const SELECTING_KEY = /^(ctrl\+(a|c|insert)|insert)$/;
const MENU_KEY = /^(alt\+\w|f10)$/;

export class Transcript {
  readonly #list: StepList;
  #windows: readonly SeenWindow[] = [];
  /** Each title that the main window has had. */
  readonly #mainTitles = new Set<string>();
  /** Input for a window that has not been read yet, and all after it. */
  #waiting: PersonInput[] = [];
  #focus?: Spot;
  #focusMovedAt = 0;
  /** When the last input came that may have changed what is where. */
  #changedAt = 0;
  /** Ctrl+A, which matters only if a command follows. */
  #selectAll?: RecordedStep;

  /** `app` is the name of the program, and `mainWindow` the id of the window that was named. */
  constructor(private readonly app: string, private readonly mainWindow: number) {
    this.#list = new StepList(app);
  }

  get steps(): RecordedStep[] {
    return this.#list.steps.map((step) => this.#mainTitles.has(step.window) ? { ...step, isInMain: true } : step);
  }

  /** Takes a reading of the app's windows, front first. All input from before its end must have been taken. */
  look(windows: readonly SeenWindow[]): void {
    this.#windows = windows;
    for (const { id, title } of windows) this.#noteTitle(id, title);
    for (const input of this.#waiting.splice(0)) this.#handle(input);
    this.#list.look(windows);
    const front = windows.find(({ title }) => title !== "");
    const known = this.#focus && spotIn(this.#window(this.#focus.window.id), this.#focus.node);
    const focus = front && front.readAt > this.#focusMovedAt ? focusIn(front) : undefined;
    this.#focus = focus ? fieldAround(focus) ?? focus : known;
  }

  take(input: PersonInput): void {
    this.#noteTitle(input.window, input.title);
    // A pop-up's items may have been read as part of the window that opened it.
    const isUnread = !this.#window(input.window) && !this.#isInComboList(input) && !this.#isInMenuPopUp(input);
    if (isUnread || this.#waiting.length > 0) this.#waiting.push(input);
    else this.#handle(input);
  }

  #window(id: number): SeenWindow | undefined {
    return this.#windows.find((window) => window.id === id);
  }

  #noteTitle(id: number, title: string): void {
    const isDialog = this.#windows.some((other) => other.id === this.#window(id)?.owner);
    if (id === this.mainWindow && title !== "" && !isDialog) this.#mainTitles.add(title);
  }

  #handle(input: PersonInput): void {
    if (input.kind === "release") return this.#release(input);
    const window = this.#window(input.window);
    const { last } = this.#list;
    if (last instanceof FileChoice && last.takes(input, window)) return;
    if (window?.fileDialog) this.#list.add(new FileChoice(window)).takes(input, window);
    else if (input.kind === "press") this.#press(input, window);
    else this.#key(input, window);
  }

  #moveFocus(to: Spot | undefined, at: number): void {
    this.#focus = to;
    this.#focusMovedAt = at;
    this.#list.leaveField();
  }

  #command(step: RecordedStep, at: number, leadsToMenu = false): void {
    if (this.#selectAll) this.#list.add(new Command(this.#selectAll));
    this.#selectAll = undefined;
    this.#list.add(new Command(step, leadsToMenu));
    this.#moveFocus(undefined, at);
    this.#changedAt = at;
  }

  #isInMenuPopUp({ title }: PersonInput): boolean {
    return title === "" && openMenu(shownItems(this.#windows)) !== undefined;
  }

  /** Whether the input goes to the open list of the combo box that was touched last. */
  #isInComboList(input: PersonInput): boolean {
    const { last } = this.#list;
    if (!(last instanceof FieldChange) || last.kind !== "combo") return false;
    if (input.inMenu || this.#isInMenuPopUp(input)) return false;
    if (input.title === "" && input.window !== last.spot.window.id) return true;
    const now = spotIn(this.#window(last.spot.window.id), last.spot.node);
    return now?.node.expanded === true && now.window.readAt > this.#changedAt;
  }

  #chooseInCombo({ at }: PersonInput): void {
    (this.#list.last as FieldChange).touch("chose", at);
    this.#changedAt = at;
  }

  #chooseInMenu({ node, path, opensMenu, window }: MenuItem, { at }: PersonInput): void {
    this.#changedAt = at;
    if (opensMenu || !node.enabled) return;
    const title = window.title || this.#windows.find((other) => other.title !== "")?.title || "";
    if (!path) return this.#command({ action: "click", window: title, element: nameOf({ window, node }) }, at);
    this.#list.dropMenuKeys();
    this.#command({ action: "menu", window: title, path }, at);
  }

  #press(press: Press, window: SeenWindow | undefined): void {
    const { at, title } = press;
    if (this.#isInComboList(press)) return this.#chooseInCombo(press);
    const items = shownItems(this.#windows.filter((other) => other === window || !other.title || !title));
    const item = itemAt(items, window ? onScreen(press, window) : press.screenPoint);
    if (item) return this.#chooseInMenu(item, press);
    if (press.inMenu || (openMenu(items) && window && window.readAt > this.#changedAt)) {
      // A click beside an open menu only closes it.
      this.#changedAt = at;
      if (!openMenu(items)) this.#command({ window: title, doubt: DOUBTS.menu }, at);
      return;
    }
    const hit: Hit = window ? hitOf(press, window) : { kind: "unknown" };
    const isEarly = window !== undefined && (window.readAt <= this.#changedAt || window.readAt > at);
    if (hit.kind === "field" && press.button === "left") return this.#pressField(hit.spot, at);
    if (hit.kind === "idle") return;
    if (hit.kind === "frame") {
      if (press.window !== this.mainWindow) this.#list.add(new FrameClick(window!));
      return;
    }
    const { last } = this.#list;
    const step = clickStep(press, hit, isEarly);
    if (press.double && hit.kind !== "control" && last instanceof Command) {
      last.step = { ...step, doubt: last.step.doubt };
      return;
    }
    this.#command(step, at);
  }

  #pressField(field: Spot, at: number): void {
    this.#selectAll = undefined;
    this.#moveFocus(field, at);
    const kind = kindOf(field.node);
    this.#list.touch(field, takesText(field.node) ? "visited" : "chose", at);
    if (kind === "combo" || kind === "branch") this.#changedAt = at;
  }

  #release({ at, dragged }: Release): void {
    const { last } = this.#list;
    // Most controls act only now.
    if (last instanceof FieldChange) last.touch("visited", at);
    if (!(last instanceof FieldChange) || !["text", "password"].includes(last.kind)) this.#changedAt = at;
    this.#focusMovedAt = at;
    if (dragged && last instanceof Command && last.step.point) last.step.doubt = DOUBTS.dragged;
  }

  #key(key: KeyPress, window: SeenWindow | undefined): void {
    const { keys, at, title } = key;
    const items = shownItems(this.#windows.filter((other) => other === window || !other.title));
    if (key.inMenu || (openMenu(items) && window && window.readAt > this.#changedAt)) return this.#menuKey(key, items);
    if (keys === "tab" || keys === "shift+tab") return this.#moveFocus(undefined, at);
    if ((keys === "enter" || keys === "escape") && this.#isInComboList(key)) return this.#chooseInCombo(key);

    const focus = this.#focus?.window.id === key.window ? this.#focus : undefined;
    const field = focus && takesText(focus.node) ? focus : undefined;
    const edits = keys === undefined || EDITING_KEY.test(keys);
    if (focus?.node.role === "Button" && (keys === "enter" || keys === "space")) {
      return this.#command({ action: "click", window: title, element: nameOf(focus) }, at);
    }
    if (field && (edits || MOVING_KEY.test(keys) || SELECTING_KEY.test(keys))) {
      this.#selectAll = keys === "ctrl+a" ? { action: "key", window: title, element: nameOf(field), keys } : undefined;
      return this.#list.touch(field, edits ? "typed" : "visited", at);
    }
    if (window && (edits || MOVING_KEY.test(keys))) return this.#list.addLoose(key, window);
    if (field && kindOf(field.node) === "text" && (keys === "enter" || keys === "shift+enter")) {
      this.#list.add(new EnterInField(key, field, this.app));
      this.#changedAt = at;
      return this.#moveFocus(undefined, at);
    }
    if (keys === undefined) return this.#command({ window: title, doubt: DOUBTS.keys }, at);
    const isForWindow = /ctrl|alt/.test(keys) || MENU_KEY.test(keys);
    const element = focus && !isForWindow ? nameOf(focus) : undefined;
    this.#command({ action: "key", window: title, element, keys }, at, MENU_KEY.test(keys));
  }

  #menuKey(key: KeyPress, items: MenuItem[]): void {
    const { keys, at, title } = key;
    if (keys === undefined) return this.#command({ window: title, doubt: DOUBTS.menuLetter }, at);
    const isCurrent = items.every(({ window }) => window.readAt > this.#changedAt);
    const item = isCurrent ? itemForKey(items, keys) : undefined;
    if (item && !item.opensMenu) return this.#chooseInMenu(item, key);
    this.#command({ action: "key", window: title, keys }, at, true);
  }
}
