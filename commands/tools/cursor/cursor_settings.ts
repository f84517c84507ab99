// The parameters and results that the cursor tools share with start_session.
import * as z from "zod";
import {
  CURSOR_EFFECTS,
  MOTION_KNOBS,
  MOTION_STYLES,
  MOTION_TIMINGS,
} from "../../../platform/model/geometry/cursor_motion.ts";
import { DEFAULT_THEME } from "../../../platform/overlay/cursor_art.ts";
import { findTheme, requireTheme } from "../../../platform/overlay/themes.ts";
import type { Settings } from "../../../platform/store/records.ts";
import { restyleCursor } from "../../acting/agent_cursor.ts";
import { EFFECT_DESCRIPTIONS, KNOB_DESCRIPTIONS, MOTION_DESCRIPTIONS } from "../../runtime/cursor_descriptions.ts";
import { chosenLook } from "../../acting/cursor_defaults.ts";
import type { Call } from "../../runtime/tool.ts";

/** The fields of a schema, one for each name. */
function fieldsFor<K extends string, T>(names: readonly K[], typeOf: (name: K) => T): Record<K, T> {
  return Object.fromEntries(names.map((name) => [name, typeOf(name)])) as Record<K, T>;
}

const KNOBS = Object.keys(MOTION_KNOBS) as (keyof typeof MOTION_KNOBS)[];
const REDUCED_MOTION = z.enum(["auto", "on", "off"]);
const EFFECT_CHOICE = z.union([z.boolean(), z.enum(["on", "off", "default"])]);

function knobParameter(name: keyof typeof MOTION_KNOBS): z.ZodOptional<z.ZodNumber> {
  const [byDefault, least, most] = MOTION_KNOBS[name];
  return z.number().optional().describe(`${KNOB_DESCRIPTIONS[name]}. ${least} to ${most}; at first ${byDefault}`);
}

const EFFECTS = fieldsFor(CURSOR_EFFECTS, (name) => EFFECT_CHOICE.optional().describe(EFFECT_DESCRIPTIONS[name]));

export const MOTION = z.object({
  style: z.enum(MOTION_STYLES).optional().describe(MOTION_DESCRIPTIONS.style),
  timing: z.enum(MOTION_TIMINGS).optional().describe(MOTION_DESCRIPTIONS.timing),
  effects: z.object(EFFECTS).optional().describe("Turns single effects on or off"),
  ...fieldsFor(KNOBS, knobParameter),
});

export const MOTION_RESULT = z.object({
  style: z.string(),
  timing: z.string(),
  effects: z.record(z.string(), z.boolean()),
  ...fieldsFor(KNOBS, () => z.number()),
});

export const THEME = z.object({
  theme_id: z.string().min(1).max(200).describe("cua.default, cua.contrast, cua.dot, or one that the person installed"),
  reduced_motion: REDUCED_MOTION.default("auto").describe(
    "on shows it without animation; auto follows the Windows setting",
  ),
});

export const THEME_RESULT = z.object({
  id: z.string(),
  version: z.string(),
  profile: z.string(),
  reduced_motion: REDUCED_MOTION,
  fallback: z.string().nullable(),
});

/** The session's theme. `fallback` names the one that is drawn if that theme is no longer installed. */
export function themeResult(call: Call): z.input<typeof THEME_RESULT> {
  const { theme: id = DEFAULT_THEME, reducedMotion = "auto" } = chosenLook(call);
  return {
    id,
    version: "2.0.0",
    profile: "cua-driver-actions-v2",
    reduced_motion: reducedMotion,
    fallback: findTheme(id) ? null : DEFAULT_THEME,
  };
}

/** Whether an effect is wanted. Undefined returns it to its default. */
export function parseEffectChoice(given: unknown): boolean | undefined {
  if (given === "default") return undefined;
  return given === true || given === "on" || given === "true";
}

type CursorSettings = NonNullable<Settings["cursor"]>;

interface CursorChange {
  enabled?: boolean;
  motion?: z.output<typeof MOTION>;
  theme?: z.output<typeof THEME>;
}

function applyChange(before: CursorSettings, change: CursorChange): CursorSettings {
  const { enabled, motion, theme } = change;
  const effects: Record<string, boolean | undefined> = { ...before.motion?.effects };
  for (const [name, given] of Object.entries(motion?.effects ?? {})) {
    effects[name] = parseEffectChoice(given);
  }
  return {
    enabled: enabled ?? before.enabled,
    motion: { ...before.motion, ...motion, effects },
    theme: theme?.theme_id ?? before.theme,
    reducedMotion: theme?.reduced_motion ?? before.reducedMotion,
  };
}

/** Changes the session's cursor settings, and the cursor on the screen. What is left out stays as it is. */
export async function changeCursor(call: Call, change: CursorChange): Promise<void> {
  if (change.theme) requireTheme(change.theme.theme_id);
  await call.session.change(({ settings }) => {
    const cursor = applyChange(settings.cursor ?? {}, change);
    return { settings: { ...settings, cursor } };
  });
  await restyleCursor(call);
}
