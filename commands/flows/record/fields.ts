// The elements that hold a value. What the person does to one is recorded as the value that it ends up with.
import { labelKey, withPlainLineBreaks } from "../../../platform/model/text/text.ts";
import { CHOOSER } from "../../../platform/model/tree/element_kinds.ts";
import { isTextField, ROW_ROLES } from "../../../platform/model/tree/node.ts";
import { ancestorsOf, subtreeOf } from "../../../platform/model/tree/tree.ts";
import type { SeenNode, Spot } from "./seen.ts";

export type FieldKind = "password" | "text" | "combo" | "list" | "check" | "radio" | "number" | "branch";

export function kindOf(node: SeenNode): FieldKind | undefined {
  if (node.password) return "password";
  if (node.role === "ComboBox") return "combo";
  if (isTextField(node)) return node.value === undefined ? undefined : "text";
  if (node.role === "RadioButton") return "radio";
  if (node.role === "TreeItem") return "branch";
  if (CHOOSER.includes(node)) return "list";
  if (node.role === "MenuItem" || node.role === "ScrollBar") return undefined;
  if (node.checked !== undefined) return "check";
  return node.actions.includes("set_value") && node.value !== undefined ? "number" : undefined;
}

export function takesText(node: SeenNode): boolean {
  return ["password", "text", "combo", "number"].includes(kindOf(node) ?? "");
}

/** The field that an element is, or is a part of, as the arrow of a combo box and the thumb of a slider are. */
export function fieldAround({ window, node }: Spot): Spot | undefined {
  const chain = [node, ...ancestorsOf(window.nodes, node)];
  const whole = chain.find((other) => kindOf(other) === "combo" || other.role === "Slider");
  const own = chain.find(({ role }) => role !== "Text" && role !== "Image");
  const field = whole ?? own;
  return field && kindOf(field) ? { window, node: field } : undefined;
}

/** The list, tree or tab strip that holds an item. */
export function listAround({ window, node }: Spot): Spot | undefined {
  if (!ROW_ROLES.has(node.role) && node.role !== "TabItem") return undefined;
  const list = ancestorsOf(window.nodes, node).find(CHOOSER.includes);
  return list && { window, node: list };
}

export function valueOf({ window, node }: Spot): string | undefined {
  const selectedItem = () => subtreeOf(window.nodes, node).slice(1).find(({ selected }) => selected)?.name;
  switch (kindOf(node)) {
    case "password":
      return undefined;
    case "combo":
      return node.value ?? selectedItem();
    case "list":
      return selectedItem();
    case "check":
      return String(node.checked === true);
    case "radio":
      return String(node.selected ?? node.checked);
    case "branch":
      return String(node.expanded);
    default:
      return node.value === undefined ? undefined : withPlainLineBreaks(node.value);
  }
}

/** The name of the secret for a password field, as in "orders-password". */
export function secretName(app: string, label: string): string {
  const words = `${app.replace(/\.exe$/i, "")} ${labelKey(label) || "password"}`.toLowerCase();
  return words.match(/[a-z\d]+/g)?.join("-").slice(0, 60) ?? "password";
}
