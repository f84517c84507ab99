// All the rows of a list or table, also those that are out of view.
import { batchesToSearch, MOST_ROWS_FOUND, type Table } from "../../model/tables/table.ts";
import { labelKey } from "../../model/text/text.ts";
import type { UiNode } from "../../model/tree/node.ts";
import { type Subject, unlessStale } from "./subject.ts";

/** Each cell takes many turns of the app's event thread. */
const BATCH_CELLS = 60;

function rowsOf(subject: Subject): Table {
  const { helper, target, state, childCount } = subject;
  const columns = state.columns ?? [];
  return {
    columns,
    rowCount: state.rowCount ?? childCount,
    batchSize: Math.ceil(BATCH_CELLS / Math.max(1, columns.length)),
    readRows: (start, count) => unlessStale(subject, helper.ask("readRows", [target, start, count], subject)),
    async nodesAt(row, column): Promise<UiNode[]> {
      const node = await helper.ask("rowNode", [target, row, column ?? null], subject);
      return node?.locator.reader === "java" ? [node] : [];
    },
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

/** Undefined for an element that is no list or table. */
export function javaTable(subject: Subject): Table | undefined {
  return ["List", "DataGrid"].includes(subject.state.role) ? rowsOf(subject) : undefined;
}

/** The name of each item, which in a table is the row's first cell. */
export async function itemNames(subject: Subject): Promise<string[]> {
  const names: string[] = [];
  for await (const { rows } of batchesToSearch(rowsOf(subject), subject.deadline)) {
    names.push(...rows.map(([name = ""]) => name));
  }
  return names;
}

export async function findJavaRows(subject: Subject, name: string): Promise<UiNode[][] | undefined> {
  const table = javaTable(subject);
  if (!table) return undefined;
  const names = await itemNames(subject);
  const matches = [...names.keys()].filter((row) => labelKey(names[row]!) === labelKey(name));
  const found: UiNode[][] = [];
  for (const row of matches.slice(0, MOST_ROWS_FOUND)) found.push(await table.nodesAt(row));
  return found.filter((nodes) => nodes.length > 0);
}
