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
export function byFrequency<T>(items: readonly T[]): T[] {
  if (items.length < 2) return [...items];
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts.keys()].sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0));
}

/** An order that no locale changes. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export const sum = (numbers: readonly number[]): number =>
  numbers.reduce((total, number) => total + number, 0);

/** Remembers results by key. */
export function memoize<T extends object>(compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    const result = results.get(key) ?? compute(key);
    results.set(key, result);
    return result;
  };
}

const MOST_RECENT = 40_000;

/**
 * For what lives long: it forgets all its results when it is full. On the hottest paths that is
 * much faster than an LRU cache.
 */
export function memoizeRecent<T extends object>(compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  return (key) => {
    let result = results.get(key);
    if (!result) {
      result = compute(key);
      if (results.size >= MOST_RECENT) results.clear();
      // A key may be a view of the text that it was cut from, and would keep all of that alive.
      // Joining copies it.
      results.set(` ${key}`.slice(1), result);
    }
    return result;
  };
}
