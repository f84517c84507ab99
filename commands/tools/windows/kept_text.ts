// What a step's `keep` takes from a reading. A text that is not whole, or is a password's, is never kept.
import { Refusal } from "../../../platform/model/errors/refusal.ts";
import { plural } from "../../../platform/model/text/text.ts";

interface Match {
  role: string;
  text: string;
  value?: string;
  value_truncated?: boolean;
  selected?: boolean;
  password?: boolean;
}

export function wholeText(text: string, isCut: boolean | undefined): string {
  if (!isCut) return text;
  throw new Refusal("limit_exceeded", {
    message: "Cannot keep the text: only a part of it was read",
    next: "Name an element that holds less, or use read_text with a higher limit",
  });
}

/** A field's value, a check box's state, or else the text that the only match shows. */
export function keptOfMatches({ count, elements: [match] }: { count: number; elements: Match[] }): string {
  if (count !== 1 || !match) {
    throw new Refusal(count > 1 ? "ambiguous_element" : "element_not_found", {
      message: `Cannot keep the text of ${plural(count, "element")}`,
      next: "Name exactly one",
    });
  }
  if (match.password) {
    throw new Refusal("permission_denied", {
      message: "A password is never read or kept",
      next: "Name another element",
    });
  }
  const isTicked = ["CheckBox", "RadioButton"].includes(match.role) ? match.selected : undefined;
  if (isTicked !== undefined) return isTicked ? "yes" : "no";
  // A link's value is its address.
  const value = match.role === "Hyperlink" ? undefined : match.value;
  return wholeText(value ?? match.text, match.value_truncated);
}
