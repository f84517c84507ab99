import type { ElementSource } from "../../elements/source.ts";
import { labelKey } from "../../model/text/text.ts";
import { clientRectOf } from "../../windows/handles.ts";
import { blindAreas } from "./areas.ts";
import type { OcrLocator } from "./locator.ts";

/** The text that is recognised in a window's picture, where the window exposes nothing. */
export const ocrSource: ElementSource<OcrLocator> = {
  name: "ocr",
  rank: "last_resort",
  appliesTo: () => true,
  keyOf: ({ text, repeat, field }) => `ocr/${field ? "field" : "text"}/${repeat}/${labelKey(text)}`,
  isPositional: () => true,

  async read(window, limits, deadline, tree = { reader: "ocr", nodes: [] }) {
    const client = clientRectOf(window.id);
    const { forced, isNeeded } = limits.recognition ?? {};
    const areas = forced ? [{ frame: client }] : blindAreas(tree, client);
    if (areas.length === 0 || isNeeded?.(tree) === false) return tree;
    const { addRecognisedText } = await import("./reader.ts");
    return await addRecognisedText(window, { tree, areas, limits }, deadline);
  },

  async find(window, locator, deadline) {
    const { findRecognised } = await import("./finder.ts");
    return await findRecognised(window, locator, deadline);
  },
};
