// A recording as a flow file.
import type { Arguments } from "../../runtime/tool.ts";
import { asLiteral } from "../file/template.ts";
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
  const { action, element = {}, point, modifiers, path, window: _title, doubt: _doubt, ...parameters } = step;
  const { name, isWithinId: _isWithinId, ...narrowing } = element;
  // As a target, "#3" would mean a row of a snapshot.
  const label = /^#\d+$/.test(name ?? "") ? { name } : { target: name };
  const place = point && { ...point, coordinate_space: "client" };
  const isOneText = Array.isArray(path) && !path.some((part) => /[>\u2192[]/.test(part));
  const route = isOneText ? path.join(" > ") : path;
  return withLiterals({
    action,
    window,
    ...label,
    ...narrowing,
    ...place,
    path: route,
    modifier: modifiers,
    ...parameters,
  });
}

export function asFlow({ app, window, steps: recorded }: Recording): string {
  const steps: Arguments[] = [];
  const comments: Record<number, string> = {};
  let current = recorded.find(({ action }) => action)?.window || window;
  const first = current;
  let doubts: string[] = [];
  for (const step of recorded) {
    if (step.doubt) doubts.push(`CHECK: ${step.doubt}`);
    if (!step.action) continue;
    comments[steps.length] = doubts.join("\n");
    doubts = [];
    const movesOn = step.window !== "" && step.window !== current;
    steps.push(flowStep(step, movesOn ? step.window : undefined));
    if (movesOn) current = step.window;
  }
  const top = [HINT, ...doubts.map((doubt) => `After the last step, ${doubt}`)].join("\n");
  return writeFlow({ ...withLiterals({ app: app.name, window: first || undefined }), steps }, { top, steps: comments });
}
