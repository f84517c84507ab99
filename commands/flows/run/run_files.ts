// Where a run keeps its files. They lie beside the table, so every machine that shares the table sees them.
import { join, parse } from "node:path";
import { namesIn } from "../../../platform/store/files.ts";
import { realPath } from "../../../platform/store/paths.ts";
import type { Job } from "./job.ts";
import type { Shard } from "./shard.ts";

export class RunFiles {
  readonly folder: string;
  readonly #stem: string;

  /** A table's extension is left out, so that it stays the same run when it is saved in another format. */
  constructor({ table, flowPath }: Job) {
    const { dir, name, base } = parse(realPath(table?.path ?? flowPath));
    this.#stem = join(dir, table ? name : base);
    this.folder = `${this.#stem}.run`;
  }

  /** The shards that have been begun. */
  shards(): Shard[] {
    return namesIn(this.folder).flatMap((name) => {
      const match = /^(\d+)of(\d+)\.journal$/.exec(name);
      return match ? [{ number: Number(match[1]), count: Number(match[2]) }] : [];
    });
  }

  journal({ number, count }: Shard): string {
    return join(this.folder, `${number}of${count}.journal`);
  }

  results({ number, count }: Shard): string {
    return count === 1 ? `${this.#stem}.results.csv` : `${this.#stem}.results-${number}of${count}.csv`;
  }
}
