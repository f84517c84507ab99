// The input schemas that `mcp --for-model` lists, held to what each model API documents for a function's parameters.
import assert from "node:assert/strict";
import { authorityFrom } from "../../commands/authority/authority.ts";
import { Namespace } from "../../commands/connection/namespace.ts";
import { readStep } from "../../commands/batch/read_step.ts";
import { toolsForModel } from "../../commands/mcp/for_model.ts";
import { readArguments } from "../../commands/runtime/arguments.ts";
import { readSelection, withSelection } from "../../commands/connection/tool_selection.ts";
import { CATALOG, loadTool } from "../../commands/tools/catalog.ts";
import { STEP_VERBS } from "../../commands/tools/step_verbs.ts";

const origin = { transport: "mcp_stdio", clientKind: "mcp" } as const;
await using backend = new Namespace(authorityFrom({}), origin);
await using brief = new Namespace(authorityFrom({}), origin, { brief: true });
const core = await toolsForModel(withSelection(brief, readSelection(["core"])), 24_000).list();
const tools = [...await toolsForModel(backend, 24_000).list(), ...core];

const TYPES = ["string", "number", "integer", "boolean", "array", "object"];
/** The fields that the Schema objects of the Gemini API and of Vertex AI both have. */
const GEMINI_KEYWORDS = [
  ...["type", "format", "title", "description", "nullable", "default", "enum", "items", "minItems", "maxItems"],
  ...["properties", "required", "minimum", "maximum", "minLength", "maxLength", "pattern", "anyOf"],
];

/** A schema and all those inside it. */
function* nodesOf(schema, path: string) {
  yield { schema, path, names: Object.keys(schema.properties ?? {}) };
  for (const [name, inner] of Object.entries(schema.properties ?? {})) yield* nodesOf(inner, `${path}.${name}`);
  for (const inner of schema.anyOf ?? []) yield* nodesOf(inner, `${path}|`);
  if (schema.items) yield* nodesOf(schema.items, `${path}[]`);
}
const nodes = tools.flatMap(({ name, inputSchema }) => [...nodesOf(inputSchema, name)]);

function requireObjectAtTop(forbidden: string[]) {
  for (const { name, inputSchema } of tools) {
    assert.equal(inputSchema.type, "object", name);
    assert.ok(inputSchema.properties, name);
    assert.deepEqual(forbidden.filter((keyword) => keyword in inputSchema), [], name);
  }
}

Deno.test("every tool is listed, with no output schema and a name that fits 64 characters behind a host's prefix", () => {
  assert.ok(tools.length > 75 && nodes.length > 1000);
  for (const { name, outputSchema } of tools) {
    assert.match(`mcp__cua-driver__${name}`, /^[\w-]{1,64}$/);
    assert.equal(outputSchema, undefined);
  }
});

Deno.test("Anthropic: an object with no union at the top, and plain property names", () => {
  requireObjectAtTop(["anyOf", "oneOf", "allOf"]);
  assert.deepEqual(nodes.flatMap(({ names }) => names).filter((name) => !/^[\w.-]{1,64}$/.test(name)), []);
});

Deno.test("OpenAI: an object at the top, items for each array, and at most 10 levels", () => {
  requireObjectAtTop(["anyOf", "oneOf", "allOf", "enum", "not"]);
  for (const { schema, path } of nodes) {
    if (schema.type === "array") assert.ok(schema.items, path);
    assert.ok(path.split(/[.[]/).length <= 10, path);
  }
});

Deno.test("Gemini and Vertex: known keywords, one type, anyOf alone, text enums, and no object without properties", () => {
  for (const { schema, path, names } of nodes) {
    assert.deepEqual(Object.keys(schema).filter((keyword) => !GEMINI_KEYWORDS.includes(keyword)), [], path);
    if (schema.anyOf) assert.deepEqual(Object.keys(schema), ["anyOf"], path);
    else assert.ok(TYPES.includes(schema.type), path);
    assert.equal(names.length > 0, schema.type === "object", path);
    assert.ok(names.every((name) => /^[a-z_]\w{0,63}$/i.test(name)), path);
    assert.ok((schema.required ?? []).every((name) => names.includes(name)), path);
    assert.ok((schema.enum ?? []).every((value) => typeof value === "string" && value !== ""), path);
  }
});

Deno.test("an object that is listed as text is read from text", async (t) => {
  const runSteps = await loadTool("run_steps");
  const read = (step: unknown) => {
    const { steps } = readArguments(runSteps, { steps: [step] });
    return readStep(steps[0], { catalog: CATALOG, verbs: STEP_VERBS });
  };
  await t.step("a whole step", async () => {
    assert.deepEqual(await read('{"click":"Save"}'), await read({ click: "Save" }));
  });
  await t.step("nothing else is listed so, least of all a step's checks, where text is words to look for", () => {
    const asText = nodes.filter(({ schema }) => schema.description?.endsWith("A JSON object, as text"));
    assert.deepEqual(
      new Set(asText.map(({ path }) => path.split(".").at(-1))),
      new Set(["steps[]|", "observe|", "locator[]"]),
    );
  });
  await t.step("an observation's arguments", () => {
    const { observe } = readArguments(runSteps, { steps: [{ click: "Save" }], observe: '{"query":"Saved"}' });
    assert.deepEqual(observe, { query: "Saved" });
  });
});

Deno.test("the core tools, with read_more, still take under 16 kB", () => {
  const read = core.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  const bytes = new TextEncoder().encode(JSON.stringify(read)).length;
  assert.ok(bytes < 16_000, `${bytes} bytes`);
});
