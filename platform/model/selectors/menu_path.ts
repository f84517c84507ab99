import { Refusal } from "../errors/refusal.ts";
import { quote } from "../text/text.ts";
import { itemsNamed } from "./choice.ts";

export interface MenuEntry {
  name: string;
  enabled: boolean;
}

/** The refusal for a menu path, which lists the items of the menu where it ended. */
export function menuUnavailable(message: string, items: readonly MenuEntry[]): Refusal {
  const names = items.map((item) => item.name).filter((name) => name !== "");
  const listed = names.map((name) => quote(name, 60)).join(", ");
  return new Refusal("menu_path_unavailable", {
    message,
    next: names.length > 0 ? `The items there are ${listed}` : "Use the command's shortcut, or a control in the window",
    details: { items: names },
  });
}

/** The names in a path that is written as one text, such as "File > Save As". A name such as "Next >" stays whole. */
export function splitMenuPath(text: string): string[] {
  const separator = text.includes(">") ? ">" : "\u2192";
  const names = text.split(separator).map((name) => name.trim());
  return names.includes("") ? [text] : names;
}

export function pathInWords(path: readonly string[]): string {
  return path.map((name) => quote(name, 60)).join(" > ");
}

/** The enabled item that the last name of `walked` means, among those of the menu that the others lead to. */
export function chooseMenuItem<T extends MenuEntry>(items: readonly T[], walked: readonly string[]): T {
  const matches = itemsNamed(items, walked.at(-1)!);
  if (matches.length !== 1) {
    const problem = matches.length === 0 ? "no item has that name" : "several items have that name";
    throw menuUnavailable(`Cannot follow the menu path ${pathInWords(walked)}: ${problem}`, items);
  }
  const item = matches[0]!;
  if (item.enabled) return item;
  throw new Refusal("element_disabled", {
    message: `Cannot choose ${pathInWords(walked)}: it is disabled`,
    next: "Do what the app needs first",
  });
}

/** The refusal for a path that ends at a submenu, whose items these are. */
export function notACommand(path: readonly string[], items: readonly MenuEntry[]): Refusal {
  return menuUnavailable(`Cannot choose ${pathInWords(path)}: it is a submenu, so the path must go on`, items);
}
