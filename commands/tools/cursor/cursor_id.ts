import * as z from "zod";
import { defineAliases } from "../../runtime/aliases.ts";
import { invalidArguments } from "../../runtime/arguments.ts";

/** Hermes Agent names a cursor by its session's label, since each session has one. */
export const CURSOR_ID = defineAliases({
  input: z.object({ cursor_id: z.string().optional() }),
  resolve({ cursor_id }, listed) {
    if (cursor_id === undefined || cursor_id === listed.session) return listed;
    throw invalidArguments("Each session has one cursor, so cursor_id can only repeat session", "Give session alone");
  },
});
