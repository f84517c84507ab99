/** One step down from a parent to its child, with what must still be true of that child. */
export interface PathStep {
  /** Negative where it counts from the last child. */
  index: number;
  /** How many children the parent has. Absent where that changes in ordinary use. */
  of?: number;
  /** Java's own word. */
  role: string;
  name: string;
}

/** A row of a table, or one cell of it. */
export interface RowPlace {
  index: number;
  column?: number;
  /** A digest of all of its cells. */
  digest: string;
}

/** The bridge has no ids. An element counts as the same only if all that is noted here is as it was. */
export interface JavaLocator {
  readonly reader: "java";
  path: PathStep[];
  /** The path ends at a table, and this is the part of it that is meant. */
  row?: RowPlace;
  /** For one of several elements of the same role and name: a digest of the labels below its ancestor at `depth`. */
  among?: { depth: number; digest: string };
}

export function keyOfJavaLocator({ path, row }: JavaLocator): string {
  const steps = path.map((step) => step.index).join("/");
  return row ? `java/${steps}:${row.index}:${row.column ?? ""}` : `java/${steps}`;
}
