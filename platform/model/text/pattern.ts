// A caller's regular expression. One can take years over a short text, so it runs under a time limit.
import { Refusal } from "../errors/refusal.ts";
import { quote } from "./text.ts";

const MATCH_MS = 250;

export interface Pattern {
  source: string;
  flags?: string;
}

/** Refuses what is no regular expression. */
export function compile({ source, flags }: Pattern): RegExp {
  try {
    return new RegExp(source, flags);
  } catch {
    throw new Refusal("invalid_arguments", {
      message: `matches is no regular expression: ${quote(`/${source}/${flags ?? ""}`, 80)}`,
      next: "Write it as JavaScript does, without the slashes",
    });
  }
}

export async function matchesPattern(text: string, pattern: Pattern): Promise<boolean> {
  const { runInNewContext } = await import("node:vm");
  const expression = compile(pattern);
  try {
    return runInNewContext("expression.test(text)", { expression, text }, { timeout: MATCH_MS });
  } catch {
    throw new Refusal("invalid_arguments", {
      message: `matches took more than ${MATCH_MS} ms on this text`,
      next: "Simplify the expression, or use text_contains",
    });
  }
}
