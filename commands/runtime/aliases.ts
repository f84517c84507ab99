// Other ways to write a tool's parameters. They are accepted and never listed, and a policy sees what they stand for.
import type * as z from "zod";

export interface Aliases<Input extends z.ZodObject = z.ZodObject> {
  input: Input;
  /** The call's arguments under their listed names. `listed` holds the other arguments, which are not checked yet. */
  resolve(aliases: z.output<Input>, listed: Record<string, unknown>): Record<string, unknown>;
}

export function defineAliases<Input extends z.ZodObject>(aliases: Aliases<Input>): Aliases<Input> {
  return aliases;
}
