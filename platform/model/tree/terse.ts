// A tree's rows without what a reader can tell for itself.
import { labelKey } from "../text/text.ts";
import type { Row } from "./tree.ts";

/** What an element of each role offers unless its row says otherwise. A combo box and an edit have two usual forms. */
const USUAL_ACTIONS: Record<string, readonly string[]> = {
  Button: ["invoke"],
  CheckBox: ["toggle"],
  ComboBox: ["set_value", "expand,set_value"],
  Edit: ["set_value", "set_value,text"],
  Hyperlink: ["invoke"],
  ListItem: ["select"],
  MenuItem: ["invoke"],
  RadioButton: ["select"],
  Slider: ["set_value"],
  TabItem: ["select"],
  TreeItem: ["select"],
};

/** A caption that the control after it has for its name. */
function isRepeated(row: Row, next: Row | undefined): boolean {
  const isPlainText = row.role === "Text" && row.index === undefined && !row.value && !row.recognised;
  if (!isPlainText || !next || next.role === "Text" || next.depth !== row.depth) return false;
  return labelKey(next.name) === labelKey(row.name);
}

function shortened(row: Row): Row {
  const hidesActions = USUAL_ACTIONS[row.role]?.includes(row.actions.join(","));
  // A classic control's number says nothing that its name does not.
  const hidesId = row.name !== "" && /^\d+$/.test(row.automationId ?? "");
  return { ...row, hidesActions, automationId: hidesId ? undefined : row.automationId };
}

export function terseRows(rows: readonly Row[]): Row[] {
  return rows.filter((row, position) => !isRepeated(row, rows[position + 1])).map(shortened);
}
