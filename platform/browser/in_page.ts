/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
// The driver's code inside a page. It is sent there as text, so it can use nothing from outside its one function.
// An Electron app may have a Chromium that is years old, so it keeps to what version 105 has.
import type { Point } from "../model/geometry/geometry.ts";
import type {
  Aim,
  ChoiceResult,
  ElementAttributes,
  ElementFacts,
  Measure,
  PageInfo,
  PageKit,
  SelectOption,
} from "./page_kit.ts";

/** Builds the functions that `PageKit` describes. */
export function pageKit(): PageKit {
  const COMMANDS = "button,a[href],[role=button],[role=link],[role=menuitem],[onclick]," +
    "input:is([type=submit],[type=button],[type=reset],[type=image])";
  const CHECKABLE = "input[type=checkbox],input[type=radio]";
  const ROWS = "tr,li,[role=row],[role=listitem]";
  const PICKER_TYPES = ["date", "datetime-local", "time", "month", "week", "color", "range"];
  const LINE_TYPES = ["text", "search", "email", "url", "tel", "number"];
  const DRAG_EVENTS = ["dragstart", "dragenter", "dragover", "drop", "dragend"];
  /** Where to try a click, as fractions of a box: its centre, then near each corner. */
  const AIM_FRACTIONS: Point[] = [
    { x: 0.5, y: 0.5 },
    { x: 0.2, y: 0.2 },
    { x: 0.8, y: 0.2 },
    { x: 0.2, y: 0.8 },
    { x: 0.8, y: 0.8 },
  ];

  /** What each node's row said when the node got a ref. Lists recycle their rows. */
  const rowTexts = new WeakMap<Node, string | undefined>();
  const ids = new WeakMap<Node, number>();
  let lastId = 0;
  const dataTransfer = new DataTransfer();

  // The tree as it is drawn: through slots and shadow roots.

  function parentOf(node: Node): Node | null {
    if (node instanceof ShadowRoot) return node.host;
    return (node as Element).assignedSlot ?? node.parentNode;
  }

  /** The elements from the node up to the root, the node included. */
  function ancestorsOf(node: Node): Element[] {
    const elements = [];
    for (let current: Node | null = node; current; current = parentOf(current)) {
      if (current instanceof Element) elements.push(current);
    }
    return elements;
  }

  /** The node itself, or the element that holds its text. */
  function elementOf(node: Node): HTMLElement {
    return (ancestorsOf(node)[0] ?? document.documentElement) as HTMLElement;
  }

  function closest(node: Node, selector: string): Element | undefined {
    return ancestorsOf(node).find((element) => element.matches(selector));
  }

  function contains(outer: Node, inner: Node): boolean {
    return outer === inner || ancestorsOf(inner).some((element) => element === outer);
  }

  function* descendantsOf(root: ParentNode): Generator<Element> {
    if (root instanceof Element && root.shadowRoot) yield* descendantsOf(root.shadowRoot);
    for (const element of root.querySelectorAll("*")) {
      yield element;
      if (element.shadowRoot) yield* descendantsOf(element.shadowRoot);
    }
  }

  // Describing elements.

  function rowText(node: Node): string | undefined {
    return closest(node, ROWS)?.textContent?.slice(0, 200);
  }

  function isPassword(element: Element): boolean {
    return element instanceof HTMLInputElement && element.type === "password";
  }

  /** The text that labels an element on the screen. A field's own content never does. */
  function visibleLabel(element: Element): string | undefined {
    const isControl = element instanceof HTMLInputElement || element instanceof HTMLSelectElement ||
      element instanceof HTMLTextAreaElement;
    if (!isControl) return (element as HTMLElement).innerText;
    // A label that is wrapped around a select has the options in its own text.
    const label = element.labels?.[0]?.innerText.replace(element.innerText, "");
    if (label?.trim()) return label;
    return element.matches(COMMANDS) ? element.value : undefined;
  }

  function labelOf(element: Element): string {
    const labelledBy = element.ariaLabelledByElements?.map((other) => other.textContent).join(" ");
    const label = labelledBy ||
      element.ariaLabel ||
      visibleLabel(element) ||
      element.getAttribute("title") ||
      element.getAttribute("alt") ||
      element.querySelector("[alt]")?.getAttribute("alt") ||
      "";
    return label.replace(/\s+/g, " ").trim().slice(0, 80);
  }

  /** The tag, and its label or else its id. */
  function describe(element: Element): string {
    const label = labelOf(element);
    if (label) return `${element.localName} ${label}`.trim();
    if (element.id) return `${element.localName} #${element.id}`.trim();
    return element.localName;
  }

  function fieldKindOf(element: HTMLElement): ElementFacts["field"] {
    if (element instanceof HTMLSelectElement) return "select";
    if (element instanceof HTMLTextAreaElement || element.isContentEditable) return "text";
    if (!(element instanceof HTMLInputElement)) return undefined;
    if (element.type === "password" || element.type === "file") return element.type;
    if (PICKER_TYPES.includes(element.type)) return "picker";
    return LINE_TYPES.includes(element.type) ? "line" : undefined;
  }

  function checked(node: Node): boolean | undefined {
    const element = elementOf(node) as HTMLInputElement;
    if (element.matches(CHECKABLE)) return element.checked;
    return element.ariaChecked ? element.ariaChecked === "true" : undefined;
  }

  function facts(node: Node, byRef: boolean): ElementFacts | null {
    if (!node.isConnected) return null;
    const isRecycled = byRef && rowTexts.has(node) && rowTexts.get(node) !== rowText(node);
    if (isRecycled) return null;
    const element = elementOf(node) as HTMLInputElement;
    const command = closest(element, COMMANDS);
    const pressesCommand = command && !element.matches(CHECKABLE) && !command.ariaHasPopup;
    const formControls = Array.from(element.form?.elements ?? []);
    const submit = formControls.find((other) => (other as HTMLInputElement).type === "submit");
    const controls = [element, command, element.closest("select")];
    return {
      tag: element.localName,
      words: describe(element),
      disabled: controls.some((control) => control?.matches(":disabled,[aria-disabled=true]")),
      field: element.readOnly ? undefined : fieldKindOf(element),
      multiple: element.multiple === true,
      checked: checked(element),
      command: pressesCommand ? labelOf(command) : undefined,
      submits: submit && labelOf(submit),
    };
  }

  function identify(node: Node): number {
    if (!ids.has(node)) {
      lastId++;
      ids.set(node, lastId);
    }
    return ids.get(node)!;
  }

  function attributesOf(element: Element, names: string[]): ElementAttributes {
    const pairs: [string, string][] = [];
    for (const name of names) {
      if (name === "value" && isPassword(element)) continue;
      const value = element.getAttribute(name);
      if (value !== null) pairs.push([name, value.slice(0, 200)]);
    }
    return { tag: element.localName, text: labelOf(element), pairs };
  }

  function attributes(names: string[], forRefs: boolean, ...elements: Element[]): ElementAttributes[] {
    if (forRefs) {
      for (const element of elements) rowTexts.set(element, rowText(element));
    }
    return elements.map((element) => attributesOf(element, names));
  }

  // Reading the page.

  function page(): PageInfo {
    const navigation = performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;
    return {
      url: location.href,
      origin: globalThis.origin,
      loaded: document.readyState === "complete",
      title: document.title,
      status: navigation?.responseStatus || undefined,
      width: innerWidth,
      height: innerHeight,
      pixelRatio: devicePixelRatio,
    };
  }

  function settle(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve));
  }

  function text(): string {
    // `innerText` does not enter shadow roots.
    const shadowChildren = [...descendantsOf(document)].flatMap((host) => Array.from(host.shadowRoot?.children ?? []));
    const visible = [document.body, ...shadowChildren].filter((element) => element?.checkVisibility());
    const texts = visible.map((element) => (element as HTMLElement).innerText);
    return texts.filter(Boolean).join("\n");
  }

  function matching(selector: string, scope: Node | null): Element[] {
    const all = scope ? [elementOf(scope), ...descendantsOf(elementOf(scope))] : [...descendantsOf(document)];
    // Frameworks copy what is typed into the attribute, and a selector could spell it out letter by letter.
    const mayTestValue = /\[[^\]]*(value|\\)/i.test(selector);
    if (mayTestValue && all.some((element) => isPassword(element) && element.getAttribute("value"))) {
      throw new Error("a selector cannot test the value attribute on a page that holds a password");
    }
    return all.filter((element) => element.matches(selector));
  }

  // Geometry and hit testing.

  /** The boxes in which a node is drawn. Text, and an element with no box of its own, have those of their content. */
  function rectsOf(node: Node): DOMRect[] {
    let rects = node instanceof Element ? [...node.getClientRects()] : [];
    if (rects.length === 0) {
      const range = new Range();
      range.selectNodeContents(node);
      rects = [...range.getClientRects()];
    }
    return rects.filter(({ width, height }) => width > 0 && height > 0);
  }

  /** The innermost element at a point, through shadow roots. */
  function hitTest({ x, y }: Point, root: Node = document): Element | null {
    let hit = (root as Document).elementFromPoint(x, y);
    while (hit?.shadowRoot) {
      const inner = hit.shadowRoot.elementFromPoint(x, y);
      if (!inner || inner === hit) break;
      hit = inner;
    }
    return hit;
  }

  function at(point: Point): Element[] {
    const hit = hitTest(point);
    return hit ? [hit] : [];
  }

  /** What a click at the point would hit in place of the node, or of its label. */
  function coverAt(node: Node, point: Point): Element | undefined {
    const element = elementOf(node);
    const root = element.getRootNode();
    const hit = hitTest(point, root) ?? document.documentElement;
    if (contains(element, hit)) return undefined;
    const isSlotted = root instanceof ShadowRoot && element.querySelector("slot") && contains(root.host, hit);
    if (isSlotted) return undefined;
    const label = closest(hit, "label") as HTMLLabelElement | undefined;
    return label?.control === element ? undefined : hit;
  }

  /** The points to try in the part of a box that is in view. */
  function aimPointsIn(rect: DOMRect): Point[] {
    const left = Math.max(rect.left, 0);
    const top = Math.max(rect.top, 0);
    const width = Math.min(rect.right, innerWidth) - left;
    const height = Math.min(rect.bottom, innerHeight) - top;
    if (width <= 0 || height <= 0) return [];
    return AIM_FRACTIONS.map(({ x, y }) => ({ x: left + width * x, y: top + height * y }));
  }

  function aim(node: Node, scroll: boolean): Aim {
    if (scroll) elementOf(node).scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
    const labels = Array.from((node as HTMLInputElement).labels ?? []);
    const points = [node, ...labels].flatMap(rectsOf).flatMap(aimPointsIn);
    const uncovered = points.find((point) => !coverAt(node, point));
    if (uncovered) return { at: uncovered };
    const [first] = points;
    if (!first) return undefined;
    return { at: first, cover: describe(coverAt(node, first)!) };
  }

  function isCovered(node: Node): boolean {
    const target = aim(node, false);
    if (target?.cover === undefined) return false;
    // What is only scrolled out of its container has that container, not a cover, at its place.
    return document.elementsFromPoint(target.at.x, target.at.y).includes(elementOf(node));
  }

  function measureNode(node: Node): Measure {
    const element = elementOf(node);
    const isElement = node === element;
    const [rect] = rectsOf(node);
    const style = getComputedStyle(element);
    const overflows = isElement &&
      (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);
    return {
      rect: rect && { x: rect.x, y: rect.y, width: rect.width, height: rect.height },
      covered: style.pointerEvents !== "none" && isCovered(node),
      scrolls: overflows && (style.overflow.includes("auto") || style.overflow.includes("scroll")),
      field: isElement ? fieldKindOf(element) : undefined,
    };
  }

  function measure(scope: Node | null, ...nodes: Node[]): (Measure | null)[] {
    return nodes.map((node) => {
      if (scope && !contains(scope, node)) return null;
      rowTexts.set(node, rowText(node));
      return measureNode(node);
    });
  }

  function across(owner: Element, { x, y }: Point, direction: "out" | "in"): NonNullable<Aim> {
    const rect = owner.getBoundingClientRect();
    const style = getComputedStyle(owner);
    const scale = rect.width / (owner as HTMLElement).offsetWidth || 1;
    const left = rect.x + scale * (owner.clientLeft + parseFloat(style.paddingLeft));
    const top = rect.y + scale * (owner.clientTop + parseFloat(style.paddingTop));
    if (direction === "in") return { at: { x: (x - left) / scale, y: (y - top) / scale } };
    const outer = { x: left + x * scale, y: top + y * scale };
    const cover = coverAt(owner, outer);
    return { at: outer, cover: cover && describe(cover) };
  }

  function hovered(node: Node): boolean {
    const element = elementOf(node);
    // In a page with no doctype, `:hover` by itself matches only links.
    return element.matches(`${CSS.escape(element.localName)}:hover`);
  }

  function scrolled(node: Node): string {
    return ancestorsOf(node).map(({ scrollLeft, scrollTop }) => `${scrollLeft},${scrollTop}`).join(" ");
  }

  // Events.

  function createEvent(type: string, init: MouseEventInit): Event {
    if (DRAG_EVENTS.includes(type)) return new DragEvent(type, { ...init, dataTransfer });
    if (type === "input" || type === "change") return new Event(type, init);
    return new PointerEvent(type, { ...init, button: type === "contextmenu" ? 2 : 0 });
  }

  function fire(element: Element, ...types: string[]): void {
    const { x, y, width, height } = element.getBoundingClientRect();
    const init = { bubbles: true, cancelable: true, composed: true, clientX: x + width / 2, clientY: y + height / 2 };
    for (const type of types) element.dispatchEvent(createEvent(type, init));
  }

  /** Scrolls the innermost container that can move that way, as the wheel does. */
  function scrollNearest(element: Element, delta: Point): void {
    for (const container of ancestorsOf(element)) {
      const before = scrolled(container);
      container.scrollBy({ left: delta.x, top: delta.y, behavior: "instant" });
      if (scrolled(container) !== before) return;
    }
  }

  function drag(source: Element, destination: Element): void {
    dataTransfer.clearData();
    fire(source, "dragstart");
    fire(destination, "dragenter", "dragover", "drop");
    fire(source, "dragend");
  }

  function dispatch(node: Node, action: string, other: Node | null, delta: Point): void {
    const element = elementOf(node);
    switch (action) {
      case "click":
        return fire(element, "click");
      case "hover":
        return fire(element, "pointerover", "mouseover", "mouseenter", "pointermove", "mousemove");
      case "right_click":
        return fire(element, "contextmenu");
      case "double_click":
        return fire(element, "click", "click", "dblclick");
      case "scroll":
        return scrollNearest(element, delta);
      case "drag":
        return drag(element, other ? elementOf(other) : document.documentElement);
    }
  }

  function muteContextMenu(): void {
    const options = { once: true, signal: AbortSignal.timeout(2000) };
    // A page's own menu may stay shut for an event that is prevented already, so that is done where the event ends.
    function preventAtEnd(event: Event): void {
      if (event.cancelBubble || event.currentTarget === self) event.preventDefault();
    }
    function listenAlongPath(event: Event): void {
      for (const target of event.composedPath()) target.addEventListener("contextmenu", preventAtEnd, options);
    }
    addEventListener("contextmenu", listenAlongPath, { ...options, capture: true });
  }

  // Fields.

  /** The element that takes the focus when this one is edited. */
  function editingHostOf(element: HTMLElement): HTMLElement {
    if (!element.isContentEditable) return element;
    return (closest(element, "[contenteditable]") ?? element) as HTMLElement;
  }

  function hasFocus(element: Element): boolean {
    return (element.getRootNode() as Document).activeElement === element;
  }

  function focus(node: Node, replace: boolean): boolean {
    const element = elementOf(node);
    const host = editingHostOf(element);
    const keepsCaret = hasFocus(host) && !replace;
    host.focus();
    if (!hasFocus(host)) return false;
    if (keepsCaret || element instanceof HTMLSelectElement) return true;
    if (element.isContentEditable) getSelection()!.selectAllChildren(element);
    else (element as HTMLInputElement).select();
    if (!replace) {
      const boundary = element.isContentEditable ? "lineboundary" : "documentboundary";
      getSelection()!.modify("move", "forward", boundary);
    }
    return true;
  }

  function fillPassword(node: Node, origin: string, password: string): boolean {
    const field = elementOf(node) as HTMLInputElement;
    // The page's handlers run during this call, so the checks come after it.
    field.focus();
    const isInPlace = field.isConnected && field.ownerDocument === document && globalThis.origin === origin;
    if (!isInPlace || !isPassword(field)) return false;
    field.value = password;
    fire(field, "input", "change");
    return true;
  }

  function value(node: Node): string | null {
    const element = elementOf(node);
    if (isPassword(element)) return null;
    if (!element.isContentEditable) return (element as HTMLInputElement).value;
    return element.innerText.replaceAll("\u00a0", " ").replace(/\n$/, "");
  }

  /** The select that an option is in, or else the element itself. */
  function choiceFieldOf(element: HTMLElement): HTMLSelectElement | HTMLInputElement {
    return element.closest("select") ?? element as HTMLInputElement;
  }

  function setPicker(field: HTMLInputElement, wanted: string | null): ChoiceResult {
    const before = field.value;
    field.value = wanted!;
    if (field.value !== wanted) {
      field.value = before;
      return { options: [] };
    }
    fire(field, "input", "change");
    return { value: wanted };
  }

  function findOption(options: HTMLOptionElement[], wanted: string): HTMLOptionElement | undefined {
    const label = wanted.trim().toLowerCase();
    const byLabel = options.find((option) => option.label.trim().toLowerCase() === label);
    return byLabel ?? options.find((option) => option.value === wanted);
  }

  function choose(node: Node, wanted: string | null): ChoiceResult {
    const element = elementOf(node);
    const field = choiceFieldOf(element);
    if (field instanceof HTMLInputElement) return setPicker(field, wanted);
    const enabled = [...field.options].filter((option) => !option.matches(":disabled"));
    const option = wanted === null ? enabled.find((other) => other === element) : findOption(enabled, wanted);
    if (!option) return { options: enabled.slice(0, 30).map(({ label }) => label) };
    option.selected = true;
    fire(field, "input", "change");
    return { value: option.value };
  }

  function holds(node: Node, expected: string): boolean {
    const field = choiceFieldOf(elementOf(node));
    if (!(field instanceof HTMLSelectElement)) return field.value === expected;
    return [...field.selectedOptions].some((option) => option.value === expected);
  }

  function options(select: Node): SelectOption[] {
    return [...(select as HTMLSelectElement).options].map((option) => {
      const { index, label, value, selected } = option;
      return { index, label, value, selected, disabled: option.matches(":disabled") };
    });
  }

  function selectOption(node: Node, wanted: SelectOption): boolean {
    const select = node as HTMLSelectElement;
    const option = select.options[wanted.index];
    if (option?.value !== wanted.value || option.label !== wanted.label) return false;
    option.selected = true;
    fire(select, "input", "change");
    return true;
  }

  return {
    page,
    settle,
    text,
    matching,
    attributes,
    measure,
    facts,
    identify,
    at,
    aim,
    across,
    hovered,
    checked,
    scrolled,
    muteContextMenu,
    focus,
    fillPassword,
    value,
    choose,
    holds,
    options,
    selectOption,
    dispatch,
  };
}
