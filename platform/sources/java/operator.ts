import type { Operator, Plan, Planners } from "../../elements/operator.ts";
import { chooseItem } from "../../model/selectors/choice.ts";
import { CHOOSER } from "../../model/tree/element_kinds.ts";
import { describe } from "../../model/tree/render.ts";
import { findJavaRows, itemNames, javaTable } from "./rows.ts";
import { planOperation, type Subject } from "./subject.ts";
import { TEXT_PLANNERS } from "./text.ts";

/** The share of the time that stepping a slider may take, so that some is left to read it back. */
const STEPPING_SHARE = 0.7;

function planPress(subject: Subject): Plan {
  return planOperation(subject, { kind: "press" });
}

function planInvoke(subject: Subject): Plan | undefined {
  return subject.state.actions.includes("invoke") ? planPress(subject) : undefined;
}

function planExpand(subject: Subject): Plan | undefined {
  const { expanded, opensMenu } = subject.state;
  if (expanded !== false) return undefined;
  // Swing asks for the focus as it opens a menu.
  return { ...planPress(subject), activates: opensMenu ? "Use invoke_menu, which needs no open menu" : undefined };
}

function planCollapse(subject: Subject): Plan | undefined {
  if (subject.state.expanded !== true) return undefined;
  return subject.state.opensMenu ? planOperation(subject, { kind: "close_menu" }) : planPress(subject);
}

function planSelect(subject: Subject): Plan | undefined {
  const { actions, role } = subject.state;
  if (!actions.includes("select")) return undefined;
  return role === "RadioButton" ? planPress(subject) : planOperation(subject, { kind: "select" });
}

async function planPick(subject: Subject, { name }: { name: string }): Promise<Plan | undefined> {
  const { state, helper, target } = subject;
  if (!CHOOSER.includes(state)) return undefined;
  const items = (await itemNames(subject)).map((text, index) => ({ name: text, index }));
  const takesAnyText = state.actions.includes("text");
  if (takesAnyText && !items.some((item) => item.name === name)) return undefined;
  const item = chooseItem(items, name, describe(state));
  async function tookEffect(): Promise<boolean> {
    const row = await helper.ask("rowNode", [target, item.index, null], subject);
    return row?.selected === true && row.name === item.name;
  }
  const plan = planOperation(subject, { kind: "choose", ...item });
  return state.role === "ComboBox" ? plan : { ...plan, tookEffect };
}

const PLANNERS: Planners<Subject> = {
  ...TEXT_PLANNERS,
  invoke: planInvoke,
  default_action: planInvoke,
  toggle: (subject) => subject.state.actions.includes("toggle") ? planPress(subject) : undefined,
  select: planSelect,
  expand: planExpand,
  collapse: planCollapse,
  pick: planPick,
  set_number(subject, { value }) {
    if (!subject.state.actions.includes("set_value")) return undefined;
    return planOperation(subject, { kind: "step_to", value, budgetMs: subject.deadline.remaining * STEPPING_SHARE });
  },
  take_focus: (subject) => planOperation(subject, { kind: "focus" }),
};

export function javaOperator(found: Subject): Operator {
  let subject = found;
  return {
    via: "java",
    assignsValue: true,
    async read() {
      const now = await subject.helper.ask("inspect", [subject.target, "after_action"], subject);
      if (now) subject = { ...subject, ...now };
      return now?.state;
    },
    findRows: (name) => findJavaRows(subject, name),
    openTable: () => Promise.resolve(javaTable(subject)),
    plan: (verb, args) => PLANNERS[verb]?.(subject, args),
  };
}
