/** Rows or columns from `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

export function range(start: number, end: number): number[] {
  const numbers: number[] = [];
  for (let i = start; i < end; i++) numbers.push(i);
  return numbers;
}

/** The runs of true values. */
export function runsOf(flags: boolean[]): Span[] {
  const runs: Span[] = [];
  flags.forEach((flag, i) => {
    if (!flag) return;
    const last = runs.at(-1);
    if (last?.end === i) last.end++;
    else runs.push({ start: i, end: i + 1 });
  });
  return runs;
}
