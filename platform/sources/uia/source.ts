import { meansNoProvider, requireAccessible } from "../../elements/accessibility_calls.ts";
import type { ElementSource } from "../../elements/source.ts";
import { useControlValues } from "./control_values.ts";
import { findUiaElement } from "./finder.ts";
import { afterFirstCall } from "./first_call.ts";
import { noteNodes } from "./known_nodes.ts";
import { keyOf, type UiaLocator } from "./locator.ts";
import { withClassicRows } from "./long_lists.ts";
import { readNamed } from "./named.ts";
import { readUia } from "./reader.ts";
import { forgetSlowTree, isSlowTree, markingSlowTree } from "./slow_trees.ts";

/** UI Automation, which serves every window that no other primary source claims. */
export const uiaSource: ElementSource<UiaLocator> = {
  name: "uia",
  rank: "primary",
  appliesTo: () => true,

  async read(window, limits, deadline) {
    await requireAccessible(window, deadline);
    const read = () => readUia(window, limits, deadline);
    const tree = await afterFirstCall(() => markingSlowTree(window, deadline, read));
    if (!tree.truncated) forgetSlowTree(window);
    if (!tree.truncated) noteNodes(window, tree.nodes, tree.nodes.length);
    await useControlValues(tree.nodes, deadline);
    return await withClassicRows(tree, window, limits, deadline);
  },

  async readNamed(window, wanted, limits, deadline) {
    if (isSlowTree(window, deadline)) return [];
    await requireAccessible(window, deadline);
    const read = () => readNamed(window, wanted, limits, deadline);
    const nodes = await afterFirstCall(() => markingSlowTree(window, deadline, read));
    await useControlValues(nodes, deadline);
    return nodes;
  },

  async find(window, locator, deadline) {
    await requireAccessible(window, deadline);
    return await afterFirstCall(() => findUiaElement(window, locator, deadline));
  },

  keyOf,
  isPositional: (locator) => locator.path !== undefined,
  ownHandleOf: (locator) => locator.isHost ? locator.host : undefined,
  // UI Automation shows a window's dialogs as part of its tree.
  hostHandleOf: (locator) => locator.host,
  meansUnsupported: meansNoProvider,
};
