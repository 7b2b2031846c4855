/** Queries about people, places and bodies. */
import type { EntityType } from "../engine/analysis";
import type { ArticleHead } from "../library/article";
import { type Filter, isFiltered, type SourceKind, UNKNOWN } from "../library/filter";
import type { Identity } from "../library/identities";
import { head } from "./articleQueries";
import { breakdown, tally, type Tally } from "./counts";
import { type Database, parsed } from "./database";
import { PER_STAGE } from "./linking/agenda";
import { boundsOf, type Page, pageOf, type Range } from "./paging";
import { ENTITY, headOf, type HeadRow, REASON, Records, ROW } from "./records";
import { type Clause, searchTerms, selectFrom, SOURCE_KIND } from "./selection";

export interface Speaking extends Tally {
  /** Absent for the unknown speaker. */
  readonly speaker?: Identity;
  /** For an unnamed source, its one article. */
  readonly article?: ArticleHead;
}

/** An identity, with the quotes that it has and the articles that name it. */
export interface Counted extends Tally {
  readonly identity: Identity;
}

export interface IdentitySearch {
  readonly types?: readonly EntityType[];
  /** Each starts a word of one of its names. */
  readonly words?: string;
  /** Leaves out places and bodies that say nothing. */
  readonly maySpeak?: boolean;
}

/** One article's entity, as part of an identity. */
export interface Appearance {
  readonly article: ArticleHead;
  readonly entity: number;
  readonly type: EntityType;
  readonly name: string;
  readonly mentions: number;
  readonly quotes: number;
  readonly reason: string | null;
}

type SpeakerRow = Tally & { readonly id: string };

function speakerRows(
  database: Database,
  filter: Filter,
  kinds: readonly SourceKind[],
  range: Range,
): Page<SpeakerRow> {
  const ofKinds = "IN (SELECT value FROM json_each(?))";
  if (isFiltered(filter)) {
    const rows = selectFrom<SpeakerRow>(database, filter, {
      select: ["speaker.id, count(*) AS quotes, count(DISTINCT said.article) AS articles"],
      where: [`${SOURCE_KIND} ${ofKinds}`, JSON.stringify(kinds)],
      rest: ["GROUP BY member.identity ORDER BY count(*) DESC, speaker.id"],
    });
    return pageOf(rows, range);
  }
  // With nothing to filter, the counts that are kept with each identity serve.
  const sql = `SELECT id, quotes, quoted_in AS articles FROM identities
    WHERE quotes > 0 AND source_kind ${ofKinds} ORDER BY quotes DESC, id LIMIT ? OFFSET ?`;
  const total = `SELECT coalesce(sum(speakers), 0) FROM totals WHERE kind ${ofKinds}`;
  return {
    items: database.all(sql, JSON.stringify(kinds), ...boundsOf(range)),
    total: database.column<number>(total, JSON.stringify(kinds))[0],
  };
}

function unknownTally(database: Database, filter: Filter): Tally {
  if (isFiltered(filter)) return tally(database, { ...filter, speakers: [UNKNOWN] });
  return database.all<Tally>(`SELECT count(*) AS quotes, count(DISTINCT article) AS articles
    FROM attributions INDEXED BY attributions_unknown WHERE entity = -1`)[0];
}

/** Speakers of some kinds, those with most quotes first. The unknown speaker comes alone. */
export function speakers(
  database: Database,
  filter: Filter,
  kinds: readonly SourceKind[],
  range: Range = {},
): Page<Speaking> {
  if (kinds.includes(UNKNOWN)) {
    const isWanted = filter.speakers?.includes(UNKNOWN) ?? true;
    const counts = isWanted ? [unknownTally(database, filter)] : [];
    return pageOf(
      counts.filter(({ quotes }) => quotes > 0),
      range,
    );
  }
  const records = new Records(database);
  const { items, total } = speakerRows(database, filter, kinds, range);
  const described = items.map(({ id, quotes, articles }) => {
    const speaker = records.identity(id);
    const article = speaker.path === undefined ? undefined : head(database, speaker.path);
    return { speaker, quotes, articles, article };
  });
  return { items: described, total };
}

