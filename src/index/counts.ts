/** Counts of quotes. The tree, the pane and the report all count here, so their figures agree. */
import { firstDayOf, lastDayOf } from "../library/dates";
import { type Filter, UNKNOWN } from "../library/filter";
import type { Database } from "./database";
import { CATEGORY, type Clause, selectFrom, SOURCE_KIND } from "./selection";

export interface Tally {
  readonly quotes: number;
  readonly articles: number;
}

export interface Group extends Tally {
  /** One for each dimension; empty where a quote has none. */
  readonly keys: readonly string[];
  readonly words: number;
}

const DIMENSIONS = {
  speaker: `coalesce(speaker.id, '${UNKNOWN}')`,
  sourceKind: SOURCE_KIND,
  kind: "said.kind",
  role: "coalesce(said.role, '')",
  affiliation: "coalesce(said.affiliation, '')",
  article: "article.path",
  outlet: "article.publisher",
  published: "article.published",
};

export type Dimension = keyof typeof DIMENSIONS | { readonly category: string };

const TALLY = "count(DISTINCT said.quote) AS quotes, count(DISTINCT said.article) AS articles";

export const tally = (database: Database, filter: Filter): Tally =>
  selectFrom<Tally>(database, filter, { select: [TALLY] })[0];

/** The largest groups first. A joint statement counts for each of its speakers. */
export function breakdown(
  database: Database,
  filter: Filter,
  dimensions: readonly Dimension[],
): Group[] {
  const columns = dimensions.map((one): Clause =>
    typeof one === "string" ? [DIMENSIONS[one]] : [CATEGORY, one.category],
  );
  const names = columns.map((_, i) => `key${i}`);
  const keys = columns.map(([sql], i) => `${sql} AS ${names[i]}`).join(", ");
  const rows = selectFrom<Record<string, string> & Omit<Group, "keys">>(database, filter, {
    select: [
      `${keys}, ${TALLY}, sum(said.length) AS words`,
      ...columns.flatMap(([, ...values]) => values),
    ],
    // A quote has one kind of source, its first speaker's.
    where: [dimensions.includes("sourceKind") ? "said.is_first" : "1"],
    rest: [
      `GROUP BY ${names.join(", ")} ORDER BY count(DISTINCT said.quote) DESC, ${names.join(", ")}`,
    ],
  });
  return rows.map((row) => ({
    keys: names.map((name) => row[name]),
    quotes: row.quotes,
    articles: row.articles,
    words: row.words,
  }));
}

/** How many articles a filter leaves out only because their dates are missing or too vague. */
export function undated(database: Database, filter: Filter): number {
  const { since, until, ...others } = filter.sample?.frame ?? filter;
  if (!since && !until) return 0;
  const [first, last] = [firstDayOf(since ?? "0000"), lastDayOf(until ?? "9999")];
  const mayBeWithin = "article.last_day >= ? AND article.first_day <= ?";
  const isWithin = "article.first_day >= ? AND article.last_day <= ?";
  const where: Clause = [
    `(article.first_day IS NULL OR (${mayBeWithin}) AND NOT (${isWithin}))`,
    first,
    last,
    first,
    last,
  ];
  return selectFrom<Tally>(database, others, { select: [TALLY], where })[0].articles;
}

/** How many quotes would pass a filter, were they not in captions, teasers and the like. */
export function leftOut(database: Database, filter: Filter): number {
  return filter.furniture ? 0 : tally(database, { ...filter, furniture: true }).quotes;
}
