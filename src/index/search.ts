/** Writes the tables that find words. */
import type { Database } from "./database";

/** Replaces the words of a row. `before` must be the very words that it was given. */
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
    database.run(`INSERT INTO ${table}(${table}, rowid, words) VALUES ('delete', ?, ?)`, row, old);
  if (words !== undefined)
    database.run(`INSERT INTO ${table}(rowid, words) VALUES (?, ?)`, row, words);
}
