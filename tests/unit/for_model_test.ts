// What `mcp --for-model` makes of listings and results, whatever tool gave them.
import * as fc from "fast-check";
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { toolsForModel } from "../../commands/mcp/for_model.ts";
import { LongAnswers } from "../../commands/mcp/long_answers.ts";
import { untoldFields } from "../../commands/mcp/untold_fields.ts";
import { answered, refused, withNotices } from "../../commands/runtime/result.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";
import { CHECKOUT } from "../lab/cache.ts";

const CUT = /\n\[Cut to fit: \d+ characters? left out here\. Get them with read_more \{"part":"(\w+)"\}\]/;
const LEAST_BYTES = 4000;

const rows = (count: number) => Array.from({ length: count }, (_, row) => `- [${row}] Button "Zoë ${row}"`).join("\n");

/** The tools of a backend that always gives `result`, and counts its calls. */
function answering(result) {
  const backend = {
    calls: 0,
    call() {
      backend.calls++;
      return Promise.resolve(result);
    },
  };
  return { backend, tools: toolsForModel(backend, LEAST_BYTES) };
}

Deno.test("any text comes in parts that fit, and none of it is lost or repeated", () => {
  const line = fc.tuple(fc.string({ unit: "grapheme", maxLength: 8 }), fc.nat(900), fc.nat(3))
    .map(([word, times, breaks]) => word.repeat(times) + "\n".repeat(breaks ** 6));
  fc.assert(fc.property(fc.array(line, { maxLength: 12 }), (lines) => {
    const answers = new LongAnswers(LEAST_BYTES);
    const text = lines.join("");
    let part = answers.fit(text);
    let whole = part;
    while (true) {
      assert.ok(Buffer.byteLength(part) <= LEAST_BYTES && part.split("\n").length < 1000 && part.isWellFormed());
      const name = CUT.exec(whole)?.[1];
      if (!name) break;
      part = answers.read(name);
      whole = whole.replace(CUT, () => part);
    }
    assert.equal(whole.replaceAll("\n", ""), text.replaceAll("\n", ""));
  }));
});

Deno.test("a long answer keeps its heading, its confirmation token, its notices and its last picture", async (t) => {
  const refusal = new Refusal("confirmation_required", { message: "It pays", next: 'Send accord: "5f3a"' });
  const image = { bytes: Uint8Array.of(1), mimeType: "image/png" };
  const result = answered({ text: `snapshot_id=s1\n${rows(500)}`, data: {}, image, earlierImages: [image], refusal });
  const { backend, tools } = answering(withNotices(result, ["An app took the focus"]));
  const { content: [{ text }, ...pictures], ...others } = await tools.call("run_steps", {});

  await t.step("and has no structured content", () => {
    assert.match(text, /^snapshot_id=s1\n[^]*accord: "5f3a"\.\nAn app took the focus/);
    assert.deepEqual(pictures.map(({ type }) => type), ["image"]);
    assert.deepEqual(others, { isError: true });
  });
  await t.step("read_more goes on at the next row, and runs nothing", async () => {
    const cut = CUT.exec(text);
    const rowsBefore = text.slice(0, cut.index).split("\n").length - 1;
    const more = await tools.call("read_more", { part: cut[1] });
    assert.ok(more.content[0].text.startsWith(`- [${rowsBefore}] Button`));
    assert.equal(backend.calls, 1);
  });
  await t.step("a part that is unknown, or no longer kept, is refused", async () => {
    for (let call = 0; call < 40; call++) await tools.call("run_steps", {});
    for (const part of ["m1", "nothing"]) {
      const { content, isError } = await tools.call("read_more", { part });
      assert.match(content[0].text, /^invalid_cursor: .*\nNext: /);
      assert.equal(isError, true);
    }
    assert.match((await tools.call("read_more")).content[0].text, /part is required/);
  });
});

Deno.test("the text gains the ids, files, offsets and sizes that only the fields had", () => {
  const fields = {
    window_id: 12,
    snapshot_id: "s1",
    next_cursor: "o:50",
    last_video_path: "C:\\Zoë\n.mp4",
    truncated: true,
    current_space_id: null,
    elapsed_ms: 7,
    observation: { screenshot_width: 800, screenshot_height: 600, capture_id: "capture_1", truncated: false },
  };
  assert.deepEqual(untoldFields("123 rows; snapshot_id=s1", fields), [
    "window_id=12",
    'next_cursor="o:50"',
    'last_video_path="C:\\\\Zoë\\n.mp4"',
    "truncated=true",
    "picture=800x600",
    "capture_id=capture_1",
  ]);
});

Deno.test("a refusal's text gains what there is to choose from, and whether input was sent", async () => {
  const details = { tabs: [{ tab_id: "t1", title: "Inbox" }], input_sent: true };
  const { tools } = answering(refused(new Refusal("browser_tab_required", { message: "Which", next: "Say", details })));
  const { content } = await tools.call("browser_click", {});
  assert.match(content[0].text, /\n\[effect=partial tabs=\[\{"tab_id":"t1","title":"Inbox"\}\] input_sent=true\]$/);
});

Deno.test("a client of revision 2026-07-28 is told to fall back, and can on the same connection", () => {
  const clientInfo = { name: "test", version: "1" };
  const revisions = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"];
  const requests = [
    { method: "server/discover", params: { _meta: { "io.modelcontextprotocol/protocolVersion": "2026-07-28" } } },
    ...["2026-07-28", ...revisions].map((protocolVersion) => (
      { method: "initialize", params: { protocolVersion, capabilities: {}, clientInfo } }
    )),
  ];
  const input = requests.map((request, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...request })}\n`).join("");
  const args = ["run", "-A", join(CHECKOUT, "main.ts"), "mcp", "--for-model"];
  const env = { ...Deno.env.toObject(), CUA_DRIVER_HOME: Deno.makeTempDirSync() };
  const { stdout } = spawnSync(Deno.execPath(), args, { input, env, encoding: "utf8" });
  const [discovery, ...greetings] = stdout.trim().split("\n").map((line) => JSON.parse(line))
    .toSorted((a, b) => a.id - b.id);
  assert.equal(discovery.error.code, -32601);
  assert.deepEqual(greetings.map(({ result }) => result.protocolVersion), [revisions[0], ...revisions]);
});
