import assert from "node:assert/strict";
import { captionsOf } from "../../platform/recognition/windows_ocr/captions.ts";
import { preparePicture } from "../../platform/recognition/windows_ocr/picture.ts";

const SIZE = { width: 400, height: 200 };
const UNCHANGED = { pixels: SIZE, content: { x: 0, y: 0, ...SIZE } };

function picture(width: number, height: number) {
  return { width, height, data: new Uint32Array(width * height).fill(0x102030) };
}

function word(text: string, x: number, width: number, height = 9) {
  return { text, bounds: { x, y: 20, width, height } };
}

function textsOf(...line: ReturnType<typeof word>[]): string[] {
  return captionsOf({ lines: [line], angle: 0 }, UNCHANGED, SIZE).map(({ text }) => text);
}

Deno.test("a line of Windows' OCR is split between menu items, and not at spaces", () => {
  const menuBar = [word("File", 8, 18), word("Save", 40, 24), word("As", 69, 13), word("Help", 97, 24, 12)];
  assert.deepEqual(textsOf(...menuBar), ["File", "Save As", "Help"]);
  assert.deepEqual(textsOf(word("Save", 0, 26), word("as", 35, 12), word("Quit", 64, 26)), ["Save as", "Quit"]);
  assert.deepEqual(textsOf(), []);
});

Deno.test("Chinese characters are joined, and menu items stay apart", () => {
  const file = [word("文", 0, 11, 12), word("件", 12, 11, 12), word("(", 24, 3), word("F", 28, 5), word(")", 34, 3)];
  const open = [word("打", 52, 11, 12), word("开", 64, 11, 12), word("PDF", 80, 21)];
  assert.deepEqual(textsOf(...file, ...open), ["文件(F)", "打开 PDF"]);
});

Deno.test("Arabic is read from the right, in whichever order the words come", () => {
  const words = [word("حفظ", 34, 24), word("باسم", 0, 30)];
  assert.deepEqual([textsOf(...words), textsOf(...words.toReversed())], [["حفظ باسم"], ["حفظ باسم"]]);
});

Deno.test("words are turned clockwise about the centre by the text's angle", () => {
  const rightOfCentre = { text: "Up", bounds: { x: 240, y: 95, width: 20, height: 10 } };
  const [{ bounds }] = captionsOf({ lines: [[rightOfCentre]], angle: 90 }, UNCHANGED, SIZE);
  assert.deepEqual(bounds, { x: 195, y: 140, width: 10, height: 20 });
});

Deno.test("a picture is doubled, smoothed and made opaque, and its words map back", () => {
  const source = picture(400, 200);
  source.data[10 * 400 + 10] = 0x50a0f0;
  const prepared = preparePicture(source, 10_000);
  const { pixels, content } = prepared;
  assert.deepEqual([content.width, content.height], [800, 400]);
  assert.ok(pixels.data.every((pixel) => pixel >>> 24 === 0xff));
  assert.equal(pixels.data[(content.y + 20) * pixels.width + content.x + 20], 0xff34689c);
  const found = { text: "OK", bounds: { x: content.x + 100, y: content.y + 40, width: 30, height: 18 } };
  const [{ bounds }] = captionsOf({ lines: [[found]], angle: 0 }, prepared, source);
  assert.deepEqual(bounds, { x: 50, y: 20, width: 15, height: 9 });
});

Deno.test("no picture is longer than the engine allows, nor tiny", () => {
  for (const [width, height] of [[1, 1], [2000, 3], [5, 2599], [6000, 1]]) {
    const { pixels } = preparePicture(picture(width, height), 2600);
    assert.ok([pixels.width, pixels.height].every((side) => side > 64 && side <= 2600), `${width}x${height}`);
  }
});
