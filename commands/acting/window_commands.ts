// Works out which command a click or a key would run in a window, so that it can be confirmed.
import { whatChordPresses } from "../../platform/actions/pressed_by_keys.ts";
import { type Chord, DELETE } from "../../platform/model/input/keys.ts";
import { nodesAt } from "../../platform/model/tree/hit_test.ts";
import type { ElementState, Locator } from "../../platform/model/tree/node.ts";
import { describe } from "../../platform/model/tree/render.ts";
import { readWholeTree } from "../../platform/sources/find.ts";
import { elementKey } from "../../platform/sources/identity.ts";
import type { Call } from "../runtime/tool.ts";
import { confirmCommand, type Confirming, consequenceOfLabel, needsConfirmations } from "./confirmation.ts";
import type { Scene } from "./window_action.ts";

type Candidate = ElementState & { locator: Locator };

/** Only what runs a command counts: ticking "Send me news" sends nothing, and opening the Format menu formats nothing. */
function runsCommand({ actions, expanded, checked }: ElementState): boolean {
  return actions.includes("invoke") && expanded === undefined && checked === undefined;
}

async function confirmAnyOf(
  call: Call,
  { action }: Scene,
  given: Confirming,
  { candidates, doing }: { candidates: Candidate[]; doing: string },
): Promise<void> {
  const element = candidates.find((one) => runsCommand(one) && consequenceOfLabel(call, one.name));
  if (!element) return;
  await confirmCommand(call, given, action.window, {
    label: element.name,
    words: `${doing} ${describe(element)}`,
    identify: () => elementKey(element.locator),
  });
}

/** The element that a click is on, and its ancestors, nearest first. */
async function clickedChain({ action, element, ancestors, point }: Scene): Promise<Candidate[]> {
  if (element) return [{ ...element.state, locator: element.locator }, ...ancestors];
  const { nodes } = await readWholeTree(action.window, action);
  return nodesAt(nodes, point!);
}

export async function confirmPress(call: Call, scene: Scene, given: Confirming): Promise<void> {
  if (!needsConfirmations(call)) return;
  const chain = await clickedChain(scene);
  // A click on a button's label or icon is a click on the button.
  const control = chain.findIndex(({ role }) => role !== "Text" && role !== "Image");
  const candidates = chain.slice(0, Math.max(control, 0) + 1);
  await confirmAnyOf(call, scene, given, { candidates, doing: "Pressing" });
}

export async function confirmKeys(call: Call, scene: Scene, given: Confirming, chord: Chord): Promise<void> {
  if (!needsConfirmations(call)) return;
  const isDelete = typeof chord.key !== "string" && chord.key.code === DELETE.code;
  if (isDelete && chord.modifiers.includes("shift")) {
    const command = { label: "", words: "Shift+Delete", consequence: "destructive" } as const;
    return await confirmCommand(call, given, scene.action.window, command);
  }
  const candidates = await whatChordPresses(scene.action, scene.element, chord);
  await confirmAnyOf(call, scene, given, { candidates, doing: "A key that can press" });
}
