import { byFrequency } from "../engine/collections";

/**
 * A key that many items share keeps only its first few holders and the latest, which keeps the work
 * linear.
 */
const MOST_HOLDERS = 4;
const MOST_PEERS = 12;

/**
 * An inverted index over 32-bit keys. It is a table with open addressing, since a `Map` of millions
 * is too slow and too large.
 */
export class SharedKeys<T> {
  private readonly items: T[] = [];
  private readonly keys: Int32Array;
  /** One more than the index of the item that has the key in the same slot; 0 for a free slot. */
  private readonly holders: Int32Array;

  /** `capacity` is at least the number of keys that will be added. */
  constructor(capacity: number) {
    this.keys = new Int32Array(Math.ceil(capacity * 1.5) + 1);
    this.holders = new Int32Array(this.keys.length);
  }

  /** Adds an item, and lists the earlier ones that share its keys, those that share most first. */
  add(item: T, keys: readonly number[]): T[] {
    const own = this.items.push(item);
    const peers: T[] = [];
    for (const key of keys) {
      const held: number[] = [];
      let slot = (Math.imul(key, 0x9e3779b1) >>> 1) % this.keys.length;
      for (; this.holders[slot]; slot = (slot + 1) % this.keys.length)
        if (this.keys[slot] === (key | 0) && held.push(this.holders[slot]) === MOST_HOLDERS) break;
      if (held.includes(own)) continue;
      for (const holder of held) peers.push(this.items[holder - 1]);
      this.keys[slot] = key;
      this.holders[slot] = own;
    }
    return byFrequency(peers).slice(0, MOST_PEERS);
  }
}