/** The quotes of each kind of unnamed source, and under "all" those of every kind. */
export function unnamedTallies(
  database: Database,
  filter: Filter,
  kinds: readonly SourceKind[],
): Map<string, Tally> {
  if (isFiltered(filter)) {
    const unnamed = { ...filter, sourceKinds: kinds };
    const groups = breakdown(database, unnamed, ["sourceKind"]);
    return new Map([
      ...groups.map((group): [string, Tally] => [group.keys[0], group]),
      ["all", tally(database, unnamed)],
    ]);
  }
  const rows = database.all<Tally & { kind: string }>(
    `SELECT replace(kind, 'unnamed', 'all') AS kind, quotes, articles FROM totals
     WHERE kind = 'unnamed' OR kind IN (SELECT value FROM json_each(?))`,
    JSON.stringify(kinds),
  );
  const none: [string, Tally] = ["all", { quotes: 0, articles: 0 }];
  return new Map([none, ...rows.map(({ kind, ...own }): [string, Tally] => [kind, own])]);
}

/** Those in most articles first. */
export function identities(
  database: Database,
  { types, words = "", maySpeak }: IdentitySearch = {},
  range: Range = {},
): Page<Counted> {
  const clauses: Clause[] = [["1"]];
  const terms = searchTerms(words).join(" ");
  // Words find far fewer rows than a type does, so the plus keeps SQLite off the type's index.
  if (types) clauses.push([`${terms && "+"}type IN (${types.map(() => "?").join()})`, ...types]);
  if (terms) clauses.push(["row IN (SELECT rowid FROM names WHERE names MATCH ?)", terms]);
  if (maySpeak) clauses.push(["(type = 'person' OR quotes > 0)"]);
  const from = `FROM identities WHERE ${clauses.map(([sql]) => sql).join(" AND ")}`;
  const values = clauses.flatMap(([, ...own]) => own);
  const sql = `SELECT id, quotes, articles ${from} ORDER BY articles DESC, name, id LIMIT ? OFFSET ?`;
  const records = new Records(database);
  const rows = database.all<SpeakerRow>(sql, ...values, ...boundsOf(range));
  return {
    items: rows.map(({ id, ...counts }) => ({ identity: records.identity(id), ...counts })),
    total: database.column<number>(`SELECT count(*) ${from}`, ...values)[0],
  };
}

/** In path order. */
export function appearances(database: Database, id: string, range: Range = {}): Page<Appearance> {
  const rows = database.all<HeadRow & Omit<Appearance, "article">>(
    `SELECT path, version, provenance, entity, mentions, quotes, ${REASON} AS reason,
     ${ENTITY} ->> 'type' AS type, ${ENTITY} ->> 'name' AS name
     FROM members JOIN articles ON id = article WHERE identity = ${ROW}
     ORDER BY path, entity LIMIT ? OFFSET ?`,
    id,
    ...boundsOf(range),
  );
  return {
    items: rows.map(({ path, version, provenance, ...member }) => ({
      ...member,
      article: headOf({ path, version, provenance }),
    })),
    total: database.column<number>(`SELECT count(*) FROM members WHERE identity = ${ROW}`, id)[0],
  };
}

/**
 * How many articles write an identity's name each way, and why those that needed a reason were
 * joined.
 */
export interface Spelling {
  readonly name: string;
  readonly articles: number;
  readonly reason: string | null;
}

export const spellings = (database: Database, id: string): Spelling[] =>
  database.all(
    `SELECT name, count(*) AS articles, min(reason) AS reason FROM (
       SELECT ${ENTITY} ->> 'name' AS name, ${REASON} AS reason FROM members WHERE identity = ${ROW})
     GROUP BY name, reason IS NULL ORDER BY articles DESC, name`,
    id,
  );

export interface Mentioned {
  readonly identity: Identity;
  readonly mentions: number;
}

const MENTIONED = {
  places: "type = 'place' AND data LIKE '%\"latitude\":%'",
  neverQuoted: "type = 'person' AND quotes = 0 AND name LIKE '% %' AND mentions >= 3",
};

/** Most mentioned first, in the articles that have a quote that passes the filter. */
export function mentioned(
  database: Database,
  which: keyof typeof MENTIONED,
  filter: Filter,
  range: Range,
): Page<Mentioned> {
  const articles = isFiltered(filter)
    ? selectFrom<{ id: number }>(database, filter, { select: ["DISTINCT said.article AS id"] }).map(
        ({ id }) => id,
      )
    : undefined;
  const rows = database.all<{ id: string; mentions: number }>(
    `SELECT id, mentions FROM identities JOIN (
       SELECT identity, sum(body_mentions) AS mentions FROM members
       WHERE ?1 IS NULL OR article IN (SELECT value FROM json_each(?1)) GROUP BY identity
     ) ON identity = row
     WHERE mentions > 0 AND ${MENTIONED[which]} ORDER BY mentions DESC, id`,
    articles ? JSON.stringify(articles) : null,
  );
  const records = new Records(database);
  const { items, total } = pageOf(rows, range);
  return {
    items: items.map(({ id, mentions }) => ({ identity: records.identity(id), mentions })),
    total,
  };
}

