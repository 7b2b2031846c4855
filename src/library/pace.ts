/** Long work on the extension host's thread, done in slices so that the editor stays responsive. */
import { setImmediate, setTimeout } from "node:timers/promises";
import { append } from "../engine/collections";

const SLICE_MS = 5;
const SORTED_AT_ONCE = 1000;
let [sliceStart, heldUntil] = [performance.now(), 0];

/** Holds all that breathes for a moment, to leave the processor to something more urgent. */
export function giveWay(ms: number): void {
  heldUntil = performance.now() + ms;
}

/** Long loops `await` this at each step. It yields to other work every few milliseconds, and is nearly free otherwise. */
export function breathe(): Promise<void> | undefined {
  const now = performance.now();
  if (now - sliceStart < SLICE_MS) return undefined;
  return (now < heldUntil ? setTimeout(heldUntil - now) : setImmediate()).then(
    () => void (sliceStart = performance.now()),
  );
}

/** For steps so small that even an `await` of nothing would show. */
export async function each<T>(items: Iterable<T>, visit: (item: T) => unknown): Promise<void> {
  for (const item of items) {
    visit(item);
    const pause = breathe();
    if (pause) await pause;
  }
}

export async function mapped<T, Result>(
  items: Iterable<T>,
  convert: (item: T) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  await each(items, (item) => results.push(convert(item)));
  return results;
}

export const listed = <T>(items: Iterable<T>): Promise<T[]> => mapped(items, (item) => item);

export async function grouped<K, V>(
  items: Iterable<V>,
  keyOf: (item: V) => K,
): Promise<Map<K, V[]>> {
  const groups = new Map<K, V[]>();
  await each(items, (item) => append(groups, keyOf(item), item));
  return groups;
}

/** A stable merge sort. */
export async function sorted<T>(
  items: readonly T[],
  compare: (a: T, b: T) => number,
): Promise<T[]> {
  await breathe();
  if (items.length <= SORTED_AT_ONCE) return items.toSorted(compare);
  const middle = items.length >> 1;
  const [left, right] = [
    await sorted(items.slice(0, middle), compare),
    await sorted(items.slice(middle), compare),
  ];
  let [i, j] = [0, 0];
  return mapped(items, () =>
    j === right.length || (i < left.length && compare(left[i], right[j]) <= 0)
      ? left[i++]
      : right[j++],
  );
}
