// UI Automation on a Qt element, with posted input in place of the patterns that do less there than they say.
import type { Operator, Plan, Planners, Verb } from "../../elements/operator.ts";
import { lacksFocus } from "../../input/feigned_focus.ts";
import { postKeystroke } from "../../input/posted_keys.ts";
import { parseChord } from "../../model/input/keys.ts";
import type { Table } from "../../model/tables/table.ts";
import { type ElementState, ROW_ROLES } from "../../model/tree/node.ts";
import type { UiaElement } from "./client.ts";
import type { Subject } from "./operator.ts";
import { focusQtField } from "./qt_focus.ts";
import { openQtList } from "./qt_list.ts";
import { pickQtItem } from "./qt_picking.ts";
import { askQt, clickRow, pointOn, revealRow, viewportOf } from "./qt_rows.ts";
import { correctQtState } from "./qt_state.ts";

/** Corrects a state, and tells whether a row is out of view, which Qt does not. Call it inside an accessibility call. */
export async function completeQtState(element: UiaElement, state: ElementState): Promise<void> {
  correctQtState(state);
  if (!ROW_ROLES.has(state.role)) return;
  // A cell shows its text as its name alone.
  state.value ||= state.name;
  if (!state.frame || !pointOn(state.frame, await viewportOf(element))) state.offscreen = true;
}

function planPosting(send: () => Promise<unknown>): Plan {
  return { send, guards: ["no_activate"], slow: true };
}

/** Keys go to the current row, so the row is clicked first. */
function planKey(row: Subject, key: string): Plan {
  return planPosting(async () => {
    await clickRow(row, row.element);
    await postKeystroke(row.host, parseChord([key]), row.deadline);
  });
}

const ROW_PLANNERS: Planners<Subject> = {
  select: (row) => ({
    ...planPosting(() => clickRow(row, row.element)),
    leavesNoState: row.state.selected === undefined,
  }),
  scroll_into_view: (row) => planPosting(() => revealRow(row, row.element)),
  toggle: (row) => row.state.checked === undefined ? undefined : planKey(row, "space"),
  expand: (row) => row.state.expanded === undefined ? undefined : planKey(row, "right"),
  collapse: (row) => row.state.expanded === undefined ? undefined : planKey(row, "left"),
};

const OPENING_VERBS: readonly Verb[] = ["invoke", "expand", "default_action"];

function adviceForPopUp({ role }: ElementState): string {
  return role === "ComboBox" ? "Choose the item with set_value" : "Choose the command with invoke_menu";
}

/** `patterns` is the element's plain UI Automation operator. */
export function qtOperator(subject: Subject, patterns: Operator): Operator {
  const { element, state } = subject;
  return {
    ...patterns,
    // A search would see only the rows in view.
    findRows: undefined,
    async openTable(): Promise<Table | undefined> {
      const table = await patterns.openTable?.();
      if (table || state.role !== "List") return table;
      return await openQtList(subject);
    },
    async read(): Promise<ElementState | undefined> {
      const now = await patterns.read();
      if (now) await askQt(subject, () => completeQtState(element, now));
      return now;
    },
    async plan(verb, args) {
      const planForRow = ROW_ROLES.has(state.role) ? ROW_PLANNERS[verb] : undefined;
      if (planForRow) return planForRow(subject, args);
      if (verb === "take_inner_focus") return state.offscreen ? undefined : planPosting(() => focusQtField(subject));
      if ((verb === "invoke" || verb === "default_action") && !state.actions.includes("invoke")) return undefined;
      if ((verb === "set_text" || verb === "insert_text") && !state.actions.includes("set_value")) return undefined;
      const plan = await patterns.plan(verb, args);
      const opensPopUp = state.expanded === false && OPENING_VERBS.includes(verb);
      if (plan && opensPopUp && lacksFocus(subject.window)) return { ...plan, activates: adviceForPopUp(state) };
      if (!plan || !("name" in args) || state.role === "Tab") return plan;
      return { ...plan, ...planPosting(() => pickQtItem(subject, String(args.name))) };
    },
  };
}
