// Parses a flow's YAML or JSON, as people type it. What YAML would silently read as something else is refused.
import {
  type Document,
  isAlias,
  isNode,
  isPair,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
} from "yaml";
import type { Refusal } from "../../../platform/model/errors/refusal.ts";
import { invalidArguments } from "../../runtime/arguments.ts";
import type { Path } from "./flow.ts";

/** Stand-ins for a placeholder's braces, which YAML would take for a map. Unicode reserves them for such use. */
const OPENING = "\ufdd0\ufdd0";
const CLOSING = "\ufdd1\ufdd1";

/** What comes along when a flow is pasted from a document or a chat. */
const PASTED: [pattern: RegExp, problem: string, next: string][] = [
  [
    /^[ -]*([\u00a0\u2013\u2014\u2022\u3000][ \u00a0\u3000]*\w+:|\w+:\u00a0)/gm,
    "The line has a word processor's space or dash",
    "Type the line again",
  ],
  [/^```/gm, "The line with ``` is no part of a flow", "Remove it"],
];

const USE_QUOTES = "Put the whole text in single quotes, as in text: 'Note: #1'";
const LINE_UP =
  "Line it up with the lines beside it. Put a text in single quotes if it has a colon or a quote, or starts with a dash";
const MISSING_VALUE = "Write it, or '' for an empty text. A step without a label starts as in action: read";
const PARSER_PROBLEMS: Record<string, [problem: string, next: string]> = {
  TAB_AS_INDENT: ["The line is indented with a tab", "Indent with spaces"],
  DUPLICATE_KEY: ["A key is given twice", 'Remove one, or start a new step with "- "'],
  MULTIPLE_DOCS: ["A second flow starts here", "Remove the line with ---"],
};

/** These take text, or may. Under any other key a number or a truth value is read as one. */
const TEXT_KEY =
  /^(text|value|option|target|name|label|row|column|within|window|app|path|if|keep|secret|source)$|_text$|^automation_id$/;

/** Whether double-quoted text has a backslash that was not meant as an escape, as in "C:\new" or "CORP\tom". */
export function hasStrayBackslash(source: string): boolean {
  const escapes = source.replace(/\\(["\\/]|u[0-9a-fA-F]{4})/g, "");
  const isPath = /\b[A-Za-z]:\\|^"(\\\\|\.+\\|[A-Z]+\\[a-z]{2})|\\[^\s\\]+\.\w{2,4}"$/.test(source);
  return isPath ? escapes.includes("\\") : /\\[^nrt\n]/.test(escapes);
}

/** The number or truth value that is written in exactly this way, or else the text. */
function typed(text: string): unknown {
  if (text === "true" || text === "false") return text === "true";
  return /^-?\d/.test(text) && String(Number(text)) === text ? Number(text) : text;
}

/** A parsed flow file, which can say on what line something is. */
export class FlowText {
  readonly #lines = new LineCounter();
  readonly #text: string;
  readonly #document: Document.Parsed;

  constructor(private readonly name: string, text: string) {
    this.#text = text.replace(/\{\{([^{}\n]*)\}\}/g, `${OPENING}$1${CLOSING}`);
    this.#document = parseDocument(this.#text, { schema: "failsafe", lineCounter: this.#lines, prettyErrors: false });
  }

  /** The content as plain values. Call it once. */
  read(): unknown {
    this.#refusePasted();
    const [error] = this.#document.errors;
    // A slip in a text often causes the parser's error, and says more. A slip after that error may only follow from it.
    const end = error?.pos[0] ?? Infinity;
    visit(this.#document, {
      Node: (_, node) => node.range![0] <= end ? this.#refuseMarkup(node) : undefined,
    });
    visit(this.#document, {
      Scalar: (role, scalar, parents) => {
        if (scalar.range![0] <= end) this.#refuseSlips(scalar, role === "key", error !== undefined);
        const text = String(scalar.value).replaceAll(OPENING, "{{").replaceAll(CLOSING, "}}");
        const pair = parents.at(-1);
        const mayBeTyped = role === "value" && isPair(pair) && !TEXT_KEY.test(String(pair.key));
        scalar.value = mayBeTyped && scalar.type === "PLAIN" ? typed(text) : text;
      },
    });
    if (!error) return this.#document.toJS();
    const [problem, next] = PARSER_PROBLEMS[error.code] ?? [`The line cannot be read (${error.message})`, LINE_UP];
    throw this.#faultAt(error.pos[0], problem, next);
  }

  /** A refusal with the line of the value at `path`, or of the nearest one around it. */
  fault(path: Path, problem: string, next: string): Refusal {
    const node = this.#document.getIn(path, true);
    if (!isNode(node) && path.length > 0) return this.fault(path.slice(0, -1), problem, next);
    return this.#faultAt(isNode(node) ? node.range![0] : 0, problem, next);
  }

  /** In a block of text, such a line is only text. */
  #refusePasted(): void {
    for (const [pattern, problem, next] of PASTED) {
      const found = this.#text.matchAll(pattern).find(({ index }) => !this.#isInBlock(index));
      if (found) throw this.#faultAt(found.index, problem, next);
    }
  }

  #isInBlock(offset: number): boolean {
    let isInside = false;
    visit(this.#document, {
      Scalar(_, { type, range }): void {
        if (type?.startsWith("BLOCK") && range![0] <= offset && offset < range![1]) isInside = true;
      },
    });
    return isInside;
  }

  /** "&Save As", "*notes.txt" and "!Urgent" are an anchor, an alias and a tag to YAML. */
  #refuseMarkup(node: Node): void {
    const isMarkup = isAlias(node) || node.anchor !== undefined || node.tag !== undefined;
    if (isMarkup) throw this.#faultAt(node.range![0], "A text starts with &, * or !", USE_QUOTES);
  }

  #refuseSlips(scalar: Scalar, isKey: boolean, isBroken: boolean): void {
    const [start, end] = scalar.range!;
    const source = this.#text.slice(start, end);
    const fault = (problem: string, next: string) => this.#faultAt(start, problem, next);
    if (isKey && source.includes(OPENING)) {
      throw fault(
        "A placeholder cannot be a key",
        "If the colon after it is part of a text, put that in single quotes",
      );
    }
    if (scalar.type?.startsWith("QUOTE") && isBroken && source.includes("\n")) {
      throw fault("A quote is not closed", "Close it at the end of the text");
    }
    if (scalar.type === "QUOTE_DOUBLE" && hasStrayBackslash(source)) {
      throw fault(
        "A backslash in double quotes changes the letter after it",
        "Use single quotes, as in 'C:\\new', or in JSON write each backslash twice",
      );
    }
    if (scalar.type !== "PLAIN") return;
    if (/^[\u2018-\u201f]/.test(source)) throw fault("The text is in curly quotes", "Use straight ones: ' or \"");
    const cutsText = source === "" ? /^ *#/ : /^ +#\S/;
    if (cutsText.test(this.#text.slice(end))) throw fault("What follows # would be left out as a comment", USE_QUOTES);
    if (isBroken) return;
    if (source === "") throw fault("A value is missing", MISSING_VALUE);
    if (source.includes("\n")) throw fault("The text runs on into the next line", "Give that line a key and a colon");
  }

  #faultAt(offset: number, problem: string, next: string): Refusal {
    return invalidArguments(`${this.name}, line ${Math.max(1, this.#lines.linePos(offset).line)}: ${problem}`, next);
  }
}
