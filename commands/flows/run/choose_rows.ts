// Which rows a run enters: those of which nothing has reached the app, and those that the person names.
import { invalidArguments } from "../../runtime/arguments.ts";
import type { Job, JobRow } from "./job.ts";
import type { Journal } from "./journal.ts";
import { isDone, isUntouched } from "./outcome.ts";
import { namedRows } from "./row_numbers.ts";

/** Also records the rows that the person has found in the app, or has entered by hand. */
export function chooseRows(job: Job, journal: Journal, named: { again?: string[]; done?: string[] }): JobRow[] {
  const again = namedRows(job, "--again", named.again);
  const done = namedRows(job, "--done", named.done);
  const outcomeOf = ({ index }: JobRow) => journal.history.outcomes.get(index);
  for (const row of again) {
    if (done.has(row)) throw invalidArguments(`--again and --done both name row ${row.line}`, "Take it out of one");
    // A command that is repeated after a stop still has its --again.
    if (outcomeOf(row)?.status === "unverified" && journal.history.repeated.has(row.index)) {
      throw invalidArguments(
        `Row ${row.line} has been entered again already, and could be entered twice`,
        "Take it out of --again. If the app still lacks it, run it from a table with another name",
      );
    }
    if (outcomeOf(row)?.status !== "done") continue;
    throw invalidArguments(`Row ${row.line} is done, and would be entered twice`, "Take it out of --again");
  }
  for (const row of done) {
    if (!isDone(outcomeOf(row))) journal.add({ ended: row.index, outcome: { ...outcomeOf(row), status: "marked" } });
  }
  return job.rows.filter((row) => again.has(row) || isUntouched(outcomeOf(row)));
}
