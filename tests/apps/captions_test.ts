// Measures recognition on windows that nothing was tuned on. captions/README.md says how they were labelled.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadImage } from "../../platform/capture/gdi_plus.ts";
import { centre, contains, fromEdges, type Rect } from "../../platform/model/geometry/geometry.ts";
import { selectNodes } from "../../platform/model/selectors/selector.ts";
import { labelKey } from "../../platform/model/text/text.ts";
import { Deadline } from "../../platform/model/time/deadline.ts";
import type { UiNode } from "../../platform/model/tree/node.ts";
import { RecognitionProcess } from "../../platform/recognition/ppocr/recognition_process.ts";
import { linesToNodes } from "../../platform/sources/ocr/nodes.ts";
import { setting } from "../e2e/harness/setting.ts";

const FOLDER = join(import.meta.dirname, "captions");
const LEAST_CAPTIONS = 200;
const LEAST_SHARE_FOUND = 0.95;
/** Clicks that are aimed at no caption at all, as docs/recognition.md lists them. */
const MOST_BESIDE = 3;
const PICTURE_TIME_LIMIT_MS = 120_000;
const WINDOW = { role: "Window", name: "", enabled: true, actions: [], depth: 0, locator: { reader: "root" } };

interface Caption {
  text: string;
  /** Its own box, and that of the field that it labels. */
  boxes: Rect[];
}

type Verdict = "found" | "not read" | "ambiguous" | "beside it" | "on another caption";

function boxOf(edges: string[]): Rect {
  const [left, top, right, bottom] = edges.map(Number);
  return fromEdges({ left, top, right, bottom });
}

function readCaptions(name: string): Caption[] {
  const lines = readFileSync(join(FOLDER, `${name}.tsv`), "utf8").trim().split(/\r?\n/);
  return lines.map((line) => {
    const cells = line.split("\t");
    const boxes = [cells.slice(0, 4), cells.slice(5)].filter((edges) => edges.length > 0);
    return { text: cells[4], boxes: boxes.map(boxOf) };
  });
}

async function readTree(recognition: RecognitionProcess, name: string): Promise<UiNode[]> {
  const pixels = loadImage(join(FOLDER, `${name}.png`));
  const lines = await recognition.read(pixels, new Deadline(PICTURE_TIME_LIMIT_MS));
  return [WINDOW, ...linesToNodes(lines, pixels, { x: 0, y: 0, width: pixels.width, height: pixels.height })];
}

/** What comes of a click that names the caption. */
function judge(caption: Caption, all: Caption[], tree: UiNode[]): Verdict {
  const points = selectNodes(tree, { name: caption.text }).map(({ frame }) => centre(frame));
  const isHit = ({ boxes }: Caption) => boxes.some((box) => points.some((point) => contains(box, point)));
  const namesakes = all.filter(({ text }) => labelKey(text) === labelKey(caption.text));
  if (points.length === 0) return "not read";
  if (points.length > 1) return namesakes.length > 1 && isHit(caption) ? "found" : "ambiguous";
  if (isHit(caption)) return "found";
  if (namesakes.some(isHit)) return "not read";
  return all.some(isHit) ? "on another caption" : "beside it";
}

Deno.test({
  name: "PP-OCR finds the captions of real windows by name, and aims at none with other text",
  ignore: !setting.programs.ocr,
  sanitizeOps: false,
  sanitizeResources: false,
  async fn() {
    const [program, ...start] = setting.driver;
    using recognition = new RecognitionProcess([program, ...start, "recognition", setting.programs.ocr]);
    const names = readdirSync(FOLDER).filter((file) => file.endsWith(".png")).map((file) => file.replace(".png", ""));
    const results: { picture: string; text: string; verdict: Verdict }[] = [];
    for (const picture of names) {
      const captions = readCaptions(picture);
      const tree = await readTree(recognition, picture);
      for (const caption of captions) {
        results.push({ picture, text: caption.text, verdict: judge(caption, captions, tree) });
      }
    }
    const missed = results.filter(({ verdict }) => verdict !== "found");
    const found = results.length - missed.length;
    console.log(`Found ${found} of ${results.length} captions.`);
    assert.ok(results.length >= LEAST_CAPTIONS);
    assert.deepEqual(missed.filter(({ verdict }) => verdict === "on another caption"), []);
    assert.ok(missed.filter(({ verdict }) => verdict === "beside it").length <= MOST_BESIDE);
    assert.ok(found / results.length >= LEAST_SHARE_FOUND, missed.map((miss) => JSON.stringify(miss)).join("\n"));
  },
});
