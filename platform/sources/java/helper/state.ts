// A Java object as a plain element.
import { centre, contains } from "../../../model/geometry/geometry.ts";
import { boundedValue, type ElementState } from "../../../model/tree/node.ts";
import { rangeOf } from "../../../model/tree/range.ts";
import { ancestorsOf, type Place, textHolder } from "./place.ts";
import { shownText } from "./roles.ts";
import { headersOf } from "./tables.ts";

type Details = Partial<ElementState>;

function textDetails({ object, info }: Place, longest: number): Details {
  const isEditable = info.states.has("editable");
  const common: Details = isEditable ? { actions: ["set_value", "text"] } : { readOnly: true };
  if (info.role === "password text") return { ...common, password: true };
  const text = info.hasText ? object.text(longest + 1) : undefined;
  return text === undefined ? common : { ...common, ...boundedValue(text, longest) };
}

function comboBoxDetails(place: Place, longest: number): Details {
  // AWT's Choice tells neither its items nor which of them it shows.
  if (place.info.childCount === 0) return {};
  const expanded = place.info.states.has("expanded");
  const editor = textHolder(place);
  if (editor) return { ...textDetails(editor, longest), expanded, actions: ["expand", "set_value", "text"] };
  const chosen = place.object.firstSelected()?.info();
  return { value: chosen && shownText(chosen.name), expanded, actions: ["expand", "set_value"] };
}

function numberDetails({ object, info, role }: Place, longest: number): Details {
  const value = object.number("current");
  if (value === undefined) return { value: info.hasText ? object.text(longest) : undefined, readOnly: true };
  const range = rangeOf(object.number("minimum"), object.number("maximum"));
  const canStep = role !== "ProgressBar" && info.hasActions;
  return { value: String(value), range, ...canStep ? { actions: ["set_value"] } : { readOnly: true } };
}

function menuItemDetails({ info: { role, states } }: Place): Details {
  if (role === "menu") return { opensMenu: true, expanded: states.has("selected"), actions: ["expand"] };
  if (role === "check box") return { checked: states.has("checked"), actions: ["toggle"] };
  return { selected: role === "radio button" ? states.has("checked") : undefined, actions: ["invoke"] };
}

function treeItemDetails({ info: { states } }: Place): Details {
  const selected = states.has("selected");
  if (!states.has("expandable")) return { selected, actions: ["select"] };
  return { selected, expanded: states.has("expanded"), actions: ["select", "expand"] };
}

function detailsOf(place: Place, longest: number): Details {
  const { states, role: javaRole, childCount } = place.info;
  const toggles: Details = { checked: states.has("checked"), actions: ["toggle"] };
  switch (place.role) {
    case "Button":
      return javaRole === "toggle button" ? toggles : { actions: ["invoke"] };
    case "Hyperlink":
      return { actions: ["invoke"] };
    case "CheckBox":
      return toggles;
    case "RadioButton":
      return { selected: states.has("checked"), actions: ["select"] };
    case "Edit":
      return textDetails(place, longest);
    case "ComboBox":
      return comboBoxDetails(place, longest);
    case "Slider":
    case "Spinner":
    case "ProgressBar":
      return numberDetails(place, longest);
    case "MenuItem":
      return menuItemDetails(place);
    case "ListItem":
    case "TabItem":
      return { selected: states.has("selected"), actions: ["select"] };
    case "TreeItem":
      return treeItemDetails(place);
    case "Tab":
    case "Tree":
      return { actions: ["set_value"] };
    case "List":
      return { rowCount: childCount, actions: ["set_value"] };
    case "DataGrid":
      return { columns: headersOf(place), rowCount: place.object.table()?.rowCount };
    default:
      return {};
  }
}

/** Java calls a component "showing" even when it has been scrolled out of view. */
function isInView(place: Place): boolean {
  const { states, bounds } = place.info;
  if (!states.has("showing") || bounds.width <= 0) return false;
  const viewports = ancestorsOf(place).filter(({ info }) => info.role === "viewport" && info !== place.parent?.info);
  const scrolledBy = place.parent?.info.role === "viewport" ? place.parent.info.bounds : bounds;
  return viewports.every(({ info }) => contains(info.bounds, centre(scrolledBy)));
}

/** An item of a disabled menu, list or combo box does not say that it is disabled. */
function isEnabled(place: Place): boolean {
  const holders = ancestorsOf(place).filter(({ role }) => ["MenuItem", "List", "ComboBox", "Tree"].includes(role));
  return [place, ...holders].every(({ info }) => info.states.has("enabled"));
}

/** `longest` is how much of a text is read. */
export function stateOf(place: Place, longest: number): ElementState {
  const { info, role, parent } = place;
  const name = shownText(info.name);
  const help = shownText(info.description);
  // What scrolls is larger than the part of it that is seen.
  const bounds = parent?.info.role === "viewport" ? parent.info.bounds : info.bounds;
  const isShown = isInView(place);
  return {
    role,
    // A button that is only an icon goes by its tooltip.
    name: role === "Button" ? name || help : name,
    help: help && help !== name ? help : undefined,
    enabled: isEnabled(place),
    actions: [],
    frame: isShown ? place.toScreen(bounds) : undefined,
    offscreen: isShown ? undefined : true,
    focused: info.states.has("focused") || undefined,
    ...detailsOf(place, longest),
  };
}
