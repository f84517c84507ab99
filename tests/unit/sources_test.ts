import assert from "node:assert/strict";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { chooseItem } from "../../platform/model/selectors/choice.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { gapInWords, sourceGap } from "../../platform/model/tree/gap.ts";
import { DEFAULT_TREE_LIMITS } from "../../platform/model/tree/node.ts";
import { ALL_PERMISSIONS } from "../../platform/permissions/permissions.ts";
import { combineSources } from "../../platform/sources/combine.ts";
import { findByName } from "../../platform/sources/find.ts";
import { findAgain } from "../../platform/sources/find_again.ts";
import { elementKey, isKnownByName, ownHandleOf } from "../../platform/sources/identity.ts";
import { SOURCES, sourcesFor } from "../../platform/sources/sources.ts";
import { node } from "./nodes.ts";

const WINDOW = { id: 1, className: "Plain", label: '"Form"', quirk: {} };
const CHILD_HANDLE = 7;

/** Reads rows such as "1 Button Save" as a source would, within the limits. A pane is the window `CHILD_HANDLE`. */
function treeOf(reader: string, rows: string[], limits = DEFAULT_TREE_LIMITS) {
  const all = rows.map((row) => {
    const [depth, role, name] = row.split(" ");
    const locator = { reader, name, handle: role === "Pane" ? CHILD_HANDLE : undefined };
    return node(Number(depth), role, name, { locator, actions: role === "Button" ? ["invoke"] : [] });
  });
  const shallow = all.filter(({ depth }) => depth <= limits.maxDepth);
  const tree = { reader, nodes: shallow.slice(0, limits.maxElements) };
  if (shallow.length < all.length) tree.truncated = "max_depth";
  if (tree.nodes.length < shallow.length) tree.truncated = "max_elements";
  return tree;
}

/** A source whose window has these rows below it. It counts its reads. */
function fakeSource(name: string, rank: string, rows: string[], more: object = {}) {
  return {
    name,
    rank,
    reads: 0,
    appliesTo: () => true,
    read(_window, limits) {
      this.reads++;
      return Promise.resolve(treeOf(name, ["0 Window Form", ...rows], limits));
    },
    keyOf: (locator) => `${name}:${locator.name}`,
    ownHandleOf: (locator) => locator.handle,
    ...more,
  };
}

/** A source that serves only the child window. */
function childSource(read = (limits) => treeOf("java", ["0 Group Applet", "1 Button Run"], limits)) {
  return fakeSource("java", "primary", [], {
    appliesTo: () => false,
    childWindows: { list: () => [CHILD_HANDLE], read: (_window, _handle, limits) => Promise.resolve(read(limits)) },
  });
}

function failing(error: Error) {
  return { read: () => Promise.reject(error) };
}

function read(sources, { window = WINDOW, limits = {}, requireResponsive = () => Promise.resolve() } = {}) {
  return combineSources({
    window,
    limits: { ...DEFAULT_TREE_LIMITS, ...limits },
    deadline: new Deadline(5000),
    permissions: ALL_PERMISSIONS,
    sources,
    requireResponsive,
  });
}

function rowsOf(tree): string[] {
  return tree.nodes.map(({ depth, role, name }) => `${depth} ${role} ${name}`);
}

Deno.test("a source that applies by window class reads only such windows, and no other primary one does", async () => {
  const java = fakeSource("java", "primary", [], { appliesTo: (window) => window.className === "SunAwtFrame" });
  const general = fakeSource("general", "primary", ["1 Button Save"]);
  assert.equal((await read([java, general], { window: { ...WINDOW, className: "SunAwtFrame" } })).reader, "java");
  assert.equal(general.reads, 0);
  assert.equal((await read([java, general])).reader, "general");
});

Deno.test("MSAA comes before UI Automation only where the toolkit's row says so", () => {
  const primary = (quirk) => sourcesFor({ ...WINDOW, quirk }, "primary", SOURCES)[0].name;
  assert.deepEqual([primary({}), primary({ reader: "msaa" })], ["uia", "msaa"]);
});

Deno.test("a fallback is asked only while there is nothing to act on", async () => {
  const fallback = fakeSource("fallback", "fallback", ["1 Button Save"]);
  assert.equal((await read([fakeSource("main", "primary", ["1 Button Save"]), fallback])).reader, "main");
  assert.equal(fallback.reads, 0);
  assert.equal((await read([fakeSource("main", "primary", ["1 Text Hello"]), fallback])).reader, "fallback");
});

