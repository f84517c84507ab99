export interface Sample {
  /** Whose figure it is, where the row's work does not say. */
  name?: string;
  median: number;
  /** The first and third quartiles. */
  spread?: [number, number];
}

/** One line of the table. Without `peer`, the goal is for our own figure; with it, for the ratio. */
export interface Row {
  work: string;
  unit: string;
  ours: Sample;
  peer?: Sample;
  goal?: number;
}

/** A line for a peer that cannot do the work of the row above it. */
export interface LeftOut {
  name: string;
  reason: string;
}

export function sampleOf(values: number[]): Sample {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.round((sorted.length - 1) * share)];
  return { median: at(0.5), spread: sorted.length > 1 ? [at(0.25), at(0.75)] : undefined };
}

/** The figure for one of `count` equal parts. */
export function perPart({ name, median, spread }: Sample, count: number): Sample {
  return { name, median: median / count, spread: spread && [spread[0] / count, spread[1] / count] };
}

/** A row for each peer. The best comes first, and the goal is held against it. */
export function besidePeers(row: Row, peers: Sample[]): Row[] {
  const [best, ...others] = peers.toSorted((a, b) => a.median - b.median);
  return [{ ...row, peer: best }, ...others.map((peer) => ({ ...row, work: "The same", peer, goal: undefined }))];
}

export interface Contender<T = unknown> {
  name?: string;
  /** Not timed. */
  prepare?(round: number): unknown;
  run(round: number): Promise<T>;
  /** Throws unless the work was really done. Not timed. */
  check(result: T, round: number): unknown;
}

/** Times each in turn, with another going first in each round. The first fifth of the rounds only warms up. */
export async function interleaved(rounds: number, contenders: Contender[]): Promise<Sample[]> {
  const times = contenders.map(() => [] as number[]);
  for (let round = 0; round < rounds; round++) {
    for (const turn of contenders.keys()) {
      const i = (turn + round) % contenders.length;
      await contenders[i].prepare?.(round);
      const start = performance.now();
      const result = await contenders[i].run(round);
      if (round >= rounds / 5) times[i].push(performance.now() - start);
      await contenders[i].check(result, round);
    }
  }
  return times.map((values, i) => ({ ...sampleOf(values), name: contenders[i].name }));
}

const figure = (value: number) =>
  value >= 100 ? Math.round(value).toLocaleString("en") : String(Number(value.toPrecision(2)));

export const TABLE_HEAD = "| Work | Ours | Beside | Ratio | Goal |\n| --- | --- | --- | --- | --- |";

function cellsOf({ work, unit, ours, peer, goal }: Row): string[] {
  const cell = ({ median, spread }: Sample) =>
    `${figure(median)} ${unit}${spread ? ` (${spread.map(figure).join("–")})` : ""}`;
  const value = ours.median / (peer?.median ?? 1);
  const verdict = goal === undefined ? "" : `≤ ${goal}: ${value <= goal ? "met" : "**missed**"}`;
  if (!peer) return [work, cell(ours), "", "", verdict];
  const beside = peer.name ? `${peer.name}: ${cell(peer)}` : cell(peer);
  return [work, cell(ours), beside, String(Number(value.toPrecision(value < 1 ? 2 : 3))), verdict];
}

export function tableLine(line: Row | LeftOut): string {
  const cells = "reason" in line ? [`Without ${line.name}: ${line.reason}`, "", "", "", ""] : cellsOf(line);
  return `| ${cells.join(" | ")} |`;
}
