/** Writes what linking has found, touching only the rows that differ. */
import { firstDayOf, lastDayOf } from "../library/dates";
import type { FoundEcho } from "../library/echoes";
import { namesOf, searchWords, sourceKindOf } from "../library/filter";
import type { Identity } from "../library/identities";
import type { ArticleLinks, Links, Membership } from "../library/links";
import { type Database, parsed } from "./database";

export function writeIdentity(
  database: Database,
  identity: Identity,
  data = JSON.stringify(identity),
): void {
  const [row] = database.column<number>(
    `INSERT INTO identities (id, type, name, source_kind, data, path)
     VALUES (?1, ?2, ?3, ?4, ?5, ?6)
     ON CONFLICT (id) DO UPDATE SET type = ?2, name = ?3, source_kind = ?4, data = ?5, path = ?6
     RETURNING row`,
    identity.id,
    identity.type,
    identity.name,
    sourceKindOf(identity),
    data,
    identity.path ?? null,
  );
  const words = searchWords(namesOf(identity).join(" ")).join(" ");
  database.run("INSERT OR REPLACE INTO names(rowid, words) VALUES (?, ?)", row, words);
}

/** Deletes an identity if no article has it any more. */
export function dropIfEmpty(database: Database, id: string): void {
  const sql = "DELETE FROM identities WHERE id = ? AND articles = 0 RETURNING row";
  for (const row of database.column<number>(sql, id)) {
    database.run("DELETE FROM names WHERE rowid = ?", row);
    database.run("DELETE FROM categories WHERE identity = ?", id);
  }
}

export function writeMembership(
  database: Database,
  article: number,
  entity: number,
  { identity, reason }: Membership,
): void {
  const sql = "UPDATE members SET identity = ?, reason = ? WHERE article = ? AND entity = ?";
  database.run(sql, identity, reason ?? null, article, entity);
}

export function writeProvenance(
  database: Database,
  article: number,
  provenance: ArticleLinks["provenance"],
): void {
  const { publisher = "", published } = provenance;
  database.run(
    `UPDATE articles SET provenance = ?1, publisher = ?2, first_day = ?3, last_day = ?4,
     published = ?6 WHERE id = ?5 AND provenance != ?1`,
    JSON.stringify(provenance),
    publisher,
    published ? firstDayOf(published) : null,
    published ? lastDayOf(published) : null,
    article,
    published ?? "",
  );
}

function writeMemberships(
  database: Database,
  article: number,
  memberships: readonly Membership[],
): void {
  const [json] = database.column<string>(
    `SELECT json_group_array(json_array(identity, reason) ORDER BY entity)
     FROM members WHERE article = ?`,
    article,
  );
  const before = parsed<[string | null, string | null][]>(json);
  memberships.forEach((membership, entity) => {
    const [identity, reason] = before[entity];
    if (identity === membership.identity && reason === (membership.reason ?? null)) return;
    writeMembership(database, article, entity, membership);
  });
}

function writeEcho(
  database: Database,
  { echo, versions }: FoundEcho,
  row: number,
  idOf: ArticleId,
): void {
  const { id, sources, disputed, wordingDiffers, suggestion } = echo;
  const pair = suggestion ? `${suggestion.unnamed.id} ${suggestion.named.id}` : null;
  database.run(
    "DELETE FROM versions WHERE echo = ?1 OR echo = (SELECT row FROM echoes WHERE id = ?2)",
    row,
    id,
  );
  database.run(
    "INSERT OR REPLACE INTO echoes VALUES (?, ?, ?, ?, ?, ?, ?)",
    row,
    id,
    sources,
    disputed,
    wordingDiffers,
    pair,
    JSON.stringify(echo),
  );
  versions.forEach(([path, number], rank) => {
    const article = idOf(path);
    if (article)
      database.run(
        "INSERT OR REPLACE INTO versions VALUES (?, ?, ?, ?)",
        article,
        number,
        row,
        rank,
      );
  });
}

function writeCategories(database: Database, { id, categories = {} }: Identity): void {
  database.run("DELETE FROM categories WHERE identity = ?", id);
  for (const [name, value] of Object.entries(categories))
    database.run("INSERT INTO categories VALUES (?, ?, ?)", id, name, value);
}

/** Undefined for an article that is no longer as it was when it was linked. */
type ArticleId = (path: string) => number | undefined;

/** It yields after each small write, at which point the tables can be read or changed. */
export function* writeLinks(database: Database, links: Links, idOf: ArticleId): Generator<void> {
  for (const identity of links.identities) {
    const data = JSON.stringify(identity);
    if (!database.first("SELECT 1 FROM identities WHERE id = ? AND data = ?", identity.id, data)) {
      writeIdentity(database, identity, data);
      writeCategories(database, identity);
    }
    yield;
  }
  for (const { path, provenance, memberships } of links.articles) {
    const article = idOf(path);
    if (!article) continue;
    writeProvenance(database, article, provenance);
    writeMemberships(database, article, memberships);
    yield;
  }
  for (const [i, echo] of links.echoes.entries()) yield writeEcho(database, echo, i + 1, idOf);
  database.run("DELETE FROM versions WHERE echo > ?", links.echoes.length);
  database.run("DELETE FROM echoes WHERE row > ?", links.echoes.length);
  database.exec("DELETE FROM likely_merges");
  for (const { from, into, reason } of links.likelyMerges)
    database.run("INSERT INTO likely_merges VALUES (?, ?, ?)", from, into, reason);
  for (const id of database.column<string>("SELECT id FROM identities WHERE articles = 0"))
    dropIfEmpty(database, id);
}