Deno.test("a window that no source finds anything in is reported as empty", async () => {
  const tree = await read([fakeSource("main", "primary", []), fakeSource("fallback", "fallback", [])]);
  assert.deepEqual(tree.gap, { kind: "ax_tree_empty" });
});

Deno.test("a tree that a limit cut down to the window is truncated, not empty", async () => {
  const sources = [fakeSource("main", "primary", []), fakeSource("fallback", "fallback", ["1 Button Save"])];
  const byCount = await read(sources, { limits: { maxElements: 1 } });
  assert.deepEqual([byCount.truncated, byCount.gap], ["max_elements", undefined]);
  const byDepth = await read(sources, { limits: { maxDepth: 0 } });
  assert.deepEqual([byDepth.truncated, byDepth.gap], ["max_depth", undefined]);
});

Deno.test("a source's failure is a gap if another finds something, and a refusal if none does", async () => {
  const broken = fakeSource("main", "primary", [], failing(new Error("It broke")));
  const tree = await read([broken, fakeSource("fallback", "fallback", ["1 Button Save"])]);
  assert.deepEqual(tree.gap, { kind: "accessibility_failed", cause: "It broke" });
  await assert.rejects(read([broken, fakeSource("fallback", "fallback", [])]), { code: "tree_unavailable" });
});

Deno.test("a failure that only means the window is not supported leaves no gap", async () => {
  const unsupported = { ...failing(new Error("No provider")), meansUnsupported: () => Promise.resolve(true) };
  const fallback = fakeSource("fallback", "fallback", ["1 Button Save"]);
  assert.equal((await read([fakeSource("main", "primary", [], unsupported), fallback])).gap, undefined);
});

Deno.test("no other source is tried after a cancellation, or on a window that has stopped answering", async () => {
  const fallback = fakeSource("fallback", "fallback", ["1 Button Save"]);
  const cancelled = new Refusal("cancelled", { message: "Cancelled", next: "" });
  await assert.rejects(read([fakeSource("main", "primary", [], failing(cancelled)), fallback]), cancelled);
  const frozen = new Refusal("app_not_responding", { message: "Frozen", next: "" });
  const broken = fakeSource("main", "primary", [], failing(new Error("It broke")));
  await assert.rejects(read([broken, fallback], { requireResponsive: () => Promise.reject(frozen) }), frozen);
  assert.equal(fallback.reads, 0);
});

Deno.test("a source says in its own words why it found nothing", async () => {
  const gap = { ...sourceGap("java_bridge_off", "the bridge is not enabled"), explainsEmptyTree: true };
  const java = fakeSource("java", "primary", [], {
    read: () => Promise.resolve({ ...treeOf("java", ["0 Window Form"]), gap }),
  });
  const tree = await read([java, fakeSource("fallback", "fallback", ["1 Pane Canvas"])]);
  assert.equal(gapInWords(tree.gap), "java_bridge_off: the bridge is not enabled");
});

const AROUND_CHILD = ["1 Group Box", "2 Pane Host", "3 Text Stub", "1 Button Close"];

Deno.test("a child window's own source replaces its node and what was below it", async () => {
  const tree = await read([childSource(), fakeSource("main", "primary", AROUND_CHILD)]);
  assert.deepEqual(rowsOf(tree), ["0 Window Form", "1 Group Box", "2 Group Applet", "3 Button Run", "1 Button Close"]);
  assert.deepEqual(tree.nodes.map(({ locator }) => locator.reader), ["main", "main", "java", "java", "main"]);
  assert.deepEqual([tree.reader, tree.truncated, tree.gap], ["main", undefined, undefined]);
});

Deno.test("a child window that the outer tree lacks comes last, and counts as content", async () => {
  const tree = await read([childSource(), fakeSource("main", "primary", [])]);
  assert.deepEqual(rowsOf(tree), ["0 Window Form", "1 Group Applet", "2 Button Run"]);
  assert.equal(tree.gap, undefined);
});

