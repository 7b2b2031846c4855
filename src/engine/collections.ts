export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** Groups in order of first appearance. */
export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** The first of the items with the highest score. */
export function maxBy<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let best: T | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > highest) [best, highest] = [item, value];
  }
  return best;
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** The distinct items, commonest first. */
export const byFrequency = <T>(items: Iterable<T>): T[] =>
  [...groupBy(items, (item) => item)].sort((a, b) => b[1].length - a[1].length).map(([item]) => item);

/** An order that no locale changes. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
