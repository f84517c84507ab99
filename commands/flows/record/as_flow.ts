// A recording as a flow file.
import { quote } from "../../../platform/model/text/text.ts";
import { lastingPart } from "../../../platform/model/text/titles.ts";
import type { Arguments } from "../../runtime/tool.ts";
import { asLiteral } from "../file/template.ts";
import { titleForFlow } from "../file/title.ts";
import { writeFlow } from "../file/write_flow.ts";
import type { RecordedStep, Recording } from "./recorded_step.ts";

const HINT = "To take a text from a table, write {{Column}} in its place.";

function literal(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(literal);
  return typeof value === "string" ? asLiteral(value) : value;
}

function withLiterals(args: Arguments): Arguments {
  const given = Object.entries(args).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, literal(value)]));
}

function flowStep(step: RecordedStep, window: string | undefined): Arguments {
  const { action, element = {}, point, modifiers, path, ...rest } = step;
  const { window: _title, isInMain: _isInMain, doubt: _doubt, ...parameters } = rest;
  const { name, isWithinId: _isWithinId, ...narrowing } = element;
  // As a target, "#3" would mean a row of a snapshot.
  const label = /^#\d+$/.test(name ?? "") ? { name } : { target: name };
  const place = point && { ...point, coordinate_space: "client" };
  const isOneText = Array.isArray(path) && !path.some((part) => /[>\u2192[]/.test(part));
  const route = isOneText ? path.join(" > ") : path;
  const args = withLiterals({ ...label, ...narrowing, ...place, path: route, modifier: modifiers, ...parameters });
  return { action, ...window !== undefined && { window }, ...args };
}

type Place = Pick<RecordedStep, "window" | "isInMain">;

/** The `window` of a flow or a step. */
function windowName({ window, isInMain }: Place, app: string): string {
  return isInMain ? titleForFlow(window, app) : asLiteral(window);
}

/** Steps stay in their window when its title changes. */
function movesOn(from: Place, to: Place): boolean {
  return to.window !== "" && to.window !== from.window && !(from.isInMain && to.isInMain);
}

function titleNotes(steps: readonly RecordedStep[], app: string): string[] {
  const shortened = steps.find(({ isInMain, window }) => isInMain && lastingPart(window, app));
  if (!shortened) return [];
  return [
    `The window was called ${quote(shortened.window)}. ${quote(windowName(shortened, app))} fits it with any document.`,
    "So close your other documents before a run, or write the whole title in its place.",
  ];
}

export function asFlow({ app, window, steps: recorded }: Recording): string {
  const steps: Arguments[] = [];
  const comments: Record<number, string> = {};
  const firstStep = recorded.find(({ action }) => action);
  let current: Place = firstStep?.window ? firstStep : { window, isInMain: true };
  const first = windowName(current, app.name);
  let doubts: string[] = [];
  for (const step of recorded) {
    if (step.doubt) doubts.push(`CHECK: ${step.doubt}`);
    if (!step.action) continue;
    comments[steps.length] = doubts.join("\n");
    doubts = [];
    const moves = movesOn(current, step);
    steps.push(flowStep(step, moves ? windowName(step, app.name) : undefined));
    if (moves) current = step;
  }
  const lastDoubts = doubts.map((doubt) => `After the last step, ${doubt}`);
  const top = [HINT, ...titleNotes(recorded, app.name), ...lastDoubts].join("\n");
  return writeFlow({ app: asLiteral(app.name), window: first || undefined, steps }, { top, steps: comments });
}