Deno.test("the limits hold for a tree together with its child windows", async () => {
  const sources = [childSource(), fakeSource("main", "primary", ["1 Pane Host", "1 Button Close"])];
  const kept = ["0 Window Form", "1 Group Applet", "1 Button Close"];
  const byCount = await read(sources, { limits: { maxElements: 3 } });
  assert.deepEqual([rowsOf(byCount), byCount.truncated], [kept, "max_elements"]);
  const byDepth = await read(sources, { limits: { maxDepth: 1 } });
  assert.deepEqual([rowsOf(byDepth), byDepth.truncated], [kept, "max_depth"]);
});

Deno.test("a child window that cannot be read is a gap, and the rest of the tree stays", async () => {
  const broken = childSource(() => {
    throw new Error("It broke");
  });
  const tree = await read([broken, fakeSource("main", "primary", AROUND_CHILD)]);
  assert.deepEqual(rowsOf(tree).slice(1), AROUND_CHILD);
  assert.equal(gapInWords(tree.gap), "java_failed: It broke");
});

Deno.test("the search by name takes no shortcut past a child window's source", async () => {
  const main = fakeSource("main", "primary", [], { readNamed: () => assert.fail("it took the shortcut") });
  const context = { deadline: new Deadline(5000), permissions: ALL_PERMISSIONS };
  assert.equal(await findByName(WINDOW, { name: "Run" }, context, [childSource(), main]), undefined);
});

Deno.test("a node is found again by the source that read it, and never as a look-alike", async (t) => {
  const [wanted] = treeOf("java", ["1 Button Run"]).nodes;
  let disposals = 0;
  const findAs = (state, more = {}) => {
    const element = state && { state, [Symbol.dispose]: () => disposals++ };
    const java = fakeSource("java", "primary", [], { find: () => Promise.resolve(element), ...more });
    return findAgain(WINDOW, wanted, new Deadline(5000), [fakeSource("main", "primary", []), java]);
  };
  const stale = { code: "stale_element_token" };

  await t.step("an element with an id may change its name", async () => {
    assert.equal((await findAs({ role: "Button", name: "Stop" })).state.name, "Stop");
  });
  await t.step("one that is gone is stale", () => assert.rejects(findAs(undefined), stale));
  await t.step("a look-alike is stale, and is released", async () => {
    await assert.rejects(findAs({ role: "Edit", name: "Run" }), stale);
    await assert.rejects(findAs({ role: "Button", name: "Stop" }, { isPositional: () => true }), stale);
    await assert.rejects(findAs({ role: "Button", name: "Run" }, { isSameElement: () => false }), stale);
    assert.equal(disposals, 3);
  });
});

Deno.test("a stored locator of an unknown source is a stale token, and still has an identity", async () => {
  const [first, second] = treeOf("from_a_later_version", ["1 Button Run", "1 Button Stop"]).nodes;
  await assert.rejects(findAgain(WINDOW, first, new Deadline(5000)), { code: "stale_element_token" });
  assert.notEqual(elementKey(first.locator), elementKey(second.locator));
});

Deno.test("each source understands its locators as session files store them", () => {
  const stored = [
    { reader: "uia", runtimeId: [42, 9], host: 9, isHost: true },
    { reader: "uia", runtimeId: [7, 3], host: 9 },
    { reader: "messages", handle: 9, controlId: 1, className: "ListBox" },
    { reader: "messages", handle: 9, controlId: 1, className: "ListBox", item: 0 },
    { reader: "msaa", path: [{ index: 2, of: 3, within: "" }, { index: 0, of: 1, within: "Tools" }] },
  ];
  assert.deepEqual(stored.map((locator) => elementKey(locator)), ["42,9", "7,3", "9/", "9/0", "2/0"]);
  assert.deepEqual(stored.map((locator) => ownHandleOf(locator)), [9, undefined, 9, undefined, undefined]);
  const knownByName = stored.map((locator) => isKnownByName({ role: "Button", locator }));
  assert.deepEqual(knownByName, [false, false, false, true, true]);
});

Deno.test("among items that differ only by an ampersand, the one that is spelled so is chosen", () => {
  const items = [{ name: "ATT" }, { name: "AT&T" }, { name: "&Open" }];
  const choose = (name: string) => chooseItem(items, name, "the list").name;
  assert.deepEqual(["AT&T", "ATT", "at&t", "att", "open"].map(choose), ["AT&T", "ATT", "AT&T", "ATT", "&Open"]);
});
