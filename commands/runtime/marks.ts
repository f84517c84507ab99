// Marks say what a parameter means, so that policies, recordings and batches never go by its name.
import type * as z from "zod";
import type { Arguments, Tool } from "./tool.ts";

export type Mark =
  /** A file or folder. A policy judges it by where it leads. */
  | "path"
  /** Never written into a recording. */
  | "secret"
  /** The name of a stored secret. A recording keeps it, and a flow checks that it exists. */
  | "secret_name"
  /** Text that is typed at the focus. A recording leaves it out where it may land in a password field. */
  | "typed_text"
  /** As "typed_text", for a value that goes to the named element and nowhere else. */
  | "typed_value"
  /** A key or a chord. It counts as typed if it makes a character. */
  | "keys"
  /** The modifiers that are held with the "keys". */
  | "modifiers"
  /** Left out of a recording altogether, since a replay has no use for it. */
  | "omitted"
  /** A list of which a recording keeps only the length. */
  | "counted"
  /** It means nothing outside its own call or session, so a replay leaves it out. */
  | "transient"
  /** It says which tab is meant, and a step's checks are about that tab too. */
  | "tab"
  /** Deprecated, for macOS, or a second name. It is accepted, but `--tools core` does not list it. */
  | "legacy"
  /** It serves programs more than models, so `--tools core` does not list it either. */
  | "for_code"
  /** It is of use only in the foreground, so it is not listed where that is forbidden. */
  | "foreground";

const marks = new WeakMap<z.ZodType, Mark[]>();

/** Marks a parameter. Give it the finished schema, because each of zod's methods makes a new one. */
export function marked<Schema extends z.ZodType>(schema: Schema, ...given: Mark[]): Schema {
  marks.set(schema, given);
  return schema;
}

/** The names of a tool's parameters that have the mark. */
export function parametersMarked({ input }: Tool, mark: Mark): string[] {
  return Object.keys(input.shape).filter((name) => marks.get(input.shape[name])?.includes(mark));
}

/** The arguments of a call whose parameters have the mark. */
export function argumentsMarked(tool: Tool, args: Arguments, mark: Mark): Arguments {
  const given = parametersMarked(tool, mark).filter((name) => args[name] !== undefined);
  return Object.fromEntries(given.map((name) => [name, args[name]]));
}
