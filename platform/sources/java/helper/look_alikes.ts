// Tells apart elements of the same role and name, such as the Delete button of each record, by the labels around them.
import { createHash } from "node:crypto";
import { descendants, parentPositions } from "../../../model/tree/tree.ts";
import type { JavaNode } from "../protocol.ts";

export function digestOf(texts: readonly string[]): string {
  return createHash("sha256").update(JSON.stringify(texts)).digest("base64url").slice(0, 16);
}

export function labelsAmong(nodes: readonly JavaNode[]): string[] {
  return nodes.filter(({ role, name }) => role === "Text" && name !== "").map(({ name }) => name);
}

function likenessOf({ role, locator }: JavaNode): string {
  return `${role}:${locator.path.at(-1)?.name}`;
}

/** Notes, in the locator of each element that has a look-alike, the labels of the nearest ancestor that has any. */
export function noteLookAlikes(nodes: readonly JavaNode[]): void {
  const parents = parentPositions(nodes);
  const candidates = [...nodes.keys()].filter((at) => nodes[at]!.actions.length > 0 && !nodes[at]!.locator.row);
  const digests = new Map<number, string | undefined>();
  function digestBelow(position: number): string | undefined {
    if (!digests.has(position)) {
      const labels = labelsAmong(descendants(nodes, position));
      digests.set(position, labels.length > 0 ? digestOf(labels) : undefined);
    }
    return digests.get(position);
  }
  for (const group of Map.groupBy(candidates, (at) => likenessOf(nodes[at]!)).values()) {
    if (group.length === 1) continue;
    for (const position of group) {
      const { locator, role } = nodes[position]!;
      // The names on the path of an item already say whose it is.
      if (role.endsWith("Item")) continue;
      let holder = parents[position]!;
      while (holder >= 0 && !digestBelow(holder)) holder = parents[holder]!;
      if (holder >= 0) locator.among = { depth: nodes[holder]!.locator.path.length, digest: digestBelow(holder)! };
    }
  }
}
