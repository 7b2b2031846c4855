/** Queries about articles and their outlets. */
import type { Analysis, Entity } from "../engine/analysis";
import { compareText } from "../engine/collections";
import { type Layout, layoutOf as layoutOfText } from "../engine/text/offsets";
import type { Article, ArticleHead } from "../library/article";
import { outletKey } from "../library/outlets";
import { type Contents, contentsOf, unpackText } from "./contents";
import { type Database, parsed } from "./database";
import { boundsOf, type Range } from "./paging";
import { ENTITY, headOf, type HeadRow, Records } from "./records";

function analysisOf(database: Database, article: number): Analysis {
  const sql = `SELECT ${ENTITY} FROM members WHERE article = ? ORDER BY entity`;
  const entities = database.column<string>(sql, article).map(parsed<Entity>);
  return { ...(contentsOf(database, article) as Contents).analysis, entities };
}

export function size(database: Database): number {
  return database.column<number>("SELECT count(*) FROM articles")[0];
}

/** In the order of the exports. */
export function paths(database: Database): string[] {
  return database.column<string>("SELECT path FROM articles").sort(compareText);
}

export function heads(database: Database, range: Range = {}): ArticleHead[] {
  const sql = "SELECT path, version, provenance FROM articles ORDER BY path LIMIT ? OFFSET ?";
  return database.all<HeadRow>(sql, ...boundsOf(range)).map(headOf);
}

export function head(database: Database, path: string): ArticleHead | undefined {
  return database.all<HeadRow>("SELECT * FROM articles WHERE path = ?", path).map(headOf).at(0);
}

/** The articles whose text has this digest. */
export function pathsWithVersion(database: Database, version: string): string[] {
  return database.column("SELECT path FROM articles WHERE version = ? ORDER BY 1", version);
}

export function article(database: Database, path: string): Article | undefined {
  const row = database.first<HeadRow & { id: number }>(
    "SELECT * FROM articles WHERE path = ?",
    path,
  );
  if (!row) return undefined;
  const records = new Records(database);
  const quotes = database.column<number>(
    "SELECT id FROM quotes WHERE article = ? ORDER BY number",
    row.id,
  );
  return {
    ...headOf(row),
    analysis: analysisOf(database, row.id),
    identities: identityIdsIn(database, path).map(records.identity),
    citations: quotes.map((quote) => records.citation(quote)),
  };
}

/** By the index of the article's entity. */
export function identityIdsIn(database: Database, path: string): string[] {
  const sql = `SELECT identities.id FROM articles JOIN members ON article = articles.id
      JOIN identities ON row = identity WHERE articles.path = ? ORDER BY entity`;
  return database.column(sql, path);
}

export function withoutQuotes(
  database: Database,
  path: string,
): Omit<Analysis, "quotes"> | undefined {
  return database
    .column<number>("SELECT id FROM articles WHERE path = ?", path)
    .map((id) => ({ ...analysisOf(database, id), quotes: undefined }))
    .at(0);
}

/** The very text that was analysed. */
export function text(database: Database, path: string): string | undefined {
  const sql = "SELECT text FROM articles JOIN contents ON article = id WHERE path = ?";
  return database.column<Uint8Array>(sql, path).map(unpackText).at(0);
}

/** The articles that best fit an FTS5 query over their spoken words, best first. */
export function pathsMatching(
  database: Database,
  query: string,
  limit: number,
  within: readonly string[] = [""],
): string[] {
  return database.column(
    `SELECT articles.path FROM texts JOIN articles ON articles.id = texts.rowid
       WHERE texts MATCH ?
       AND EXISTS (SELECT 1 FROM json_each(?) WHERE value = '' OR value = articles.path
         OR value LIKE '%/' AND substr(articles.path, 1, length(value)) = value)
       ORDER BY rank, articles.path LIMIT ?`,
    query,
    JSON.stringify(within),
    limit,
  );
}

export function layoutOf(database: Database, path: string): Layout {
  return layoutOfText(text(database, path) ?? "");
}

/** The name that an outlet goes by here, however it is spelt. */
export function publisherNamed(database: Database, outlet: string): string | undefined {
  const rows = database.all<{ written: string; publisher: string }>(
    `SELECT DISTINCT provenance ->> 'outlet' AS written, publisher
       FROM articles WHERE publisher != ''`,
  );
  const key = outletKey(outlet);
  return rows.find(({ written, publisher }) => [written, publisher].map(outletKey).includes(key))
    ?.publisher;
}

export function publishers(database: Database): string[] {
  const sql =
    "SELECT publisher FROM articles WHERE publisher != '' GROUP BY 1 ORDER BY count(*) DESC, 1";
  return database.column(sql);
}

export function reprintCount(database: Database): number {
  return database.column<number>("SELECT count(*) FROM articles WHERE leader NOT NULL")[0];
}
