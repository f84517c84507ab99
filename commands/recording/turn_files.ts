// The files of one turn, in upstream's format.
import { drawGesture } from "../../platform/capture/drawing.ts";
import { encodePng } from "../../platform/capture/png.ts";
import type { Point } from "../../platform/model/geometry/geometry.ts";
import type { Pixels } from "../../platform/model/geometry/pixels.ts";
import { LEFT_CLICK } from "../../platform/model/input/gesture.ts";
import { redactData } from "../../platform/model/text/redact.ts";
import { type ActionFile, toJson } from "../../platform/recording/folder.ts";
import { redactedAction } from "./redacted_action.ts";
import type { View } from "./view.ts";

/** Reasons for which there is nothing to capture, as opposed to a capture that failed. */
const NOT_APPLICABLE = ["no_target_pid", "action_refused_before_target_resolution", "not_a_click_action"];

function statusOf(part: object | string): object {
  if (typeof part === "object") return { status: "captured" };
  return { status: NOT_APPLICABLE.includes(part) ? "not_applicable" : "unavailable", classification: part };
}

function evidenceOf({ state, picture }: View): object {
  return { state: statusOf(state), screenshot: statusOf(picture) };
}

/** A copy of the picture with a mark where the action was aimed, or why there is none. */
function withClickMark(picture: View["picture"], at: Point | undefined): Pixels | string {
  if (!at) return "not_a_click_action";
  if (typeof picture === "string") return picture;
  const copy = { ...picture, data: picture.data.slice() };
  drawGesture(copy, LEFT_CLICK, at);
  return copy;
}

async function pngOf(picture: Pixels | string): Promise<Uint8Array | undefined> {
  return typeof picture === "string" ? undefined : await encodePng(picture);
}

function stateFile({ state }: View, redactValues: readonly string[]): string | undefined {
  return typeof state === "string" ? undefined : toJson(redactData(state, redactValues));
}

/** Each file of a turn, by its name. No text among them holds any of `redactValues`. */
export async function turnFiles(
  action: ActionFile,
  viewBefore: View | undefined,
  viewAfter: View | undefined,
  redactValues: readonly string[],
): Promise<Record<string, string | Uint8Array | undefined>> {
  const absence = action.result_error ? "action_refused_before_target_resolution" : "no_target_pid";
  const nothing: View = { picture: absence, state: absence };
  const before = viewBefore ?? nothing;
  const after = viewAfter ?? nothing;
  const click = withClickMark(before.picture, action.click_point);
  const [beforePng, afterPng, clickPng] = await Promise.all([before.picture, after.picture, click].map(pngOf));
  const afterState = stateFile(after, redactValues);
  return {
    "action.json": toJson(redactedAction({ ...action, diff: after.diff }, redactValues)),
    "evidence.json": toJson({
      schema: "cua-turn-evidence/v1",
      before: evidenceOf(before),
      after: evidenceOf(after),
      click: statusOf(click),
    }),
    "before.png": beforePng,
    "after.png": afterPng,
    "screenshot.png": afterPng,
    "click.png": clickPng,
    "before_state.json": stateFile(before, redactValues),
    "after_state.json": afterState,
    "app_state.json": afterState,
  };
}
