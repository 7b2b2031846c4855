import { append, byFrequency } from "../engine/collections";
import { breathe } from "./pace";

const BUCKETS = 256;
const INDEX_RANGE = 2 ** 26;
/** A key that many items share pairs each with only its first few holders and the latest, which keeps the work linear. */
const FIRST_HOLDERS = 3;
const MOST_PEERS = 12;

/**
 * An inverted index over 32-bit keys. The function that it gives lists an item's earlier peers, those that share most keys first.
 * Each posting is one double in a bucket that is sorted on its own, since a `Map` of millions is too slow and too large.
 */
export async function sharedKeys<T>(items: readonly T[], keysOf: (item: T) => readonly number[]): Promise<(item: T) => T[]> {
  const buckets = Array.from({ length: BUCKETS }, (): number[] => []);
  for (const [index, item] of items.entries()) {
    for (const key of keysOf(item)) buckets[key >>> 24].push((key & 0xffffff) * INDEX_RANGE + index);
    await breathe();
  }
  const peers = new Map<T, T[]>();
  for (const bucket of buckets) {
    let [current, holders] = [-1, [] as number[]];
    for (const posting of Float64Array.from(bucket.splice(0)).sort()) {
      const key = Math.floor(posting / INDEX_RANGE);
      const index = posting - key * INDEX_RANGE;
      if (key !== current) [current, holders] = [key, []];
      if (holders.at(-1) === index) continue;
      for (const holder of holders) append(peers, items[index], items[holder]);
      holders[Math.min(holders.length, FIRST_HOLDERS)] = index;
    }
    await breathe();
  }
  return (item) => byFrequency(peers.get(item) ?? []).slice(0, MOST_PEERS);
}
