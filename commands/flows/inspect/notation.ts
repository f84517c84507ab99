// A selector as a person pastes it.
import { powerShellArgument } from "../../../platform/model/programs/powershell.ts";
import { quote } from "../../../platform/model/text/text.ts";
import { asTarget, type StableSelector } from "../../../platform/surface/stable_selector.ts";
import { asLiteral } from "../file/template.ts";

/** Always in quotes, so that no label is read as a number or as YAML's own signs. */
function inYaml(value: unknown): string {
  return typeof value === "string" ? quote(asLiteral(value)) : String(value);
}

/** @example `target: { name: "Remove", within: "Billing" }` */
function asStepTarget(selector: StableSelector): string {
  const target = asTarget(selector);
  if (typeof target === "string") return `target: ${inYaml(target)}`;
  const fields = Object.entries(target).map(([field, value]) => `${field}: ${inYaml(value)}`);
  return `target: { ${fields.join(", ")} }`;
}

/** @example `--name Remove --within Billing` */
function asFlags(selector: StableSelector): string {
  const flags = Object.entries(selector).map(([field, value]) => {
    // A label is matched whatever its white space, and a control character must not reach the terminal.
    const text = String(value).replace(/\p{Cc}+/gu, " ");
    return `--${field.replace("_", "-")} ${powerShellArgument(text)}`;
  });
  return flags.join(" ");
}

export const NOTATIONS = { flow: asStepTarget, flags: asFlags };

export type Notation = keyof typeof NOTATIONS;
