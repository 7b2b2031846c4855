/** A filter as SQL. Values are always bound, and never written into it. */
import { compareText, unique } from "../engine/collections";
import { firstDayOf, lastDayOf } from "../library/dates";
import { SURE } from "../library/doubt";
import { type Filter, type Sample, searchWords, UNKNOWN } from "../library/filter";
import { codesOf } from "../library/study/codes";
import { inDrawnOrder } from "../library/study/sample";
import { type Database, parsed, type Value } from "./database";
import { type CodedQuote, studyOf } from "./studyView";

export type Clause = readonly [sql: string, ...values: Value[]];

/** A table is joined only where the query names it, or one that depends on it. */
const JOINS: readonly (readonly [neededBy: RegExp, sql: string])[] = [
  [/\barticle\./, "JOIN articles article ON article.id = said.article"],
  [/\b(member|speaker)\./, "LEFT JOIN members member USING (article, entity)"],
  [/\bspeaker\./, "LEFT JOIN identities speaker ON speaker.row = member.identity"],
  [/\b(version|echo)\./, "LEFT JOIN quotes version ON version.id = said.quote"],
  [/\becho\./, "LEFT JOIN echoes echo ON echo.row = version.echo"],
];

export const SOURCE_KIND = `coalesce(speaker.source_kind, '${UNKNOWN}')`;
export const CATEGORY = `coalesce(
  (SELECT value FROM categories WHERE identity = member.identity AND name = ?), '')`;

/** So many of a search's terms find the quotes, and the rest are checked on each of those. */
const FINDING_TERMS = 6;

const IN_LIST = "IN (SELECT value FROM json_each(?))";
const UNCHECKED = `said.status = 'automatic'
  AND (said.entity = -1 OR said.confidence < ${SURE} OR echo.disputed)`;

const tableOf = ({ furniture }: Filter): string => (furniture ? "left_out" : "attributions");

/** Those whose words or speakers' names have a term. */
const WITH_TERM = `quotes.id IN (SELECT rowid FROM statements WHERE statements MATCH ?
  UNION ALL SELECT quote FROM names JOIN members ON identity = names.rowid AND members.quotes > 0
    JOIN attributions USING (article, entity) WHERE names MATCH ?
  UNION ALL SELECT quote FROM names JOIN members ON identity = names.rowid
    JOIN left_out USING (article, entity) WHERE names MATCH ?)`;

