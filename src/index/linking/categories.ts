/** The task that gives speakers the user's categories. */
import { categoriesOf, speakersSought } from "../../library/categories";
import { searchWords } from "../../library/filter";
import type { Identity } from "../../library/identities";
import { parsed } from "../database";
import type { Context } from "./context";

/** The identities that some category may be for, with their rows. */
function candidates({ database, decided }: Context): Map<Identity, number> {
  const { ids, namings } = speakersSought(decided.categories, decided.aliases);
  // An id by path starts as the identity's other id does.
  const byId = `SELECT row, data FROM identities WHERE id = ?1
    UNION SELECT row, data FROM identities
    WHERE id > ?2 || '~' AND id < ?2 || '~~' AND data ->> 'idByPath' = ?1`;
  const byWords = `SELECT row, data FROM identities
    WHERE row IN (SELECT rowid FROM names WHERE names MATCH ?)`;
  const queries = namings
    .map(({ name }) => searchWords(name.replaceAll(".", " ")).filter(({ length }) => length > 1))
    .map((words) => words.map((word) => `"${word}"`).join(" "))
    .filter(Boolean);
  type Row = { row: number; data: string };
  const rows = [
    ...ids.flatMap((id) => database.all<Row>(byId, id, id.split("~")[0])),
    ...queries.flatMap((query) => database.all<Row>(byWords, query)),
  ];
  const distinct = new Map(rows.map(({ row, data }) => [row, data]));
  return new Map([...distinct].map(([row, data]) => [parsed<Identity>(data), row]));
}

export function redoCategories(context: Context): void {
  const { database, decided } = context;
  database.run(`UPDATE identities SET data = json_remove(data, '$.categories')
    WHERE row IN (SELECT identity FROM categories)`);
  database.run("DELETE FROM categories");
  // The candidates are found by the words of their names.
  database.catchUp();
  const rows = candidates(context);
  for (const [identity, own] of categoriesOf(
    [...rows.keys()],
    decided.categories,
    decided.aliases,
  )) {
    if (!Object.keys(own).length) continue;
    const values = [rows.get(identity) ?? 0, JSON.stringify(own)];
    database.run("INSERT INTO categories SELECT ?, key, value FROM json_each(?)", ...values);
    const update =
      "UPDATE identities SET data = json_set(data, '$.categories', json(?2)) WHERE row = ?1";
    database.run(update, ...values);
  }
}
