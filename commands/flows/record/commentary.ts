// What the person is told while the recording goes on.
import { pathInWords } from "../../../platform/model/selectors/menu_path.ts";
import { selectorInWords } from "../../../platform/model/selectors/selector.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { openMenu, shownItems } from "./menus.ts";
import type { RecordedStep } from "./recorded_step.ts";
import type { SeenWindow } from "./seen.ts";

export function stepInWords({ action, element, point, text, secret, option, keys, path }: RecordedStep): string {
  const value = text ?? option ?? keys ?? (typeof path === "string" ? path : undefined);
  const words = [
    action ?? "something is missing",
    element && selectorInWords(element),
    point && `at ${point.x}, ${point.y}`,
    Array.isArray(path) && pathInWords(path),
    value !== undefined && `${element ? "with " : ""}${quote(value, 60)}`,
    secret && `with the secret ${quote(secret)}`,
  ];
  return words.filter(Boolean).join(" ");
}

/** Where the person is, as far as it has been read. */
export function placeInWords(windows: readonly SeenWindow[]): string | undefined {
  const menu = openMenu(shownItems(windows))?.path;
  if (menu) return `In the menu ${pathInWords(menu)}`;
  const combo = windows.flatMap(({ nodes }) => nodes).find(({ role, expanded }) => role === "ComboBox" && expanded);
  if (combo) return `In the list ${quote(combo.name, 60)}`;
  const front = windows.find(({ title }) => title !== "");
  return front && `In ${quote(front.title, 60)}`;
}

/** What is left to do once the recording has stopped. */
export function followUps(steps: readonly RecordedStep[], program: string): string[] {
  const secrets = new Set(steps.flatMap(({ secret }) => secret ?? []));
  // PowerShell would expand these between double quotes.
  const exe = /[$`]/.test(program) ? `'${program.replaceAll("'", "''")}'` : `"${program}"`;
  return [
    ...steps.filter(({ doubt }) => doubt).map((step) => `CHECK ${stepInWords(step)}: ${step.doubt}`),
    ...[...secrets].map((name) => `A password was not kept. Store it with: cua-driver secret set ${name} --app ${exe}`),
  ];
}
