// A driver with secrets of its own, and the search for one in all that this driver has written or printed.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Cli } from "./driver.ts";

/** It has what each encoding writes differently, and plain runs that show through any escaping. */
export const PASSWORD = ' Zq7vK2mXw "ü\\日" Rt9bN4cLp ';

function spellingsOf(text: string): Buffer[] {
  const codes = [...text].map((character) => character.charCodeAt(0).toString(16).padStart(4, "0"));
  const texts = [text, JSON.stringify(text).slice(1, -1), codes.map((code) => `\\u${code}`).join("")];
  const encoded = texts.flatMap((one) => [Buffer.from(one), Buffer.from(one, "utf16le")]);
  // Inside a longer text, base64 can begin a group at any of three bytes.
  const inBase64 = encoded.flatMap((bytes) => [0, 1, 2].map((from) => bytes.subarray(from).toString("base64")));
  return [...encoded, ...inBase64.map((one) => Buffer.from(one.slice(0, -4)))];
}

const SPELLINGS = [PASSWORD, ...PASSWORD.match(/\w{9}/g)].flatMap(spellingsOf);

export function holdsPassword(bytes: Buffer): boolean {
  return SPELLINGS.some((spelling) => bytes.includes(spelling));
}

export class SecretsCli extends Cli implements AsyncDisposable {
  readonly printed: string[] = [];
  readonly recording = join(this.home, "recording");
  readonly #stored = new Set<string>();

  override async run(...args: Parameters<Cli["run"]>) {
    const result = await super.run(...args);
    this.printed.push(result.stdout, result.stderr);
    return result;
  }

  async store(name: string, flags: string[], input: string | Uint8Array = `${PASSWORD}\r\n`) {
    const result = await this.run(["secret", "set", name, ...flags], input);
    assert.equal(result.code, 0, result.stderr);
    this.#stored.add(name);
    return result;
  }

  /** Searches the home folder, which holds the session store, the logs and any recording. */
  assertNoLeak() {
    const entries = readdirSync(this.home, { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    assert.ok(files.length > 0);
    assert.deepEqual(files.filter((file) => holdsPassword(readFileSync(file))), []);
    assert.deepEqual(this.printed.filter((text) => holdsPassword(Buffer.from(text))), []);
    assert.doesNotMatch(this.printed.join(), new RegExp(`${PASSWORD.length} characters|"delivered_count"`));
  }

  async [Symbol.asyncDispose]() {
    for (const name of this.#stored) await this.run(["secret", "remove", name]);
  }
}
