import { setImmediate } from "node:timers/promises";
import { append } from "../engine/collections";

const SLICE_MS = 5;
const RUN = 3000;
let sliceStart = performance.now();

/** Long loops `await` this at each step. It yields to other work every few milliseconds, and is nearly free otherwise. */
export function breathe(): Promise<void> | undefined {
  if (performance.now() - sliceStart < SLICE_MS) return undefined;
  return setImmediate().then(() => void (sliceStart = performance.now()));
}

/** A stable sort that breathes: the last step only merges runs that are sorted already. */
export async function sorted<T>(items: readonly T[], compare: (a: T, b: T) => number): Promise<T[]> {
  const runs: T[] = [];
  for (let from = 0; from < items.length; from += RUN) {
    runs.push(...items.slice(from, from + RUN).sort(compare));
    await breathe();
  }
  return runs.sort(compare);
}

/** `groupBy`, for long lists. */
export async function grouped<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Promise<Map<K, V[]>> {
  const groups = new Map<K, V[]>();
  let count = 0;
  for (const item of items) {
    append(groups, keyOf(item), item);
    if (++count % RUN === 0) await breathe();
  }
  return groups;
}
