import assert from "node:assert/strict";
import { fitFrame } from "../../platform/capture/graphics_capture/fit_frame.ts";
import { contains, type Rect } from "../../platform/model/geometry/geometry.ts";

const RED = 0xff0000;
const SHAPE = {
  area: { x: -492, y: 100, width: 200, height: 120 },
  outer: { x: -500, y: 100, width: 216, height: 128 },
  drawingScale: 1,
};

/** A frame that is white inside `drawn` and transparent outside it, with one red pixel. */
function frame(width: number, height: number, red: [number, number], drawn: Rect = { x: 0, y: 0, width, height }) {
  const isDrawn = (i: number) => contains(drawn, { x: i % width, y: Math.floor(i / width) });
  const data = new Uint32Array(width * height).map((_, i) => isDrawn(i) ? 0xffffffff : 0);
  data[red[1] * width + red[0]] = 0xff000000 | RED;
  return { width, height, data };
}

const CASES = {
  "the visible frame": [frame(200, 120, [40, 60]), SHAPE],
  "the window with opaque margins": [frame(216, 128, [48, 60]), SHAPE],
  "transparent margins on both sides": [frame(216, 128, [48, 60], { x: 8, y: 0, width: 200, height: 120 }), SHAPE],
  "transparent margins on one side": [frame(216, 128, [40, 60], { x: 0, y: 0, width: 200, height: 120 }), SHAPE],
  "a stretched window at its own size": [frame(100, 60, [20, 30]), { ...SHAPE, drawingScale: 0.5 }],
  "a stretched window at its size on the screen": [frame(200, 120, [40, 60]), { ...SHAPE, drawingScale: 0.5 }],
};

for (const [name, [captured, shape]] of Object.entries(CASES)) {
  Deno.test(`a point keeps its place in a captured frame of ${name}`, () => {
    const { width, height, data } = fitFrame(captured, shape);
    assert.deepEqual([width, height, data.findIndex((pixel) => (pixel & 0xffffff) === RED)], [200, 120, 60 * 200 + 40]);
  });
}

Deno.test("a captured frame of any other size is not used", () => {
  assert.equal(fitFrame(frame(300, 120, [40, 60]), SHAPE), undefined);
});
