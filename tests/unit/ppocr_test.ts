// The steps around PP-OCR's networks. tests/apps/ocr_engine_test.ts runs the networks themselves.
import assert from "node:assert/strict";
import { overlaps } from "../../platform/model/geometry/geometry.ts";
import { toCaptions } from "../../platform/recognition/ppocr/captions.ts";
import { areasToRead } from "../../platform/recognition/ppocr/changes.ts";
import { detectText } from "../../platform/recognition/ppocr/detect.ts";
import { findInk } from "../../platform/recognition/ppocr/ink.ts";
import { withoutUnderlines } from "../../platform/recognition/ppocr/strip.ts";

function blank(width: number, height: number) {
  return { width, height, data: new Uint32Array(width * height).fill(0xffffff) };
}

function drawn(...rows: string[]) {
  const data = Uint32Array.from(rows.join(""), (dot) => dot === "#" ? 0 : 0xffffff);
  return { width: rows[0].length, height: rows.length, data };
}

/** Captions from characters in cells of 6 pixels. The recogniser has read nothing in a cell with a dot. */
function captionsOf(cells: string) {
  const placed = [...cells].map((text, i) => ({ text, x: 6 * i + 2, confidence: 1 })).filter(({ text }) =>
    text !== "."
  );
  const strokes = placed.filter(({ text }) => text !== " ").map(({ x }) => ({ start: x - 2, end: x + 3 }));
  return toCaptions({ bounds: { x: 0, y: 0, width: 6 * cells.length - 1, height: 10 }, baseline: 8, strokes }, placed);
}

Deno.test("a space parts words, and a wide gap parts captions even where no space was read", () => {
  const captions = captionsOf("Save as..Edit");
  assert.deepEqual(captions.map(({ text }) => text), ["Save as", "Edit"]);
  assert.deepEqual(captions[0].words.map(({ bounds }) => [bounds.x, bounds.width]), [[0, 23], [30, 11]]);
});

Deno.test("a check box and a caret are no part of a caption", () => {
  assert.deepEqual(captionsOf("□ Gift wrap|").map(({ text }) => text), ["Gift wrap"]);
});

Deno.test("an access key's underline is erased, and an underscore stays", () => {
  const line = drawn(
    "          ",
    " ###      ",
    " #        ",
    " ##       ",
    " #        ",
    "          ",
    " ###  ### ",
    "          ",
  );
  const expected = line.data.slice().fill(0xffffff, 61, 64);
  assert.deepEqual(withoutUnderlines(line, 5).data, expected);
});

Deno.test("a separator parts the text of a box, and is not text itself", () => {
  const empty = "          #          ";
  const letters = ["  ### ##  #  ## ###  ", "  # # #   #  #  # #  ", "  # # #   #  #  # #  ", "  ### ##  #  ## ###  "];
  const picture = drawn(empty, empty, empty, empty, ...letters, empty, empty, empty, empty);
  const found = findInk(picture, { x: 0, y: 1, width: 21, height: 10 }).map(({ bounds }) => bounds);
  assert.deepEqual(found, [{ x: 2, y: 4, width: 6, height: 4 }, { x: 13, y: 4, width: 6, height: 4 }]);
});

Deno.test("a change has the whole of its line read again, and no other line", () => {
  const touched = { x: 20, y: 20, width: 200, height: 10 };
  const other = { x: 20, y: 60, width: 200, height: 10 };
  const after = blank(400, 100);
  assert.deepEqual(areasToRead(blank(400, 100), after, [touched, other]), []);
  after.data[25 * 400 + 225] = 0;
  const [area, ...more] = areasToRead(blank(400, 100), after, [touched, other]);
  assert.ok(area.x <= 20 && area.x + area.width > 225 && !overlaps(area, other));
  assert.deepEqual(more, []);
});

Deno.test("the detector sees no blank stretch, and its boxes are put back in place", async () => {
  const picture = blank(1600, 1000);
  for (let y = 700; y < 706; y++) for (let x = 900; x < 940; x++) picture.data[y * 1600 + x] = (x + y) % 2 * 0x80;
  const networks = {
    detect({ data }) {
      assert.ok(data.length <= 64 * 64);
      return Promise.resolve(Float32Array.from(data, (pixel) => pixel <= 0x80 ? 1 : 0));
    },
  };
  assert.deepEqual(await detectText(networks, picture), [{ x: 895, y: 695, width: 50, height: 16 }]);
});
