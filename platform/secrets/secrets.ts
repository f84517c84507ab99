// The person's stored passwords. Each is tied to one program or one origin, and is given out for nothing else.
import { enforceLimit } from "../model/errors/limits.ts";
import { Refusal } from "../model/errors/refusal.ts";
import { secretKey } from "../model/text/secret_name.ts";
import { quote } from "../model/text/text.ts";
import { type Permissions, requireSecretGranted } from "../permissions/permissions.ts";
import { homePath, userFolder } from "../store/home.ts";
import { canonicalPath } from "../store/paths.ts";
import { checksum, newerVersion, seal, unseal } from "../store/sealed.ts";
import { deleteCredential, LARGEST_BLOB, readCredential, targetsStartingWith, writeCredential } from "./credentials.ts";

/** Where a secret may go: the full path of an exe, or the origin of a web page. */
export type Recipient = { app: string } | { origin: string };

/** The recipient is in the blob with the value, because the Control Panel can edit a credential's other parts. */
interface Entry {
  name: string;
  recipient: Recipient;
  value: string;
}

/** A moved home folder has secrets of its own. */
function targetPrefix(): string {
  const home = homePath().toLowerCase();
  if (home === userFolder().toLowerCase()) return "cua-driver/secret/";
  return `cua-driver-${checksum(home).toString(16)}/secret/`;
}

function targetOf(name: string): string {
  return targetPrefix() + secretKey(name);
}

function storedText(name: string): string | undefined {
  const blob = readCredential(targetOf(name));
  return blob && new TextDecoder().decode(blob);
}

function requireKnownVersion(name: string, text: string): void {
  if (newerVersion(text) === undefined) return;
  throw new Refusal("stored_by_newer_driver", {
    message: `Cannot use the secret ${quote(name)}: a newer cua-driver stored it. It was left untouched`,
    next: "Update cua-driver, or use another name",
  });
}

function notFound(name: string, reason = "none of that name is stored"): Refusal {
  return new Refusal("secret_not_found", {
    message: `Cannot find the secret ${quote(name)}: ${reason}`,
    next: `The person can store it: cua-driver secret set ${quote(name)} --app <exe>, or --origin <address>`,
  });
}

function readEntry(name: string): Entry {
  const text = storedText(name);
  if (text === undefined) throw notFound(name);
  requireKnownVersion(name, text);
  const entry = unseal(text) as Entry | undefined;
  if (!entry) throw notFound(name, "another program has changed its entry");
  // Windows takes a few more letters for the same than `secretKey` does, and a grant is for one name.
  if (entry.name !== secretKey(name)) throw notFound(name);
  return entry;
}

export function recipientInWords(recipient: Recipient): string {
  return "app" in recipient ? recipient.app : recipient.origin;
}

function isSameRecipient(stored: Recipient, found: Recipient): boolean {
  if ("origin" in stored) return "origin" in found && stored.origin === found.origin;
  return "app" in found && found.app !== "" && canonicalPath(stored.app) === canonicalPath(found.app);
}

/** Creates or replaces a secret. */
export function storeSecret(name: string, recipient: Recipient, value: string): void {
  enforceLimit("secretLength", value.length);
  requireKnownVersion(name, storedText(name) ?? "");
  const entry: Entry = { name: secretKey(name), recipient, value };
  const blob = new TextEncoder().encode(seal(entry));
  if (blob.length > LARGEST_BLOB) {
    throw new Refusal("limit_exceeded", {
      message:
        `Cannot store the secret: with its program's path it is over the ${LARGEST_BLOB} bytes that Windows keeps`,
      next: "Move the program to a shorter path",
    });
  }
  writeCredential(targetOf(name), blob);
}

export function removeSecret(name: string): void {
  requireKnownVersion(name, storedText(name) ?? "");
  if (deleteCredential(targetOf(name))) return;
  throw new Refusal("secret_not_found", {
    message: `Cannot remove the secret ${quote(name)}: none of that name is stored`,
    next: "See the names with `cua-driver secret list`",
  });
}

export function secretNames(): string[] {
  const prefix = targetPrefix();
  return targetsStartingWith(prefix).map((target) => target.slice(prefix.length)).sort();
}

/** Where a secret may go. It refuses if there is no usable secret of that name. */
export function recipientOf(name: string): Recipient {
  return readEntry(name).recipient;
}

/** The refusal for a place where a secret may not go. */
export function secretMisdirected(name: string, reason: string, next: string): Refusal {
  return new Refusal("secret_target_refused", { message: `Cannot enter the secret ${quote(name)}: ${reason}`, next });
}

/** A secret's value, for a password field that was found to belong to `found`. It must go there and nowhere else. */
export function revealSecret(permissions: Permissions, name: string, found: Recipient): string {
  requireSecretGranted(permissions, name);
  const { recipient, value } = readEntry(name);
  if (isSameRecipient(recipient, found)) return value;
  const owner = recipientInWords(found) || "a program that will not say which it is";
  throw secretMisdirected(
    name,
    `it is for ${quote(recipientInWords(recipient))}, and the field belongs to ${quote(owner)}`,
    "Name a field of that program or site. If that has moved, the person can store the secret again",
  );
}
