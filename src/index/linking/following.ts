/**
 * Items that follow an earlier one that they repeat: quotes in an echo, and reprints of a story. An
 * item is set only against the first few holders of each of its keys, which keeps the work linear.
 */
import { LRUCache } from "lru-cache";
import { byFrequency, unique } from "../../engine/collections";
import type { Database } from "../database";
import type { Agenda, Stage } from "./agenda";

const [MOST_HOLDERS, MOST_PEERS] = [8, 12];
const KEPT_CROWDED = 20_000;

export interface Kind {
  readonly stage: Stage;
  /** It has `id` and `leader`, and a view of its order named after it. */
  readonly table: "quotes" | "articles";
  readonly holders: "runs" | "marks";
  /** An item's leader and contents bear only on those that share so many of its keys, or all. */
  readonly fewestShared: number;
  keysOf(item: number): readonly number[];
  /** Called once an item has another leader, or none. */
  onMoved(item: number, before: number | null, after: number | null): void;
}

export class Following {
  /** The first holders of keys that have many, which are slow to put in order. */
  private readonly crowded = new LRUCache<number, number[]>({ max: KEPT_CROWDED });
  private readonly holding: string;
  /** Most keys have no holder but the item itself. */
  private readonly isShared: string;

  constructor(
    private readonly database: Database,
    private readonly agenda: Agenda,
    private readonly kind: Kind,
  ) {
    this.holding = `${kind.holders} held CROSS JOIN ${kind.table}_in_order other ON other.id = item`;
    this.isShared = `EXISTS (SELECT 1 FROM ${kind.holders} held WHERE held.key = value AND item != ?1)`;
  }

  /** For an item whose row is written. */
  add(item: number, keys = this.kind.keysOf(item)): void {
    const insert = `INSERT OR IGNORE INTO ${this.kind.holders} SELECT value, ? FROM json_each(?)`;
    this.database.run(insert, item, JSON.stringify(keys));
    this.stir(item, keys);
  }

  /** For an item whose row has been rewritten. The keys that it keeps may have thousands of holders. */
  rekey(item: number, before: readonly number[]): void {
    const after = this.kind.keysOf(item);
    const gained = after.filter((key) => !before.includes(key));
    const lost = before.filter((key) => !after.includes(key));
    this.add(item, gained);
    if (!before.length) return;
    this.wakeLater(item, unique([...before, ...after]), this.kind.fewestShared);
    this.release(item, lost);
  }

  /** For an item whose row is as it was when it was added. */
  remove(item: number): void {
    const sql = `SELECT id FROM ${this.kind.table} WHERE leader = ?`;
    const followers = this.database.column<number>(sql, item);
    for (const one of [item, ...followers]) {
      this.follow(one, null);
      this.agenda.add(this.kind.stage, one);
    }
    this.release(item, this.kind.keysOf(item));
  }

  /** Call it before and after a change to an item's place in the order. */
  stir(item: number, keys = this.kind.keysOf(item)): void {
    for (const key of keys) this.crowded.delete(key);
    this.agenda.add(this.kind.stage, item);
    this.wakeLater(item, keys);
  }

  /** The earlier items that share its keys, those that share most first. */
  peersOf(item: number, keys: readonly number[]): number[] {
    const found = new Map(
      this.database.json<[number, number[]][]>(
        `SELECT json_group_array(json_array(value, json((
           SELECT json_group_array(item) FROM (
             SELECT item FROM ${this.holding} WHERE held.key = value
             ORDER BY a, b, c LIMIT ${MOST_HOLDERS})))))
         FROM json_each(?2)
         WHERE ${this.isShared}`,
        item,
        JSON.stringify(keys.filter((key) => !this.crowded.has(key))),
      ),
    );
    const peers = keys.flatMap((key) => {
      const holders = found.get(key) ?? this.crowded.get(key) ?? [];
      return holders.includes(item) ? holders.slice(0, holders.indexOf(item)) : holders;
    });
    for (const [key, holders] of found)
      if (holders.length === MOST_HOLDERS) this.crowded.set(key, holders);
    return byFrequency(peers).slice(0, MOST_PEERS);
  }

  /** An item's leader, or the item itself if it has none. */
  headOf(item: number): number {
    const sql = `SELECT coalesce(leader, id) FROM ${this.kind.table} WHERE id = ?`;
    return this.database.column<number>(sql, item)[0];
  }

  /** An item that has gone may still have a task, which then does nothing. */
  follow(item: number, leader: number | null): void {
    const { table } = this.kind;
    const sql = `SELECT leader FROM ${table} WHERE id = ?`;
    const before = this.database.column<number | null>(sql, item).at(0);
    if (before === undefined || before === leader) return;
    this.database.run(`UPDATE ${table} SET leader = ? WHERE id = ?`, leader, item);
    this.wakeLater(item, this.kind.keysOf(item), this.kind.fewestShared);
    this.kind.onMoved(item, before, leader);
  }

  private release(item: number, keys: readonly number[]): void {
    this.stir(item, keys);
    const sql = `DELETE FROM ${this.kind.holders}
      WHERE item = ? AND key IN (SELECT value FROM json_each(?))`;
    this.database.run(sql, item, JSON.stringify(keys));
  }

  /** Puts on the agenda the items that have this one among their peers, and so many of these keys. */
  private wakeLater(item: number, keys: readonly number[], fewest = 1): void {
    const own = `(SELECT a, b, c FROM ${this.kind.table}_in_order WHERE id = ?1)`;
    const holders = (comparison: string): string =>
      `${this.holding} WHERE held.key = value AND item != ?1 AND (a, b, c) ${comparison} ${own}`;
    const sharers = `SELECT item FROM json_each(?2) CROSS JOIN ${this.kind.holders} held
      ON held.key = value GROUP BY item HAVING count(*) >= ?3`;
    this.agenda.addAll(
      this.kind.stage,
      `WITH leading AS MATERIALIZED (SELECT value FROM json_each(?2)
         WHERE ${this.isShared} AND NOT EXISTS (SELECT 1 FROM ${holders("<")} LIMIT 1 OFFSET ${MOST_HOLDERS - 1}))
       SELECT item AS id FROM leading CROSS JOIN ${holders(">")} AND (?3 = 1 OR +item IN (${sharers}))`,
      [item, JSON.stringify(keys), Math.min(fewest, keys.length)],
    );
  }
}
