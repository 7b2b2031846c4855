/** Queries about quotes and their echoes. */
import type { Citation } from "../library/article";
import type { Echo } from "../library/echoes";
import type { Filter, QuoteOrder } from "../library/filter";
import { type Database, parsed } from "./database";
import { boundsOf, type Page, pageOf, type Range } from "./paging";
import { Records } from "./records";
import { selectFrom } from "./selection";

export interface Listing extends Range {
  readonly order?: QuoteOrder;
  /** Lists each echo by its first version alone. */
  readonly oncePerEcho?: boolean;
}

const IN_TEXT = "article.path, said.number";
const ORDERS: Record<QuoteOrder, string> = {
  article: IN_TEXT,
  newest: `article.first_day DESC NULLS LAST, ${IN_TEXT}`,
  oldest: `article.first_day NULLS LAST, ${IN_TEXT}`,
  outlet: `article.publisher = '', article.publisher COLLATE NOCASE, ${IN_TEXT}`,
  sources: `coalesce(echo.sources, 1) DESC, echo.rank, ${IN_TEXT}`,
  doubt: `said.confidence + (said.entity != -1), ${IN_TEXT}`,
};

type Listed = [rows: number[], total: number];

/** Where a quote may pass by any of its speakers, or stands for an echo. */
function listedInGroups(database: Database, filter: Filter, listing: Listing): Listed {
  const { order = "article", oncePerEcho } = listing;
  const same = oncePerEcho ? "version.echo" : "said.quote";
  // SQLite takes a group's other columns from the row that gives its `min`.
  const first = oncePerEcho ? ", min(article.path)" : "";
  const rows = selectFrom<{ quote: number; total: number }>(database, filter, {
    select: [`said.quote, count(*) OVER () AS total${first}`],
    rest: [`GROUP BY ${same} ORDER BY ${ORDERS[order]} LIMIT ? OFFSET ?`, ...boundsOf(listing)],
  });
  return [rows.map(({ quote }) => quote), rows.at(0)?.total ?? 0];
}

/** Without groups, SQLite sorts no more than the page. */
function listedSingly(database: Database, filter: Filter, listing: Listing): Listed {
  const where = ["said.is_first"] as const;
  const rows = selectFrom<{ quote: number }>(database, filter, {
    select: ["said.quote"],
    where,
    rest: [`ORDER BY ${ORDERS[listing.order ?? "article"]} LIMIT ? OFFSET ?`, ...boundsOf(listing)],
  });
  const [{ total }] = selectFrom<{ total: number }>(database, filter, {
    select: ["count(*) AS total"],
    where,
  });
  return [rows.map(({ quote }) => quote), total];
}

export function quotes(database: Database, filter: Filter, listing: Listing = {}): Page<Citation> {
  const needsGroups = [filter.speakers, filter.category, listing.oncePerEcho].some(Boolean);
  const [rows, total] = (needsGroups ? listedInGroups : listedSingly)(database, filter, listing);
  const records = new Records(database);
  return { items: rows.map((row) => records.citation(row)), total };
}

/** Keys for `citation`, which hold until the index changes. */
export const quoteKeys = (
  database: Database,
  filter: Filter,
  order: QuoteOrder = "article",
): number[] =>
  selectFrom<{ quote: number }>(database, filter, {
    select: ["said.quote"],
    rest: [`GROUP BY said.quote ORDER BY ${ORDERS[order]}`],
  }).map(({ quote }) => quote);

const VERSIONS = `FROM echoes CROSS JOIN quotes ON quotes.id = row OR quotes.leader = row
  JOIN articles ON articles.id = article WHERE echoes.id = ? ORDER BY words DESC, path, number`;

/** The fullest first. */
export function versions(database: Database, echo: string, range: Range = {}): Page<Citation> {
  const rows = database.column<number>(`SELECT quotes.id ${VERSIONS}`, echo);
  const records = new Records(database);
  const { items, total } = pageOf(rows, range);
  return { items: items.map((row) => records.citation(row)), total };
}

/** The fullest first. */
export const versionIds = (database: Database, echo: string): string[] =>
  database.column(`SELECT path || '#' || (number + 1) ${VERSIONS}`, echo);

const ECHOES = {
  all: "ORDER BY rank",
  disputed: "WHERE disputed ORDER BY rank",
  suggesting: "WHERE suggestion IS NOT NULL GROUP BY suggestion ORDER BY min(rank)",
};
export type EchoChoice = keyof typeof ECHOES;

export function echoes(
  database: Database,
  which: EchoChoice = "all",
  range: Range = {},
): Page<Echo> {
  const rows = database.all<{ data: string; total: number }>(
    `SELECT data, count(*) OVER () AS total FROM echoes ${ECHOES[which]} LIMIT ? OFFSET ?`,
    ...boundsOf(range),
  );
  return { items: rows.map(({ data }) => parsed<Echo>(data)), total: rows.at(0)?.total ?? 0 };
}

/** The echoes of the quotes that pass a filter, those in most sources first. */
export function echoesAmong(
  database: Database,
  filter: Filter,
  which: "all" | "differing",
  range: Range,
): Page<Echo> {
  const isDiffering = which === "differing";
  const rows = selectFrom<{ data: string; total: number }>(database, filter, {
    select: ["echo.data, count(*) OVER () AS total"],
    where: [isDiffering ? "echo.differs" : "echo.row > 0"],
    rest: [
      `GROUP BY echo.row ORDER BY ${isDiffering ? "echo.disputed DESC," : ""}
       echo.sources DESC, echo.rank LIMIT ? OFFSET ?`,
      ...boundsOf(range),
    ],
  });
  return { items: rows.map(({ data }) => parsed<Echo>(data)), total: rows.at(0)?.total ?? 0 };
}

export function citation(database: Database, key: number): Citation {
  return new Records(database).citation(key);
}

export function largestEcho(database: Database): number {
  return database.column<number>("SELECT coalesce(max(data ->> 'size'), 0) FROM echoes")[0];
}
