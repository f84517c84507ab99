// Text recognition with PP-OCR, beside the same networks run as RapidOCR's defaults have it.
import assert from "node:assert/strict";
import { isEmpty } from "../../platform/model/geometry/geometry.ts";
import { crop, type Pixels, resize } from "../../platform/model/geometry/pixels.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { grown, keptInside } from "../../platform/recognition/ppocr/areas.ts";
import { boxesOf } from "../../platform/recognition/ppocr/detect.ts";
import { DETECTOR_STEP, Networks } from "../../platform/recognition/ppocr/networks.ts";
import { Reader } from "../../platform/recognition/ppocr/reader.ts";
import { toStrip } from "../../platform/recognition/ppocr/strip.ts";
import { formPictures } from "../apps/harness/form_pictures.ts";
import { setting } from "../e2e/harness/setting.ts";
import { interleaved, type Row } from "./measure.ts";

const ROUNDS = 6;
const SHORT_SIDE = 736;
const LEAST_STRIP_WIDTH = 320;

function widened(strip: Pixels): Pixels {
  const width = Math.max(LEAST_STRIP_WIDTH, strip.width);
  const data = new Uint32Array(width * strip.height).fill(0x808080);
  for (let y = 0; y < strip.height; y++) {
    data.set(strip.data.subarray(y * strip.width, (y + 1) * strip.width), y * width);
  }
  return { width, height: strip.height, data };
}

/** Detects in the whole picture, enlarged to 736 pixels, and reads each box in a strip of at least 320. */
async function readNaively(networks: Networks, pixels: Pixels): Promise<{ text: string }[]> {
  const scale = SHORT_SIDE / Math.min(pixels.width, pixels.height);
  const side = (length: number) => Math.round(length * scale / DETECTOR_STEP) * DETECTOR_STEP;
  const enlarged = resize(pixels, { width: side(pixels.width), height: side(pixels.height) });
  const boxes = boxesOf(await networks.detect(enlarged), enlarged.width).map((box) => keptInside(enlarged, box));
  const lines = [];
  for (const box of boxes.filter((one) => !isEmpty(one))) {
    const glyphs = await networks.recognize(widened(toStrip(crop(enlarged, box))));
    lines.push({ text: glyphs.map(({ text }) => text).join("") });
  }
  return lines;
}

function shows(...captions: string[]) {
  return (lines: { text: string }[]) => {
    for (const caption of captions) assert.ok(lines.some(({ text }) => text.includes(caption)), caption);
  };
}

export async function* ocr(): AsyncGenerator<Row> {
  const { before, after } = await formPictures();
  const networks = await Networks.load(setting.programs.ocr);
  const read = (reader: Reader, pixels: Pixels) => reader.read(pixels, new Deadline(120_000));
  const showsForm = shows("Quantity", "Payload", "Banana");
  const button = (await read(new Reader(networks), before)).find(({ text }) => text === "Pay now");
  let reader: Reader;
  async function knowForm() {
    reader = new Reader(networks);
    await read(reader, before);
  }
  const [naive, first, second, region] = await interleaved(ROUNDS, [
    { run: () => readNaively(networks, before), check: showsForm },
    { run: () => read(new Reader(networks), before), check: showsForm },
    { prepare: knowForm, run: () => read(reader, after), check: shows("Ada Lovelace", "Payload") },
    { run: () => read(new Reader(networks), crop(before, grown(button.bounds, 4))), check: shows("Pay now") },
  ]);
  const unit = "ms";
  yield { work: "PP-OCR on an 800×600 form, beside a naive run", unit, ours: first, peer: naive, goal: 0.5 };
  yield { work: "Again after one field changed, beside the first", unit, ours: second, peer: first, goal: 0.2 };
  yield { work: "One button's caption alone", unit, ours: region };
}
