/** Writes the tables that find words. */
import type { Database } from "./database";

/**
 * Replaces the words of a row. `before` must be the very words that it was given. The writes are
 * deferred, since FTS5 starts a new segment whenever another statement comes between two of them.
 */
export function rewriteWords(
  database: Database,
  table: "statements" | "names" | "texts",
  row: number,
  before: readonly string[] | undefined,
  after: readonly string[] | undefined,
): void {
  const [old, words] = [before?.join(" "), after?.join(" ")];
  if (old === words) return;
  if (old !== undefined)
    database.defer(
      `INSERT INTO ${table}(${table}, rowid, words) VALUES ('delete', ?, ?)`,
      row,
      old,
    );
  if (words !== undefined)
    database.defer(`INSERT INTO ${table}(rowid, words) VALUES (?, ?)`, row, words);
}
