// PP-OCR's two networks, on ONNX Runtime. The runtime's script comes with the extension, so it is imported by value.
import { Buffer } from "node:buffer";
import type { Pixels } from "../../model/geometry/pixels.ts";
import { OCR_FILES, readVerified } from "../extension/files.ts";

interface Tensor {
  data: Float32Array;
  dims: number[];
}

interface Session {
  run(inputs: { x: Tensor }): Promise<Record<string, Tensor>>;
}

/** What we use of onnxruntime-web. */
interface Runtime {
  env: { wasm: object; logLevel: string };
  Tensor: new (type: "float32", data: Float32Array, dims: number[]) => Tensor;
  InferenceSession: { create(model: Uint8Array): Promise<Session> };
}

/** One character that the recogniser has read. */
export interface Glyph {
  text: string;
  /** About where its middle is, from 0 at the strip's left edge to 1 at its right. */
  position: number;
  confidence: number;
}

/** Each side of the detector's picture is a multiple of this. */
export const DETECTOR_STEP = 32;
/** The height of the recogniser's picture. */
export const STRIP_HEIGHT = 48;

/** How ONNX stores the key `character` of a model's metadata, up to the length of its value. */
const ALPHABET_KEY = "\x0a\x09character\x12";

/** The characters by class. The model lists all but the first, which is no character, and the last, a space. */
function readAlphabet(model: Uint8Array): string[] {
  const bytes = Buffer.from(model.buffer, model.byteOffset, model.length);
  let at = bytes.lastIndexOf(ALPHABET_KEY) + ALPHABET_KEY.length;
  let length = 0;
  for (let shift = 0;; shift += 7) {
    const byte = bytes[at++]!;
    length |= (byte & 0x7f) << shift;
    if (byte < 0x80) break;
  }
  const listed = bytes.toString("utf8", at, at + length).replace(/\n$/, "").split("\n");
  return ["", ...listed, " "];
}

/** Planes of blue, green and red, from -1 to 1. */
function toPlanes({ data }: Pixels): Float32Array {
  const count = data.length;
  const planes = new Float32Array(3 * count);
  for (let i = 0; i < count; i++) {
    const pixel = data[i]!;
    planes[i] = (pixel & 0xff) / 127.5 - 1;
    planes[count + i] = (pixel >> 8 & 0xff) / 127.5 - 1;
    planes[2 * count + i] = (pixel >> 16 & 0xff) / 127.5 - 1;
  }
  return planes;
}

function indexOfLargest(values: Float32Array): number {
  let best = 0;
  for (let i = 1; i < values.length; i++) {
    if (values[i]! > values[best]!) best = i;
  }
  return best;
}

export class Networks {
  private constructor(
    private readonly runtime: Runtime,
    private readonly detector: Session,
    private readonly recognizer: Session,
    private readonly alphabet: string[],
  ) {}

  /** Loads the extension's files from a folder. None is run before all have matched their pins. */
  static async load(folder: string): Promise<Networks> {
    const script = readVerified(folder, OCR_FILES.script);
    const wasmBinary = readVerified(folder, OCR_FILES.wasm);
    const detectorModel = readVerified(folder, OCR_FILES.detector);
    const recognizerModel = readVerified(folder, OCR_FILES.recognizer);
    const scriptUrl = `data:text/javascript;base64,${script.toBase64()}`;
    const runtime: Runtime = await import(scriptUrl);
    runtime.env.logLevel = "error";
    // Without a path, the runtime would make one from its script's URL, though it has the bytes.
    Object.assign(runtime.env.wasm, { wasmBinary, numThreads: 1, wasmPaths: { wasm: OCR_FILES.wasm.name } });
    const detector = await runtime.InferenceSession.create(detectorModel);
    const recognizer = await runtime.InferenceSession.create(recognizerModel);
    return new Networks(runtime, detector, recognizer, readAlphabet(recognizerModel));
  }

  /** For each pixel, the probability that it lies in the core of a line of text. */
  async detect(pixels: Pixels): Promise<Float32Array> {
    return (await this.#run(this.detector, pixels)).data;
  }

  /** The characters of a strip that holds one line. */
  async recognize(strip: Pixels): Promise<Glyph[]> {
    const { data, dims } = await this.#run(this.recognizer, strip);
    const steps = dims[1]!;
    const classes = dims[2]!;
    const glyphs: Glyph[] = [];
    let previous = 0;
    for (let step = 0; step < steps; step++) {
      const scores = data.subarray(step * classes, (step + 1) * classes);
      const best = indexOfLargest(scores);
      if (best !== 0 && best !== previous) {
        glyphs.push({ text: this.alphabet[best]!, position: (step + 0.5) / steps, confidence: scores[best]! });
      }
      previous = best;
    }
    return glyphs;
  }

  async #run(session: Session, pixels: Pixels): Promise<Tensor> {
    const x = new this.runtime.Tensor("float32", toPlanes(pixels), [1, 3, pixels.height, pixels.width]);
    return Object.values(await session.run({ x }))[0]!;
  }
}
