import { REDACTED } from "../../platform/model/text/redact.ts";
import type { ActionFile } from "../../platform/recording/folder.ts";
import type { Catalog } from "../runtime/catalog.ts";
import type { Arguments } from "../runtime/tool.ts";

export interface TurnStep {
  /** As a batch takes it. An argument that was not recorded is left out. */
  step: { tool: string; args: Arguments };
  /** The names of those arguments. */
  missing: string[];
  /** Whether `app` and `window` are the whole process name and title of the window that was found. */
  namesExactly: boolean;
}

/** The step that repeats a turn, or why there is none to repeat. Upstream's turns have only their own arguments. */
export function stepOfTurn({ stepNames }: Catalog, action: ActionFile): TurnStep | string {
  const { tool, replay } = action;
  if (action.redacted) return "it held a value that was redacted";
  const sentNothing = replay === undefined ? action.result_error : replay === null;
  if (sentNothing) return "it was refused when it was recorded";
  if (!stepNames.includes(tool)) return "it is no action that a batch can take";
  const { session: _, ...args } = replay ?? action.arguments;
  const missing = Object.keys(args).filter((name) => args[name] === REDACTED);
  for (const name of missing) delete args[name];
  return { step: { tool, args }, missing, namesExactly: typeof replay?.app === "string" };
}
