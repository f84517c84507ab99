// The file that says which rows have been entered. It only grows, and each line is on the disk before the run goes on.
import { messageOf, Refusal } from "../../../platform/model/errors/refusal.ts";
import { toBytes } from "../../../platform/store/files.ts";
import { seal } from "../../../platform/store/sealed.ts";
import { type Header, History, type JournalEvent } from "./history.ts";

export class Journal implements Disposable {
  readonly #file: Deno.FsFile;

  /** Goes on after the journal's last whole line, which ends at `length`. */
  constructor(private readonly path: string, readonly history: History, length: number) {
    this.#file = Deno.openSync(path, { create: true, write: true });
    this.#file.truncateSync(length);
    this.#file.seekSync(length, Deno.SeekMode.Start);
  }

  static begin(path: string, header: Header): Journal {
    const journal = new Journal(path, new History(header), 0);
    journal.#write(header);
    return journal;
  }

  add(event: JournalEvent): void {
    this.#write(event);
    this.history.apply(event);
  }

  #write(data: Header | JournalEvent): void {
    const bytes = toBytes(`${seal(data)}\n`);
    try {
      let written = 0;
      while (written < bytes.length) written += this.#file.writeSync(bytes.subarray(written));
      this.#file.syncSync();
    } catch (error) {
      throw new Refusal("file_error", {
        message: `Cannot write to ${this.path}, so the run has stopped: ${messageOf(error)}`,
        next: "See that the disk is connected and has room. Then go on with --resume",
      });
    }
  }

  [Symbol.dispose](): void {
    this.#file.close();
  }
}
