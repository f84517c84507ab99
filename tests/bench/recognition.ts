// Text recognition with PP-OCR, once its networks are loaded.
import assert from "node:assert/strict";
import { crop, type Pixels } from "../../platform/model/geometry/pixels.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import { grown } from "../../platform/recognition/ppocr/areas.ts";
import { Networks } from "../../platform/recognition/ppocr/networks.ts";
import { Reader } from "../../platform/recognition/ppocr/reader.ts";
import { formPictures } from "../apps/harness/form_pictures.ts";
import { setting } from "../e2e/harness/setting.ts";
import { interleaved, type Row } from "./measure.ts";
import { readNaively } from "./naive_ocr.ts";

const ROUNDS = 3;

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
