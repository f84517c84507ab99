import * as z from "zod";
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { admitConfigChange } from "../../authority/grants.ts";
import { invalidArguments, readAs } from "../../runtime/arguments.ts";
import { changeConfig, CONFIG, MOTION_SETTINGS } from "../../runtime/config.ts";
import { marked } from "../../runtime/marks.ts";
import { changeSessionConfig } from "../../runtime/session_config.ts";
import { defineTool } from "../../runtime/tool.ts";
import { SESSION } from "../../targets/fields.ts";
import { MOTION, parseEffectChoice } from "../cursor/cursor_settings.ts";
import { CONFIG_RESULT, configAnswer } from "./get_config.ts";

type Changes = Record<string, unknown>;

const ONE_LOOK = "The agent cursor has no such look. Choose a theme with set_agent_cursor_theme";

/** Upstream's settings that we do not offer, and why. */
const UNSUPPORTED_SETTINGS: Record<string, string> = {
  experimental_pip: "There is no picture-in-picture",
  experimental_pip_geometry: "There is no picture-in-picture",
  "cursor.badges": ONE_LOOK,
  "cursor.float": ONE_LOOK,
  "cursor.halo": ONE_LOOK,
  "cursor.marks": ONE_LOOK,
  "cursor.rotate": ONE_LOOK,
};

const SESSION_ONLY = "The change holds for this session, until end_session. To save it for all, leave out session.";

const MOTION_GROUP = MOTION.pick({ style: true, timing: true, effects: true });

/** Each motion setting as a parameter of its own, without its default. */
const MOTION_PARAMETERS = Object.fromEntries(
  Object.entries(MOTION_SETTINGS).map(([key, type]) => [key, type.unwrap().optional().describe(type.description!)]),
);

/** Replaces `cursor.motion` by the settings that it stands for. It is a style, or an object of style, timing and effects. */
function expandMotion(changes: Changes): Changes {
  const { "cursor.motion": given, ...expanded } = changes;
  if (given === undefined) return expanded;
  if (given === "default") {
    const resets = Object.keys(MOTION_SETTINGS).map((key) => [key, undefined]);
    return { ...Object.fromEntries(resets), ...expanded };
  }
  const isStyleName = typeof given === "string" && !given.startsWith("{");
  const motion = readAs(MOTION_GROUP, isStyleName ? { style: given } : given, "Give style, timing or effects");
  const { effects = {}, ...styleAndTiming } = motion;
  for (const [name, value] of Object.entries(styleAndTiming)) {
    expanded[`cursor.motion.${name}`] = value;
  }
  for (const [name, value] of Object.entries(effects)) {
    expanded[`cursor.motion.effects.${name}`] = parseEffectChoice(value);
  }
  return expanded;
}

/** Refuses the keys that upstream has and we do not. */
function requireOfferedKey(key: string): void {
  if (key === "capture_scope") {
    throw new Refusal("config_key_retired", {
      message: "capture_scope is no longer a setting",
      next: "Give each action its target",
      details: { key, replacement: "action.target" },
    });
  }
  if (Object.hasOwn(UNSUPPORTED_SETTINGS, key)) {
    throw invalidArguments(`The setting ${key} is not offered`, UNSUPPORTED_SETTINGS[key]!);
  }
}

export const tool = defineTool({
  name: "set_config",
  summary: "Change a setting: for the session that is named, or else for every later call.",
  details: "Give key and value; get_config lists the keys.",
  example: { key: "max_image_dimension", value: 1280 },
  risk: "state",
  touches: "config",
  anywhere: true,
  input: z.object({
    key: z.string().optional().describe("The setting's name; with value"),
    value: z.unknown().optional().describe("Its new value"),
    max_image_dimension: CONFIG.shape.max_image_dimension.unwrap().optional().describe(
      "Longest side of a window's picture, in pixels; 0 is no limit",
    ),
    capture_mode: marked(CONFIG.shape.capture_mode.unwrap().optional().describe("Deprecated; no effect"), "legacy"),
    "cursor.motion": z.unknown().optional().describe("A style's name, or an object of style, timing and effects"),
    ...MOTION_PARAMETERS,
    ...SESSION,
  }),
  refuses: UNSUPPORTED_SETTINGS,
  output: CONFIG_RESULT,
  async run(call, args) {
    const { key, value, session: _label, ...namedSettings } = args;
    if (key !== undefined) requireOfferedKey(key);
    const changes = expandMotion(key === undefined ? namedSettings : { ...namedSettings, [key]: value });
    const isHalfPair = (key === undefined) !== (value === undefined);
    if (isHalfPair || Object.keys(changes).length === 0) {
      throw invalidArguments("No change is given", "Pass key and value");
    }
    for (const [name, wanted] of Object.entries(changes)) admitConfigChange(call.authority, name, wanted);
    if (call.session.implicit) return configAnswer(call, await changeConfig(changes));
    const answer = configAnswer(call, await changeSessionConfig(call.session, changes));
    return { ...answer, text: `${answer.text}\n${SESSION_ONLY}` };
  },
});
