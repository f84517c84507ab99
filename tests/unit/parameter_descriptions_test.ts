import assert from "node:assert/strict";
import { CONFIG } from "../../commands/runtime/config.ts";
import { type JsonSchema, jsonSchema, listing } from "../../commands/runtime/schemas.ts";
import { allTools } from "../../commands/tools/catalog.ts";

function formsOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf ?? [schema];
}

/** The paths of the parameters without a description, at any depth. That of a union may stand in one of its forms. */
function undescribed(schema: JsonSchema, path: string): string[] {
  return formsOf(schema).flatMap(({ properties = {}, items }) => {
    const inItems = items ? undescribed(items, `${path}[]`) : [];
    const inProperties = Object.entries(properties).flatMap(([name, inner]) => {
      const isDescribed = [inner, ...formsOf(inner)].some(({ description }) => description);
      const own = isDescribed ? [] : [`${path}.${name}`];
      return [...own, ...undescribed(inner, `${path}.${name}`)];
    });
    return [...inItems, ...inProperties];
  });
}

Deno.test("every parameter of every tool has a description, nested ones too", async () => {
  const tools = await allTools();
  assert.deepEqual(tools.flatMap((tool) => undescribed(listing(tool).inputSchema, tool.name)), []);
});

Deno.test("every setting has a description", () => {
  assert.deepEqual(undescribed(jsonSchema(CONFIG), "config"), []);
});
