// The pages of the manual that are made from the program's own tables.
import type { StepVerb } from "../commands/batch/step_verb.ts";
import { exampleCommand } from "../commands/cli/tool_example.ts";
import { typeInWords } from "../commands/cli/tool_flags.ts";
import { DEFAULT_TIMEOUT_MS } from "../commands/runtime/call.ts";
import { CONFIG } from "../commands/runtime/config.ts";
import { type JsonSchema, jsonSchema, listing } from "../commands/runtime/schemas.ts";
import { allTools, CATALOG } from "../commands/tools/catalog.ts";
import { STEP_VERBS } from "../commands/tools/step_verbs.ts";
import { LIMITS } from "../platform/model/errors/limits.ts";
import { SANDBOX_LIMITS } from "../platform/sandbox/protocol.ts";
import { MOST_SANDBOXES } from "../platform/sandbox/sandbox.ts";
import { MOST_SCRIPT_CALLS } from "../commands/tools/script/run_script.ts";
import { IMAGES_KEPT } from "../commands/tools/script/script_calls.ts";
import { REFUSAL_CODES } from "../platform/model/errors/refusal.ts";
import { INPUT_KINDS, type InputKind, PLAIN_WIN32, type Quirk, QUIRKS } from "../platform/model/input/quirks.ts";
import { WORDS } from "../platform/surface/consequences.ts";

const NOTICE = "<!-- Made by `deno task docs`. Edit the source, not this page. -->";
/** A parameter that this many tools have, in the same form, is described once. */
const SHARED_FROM = 4;

const code = (text: string) => `\`${text}\``;

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => "---"), ...rows].map((cells) =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`
  ).join("\n");
}

function parameterRow(name: string, schema: JsonSchema, required = false): string[] {
  const byDefault = schema.default === undefined ? "" : code(JSON.stringify(schema.default));
  const fallback = required ? "required" : byDefault;
  return [code(name), typeInWords(schema), fallback, schema.description ?? ""];
}

/** The rows of an object's parameters, and of those inside them, as `profile.mode` or `expect[].window`. */
function parameterRows({ properties = {}, required = [] }: JsonSchema, prefix = ""): string[][] {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const path = prefix + name;
    const inner = schema.items ?? schema;
    const innerPrefix = schema.items ? `${path}[].` : `${path}.`;
    const nested = (inner.anyOf ?? [inner]).flatMap((form) => parameterRows(form, innerPrefix));
    return [parameterRow(path, schema, required.includes(name)), ...nested];
  });
}

const ALIASES = [
  ["Any call", "`window`", "`hwnd`; `app`, which outside a batch is the same unless both are given"],
  ["Any call", "`element_token`", "`element_index` with `snapshot_id`"],
  ["A step", "`target`, a label", '`name`; a selector as an object, such as `{"name": "Save", "role": "Button"}`'],
  ["`set`", "`text`", "`value`, `option`"],
  ["`select`", "`option`", "`value`, `text`"],
  ["`key`", "`keys`", "`key`, `text`; a list; `modifiers` beside any of them"],
  ["A step", "`key`, `click`", "`press`: with keys it is `key`, and without them `click`"],
  ["`menu`", '`path`, as `"File > Save"`', "`text`, `name`; a list"],
  ["`wait`", "`seconds`", "`ms`"],
  ["A step", "`wait_for`, alone", "The action `wait` or `wait_for`, with the check's parameters"],
  ["`if`, `wait_for`, `expect`", '`{"text": "Saved"}`', '`"Saved"`'],
  ["A batch", "`observe`", "`get_window_state` as the last step"],
];

const PARAMETER_HEAD = ["Name", "Type", "Default", "Meaning"];

async function toolsPage(): Promise<string> {
  const tools = await allTools();
  const rowsOf = tools.map((tool) => parameterRows(listing(tool).inputSchema));
  const shared = [...Map.groupBy(rowsOf.flat(), String).values()].filter((same) => same.length >= SHARED_FROM).map((
    [row],
  ) => row!);
  const isShared = (row: string[]) => shared.some((other) => String(other) === String(row));
  const action = jsonSchema(tools.find(({ name }) => name === "click")!.output).properties!;
  const sections = tools.map((tool, i) => {
    const own = rowsOf[i]!.filter((row) => !isShared(row));
    const common = rowsOf[i]!.filter((row) => isShared(row) && !row[0]!.includes("."));
    const isAction = "effect" in tool.output.shape;
    const fields = Object.keys(jsonSchema(tool.output).properties ?? {}).filter((name) =>
      !(isAction && name in action)
    );
    const lacking = isAction ? Object.keys(action).filter((name) => !(name in tool.output.shape)) : [];
    const result = [
      isAction && "an [action result](#action-result)",
      fields.length > 0 && (isAction ? "with " : "") + fields.map(code).join(", "),
      lacking.length > 0 && `without ${lacking.map(code).join(", ")}`,
    ];
    return [
      `## ${tool.name}`,
      listing(tool).description,
      ["```powershell", exampleCommand(tool), "```"].join("\n"),
      own.length > 0 && table(PARAMETER_HEAD, own),
      common.length > 0 && `Shared parameters: ${common.map(([name]) => name).join(", ")}.`,
      `Result: ${result.filter(Boolean).join("; ")}.`,
    ].filter(Boolean).join("\n\n");
  });
  return [
    "# Tools",
    NOTICE,
    "`cua-driver describe <tool>` prints a tool's schema, and `cua-driver <tool> --help` its flags. The examples are for PowerShell. Over MCP, the same JSON is the call's arguments.",
    table(["Tool", "What it does"], tools.map(({ name, summary }) => [`[${name}](#${name})`, summary])),
    "## Shared parameters",
    table(PARAMETER_HEAD, shared),
    "## Action result",
    table(
      ["Field", "Type", "Meaning"],
      Object.entries(action).map(([name, schema]) => [code(name), typeInWords(schema), schema.description ?? ""]),
    ),
    ...sections,
  ].join("\n\n");
}

