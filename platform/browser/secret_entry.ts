// Puts a stored secret into a password field of a page.
import { type Outcome, unverifiable } from "../model/input/outcome.ts";
import { quote } from "../model/text/text.ts";
import type { Permissions } from "../permissions/permissions.ts";
import { revealSecret, secretMisdirected } from "../secrets/secrets.ts";
import type { PageElement } from "./elements.ts";
import { inFrame } from "./frames.ts";
import type { TabLease } from "./tab_lease.ts";

/** Replaces what the field holds. The origin that counts is that of the field's own frame. */
export async function enterSecretOnPage(
  lease: TabLease,
  permissions: Permissions,
  { handle, field, label }: PageElement,
  name: string,
): Promise<Outcome> {
  const next = "Name a field that hides what is typed, and is not read-only";
  if (field !== "password") throw secretMisdirected(name, `${label} is no password field that takes text`, next);
  // Asked first, so that the value never reaches the process of another site.
  const { origin } = await inFrame(lease, handle.frame, "page");
  const value = revealSecret(permissions, name, { origin });
  lease.sent = true;
  if (await inFrame(lease, handle.frame, "fillPassword", handle, origin, value)) {
    return unverifiable("dom", `Entered the secret ${quote(name)} in ${label}; a password is never read back`);
  }
  lease.sent = false;
  throw secretMisdirected(name, `${label} has stopped being a password field of that site`, next);
}
