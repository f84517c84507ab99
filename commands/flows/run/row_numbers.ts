// Lists of rows as a person reads and writes them: "4,7-9".
import { quote } from "../../../platform/model/text/text.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import type { Job, JobRow } from "./job.ts";

/** The rows must be in order. */
export function rowNumbers(rows: readonly JobRow[]): string {
  const spans: [number, number][] = [];
  for (const { line } of rows) {
    const last = spans.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else spans.push([line, line]);
  }
  return spans.map(([from, to]) => from === to ? from : `${from}-${to}`).join(",");
}

/** The rows that the values of `flag` name. PowerShell may pass the commas of a list as spaces. */
export function namedRows({ rows }: Job, flag: string, lists: readonly string[] = []): Set<JobRow> {
  const parts = lists.flatMap((list) => list.trim().split(/[\s,]+/));
  return new Set(parts.flatMap((part) => {
    const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(part) ?? [];
    const named = rows.filter(({ line }) => line >= Number(from) && line <= Number(to));
    if (named.length > 0) return named;
    throw invalidArguments(
      `${flag} names ${quote(part, 40)}, which is no row of this run`,
      `Give numbers from the column Row of the results, as in ${flag} 4,7-9`,
    );
  }));
}
