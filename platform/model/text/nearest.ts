/** Only the start of a name is compared, which keeps a long one cheap. */
const COMPARED_LENGTH = 48;

/** The Levenshtein distance: how many characters must be inserted, deleted or replaced to make `b` of `a`. */
function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const current = [i];
    for (let j = 1; j <= b.length; j++) {
      const byDeleting = previous[j]! + 1;
      const byInserting = current[j - 1]! + 1;
      const byReplacing = previous[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      current[j] = Math.min(byDeleting, byInserting, byReplacing);
    }
    previous = current;
  }
  return previous[b.length]!;
}

function simplify(name: string): string {
  return name.slice(0, COMPARED_LENGTH).toLowerCase().replace(/[-_ ]/g, "");
}

/** The edit distance, except that a name which contains the other counts as little more than one edit away. */
function nameDistance(a: string, b: string): number {
  const edits = editDistance(a, b);
  const oneContainsOther = Math.min(a.length, b.length) > 2 && (a.includes(b) || b.includes(a));
  return oneContainsOther ? Math.min(edits, 1 + edits / COMPARED_LENGTH) : edits;
}

/** Whether one text could be a misreading of the other: they differ in no more than a quarter of their characters. */
export function isNearMatch(one: string, other: string): boolean {
  const a = simplify(one);
  const b = simplify(other);
  const allowed = Math.ceil(Math.min(a.length, b.length) / 4);
  return Math.abs(a.length - b.length) <= allowed && editDistance(a, b) <= allowed;
}

/** The `count` names most like `wanted`, best first. */
export function nearest(wanted: string, names: Iterable<string>, count = 1): string[] {
  const key = simplify(wanted);
  const ranked = Array.from(new Set(names), (name) => ({ name, distance: nameDistance(key, simplify(name)) }));
  ranked.sort((a, b) => a.distance - b.distance);
  return ranked.slice(0, count).map(({ name }) => name);
}
