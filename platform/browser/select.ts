// Chooses exactly one option of a select.
import { Refusal } from "../model/errors/refusal.ts";
import { confirmed, type Outcome, unverifiable } from "../model/input/outcome.ts";
import { plural, quote } from "../model/text/text.ts";
import type { PageElement } from "./elements.ts";
import { inFrame, readAfterInput, staleRef } from "./frames.ts";
import type { SelectOption } from "./page_kit.ts";
import type { TabLease } from "./tab_lease.ts";

const OPTIONS_SHOWN = 30;

function unavailable(message: string, next: string): Refusal {
  return new Refusal("browser_action_unavailable", { message, next });
}

function requireSingleSelect({ field, multiple, disabled, label }: PageElement): void {
  if (field !== "select") {
    throw unavailable(`${label} is not a select`, "Open it with browser_click, and then click the option");
  }
  if (multiple) throw unavailable(`${label} takes several options`, "Give each option to browser_click");
  if (disabled) throw unavailable(`${label} is disabled`, "Do what enables it first");
}

/** The one option whose label or value is `wanted`. */
export async function findOption(
  lease: TabLease,
  select: PageElement,
  by: "label" | "value",
  wanted: string,
): Promise<SelectOption> {
  requireSingleSelect(select);
  const options = await inFrame(lease, select.handle.frame, "options", select.handle);
  const matches = options.filter((option) => option[by] === wanted);
  if (matches.length !== 1) {
    const shown = matches.length > 1 ? matches : options;
    const list = shown.slice(0, OPTIONS_SHOWN).map(({ label, value }) =>
      `${quote(label, 40)} (value ${quote(value, 40)})`
    );
    throw unavailable(
      `${select.label} has ${plural(matches.length, "option")} with the ${by} ${quote(wanted, 80)}`,
      list.length > 0 ? `Name one of ${list.join(", ")}` : "Wait until the page has filled it",
    );
  }
  const option = matches[0]!;
  if (option.disabled) throw unavailable(`The option ${quote(option.label, 80)} is disabled`, "Choose another");
  return option;
}

/** Chooses the option, unless it is chosen already, and reads the select back. */
export async function chooseOption(lease: TabLease, select: PageElement, option: SelectOption): Promise<Outcome> {
  const { handle } = select;
  const what = `${quote(option.label, 80)} in ${select.label}`;
  if (option.selected) return { ...confirmed("dom", `${what} was chosen already`), already: true };
  lease.sent = true;
  if (!await inFrame(lease, handle.frame, "selectOption", handle, option)) {
    lease.sent = false;
    throw staleRef("the select's options have changed");
  }
  // A framework puts its own value back only after the event.
  const after = await readAfterInput(lease, handle.frame, () => inFrame(lease, handle.frame, "options", handle));
  if (!after) return unverifiable("dom", `Chose ${what}`);
  const chosen = after.find(({ selected }) => selected);
  if (chosen?.value === option.value && chosen.label === option.label) return confirmed("dom", `Chose ${what}`);
  throw new Refusal("value_rejected", {
    message: `Chose ${what}, and the page changed it to ${quote(chosen?.label ?? "", 80)}`,
    next: "Read the page before you choose again, since it may have acted on the choice",
  });
}
