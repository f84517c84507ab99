import type { Element } from "../elements/operator.ts";
import type { Action } from "../input/action.ts";
import { backgroundUnavailable } from "../input/background_unavailable.ts";
import { injectChord } from "../input/foreground_input.ts";
import { postChord } from "../input/posted_keys.ts";
import { belongsToShell, type Chord, isFunctionKey, isShortcutOf } from "../model/input/keys.ts";
import { type Outcome, unverifiable } from "../model/input/outcome.ts";
import { quote } from "../model/text/text.ts";
import { DEFAULT_TREE_LIMITS } from "../model/tree/node.ts";
import { describe } from "../model/tree/render.ts";
import { isActionable } from "../model/tree/tree.ts";
import { findAgain } from "../sources/find_again.ts";
import { readTree } from "../sources/read_tree.ts";
import type { Window } from "../windows/window.ts";
import { selectForKeys } from "./item_keys.ts";
import { hasOpenMenu } from "./open_menu.ts";
import { performFirst, requireEnabled } from "./operate.ts";
import { focusElement, keyReceiver, withInnerFocus } from "./receiver.ts";
import { clickInto } from "./recognised_field.ts";

/** Presses the one element that gives this chord as its shortcut. Items of closed menus are not in the tree. */
async function pressElementWithShortcut(action: Action, chord: Chord): Promise<Outcome | undefined> {
  const { window, deadline } = action;
  const { nodes } = await readTree(window, DEFAULT_TREE_LIMITS, action);
  const matches = nodes.filter((node) => isActionable(node) && isShortcutOf(chord, node));
  if (matches.length !== 1) return undefined;
  using element = await findAgain(window, matches[0]!, deadline);
  const isCheckable = element.state.checked !== undefined;
  return await performFirst(action, element, isCheckable ? ["toggle"] : ["invoke", "select"]);
}

function receiverInWords(window: Window, element: Element | undefined): string {
  if (hasOpenMenu(window)) return `the open menu of ${window.label}`;
  return element ? describe(element.state) : window.label;
}

/** Presses a key or a shortcut in an element, or wherever the window has its focus. A `named` item is selected first. */
export async function pressChord(
  action: Action,
  element: Element | undefined,
  chord: Chord,
  { named = false } = {},
): Promise<Outcome> {
  const { window, mode } = action;
  if (element) requireEnabled(element);
  const summary = `Pressed ${quote(chord.name)} in ${receiverInWords(window, element)}`;
  const kind = chord.modifiers.length > 0 ? "key_combo" : "keystroke";
  const needsClick = named && element?.state.recognised;
  if (mode !== "background") {
    if (element && named) await selectForKeys(action, element, "keystroke");
    if (needsClick) await clickInto(action, element, [kind]);
    else if (element) await focusElement(action, element);
    await injectChord(action, chord);
    return unverifiable("send_input", summary);
  }
  if (belongsToShell(chord)) {
    const reason = `${chord.name} belongs to the Windows shell, not to a window`;
    throw backgroundUnavailable(window, kind, reason, "Use launch_app or the window tools instead");
  }
  if (needsClick) await clickInto(action, element, [kind]);
  if (element && named) await selectForKeys(action, element, kind);
  if (window.quirk.publishesShortcuts && (kind === "key_combo" || isFunctionKey(chord))) {
    const outcome = await pressElementWithShortcut(action, chord);
    if (outcome) return outcome;
  }
  const focused = element && await withInnerFocus(action, element);
  await postChord(action, keyReceiver(action, focused, kind), chord);
  return unverifiable("posted_input", summary);
}
