// The part of a table that falls to one machine.
import { quote } from "../../../platform/model/text/text.ts";
import { invalidArguments } from "../../runtime/arguments.ts";

/** Part `number` of `count`, from 1. */
export interface Shard {
  number: number;
  count: number;
}

export function parseShard(text = "1/1"): Shard {
  const [number = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (number >= 1 && number <= count) return { number, count };
  throw invalidArguments(`${quote(text, 40)} is no shard`, "For the second part of four, write --shard 2/4");
}

/** The rows are dealt out in turn. */
export function isInShard({ number, count }: Shard, index: number): boolean {
  return index % count === number - 1;
}
