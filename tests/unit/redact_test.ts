import assert from "node:assert/strict";
import * as fc from "fast-check";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { startRecording } from "../../commands/recording/call_recorder.ts";
import { redactedAction } from "../../commands/recording/redacted_action.ts";
import { redactText } from "../../platform/model/text/redact.ts";
import { quote } from "../../platform/model/text/text.ts";
import { markup } from "../../platform/recording/markup.ts";
import { lastRecorder, startRecorder } from "../../platform/recording/recorder.ts";
import { Session } from "../../platform/store/session.ts";
import { memoryStore } from "../../platform/store/session_store.ts";

const inQuotes = (text: string) => quote(text).slice(1, -1);

const WRITINGS: Record<string, (value: string) => string> = {
  "as it is": (value) => value,
  "quoted": inQuotes,
  "quoted twice": (value) => inQuotes(inQuotes(value)),
  "in a URL": encodeURIComponent,
  "in a form's query": (value) => new URLSearchParams({ q: value }).toString().slice("q=".length),
  "in a quoted URL inside another": (value) => inQuotes(encodeURIComponent(encodeURIComponent(value))),
  "in HTML": (value) => markup`${value}`.source,
  "in capitals": (value) => value.toUpperCase(),
  "with CRLF": (value) => inQuotes(value.replaceAll("\n", "\r\n")),
  "decomposed": (value) => value.normalize("NFD"),
};

Deno.test("a value is redacted however it is written", async (t) => {
  const characters = fc.constantFrom(...'aZ7"\\/&<%+ \né\u202e😀');
  const values = fc.string({ unit: characters, maxLength: 30 }).map((middle) => `k${middle}q`);
  for (const [name, write] of Object.entries(WRITINGS)) {
    await t.step(name, () => {
      const property = fc.property(values, (value) => {
        assert.equal(redactText(`(${write(value)})`, [value]), "([redacted])");
      });
      fc.assert(property, { seed: 1, numRuns: 200 });
    });
  }
});

Deno.test("a value that was cut short is redacted, and a word that only starts like it is not", () => {
  const value = "Password-of-the-day-1234";
  assert.equal(redactText(quote(`is ${value}`, 10), [value]), '"is [redacted]…"');
  assert.equal(redactText(`value="${value.slice(0, 20)}"`, [value]), 'value="[redacted]"');
  assert.equal(redactText('Edit "Password"', [value]), 'Edit "Password"');
});

Deno.test("values that overlap leave nothing of each other", () => {
  assert.equal(redactText("<abcdefgh>", ["abcde", "defgh"]), "<[redacted]>");
  assert.equal(redactText("<ababab>", ["abab"]), "<[redacted]>");
  assert.equal(redactText("a".repeat(100_000), ["a".repeat(5000)]), "[redacted]");
});

Deno.test("a turn can be repeated unless its own call held a value", () => {
  const click = { tool: "click", arguments: { name: "Save" }, replay: { name: "Save" }, timestamp: "1234.5" };
  assert.partialDeepStrictEqual(redactedAction({ ...click, diff: "1234" }, ["1234"]), { ...click, diff: "[redacted]" });
  assert.partialDeepStrictEqual(redactedAction(click, ["save"]), { redacted: true, replay: null });
});

Deno.test("a process that does not know the values records nothing, and says so", async () => {
  const folder = Deno.makeTempDirSync();
  const session = new Session(memoryStore(), "a");
  await startRecorder(session, { folder, trees: false, stateMs: 0, restrictions: [] }, ["swordfish"]);
  const stored = lastRecorder(session.store);
  assert.doesNotMatch(JSON.stringify(stored), /swordfish/);

  // This is the store as another process would find it, with a folder that it has no values for.
  session.store.common.write("recorder", { ...stored, folder: "elsewhere" });
  await session.change(() => ({ cleanups: { recording: "elsewhere" } }));
  const call = { session, authority: authorityFrom({}), notices: [] };
  assert.equal(await startRecording(call, {}), undefined);
  assert.match(call.notices.join(), /not recorded/);
  Deno.removeSync(folder, { recursive: true });
});
