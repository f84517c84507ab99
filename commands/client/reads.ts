// A locator's reads, which are the same in a window and on a page. None gives a part as if it were the whole.
import { DriverError } from "./driver_error.ts";
import type { Aim, Scope, Table, TimeoutOptions } from "./scope.ts";
import type { ToolFields } from "./tool_types.ts";

type Sought = Aim<TimeoutOptions>;

async function onlyMatch(scope: Scope, aim: Sought): Promise<ToolFields["read_elements"]["elements"][number]> {
  const { elements } = await scope.call("read_elements", { ...scope.element(aim), single: true });
  const match = elements[0]!;
  if (!match.value_truncated) return match;
  const reason = "The text is longer than can be read at once";
  throw new DriverError({ code: "limit_exceeded", reason, next: "Read it a page at a time with read_text" });
}

export async function readText(scope: Scope, aim: Sought): Promise<string> {
  return (await onlyMatch(scope, aim)).text;
}

export async function readValue(scope: Scope, aim: Sought): Promise<string> {
  const { role, name, value } = await onlyMatch(scope, aim);
  if (value !== undefined) return value;
  const reason = `${role} ${JSON.stringify(name)} has no value, or holds a password`;
  throw new DriverError({ code: "action_unsupported", reason, next: "For the text that it shows, use textContent" });
}

export async function readCount(scope: Scope, aim: Sought): Promise<number> {
  const { count, incomplete } = await scope.call("read_elements", { ...scope.element(aim), limit: 0 });
  if (!incomplete) return count;
  const reason = `There may be more matches than the ${count} found: ${incomplete}`;
  throw new DriverError({ code: "tree_unavailable", reason, next: "For the rows of a long list, use table" });
}

export async function readTable(scope: Scope, aim: Sought): Promise<Table> {
  const rows: string[][] = [];
  for (;;) {
    const page = await scope.call("read_table", { ...scope.element(aim), offset: rows.length });
    rows.push(...page.rows);
    if (page.next_offset !== undefined) continue;
    if (!page.incomplete) return { columns: page.columns, rows };
    const reason = `The table may have more rows than were read: ${page.incomplete}`;
    throw new DriverError({ code: "tree_unavailable", reason, next: "Use read_table for those that can be read" });
  }
}
