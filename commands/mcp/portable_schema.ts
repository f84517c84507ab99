// Rewrites an input schema in the part of JSON Schema that every model API takes. Gemini's part is the smallest.
import type { JsonSchema } from "../runtime/schemas.ts";

const PORTABLE_KEYWORDS = [
  ...["type", "description", "default", "required"],
  ...["minimum", "maximum", "minLength", "maxLength", "pattern", "minItems", "maxItems"],
];
/** A setting whose name has a dot is still reached as set_config's key and value. */
const PORTABLE_NAME = /^[a-z_]\w*$/i;

/** A step reads text in these as words to look for, so they cannot be JSON text. They list their usual fields. */
const STEP_CHECKS = ["expect", "wait_for", "if"];
const CHECK_FIELDS: Record<string, JsonSchema> = {
  text: { type: "string" },
  name: { type: "string" },
  role: { type: "string" },
  value: { type: "string" },
  window: { type: "string" },
  gone: { type: "boolean" },
};

function alternativesOf(schema: JsonSchema): JsonSchema[] | undefined {
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return schema.anyOf ?? schema.oneOf as JsonSchema[] | undefined;
}

/** Vertex allows no keyword beside anyOf, so the description goes to the first alternative. */
function portableUnion([first, ...others]: JsonSchema[], description: string | undefined): JsonSchema {
  const described = description ? { ...first, description } : first!;
  const alternatives = [described, ...others].filter(({ type }) => type !== "null").map(portableSchema);
  return alternatives.length === 1 ? alternatives[0]! : { anyOf: alternatives };
}

/** Gemini has no object of any shape. The driver reads JSON text wherever an object is wanted. */
function objectAsText({ description }: JsonSchema): JsonSchema {
  const form = "A JSON object, as text";
  return { type: "string", description: description ? `${description}. ${form}` : form };
}

function portableProperty([name, schema]: [string, JsonSchema]): [string, JsonSchema] {
  const isCheck = STEP_CHECKS.includes(name) && schema.type === "object";
  return [name, portableSchema(isCheck ? { ...schema, properties: CHECK_FIELDS } : schema)];
}

/** All that the result allows, the driver accepts or refuses by the tool's own schema. */
export function portableSchema(schema: JsonSchema): JsonSchema {
  const alternatives = alternativesOf(schema);
  if (alternatives) return portableUnion(alternatives, schema.description);
  const properties = Object.entries(schema.properties ?? {}).filter(([name]) => PORTABLE_NAME.test(name));
  if (schema.type === "object" && properties.length === 0) return objectAsText(schema);

  const keywords = Object.entries(schema).filter(([keyword]) => PORTABLE_KEYWORDS.includes(keyword));
  const portable: JsonSchema = { type: "string", ...Object.fromEntries(keywords) };
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (values && portable.type === "string") portable.enum = values;
  if (schema.type === "array") portable.items = portableSchema(schema.items ?? {});
  if (properties.length > 0) portable.properties = Object.fromEntries(properties.map(portableProperty));
  return portable;
}
