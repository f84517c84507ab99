// A host's configuration file: the servers that it lists, and adding ours.
import { parse as parseToml } from "smol-toml";
import { messageOf } from "../../platform/model/errors/refusal.ts";
import { saveFile, timestampedName, unlessMissing } from "../../platform/store/files.ts";
import { isRecord } from "../runtime/arguments.ts";
import { type Host, SERVER_NAME, type ServerEntry } from "./hosts.ts";
import { parseJsonc, withValue } from "./json_edit.ts";

const BOM = "\ufeff";

function objectAt(parent: Record<string, unknown>, name: string): Record<string, unknown> | undefined {
  const value = parent[name];
  if (value === undefined || isRecord(value)) return value;
  throw new Error(`${name} is not an object`);
}

/** Hosts read only UTF-8. The byte order mark stays in the text. */
function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8");
  }
}

/** The file as it was when this was made. Making it throws if the file cannot be understood. */
export class HostFile {
  readonly path: string;
  /** The server of our name, whoever's it is. */
  readonly entry?: ServerEntry;
  /** The server of the name that upstream's driver once had. */
  readonly olderEntry?: ServerEntry;
  readonly #bytes?: Uint8Array;
  readonly #bom: string;
  readonly #text: string;

  constructor(private readonly host: Host) {
    this.path = host.file();
    try {
      this.#bytes = unlessMissing(() => Deno.readFileSync(this.path));
      const whole = decodeUtf8(this.#bytes ?? new Uint8Array());
      this.#bom = whole.startsWith(BOM) ? BOM : "";
      this.#text = whole.slice(this.#bom.length);
      const servers = objectAt(this.#parse(), host.section) ?? {};
      this.entry = objectAt(servers, SERVER_NAME);
      this.olderEntry = objectAt(servers, "cua-computer-use");
    } catch (error) {
      // The further lines quote the file, which may hold secrets.
      const [problem] = messageOf(error).split("\n");
      throw new Error(`Cannot read ${this.path}: ${problem}. It is unchanged; correct it, and connect again`);
    }
  }

  /** Copies the file, if there is one, and gives the copy's path. */
  backUp(): string | undefined {
    if (!this.#bytes) return undefined;
    const backup = `${this.path}.${timestampedName()}.bak`;
    Deno.copyFileSync(this.path, backup);
    return backup;
  }

  /** Sets these fields of our entry in a JSON file. Its other fields stay. */
  write(fields: ServerEntry): void {
    let text = this.#text.trim() === "" ? "{}\n" : this.#text;
    for (const [name, value] of Object.entries(fields).toReversed()) {
      text = withValue(text, [this.host.section, SERVER_NAME, name], value);
    }
    this.#save(this.#bom + text);
  }

  restore(): void {
    if (this.#bytes) this.#save(this.#bytes);
  }

  #parse(): Record<string, unknown> {
    if (this.#text.trim() === "") return {};
    const settings = this.path.endsWith(".toml") ? parseToml(this.#text) : parseJsonc(this.#text);
    if (!isRecord(settings)) throw new Error("it is not an object");
    return settings;
  }

  /** A link, as into a repository of dotfiles, stays a link. */
  #save(content: string | Uint8Array): void {
    saveFile(this.#bytes ? Deno.realPathSync(this.path) : this.path, content);
  }
}
