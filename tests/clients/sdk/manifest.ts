/** A manifest for the bounded mode, which grants these tools on one app. */
export function manifestFor(pid: number, tools: string[]): string {
  return `version: 3
expires_after: 1h
idle_timeout: 10m
allow: { tools: [${tools.join(", ")}] }
resources: { desktop: { applications: [${pid}] } }`;
}
