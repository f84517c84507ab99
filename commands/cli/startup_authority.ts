import type { Authority } from "../authority/authority.ts";
import { AUTHORITY_FLAGS, type FlagValues } from "../authority/flags.ts";
import { readAuthority } from "../authority/settings.ts";
import { KNOWN_TOOLS } from "./known_tools.ts";

const FLAG_NAMES = AUTHORITY_FLAGS.flatMap(({ name, alias }) => alias ? [name, alias] : [name]);

/** Most lines have no authority flag, and are spared the loading of the parser. */
async function splitLine(argv: string[]): Promise<{ given: FlagValues; rest: string[] }> {
  const mayHaveFlag = argv.some((word) => FLAG_NAMES.some((name) => word.startsWith(name)));
  if (!mayHaveFlag) return { given: new Map(), rest: argv };
  const { takeAuthorityFlags } = await import("./authority_flags.ts");
  return takeAuthorityFlags(argv);
}

function isBridge([command, ...words]: string[]): boolean {
  return command === "mcp" && words.some((word) => /^--socket(=|$)/.test(word));
}

/** Decides this process's authority, once, and returns it with the rest of the command line. */
export async function decideAuthority(argv: string[]): Promise<{ authority: Authority; rest: string[] }> {
  const { given, rest } = await splitLine(argv);
  return { authority: await readAuthority(given, KNOWN_TOOLS, isBridge(rest)), rest };
}
