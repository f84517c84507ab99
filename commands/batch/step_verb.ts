import type * as z from "zod";
import type { ElementKind } from "../../platform/model/tree/element_kinds.ts";
import type { Catalog } from "../runtime/catalog.ts";
import type { Arguments } from "../runtime/tool.ts";
import type { WindowArguments } from "../runtime/window_arguments.ts";

/** A call of a tool, as a step asks for it. */
export interface ToolWork {
  tool: string;
  args: Arguments;
  /** The kind of element that it applies to. Any other is refused, with nothing sent. */
  needs?: ElementKind;
  /** The next step to suggest if the element is not found. */
  ifNotFound?: string;
}

/** A step that only lets time pass. */
export interface Pause {
  pauseMs: number;
  /** The window that it passes on to later steps. */
  window: WindowArguments;
}

export type Work = ToolWork | Pause;

/** A word that a step can use besides a tool's name, such as `check` or `menu`. */
export interface StepVerb<Input extends z.ZodObject = z.ZodObject> {
  /** The first is its name, and the others mean the same. */
  names: string[];
  /** A typical step, without its `action`. The refusal of a miswritten one shows it. */
  example: Arguments;
  /** What text alone stands for, as in `{"menu": "File > Save"}`. Default: `name`. */
  shortForm?: string | ((given: unknown) => Arguments);
  /** Its own parameters. It is a loose object: the others, such as the target, go on to the tool. */
  input: Input;
  toWork(args: z.output<Input>): Work;
}

export function defineVerb<Input extends z.ZodObject>(verb: StepVerb<Input>): StepVerb<Input> {
  return verb;
}

/** All that a step can name. */
export interface StepVocabulary {
  catalog: Catalog;
  verbs: readonly StepVerb[];
}