/** "don't" and "I'm" are whole words, where "O'Br" is the start of one. */
const CONTRACTION = /(\p{L}{2}|^i)['’ʼ]\p{L}{1,2}\P{L}*$/iu;

/**
 * A query's terms for FTS5: each phrase in marks, and the start of each other word. The parts of a
 * word with an apostrophe or a hyphen stay together.
 */
export function searchTerms(query: string): string[] {
  const term = (text: string, isWhole: boolean): string[] => {
    const words = searchWords(text).join(" ");
    return words ? [`"${words}"${isWhole ? "" : "*"}`] : [];
  };
  return query.split(/["“”]/).flatMap((part, i) => {
    if (i % 2 === 1) return term(part, true);
    return part.split(/[\s,;]+/).flatMap((word) => term(word, CONTRACTION.test(word)));
  });
}

const speakerLacks = (table: string): string => `NOT EXISTS (
  SELECT 1 FROM ${table} CROSS JOIN members USING (article, entity) CROSS JOIN names
  WHERE quote = quotes.id AND names.rowid = identity AND names MATCH term.value)`;

const WITH_TERMS = `NOT EXISTS (SELECT 1 FROM json_each(?) term
  WHERE NOT EXISTS (SELECT 1 FROM statements WHERE statements MATCH term.value AND rowid = quotes.id)
  AND ${speakerLacks("attributions")} AND ${speakerLacks("left_out")})`;

function wordClauses(database: Database, words = ""): Clause[] {
  // The longest are mostly the rarest.
  const terms = unique(searchTerms(words)).sort((a, b) => b.length - a.length);
  if (!terms.length) return [];
  const [finding, rest] = [terms.slice(0, FINDING_TERMS), terms.slice(FINDING_TERMS)];
  const conditions = [...finding.map(() => WITH_TERM), WITH_TERMS].join(" AND ");
  const values = [...finding.flatMap((term) => [term, term, term]), JSON.stringify(rest)];
  const sql = `SELECT json_group_array(id) FROM quotes WHERE ${conditions}`;
  const rows = database.remember(terms, () => database.column<string>(sql, ...values)[0]);
  return [[`said.quote ${IN_LIST}`, rows]];
}

function speakerClause(speakers: readonly string[], { furniture }: Filter): Clause {
  // An index passes over the members who say nothing, but their counts leave furniture out.
  const known: Clause = [
    `member.identity IN (SELECT row FROM identities WHERE id ${IN_LIST})
      AND ${furniture ? 1 : "member.quotes > 0"}`,
    JSON.stringify(speakers),
  ];
  if (!speakers.includes(UNKNOWN)) return known;
  return speakers.length === 1
    ? ["said.entity = -1"]
    : [`(said.entity = -1 OR ${known[0]})`, known[1]];
}

function clausesOf(database: Database, filter: Filter): Clause[] {
  const { speakers, kinds, outlet, since, until, status, sourceKinds, category, path, echo } =
    filter;
  const clauses = wordClauses(database, filter.words);
  if (speakers) clauses.push(speakerClause(speakers, filter));
  if (kinds) clauses.push([`said.kind ${IN_LIST}`, JSON.stringify(kinds)]);
  if (outlet !== undefined) clauses.push(["article.publisher = ?", outlet]);
  if (since) clauses.push(["article.first_day >= ?", firstDayOf(since)]);
  if (until) clauses.push(["article.last_day <= ?", lastDayOf(until)]);
  if (status) clauses.push(status === "unchecked" ? [UNCHECKED] : ["said.status = ?", status]);
  if (sourceKinds)
    clauses.push([`said.is_first AND ${SOURCE_KIND} ${IN_LIST}`, JSON.stringify(sourceKinds)]);
  if (category) clauses.push([`${CATEGORY} = ?`, category.name, category.value]);
  if (filter.anonymous) clauses.push(["said.is_first AND speaker.data ->> 'anonymous'"]);
  if (filter.reprints !== undefined)
    clauses.push(["(article.leader IS NOT NULL) = ?", filter.reprints]);
  if (path !== undefined) clauses.push(["article.path = ?", path]);
  if (filter.except)
    clauses.push([
      `said.article NOT IN (SELECT id FROM articles WHERE path ${IN_LIST})`,
      JSON.stringify(filter.except),
    ]);
  if (echo) clauses.push(["echo.id = ?", echo]);
  if (filter.code) clauses.push(codeClause(database, filter.code));
  if (filter.sample)
    clauses.push([`said.quote ${IN_LIST}`, JSON.stringify(drawn(database, filter.sample))]);
  return clauses;
}

export const amongCoded = (quotes: readonly CodedQuote[], test = "IN"): Clause => [
  `(said.article, said.number) ${test} (SELECT value ->> 0, value ->> 1 FROM json_each(?))`,
  JSON.stringify(quotes.map(({ place }) => place)),
];

function codeClause(
  database: Database,
  { name, value, coder }: NonNullable<Filter["code"]>,
): Clause {
  const coded = studyOf(database).codedQuotes();
  const valueOf = ({ answers }: CodedQuote): string | undefined =>
    codesOf(answers, coder).get(name);
  if (!value) return amongCoded(coded.filter(valueOf), "NOT IN");
  return amongCoded(coded.filter((quote) => valueOf(quote) === value));
}

/** The rows of a sample's quotes, in the order drawn. */
export function drawn(database: Database, sample: Sample): number[] {
  const edition = sample.frame?.code && studyOf(database).edition;
  return database.remember({ sample, edition }, () => draw(database, sample));
}

/** Only copies go by their paths. */
function draw(database: Database, { size, seed, frame = {} }: Sample): number[] {
  const [{ json }] = selectFrom<{ json: string }>(database, frame, {
    select: ["json_group_array(json_array(said.quote, said.ticket, article.path)) AS json"],
  });
  // A quote has a line for each of its speakers.
  const lines = parsed<[row: number, ticket: number, path: string][]>(json);
  const quotes = [...new Map(lines.map((line) => [line[0], line])).values()]
    .map(([row, ticket, path]) => ({ row, ticket, path }))
    .sort((a, b) => a.ticket - b.ticket || compareText(a.path, b.path));
  return inDrawnOrder(quotes, seed)
    .slice(0, size)
    .map(({ row }) => row);
}

export interface Query {
  readonly select: Clause;
  readonly where?: Clause;
  /** Grouping, order and limit. */
  readonly rest?: Clause;
}

/** Runs a query over the attributions that pass a filter. Their table is `said`. */
export function selectFrom<Row>(
  database: Database,
  filter: Filter,
  { select, where = ["1"], rest = [""] }: Query,
): Row[] {
  const clauses = [where, ...clausesOf(database, filter)];
  const conditions = clauses.map(([sql]) => sql).join(" AND ");
  const joins = JOINS.filter(([neededBy]) => neededBy.test(select[0] + conditions + rest[0])).map(
    ([, sql]) => sql,
  );
  const values = [select, ...clauses, rest].flatMap(([, ...own]) => own);
  const sql = `SELECT ${select[0]} FROM ${tableOf(filter)} said ${joins.join(" ")}
    WHERE ${conditions} ${rest[0]}`;
  return database.all<Row>(sql, ...values);
}
