import { LRUCache } from "lru-cache";
import { Database as Connection, type Statement } from "node-sqlite3-wasm";

export type Value = string | number | boolean | Uint8Array | null;

/** The index cannot be read or written. It is only a cache, so the cure is a new one. */
export class IndexFailure extends Error {}

const SETTINGS = `
  PRAGMA locking_mode = EXCLUSIVE;
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = OFF;
  PRAGMA secure_delete = ON;
  PRAGMA temp_store = MEMORY;
  PRAGMA wal_autocheckpoint = 8000;
  PRAGMA cache_size = -60000;`;

/** A commit writes every page that has changed, so the changes of this long share one. */
export const COMMIT_MS = 1000;

/** This build of SQLite gives no error codes. Its other errors are the statement's own fault. */
const FILE_FAULT =
  /malformed|corrupt|not a database|file format|vtable constructor|disk|unable to open|readonly|locked/;

function onFile<T>(action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!FILE_FAULT.test(String(error))) throw error;
    throw new IndexFailure(`the index failed (${String(error)})`, { cause: error });
  }
}

/** One SQLite connection, which prepares each statement once. Without a file, it is in memory. */
export class Database {
  private readonly connection: Connection;
  private readonly statements = new Map<string, Statement>();
  private deferred: [sql: string, ...values: Value[]][] = [];
  private uncommitted: (() => void)[] = [];
  private readonly remembered = new LRUCache<string, object | string>({ max: 8 });
  private commitAt = 0;

  constructor(file?: string) {
    this.connection = onFile(() => new Connection(file));
  }

  /** This build of SQLite recovers from a killed process only with an exclusive write-ahead log. */
  configure(): void {
    this.exec(SETTINGS);
  }

  exec(sql: string): void {
    onFile(() => this.connection.exec(sql));
  }

  /** Gives the id of the last row inserted. */
  run(sql: string, ...values: Value[]): number {
    return onFile(() => Number(this.prepared(sql).run(values).lastInsertRowid));
  }

  /** Runs a statement at the next commit, or at `catchUp`, in its turn. */
  defer(sql: string, ...values: Value[]): void {
    this.deferred.push([sql, ...values]);
  }

  catchUp(): void {
    for (const statement of this.deferred.splice(0)) this.run(...statement);
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return onFile(() => this.prepared(sql).all(values) as Row[]);
  }

  first<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values).at(0);
  }

  /** The first column of each row. */
  column<T>(sql: string, ...values: Value[]): T[] {
    return this.all<Record<string, T>>(sql, ...values).map((row) => Object.values(row)[0]);
  }

  /** The value of a query that gives one cell of JSON. It is the fastest way to many small rows. */
  json<T>(sql: string, ...values: Value[]): T {
    return parsed<T>(this.column<string>(sql, ...values)[0]);
  }

  /** For a slow step that several queries share. It is worked out again after any change. */
  remember<T extends object | string>(key: unknown, compute: () => T): T {
    const name = JSON.stringify(key);
    const value = (this.remembered.get(name) as T | undefined) ?? compute();
    this.remembered.set(name, value);
    return value;
  }

  /**
   * Makes a change whole or not at all. It lasts once it is committed, in time or by `commit`.
   * Savepoints would double the time of every write, so a failure takes back the whole transaction,
   * calls `forget`, and makes the earlier changes again.
   */
  change(write: () => void, forget: () => void): void {
    this.remembered.clear();
    if (!this.connection.inTransaction) {
      this.exec("BEGIN");
      this.commitAt = performance.now() + COMMIT_MS;
    }
    try {
      write();
    } catch (error) {
      const earlier = this.uncommitted.splice(0);
      this.deferred = [];
      if (this.connection.inTransaction) this.exec("ROLLBACK");
      forget();
      for (const again of earlier) this.change(again, forget);
      throw error;
    }
    this.uncommitted.push(write);
    if (performance.now() > this.commitAt) this.commit();
  }

  commit(): void {
    this.catchUp();
    if (this.connection.inTransaction) this.exec("COMMIT");
    this.uncommitted = [];
  }

  close(): void {
    for (const statement of this.statements.values()) {
      try {
        statement.finalize();
      } catch {
        // It repeats the error of its last run, which has been dealt with.
      }
    }
    this.statements.clear();
    if (this.connection.isOpen) onFile(() => this.connection.close());
  }

  private prepared(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

/** Decodes a stored value. One that cannot be decoded has been damaged. */
export function guarded<T>(decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    throw new IndexFailure("the index holds a damaged value", { cause: error });
  }
}

export const parsed = <T>(json: string): T => guarded(() => JSON.parse(json) as T);
