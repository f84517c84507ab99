import * as z from "zod";
import { CONFIG, type Config } from "../../runtime/config.ts";
import { type Answer, type Call, defineTool } from "../../runtime/tool.ts";
import { VERSION } from "../../runtime/version.ts";
import { SESSION } from "../../targets/fields.ts";

export const CONFIG_RESULT = CONFIG.extend({
  schema_version: z.literal(1),
  version: z.string(),
  source_sha: z.null(),
  platform: z.literal("windows"),
  agent_cursor: z.object({ enabled: z.boolean() }),
  experimental_pip: z.literal(false),
  experimental_pip_geometry: z.null(),
});

/** The answer of get_config and set_config: our settings, and the fixed fields that upstream's clients expect. */
export function configAnswer(call: Call, config: Config): Answer<z.input<typeof CONFIG_RESULT>> {
  const lines = Object.entries(config).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  return {
    text: lines.join("\n"),
    data: {
      schema_version: 1,
      version: VERSION,
      source_sha: null,
      platform: "windows",
      ...config,
      agent_cursor: { enabled: call.authority.overlay && config["cursor.enabled"] },
      experimental_pip: false,
      experimental_pip_geometry: null,
    },
  };
}

export const tool = defineTool({
  name: "get_config",
  summary: "Show the settings.",
  example: {},
  risk: "read",
  touches: "nothing",
  anywhere: true,
  input: z.object({ ...SESSION }),
  output: CONFIG_RESULT,
  run: (call) => configAnswer(call, call.config()),
});
