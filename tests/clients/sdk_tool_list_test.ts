// Holds our tools against those of upstream's exe, which comes with its Python SDK.
import assert from "node:assert/strict";
import { startChild } from "../e2e/harness/child.ts";
import { Mcp } from "../e2e/harness/driver.ts";
import { setting } from "../e2e/harness/setting.ts";
import { NO_TELEMETRY } from "./sdk/sdk_client.ts";

const TIMINGS = [
  "set_agent_cursor_motion.timing",
  "set_config.cursor.motion.timing",
  "start_session.cursor_motion.timing",
];

/** What we leave out, by the reason. */
const LEFT_OUT = {
  "it works only on macOS": [
    "page.bundle_id",
    "page.user_has_confirmed_enabling",
    "set_config.experimental_pip",
    "set_config.experimental_pip_geometry",
  ],
  "it is one of the cursor's newer looks": [
    "set_config.cursor.badges",
    ...TIMINGS.map((path) => `${path} = relaxed, steady, calm, deliberate`),
  ],
};

function choicesOf(schema): unknown[] {
  const alternatives = schema.anyOf ?? schema.oneOf ?? [];
  const choices = [...schema.enum ?? [], schema.const, ...alternatives.flatMap(choicesOf)];
  return choices.filter((choice) => choice !== undefined && choice !== null);
}

/** What their schema allows and ours does not, at any depth. */
function gaps(path: string, theirs, ours): string[] {
  if (!ours) return [path];
  if (theirs.items && ours.items) return gaps(path, theirs.items, ours.items);
  if (ours.enum) {
    const missing = choicesOf(theirs).filter((choice) => !ours.enum.includes(choice));
    return missing.length > 0 ? [`${path} = ${missing.join(", ")}`] : [];
  }
  if (!theirs.properties || !ours.properties) return [];
  const onlyOursRequires = (ours.required ?? []).filter((name) => !theirs.required?.includes(name));
  return [
    ...onlyOursRequires.map((name) => `${path}.${name} is required`),
    ...Object.entries(theirs.properties).flatMap(([name, inner]) =>
      gaps(`${path}.${name}`, inner, ours.properties[name])
    ),
  ];
}

async function upstreamTools() {
  const env = { ...NO_TELEMETRY, CUA_DRIVER_RS_HOME: Deno.makeTempDirSync({ prefix: "cua-upstream-" }) };
  const upstream = startChild([setting.programs["upstream.exe"], "dump-docs"], { env, input: "" });
  assert.equal(await upstream.exited, 0, upstream.stderr());
  return JSON.parse(upstream.stdout()).mcp.tools;
}

Deno.test("upstream's tools, parameters and choices are all ours too, but for those that are listed", async () => {
  await using cua = await Mcp.start();
  const { tools } = await cua.client.listTools();
  const found = (await upstreamTools()).flatMap(({ name, input_schema }) => {
    return gaps(name, input_schema, tools.find((tool) => tool.name === name)?.inputSchema);
  });
  assert.deepEqual(found.sort(), Object.values(LEFT_OUT).flat().sort());
});
