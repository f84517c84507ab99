/**
 * Has HTTPS trust Windows' root certificates beside Deno's own, since a company's proxy signs with one of those.
 * Deno reads this once, when the process makes its first HTTP client.
 */
export function trustSystemCertificates(): void {
  if (!Deno.env.get("DENO_TLS_CA_STORE")) Deno.env.set("DENO_TLS_CA_STORE", "mozilla,system");
}