/** The named speakers who are quoted in the same articles as one, those in most first. */
export function quotedBeside(database: Database, id: string, limit: number): Counted[] {
  const records = new Records(database);
  const rows = database.all<SpeakerRow>(
    `SELECT id, sum(members.quotes) AS quotes, count(DISTINCT article) AS articles
     FROM members JOIN identities ON row = identity
     WHERE members.quotes > 0 AND type != 'unnamed' AND id != ?
       AND article IN (SELECT article FROM members WHERE identity = ${ROW} AND quotes > 0)
     GROUP BY identity ORDER BY 3 DESC, 2 DESC, id LIMIT ?`,
    id,
    id,
    limit,
  );
  return rows.map(({ id: other, ...counts }) => ({ identity: records.identity(other), ...counts }));
}

export interface SuggestedMerge {
  readonly from: Identity;
  readonly into: Identity;
  readonly reason: string;
}

/** The likeliest for each quoted person whom the user has not dealt with, full names first. */
export function likelyMerges(database: Database, range: Range = {}): Page<SuggestedMerge> {
  const rows = database.all<Record<"source" | "target" | "reason", string> & { total: number }>(
    `SELECT source.id AS source, target.id AS target, miss.reason, count(*) OVER () AS total,
       min(task / ${PER_STAGE} * ${PER_STAGE} + turn) AS precedence
     FROM near_misses miss CROSS JOIN members one USING (article, digest)
     CROSS JOIN identities source ON source.row = one.identity
     CROSS JOIN members other ON (other.article, other.digest) = (other_article, other_digest)
     CROSS JOIN identities target ON target.row = other.identity
     WHERE source.quotes > 0 AND source.row != target.row AND NOT source.data ->> 'corrected'
     GROUP BY source.row ORDER BY precedence / ${PER_STAGE}, source.quotes DESC, source.id
     LIMIT ? OFFSET ?`,
    ...boundsOf(range),
  );
  const records = new Records(database);
  const items = rows.map(({ source, target, reason }) => ({
    from: records.identity(source),
    into: records.identity(target),
    reason,
  }));
  return { items, total: rows.at(0)?.total ?? 0 };
}

export function identity(database: Database, id: string): Identity | undefined {
  return database
    .column<string>("SELECT data FROM identities WHERE id = ?", id)
    .map(parsed<Identity>)
    .at(0);
}

/** Its quotes, and the articles that name it. */
export function countsOf(database: Database, id: string): Tally {
  const sql = "SELECT quotes, articles FROM identities WHERE id = ?";
  return database.first(sql, id) ?? { quotes: 0, articles: 0 };
}

/** Those that the user has renamed, merged or split. */
export function correctedIdentities(database: Database): Identity[] {
  const sql = `SELECT data FROM identities WHERE instr(data, '"corrected":true') ORDER BY id`;
  return database.column<string>(sql).map(parsed<Identity>);
}

/** In path order. */
export function pathsNaming(database: Database, id: string, range: Range = {}): string[] {
  const sql = `SELECT json_group_array(path) FROM (
    SELECT DISTINCT path FROM members JOIN articles ON id = article
    WHERE identity = ${ROW} ORDER BY path LIMIT ? OFFSET ?)`;
  return database.json(sql, id, ...boundsOf(range));
}

/** Why an article's entity was joined to others, where more than an equal name did that. */
export function reasonJoined(database: Database, path: string, entity: number): string | undefined {
  const sql = `SELECT ${REASON} FROM members JOIN articles ON id = article WHERE path = ? AND entity = ?`;
  return database.column<string | null>(sql, path, entity)[0] ?? undefined;
}

/** Each of the user's categories, with the values that it has. */
export function categories(database: Database): Map<string, string[]> {
  const sql = `SELECT name, json_group_array(DISTINCT value ORDER BY value) AS json
      FROM categories GROUP BY name`;
  const rows = database.all<{ name: string; json: string }>(sql);
  return new Map(rows.map(({ name, json }) => [name, parsed<string[]>(json)]));
}
