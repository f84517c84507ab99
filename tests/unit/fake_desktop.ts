// A desktop of fake surfaces, and a catalog of tools that the product does not have, for testing batches on any OS.
import * as z from "zod";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { runBatch } from "../../commands/batch/run_batch.ts";
import { defineVerb } from "../../commands/batch/step_verb.ts";
import { callTool } from "../../commands/runtime/call.ts";
import { WINDOW } from "../../commands/runtime/window_arguments.ts";
import { SELECTOR } from "../../commands/targets/addressing.ts";
import { awaitCondition, CONDITION, WAIT_STEP, WAIT_TIME } from "../../commands/tools/checks/waiting.ts";
import { STEP_VERBS } from "../../commands/tools/step_verbs.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { selectNodes } from "../../platform/model/selectors/selector.ts";
import { CHECKABLE, requireKind } from "../../platform/model/tree/element_kinds.ts";
import { memoryStore } from "../../platform/store/session_store.ts";
import { resolveSelector } from "../../platform/surface/find.ts";
import { node } from "./nodes.ts";

export class FakeSurface {
  noun = "window";
  place = "in the fake";
  /** The modal dialog that is open over it, and for a dialog the window that it blocks. */
  dialog?: FakeSurface;
  owner?: FakeSurface;
  hasCrashed = false;
  truncated?: string;
  /** What the app does when an element is pressed, by the element's name. */
  handlers = {};
  nodes;
  window;

  constructor(id: number, title: string, elements: [role: string, name: string][]) {
    this.window = { id, title, label: `"${title}"`, exists: true, pid: 1, app: { name: "one.exe" } };
    const rows = elements.map(([role, name]) => node(1, role, name, { actions: role === "Text" ? [] : ["invoke"] }));
    this.nodes = [node(0, "Window", title), ...rows];
  }

  get isBlocked() {
    return Boolean(this.dialog?.window.exists);
  }

  /** Shows another surface as a modal dialog. */
  ask(dialog: FakeSurface) {
    this.dialog = dialog;
    dialog.owner = this;
    dialog.window.exists = true;
  }

  close() {
    this.window.exists = false;
  }

  readTree() {
    return Promise.resolve({ nodes: this.nodes, truncated: this.truncated });
  }

  appHasEnded() {
    return Promise.resolve(this.hasCrashed);
  }

  add(role: string, name: string) {
    this.nodes.push(node(1, role, name));
  }

  remove(name: string) {
    this.nodes = this.nodes.filter((one) => one.name !== name);
  }
}

/** `run(request)` runs a batch on the surfaces, and `journal` says what reached them. */
export function fakeDesktop(...surfaces: FakeSurface[]) {
  const journal: string[] = [];
  const front = ({ window, window_id, app }) =>
    surfaces.find((one) => {
      const { id, title, exists } = one.window;
      const isNamed = id === window_id || title === window || (app && (window ?? window_id) === undefined);
      return exists && isNamed && (app ?? one.window.app.name) === one.window.app.name;
    });
  const finder = {
    front,
    atStart: (window) => window,
    openIds: () => surfaces.filter(({ window }) => window.exists).map(({ window }) => window.id),
    dialogOver: (surface) => surface.isBlocked ? surface.dialog : undefined,
    ownersOf: ({ owner }) => owner ? [owner] : [],
    mayHold: ({ nodes }, selector) => Promise.resolve(selectNodes(nodes, selector).length > 0),
    describe({ window, nodes }) {
      const names = (wanted) => nodes.filter(({ role }) => role === wanted).map(({ name }) => name);
      const text = names("Edit").length === 0 ? names("Text").join() : undefined;
      return Promise.resolve({ window_id: window.id, title: window.title, text, buttons: names("Button") });
    },
    only(args) {
      const missing = new Refusal("window_target_not_found", { message: "No such fake", next: "Name another" });
      return front(args) ? Promise.resolve(front(args)) : Promise.reject(missing);
    },
  };
  const common = { summary: "A fake.", example: {}, touches: "nothing", anywhere: true, output: z.looseObject({}) };
  const tools = {
    tap: {
      ...common,
      risk: "input",
      input: z.object({ ...WINDOW, ...SELECTOR, verdict: z.looseObject({}).optional() }),
      step: { judge: ({ verdict, actedOn }) => ({ status: "unconfirmed", actedOn, ...verdict }) },
      async run(call, args) {
        const surface = front(args);
        const { node } = await resolveSelector(surface, args, call, call.step.findMs);
        if (call.step.needs) requireKind(node, call.step.needs);
        journal.push(`${surface.window.title}: ${node.name}`);
        surface.handlers[node.name]?.();
        return { text: `Tapped ${node.name}`, data: { verdict: args.verdict, actedOn: surface.window.id } };
      },
    },
    hit_key: {
      ...common,
      risk: "input",
      input: z.object({ ...WINDOW }),
      step: { goesToFocus: () => true },
      run(_, args) {
        journal.push(`${front(args).window.title}: key`);
        return { text: "Pressed", data: {} };
      },
    },
    open: {
      ...common,
      risk: "launch",
      input: z.object({ title: z.string() }),
      step: { shortForm: "title", opensWindow: true, judge: (opened) => ({ status: "done", opened }) },
      run: (_, { title }) => ({ text: "Opened", data: { window_id: front({ window: title }).window.id } }),
    },
    until: {
      ...common,
      risk: "read",
      input: z.object({ ...WINDOW, ...SELECTOR, ...CONDITION, ...WAIT_TIME }),
      step: { ...WAIT_STEP, windowMayBeAbsent: true },
      run: (call, wait) => awaitCondition(call, wait, () => front(wait)),
    },
    batch: {
      ...common,
      risk: "input",
      input: z.looseObject({}),
      run(call, { steps, ...window }) {
        return runBatch(call, { verbs: [tick, ...STEP_VERBS], finder }, { steps, window, delayMs: 0 });
      },
    },
  };
  const tick = defineVerb({
    names: ["tick"],
    input: z.looseObject({}),
    toWork: (args) => ({ tool: "tap", args, needs: CHECKABLE }),
  });
  const catalog = {
    names: Object.keys(tools),
    stepNames: ["tap", "hit_key", "open", "until"],
    surfaces: { window: { wait: "until", look: "none", lookDefaults: {} } },
    load: (name) => Promise.resolve({ name, ...tools[name] }),
  };
  const runtime = { catalog, startRecording: () => Promise.resolve(undefined) };
  const caller = { authority: authorityFrom({}), store: memoryStore(), origin: {}, cwd: "." };
  const run = async (request) => (await callTool(runtime, "batch", request, caller)).structuredContent;
  return { run, journal };
}