/** The parameter that a value stands for in the shortest form of a step. */
function shortFormInWords(shortForm: StepVerb["shortForm"] = "name"): string {
  if (typeof shortForm === "string") return code(shortForm);
  const meanings = new Set([1, "a text"].flatMap((given) => Object.keys(shortForm(given))));
  return [...meanings].map(code).join(" or ");
}

async function stepsSection(): Promise<string> {
  const stepTools = (await allTools()).filter(({ name }) => CATALOG.stepNames.includes(name));
  const verbRows = STEP_VERBS.map(({ names, shortForm }) => [names.map(code).join(", "), shortFormInWords(shortForm)]);
  const toolRows = stepTools.filter(({ step }) => step?.shortForm)
    .map(({ name, step }) => [code(name), shortFormInWords(step!.shortForm)]);
  return [
    "## Other ways to write a step",
    "[Batches](batches.md) teaches the first of these forms. All four mean the same.",
    table(["Form", "Example"], [
      ["Action and target", code('{"action": "click", "target": "Save"}')],
      ["The action as a key", code('{"click": {"name": "Save"}}')],
      ["The same, with a value alone", code('{"click": "Save"}')],
      ["Tool and arguments", code('{"tool": "click", "args": {"name": "Save"}}')],
    ]),
    `These tools are actions too, with their own [parameters](tools.md): ${
      stepTools.map(({ name }) => code(name)).join(", ")
    }.`,
    "Actions in one row below mean the same. For a tool that is not listed, a value alone is `name`.",
    table(["Action", "A value alone is"], [...verbRows, ...toolRows]),
    "## Aliases",
    table(["Where", "The manual writes", "Also accepted"], ALIASES),
  ].join("\n\n");
}

async function scriptSection(): Promise<string> {
  const others = (await allTools()).filter(({ inScripts }) => inScripts).map(({ name }) => code(name));
  const { sourceBytes, heapBytes, stackBytes, valueBytes, consoleLines, consoleBytes, consoleLineLength } =
    SANDBOX_LIMITS;
  const limits: [number, string, string][] = [
    [sourceBytes, "bytes of source", "`invalid_script`"],
    [LIMITS.timeoutMs.max, "milliseconds, or `timeout_ms`", "The script is cut off: `timeout`"],
    [MOST_SCRIPT_CALLS, "calls, or `max_calls`", "The call throws `call_limit`"],
    [heapBytes, "bytes of memory", "The script is cut off: `memory`"],
    [stackBytes, "bytes of stack", "A stack overflow"],
    [valueBytes, "bytes of JSON as the returned value", "The script fails with `limit_exceeded`"],
    [consoleLines, "console lines", "`console_truncated`"],
    [consoleBytes, "bytes of console output", "`console_truncated`"],
    [consoleLineLength, "characters in a console line", "`console_truncated`"],
    [IMAGES_KEPT, "pictures in the result", "The earlier ones are dropped"],
    [MOST_SANDBOXES, "scripts at once in one driver, and no more than there are processors", "`limit_exceeded`"],
  ];
  return [
    "### Limits of run_script",
    table(["At most", "Of", "Past it"], limits.map(([max, ...rest]) => [max.toLocaleString("en"), ...rest])),
    `A [script](run-script.md) can call every tool that is a step, and also ${others.join(", ")}.`,
  ].join("\n\n");
}

