// The parameter by which a tool that enters text takes a stored secret in place of that text.
import * as z from "zod";
import { isSecretName, SECRET_NAME_RULE } from "../../platform/model/text/secret_name.ts";
import { requireSecretGranted } from "../../platform/permissions/permissions.ts";
import type { Authority } from "../authority/authority.ts";
import { invalidArguments, requiredUnless } from "../runtime/arguments.ts";
import { marked } from "../runtime/marks.ts";
import type { Arguments } from "../runtime/tool.ts";

const SECRET = marked(
  z.string().refine(isSecretName, SECRET_NAME_RULE).optional().describe(
    "In place of the text: the name of a password that the person has stored. It replaces what a password field holds",
  ),
  "secret_name",
  "for_code",
);

/** A tool's input with `secret` added, which can stand in for the parameter `text`. */
export function withSecret<Shape extends z.ZodRawShape>(
  text: keyof Shape & string,
  shape: Shape,
): z.ZodObject<Shape & { secret: typeof SECRET }> {
  return z.object({ ...shape, secret: SECRET }).check(requiredUnless(text, "secret"));
}

/** Refuses a secret that is not granted, or that comes with any of `excluded`, before a batch's first step is run. */
export function checkSecret(secret: string | undefined, { permissions }: Authority, excluded: Arguments): void {
  if (secret === undefined) return;
  const other = Object.keys(excluded).find((name) => excluded[name] !== undefined);
  if (other) throw invalidArguments(`secret cannot be combined with ${other}`, `Leave ${other} out`);
  requireSecretGranted(permissions, secret);
}
