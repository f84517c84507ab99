import assert from "node:assert/strict";
import { parseRefusal } from "../../commands/tools/pictures/parse_errors.ts";
import { regionsOf } from "../../commands/tools/pictures/visual_regions.ts";
import { Refusal } from "../../platform/model/errors/refusal.ts";

const SIZE = { width: 200, height: 100 };

function line(text: string, x: number, y: number, confidence?: number) {
  return { text, bounds: { x, y, width: 40, height: 12 }, confidence, words: [] };
}

const LINES = [line("Cancel", 100, 49, 0.9), line("Title", 10, 5, 0.5), line("OK", 20, 51, 0.7)];

function listed(options: object, lines = LINES) {
  const { regions, warnings } = regionsOf(lines, SIZE, options);
  return [regions.map(({ id, text }) => `${id} ${text}`), warnings.map(({ code }) => code)];
}

Deno.test("regions come in reading order, and say that icons are not found", () => {
  assert.deepEqual(listed({}), [["text-0 Title", "text-1 OK", "text-2 Cancel"], ["icons_not_detected"]]);
  assert.deepEqual(listed({ kinds: ["icon"] }), [[], ["icons_not_detected"]]);
});

Deno.test("options keep the most confident regions, under the same ids", () => {
  assert.deepEqual(listed({ kinds: ["text"], min_confidence: 0.7 }), [["text-1 OK", "text-2 Cancel"], []]);
  assert.deepEqual(listed({ kinds: ["text"], max_regions: 1 }), [["text-2 Cancel"], ["regions_truncated"]]);
});

Deno.test("an engine that gives no confidence is said to give none", () => {
  const options = { kinds: ["text"], min_confidence: 0.9 };
  assert.deepEqual(listed(options, [line("OK", 0, 0)]), [["text-0 OK"], ["confidence_unavailable"]]);
});

Deno.test("bounds are whole pixels inside the picture, and no region is empty", () => {
  const lines = [line("edge", 170.5, -2.5), line("outside", 200, 20), line(" ", 0, 40)];
  const { regions } = regionsOf(lines, SIZE, {});
  assert.deepEqual(regions.map(({ bounds }) => bounds), [{ x: 170, y: 0, width: 30, height: 10 }]);
});

Deno.test("a failed parse has upstream's code and fields", () => {
  const refusal = parseRefusal(new Refusal("system_error", { message: "It broke", next: "Retry" }));
  assert.equal(refusal.code, "inference_failed");
  assert.deepEqual(refusal.details, { message: "It broke", retryable: true });
});
