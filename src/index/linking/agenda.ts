/**
 * What the linker has yet to do. A task records what it reads, and comes back on the agenda when
 * any of that is touched. It is all in the index, so an interrupted linking goes on where it was.
 */
import { hash } from "../../engine/text/words";
import type { Database, Value } from "../database";

/** A stage reads only what the stages before it, or its own, have decided. */
export const STAGES = [
  "fullName",
  "loneName",
  "place",
  "acronym",
  "cluster",
  "counts",
  "categories",
  "details",
  "outlets",
  "reprint",
  "quote",
  "echo",
] as const;
export type Stage = (typeof STAGES)[number];

/** A stage and the id of a row, as one number. */
export type Task = number;

export const PER_STAGE = 2 ** 27;

export const taskFor = (stage: Stage, id = 0): Task => STAGES.indexOf(stage) * PER_STAGE + id;
export const stageOf = (task: Task): Stage => STAGES[Math.floor(task / PER_STAGE)];
export const idOf = (task: Task): number => task % PER_STAGE;

/** Keys are kept as hashes. Two that collide only cost a task that was not needed. */
export const hashOf = (key: string): number => hash(key) | 0;

/** Work can wait where the tables are fit to show without it. */
export const CAN_WAIT = true;

export class Agenda {
  private reading = new Set<string>();

  constructor(private readonly database: Database) {}

  add(stage: Stage, id?: number | null): void {
    if (id === null) return;
    this.database.run("INSERT OR IGNORE INTO agenda VALUES (0, ?)", taskFor(stage, id));
  }

  /** `ids` is a query with a column `id`. */
  addAll(stage: Stage, ids: string, values: readonly Value[] = [], canWait = false): void {
    const row = `${Number(canWait)}, ${taskFor(stage)} + id`;
    this.database.run(`INSERT OR IGNORE INTO agenda SELECT ${row} FROM (${ids})`, ...values);
  }

  /** Notes that the task in hand depends on something. */
  read(key: string): void {
    this.reading.add(key);
  }

  /** Says that some things have changed. */
  touch(keys: readonly string[], canWait = false): void {
    if (!keys.length) return;
    this.database.run(
      `INSERT OR IGNORE INTO agenda SELECT ?, task FROM json_each(?) JOIN reads ON reads.key = value`,
      canWait,
      JSON.stringify(keys.map(hashOf)),
    );
  }

  next(): { task: Task; canWait: number } | undefined {
    return this.database.first(
      "SELECT task, can_wait AS canWait FROM agenda ORDER BY 2, 1 LIMIT 1",
    );
  }

  /** Takes a task off the agenda, does it, and records what it read. */
  do(task: Task, work: () => void): void {
    this.strike(task);
    this.reading = new Set();
    work();
    // A cluster's task stands for several, and records for each of them.
    if (stageOf(task) !== "cluster") this.record(task, this.reading);
  }

  strike(task: Task): void {
    this.database.run("DELETE FROM agenda WHERE can_wait IN (0, 1) AND task = ?", task);
  }

  record(task: Task, keys: Iterable<string>): void {
    const added = new Set([...keys].map(hashOf));
    for (const key of this.readBy(task)) {
      if (!added.delete(key))
        this.database.run("DELETE FROM reads WHERE key = ? AND task = ?", key, task);
    }
    const insert = "INSERT INTO reads SELECT value, ? FROM json_each(?)";
    if (added.size) this.database.run(insert, task, JSON.stringify([...added]));
  }

  readBy(task: Task): number[] {
    const sql = "SELECT json_group_array(key) FROM reads WHERE task = ?";
    return this.database.json(sql, task);
  }

  readersOf(keyHash: number): Task[] {
    return this.database.column("SELECT task FROM reads WHERE key = ?", keyHash);
  }
}
