import type { Tool } from "../runtime/tool.ts";

/** A tool's example as a PowerShell command. The JSON is piped, since PowerShell 5.1 strips an argument's quotes. */
export function exampleCommand({ name, example }: Tool): string {
  const command = `cua-driver ${name}`;
  if (Object.keys(example).length === 0) return command;
  return `'${JSON.stringify(example).replaceAll("'", "''")}' | ${command}`;
}
