// What an answer says about recognised text.
import type { Recognition } from "./node.ts";

const HOW_TO_ACT = "rows marked recognised were read from the picture, and can be misread or missing. " +
  "Click any Text by its name or token. Fill an Edit with set_value, and any other field with type_text at its x and y";

/** A sentence that tells a caller what became of recognition, and what to do next. */
export function recognitionInWords(recognition: Recognition): string {
  switch (recognition.status) {
    case "read":
      return HOW_TO_ACT;
    case "no_engine":
      return `the text in the picture can be read as rows once an engine is installed. ${recognition.reason}`;
    case "failed":
      return `the text in the picture could not be read. ${recognition.reason}`;
  }
}
