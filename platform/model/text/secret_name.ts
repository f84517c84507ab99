export const SECRET_NAME_RULE = "a secret's name is up to 100 letters, digits, spaces and . _ @ -";

/** The pattern stays inside the function: as a constant, its Unicode classes would be built at every start. */
export function isSecretName(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N} ._@-]{0,99}$/u.test(name);
}

/** A secret's name as it is stored and compared. Like Windows, we ignore its case. */
export function secretKey(name: string): string {
  return name.normalize().toLowerCase();
}