async function referencePage(): Promise<string> {
  const slowTools = (await allTools()).filter(({ timeoutMs = 0 }) => timeoutMs > DEFAULT_TIMEOUT_MS);
  return [
    "# Reference",
    NOTICE,
    "## Settings",
    "`cua-driver config get|set|reset` works on `%LOCALAPPDATA%\\cua-driver\\config.json`, which may also be edited in Notepad. A running daemon sees a change at its next call, but a new `stop_hotkey` only after a restart. A broken file is refused with its line, and never overwritten.",
    table(PARAMETER_HEAD, parameterRows(jsonSchema(CONFIG))),
    await stepsSection(),
    "## Words that need a confirmation",
    table(["Kind", "Words"], Object.entries(WORDS).map(([kind, words]) => [kind, words.join(", ")])),
    "## Limits",
    "Past a limit the answer is `limit_exceeded`.",
    table(["At most", "Of"], Object.values(LIMITS).map(({ max, of }) => [max.toLocaleString("en"), of])),
    `A call has ${DEFAULT_TIMEOUT_MS / 1000} s, plus its typing and waits. These tools have more:`,
    table(
      ["Seconds", "Tools"],
      [...Map.groupBy(slowTools, ({ timeoutMs }) => timeoutMs! / 1000)].sort(([a], [b]) => a - b)
        .map(([seconds, tools]) => [String(seconds), tools.map(({ name }) => code(name)).join(", ")]),
    ),
    await scriptSection(),
    "## Refusal codes",
    "Every failure has `code`, `refusal: {code, message}` and `next`, which says what to do.",
    table(["Code", "Meaning"], Object.entries(REFUSAL_CODES).map(([name, meaning]) => [code(name), meaning])),
  ].join("\n\n");
}

function route(quirk: Quirk, kind: InputKind): string {
  const { drops, takesLeftClick, clicksOnlyUncovered, dropsPen, publishesShortcuts } = quirk;
  if (kind === "mouse_click" && clicksOnlyUncovered) return "posted; while covered, see [Apps](apps.md#winforms)";
  if (!drops.includes(kind)) return "posted";
  const ways = {
    mouse_click: [takesLeftClick ? "left: posted" : "left: element", !dropsPen && "pen"],
    mouse_scroll: ["element"],
    key_combo: [publishesShortcuts && "accelerator"],
    text_input: ["value"],
    mouse_move: [],
    keystroke: [],
  }[kind];
  return [...ways, "refused"].filter(Boolean).join(", else ");
}

function toolkitsPage(): string {
  const all = [PLAIN_WIN32, ...QUIRKS];
  const routes = all.map((quirk) => [quirk.toolkit, ...INPUT_KINDS.map((kind) => route(quirk, kind))]);
  const pattern = (prefix: string, test?: RegExp) => test && prefix + code(test.source);
  return [
    "# Toolkits",
    NOTICE,
    'How each kind of background input reaches each toolkit. An element\'s own action is tried first, except for a click on Chromium, and classic controls take control messages in any window. "Refused" is `background_unavailable` with nothing sent; real input in the foreground works on all of them. A drag is posted only where both clicks and movement are. The pen needs `allow_pointer_injection` and an uncovered point.',
    table(["Toolkit", ...INPUT_KINDS], [...new Map(routes.map((row) => [String(row), row])).values()]),
    "The first row that matches a window's class, or the class of a window inside it, applies. Guards keep the app from activating itself during a UI Automation action. For a menu item, a caption button or a window with an open pop-up, `no_activate` stands in for `disable`.",
    table(
      ["Toolkit", "Known by", "Reader", "Guards", "Evidence"],
      all.map((quirk) => [
        quirk.toolkit,
        [pattern("", quirk.windowClass), pattern("inside: ", quirk.childClass)].filter(Boolean).join("; ") ||
        "anything else",
        quirk.reader ? "MSAA" : "UIA",
        quirk.guards?.join(", ") ?? "",
        quirk.evidence,
      ]),
    ),
  ].join("\n\n");
}

/** Each page's text, by its path in the checkout. */
export async function generatedPages(): Promise<Record<string, string>> {
  return {
    "docs/tools.md": `${await toolsPage()}\n`,
    "docs/reference.md": `${await referencePage()}\n`,
    "docs/toolkits.md": `${toolkitsPage()}\n`,
  };
}
