// Java's roles and labels in our words.

/** By Java's English name. Any other is a Pane. */
const ROLES: Record<string, string> = {
  "check box": "CheckBox",
  "combo box": "ComboBox",
  "dialog": "Window",
  "editbar": "Edit",
  "frame": "Window",
  "group box": "Group",
  "hyperlink": "Hyperlink",
  "icon": "Image",
  "internal frame": "Window",
  "label": "Text",
  "list": "List",
  "list item": "ListItem",
  "menu": "MenuItem",
  "menu bar": "MenuBar",
  "menu item": "MenuItem",
  "page tab": "TabItem",
  "page tab list": "Tab",
  "password text": "Edit",
  "popup menu": "Menu",
  "progress bar": "ProgressBar",
  "push button": "Button",
  "radio button": "RadioButton",
  "separator": "Separator",
  "slider": "Slider",
  "spinbox": "Spinner",
  "status bar": "StatusBar",
  "table": "DataGrid",
  "text": "Edit",
  "toggle button": "Button",
  "tool bar": "ToolBar",
  "tool tip": "ToolTip",
  "tree": "Tree",
  "window": "Window",
};

/** An item has the role of whatever draws it, so its parent decides. */
const ITEM_ROLES: Record<string, string> = { List: "ListItem", Tree: "TreeItem", TreeItem: "TreeItem" };

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };

export function roleOf(javaRole: string, parentRole = ""): string {
  const isInMenu = parentRole === "MenuItem" || parentRole === "Menu";
  if (isInMenu && (javaRole === "check box" || javaRole === "radio button")) return "MenuItem";
  return ITEM_ROLES[parentRole] ?? (Object.hasOwn(ROLES, javaRole) ? ROLES[javaRole]! : "Pane");
}

/** A label as it is shown. Swing draws one that starts with `<html>` as markup. */
export function shownText(label: string): string {
  if (!/^<html>/i.test(label)) return label;
  const text = label.replace(/<(br|p|li|tr|td|div)\b[^>]*>/gi, " ").replace(/<[^>]*>/g, "");
  return text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name) => ENTITIES[name]!).replace(/\s+/g, " ").trim();
}
