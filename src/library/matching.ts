import { groupBy } from "../engine/collections";

/**
 * For each new key, the position of the old one that it carries on from, or -1. Those that carry on
 * are in their old order, so that nothing that went by their order has changed.
 */
export function matchInOrder(before: readonly string[], after: readonly string[]): number[] {
  const unclaimed = groupBy(before.keys(), (i) => before[i]);
  const matches = after.map((key) => unclaimed.get(key)?.shift() ?? -1);
  let next = Infinity;
  for (let i = matches.length - 1; i >= 0; i--) {
    if (matches[i] > next) matches[i] = -1;
    else if (matches[i] >= 0) next = matches[i];
  }
  return matches;
}

/** The items that `matchInOrder` does not carry on, from both lists. */
export function differing<T>(before: readonly T[], after: readonly T[]): T[] {
  const [old, keys] = [before, after].map((all) => all.map((item) => JSON.stringify(item)));
  const matches = matchInOrder(old, keys);
  const kept = new Set(matches);
  return [...before.filter((_, i) => !kept.has(i)), ...after.filter((_, i) => matches[i] < 0)];
}
