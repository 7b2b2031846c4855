import type { Analysis, Entity, EntityType, Placement } from "../engine/analysis";
import { compareText } from "../engine/collections";
import { type Layout, layoutOf } from "../engine/text/offsets";
import type { Article, ArticleHead, Citation } from "../library/article";
import type { Echo } from "../library/echoes";
import type { Filter, QuoteOrder, Sample, SourceKind } from "../library/filter";
import type { Identity } from "../library/identities";
import { outletKey } from "../library/outlets";
import type { Study } from "../library/study/study";
import { type Contents, contentsOf, unpackText } from "./contents";
import * as counts from "./counts";
import { type Database, parsed } from "./database";
import * as named from "./identityQueries";
import { boundsOf, type Page, type Range } from "./paging";
import * as quoted from "./quoteQueries";
import { ENTITY, headOf, type HeadRow, REASON, Records, ROW } from "./records";
import { drawn } from "./selection";
import * as studied from "./studyQueries";
import { studyOf } from "./studyView";

function analysisOf(database: Database, article: number): Analysis {
  const sql = `SELECT ${ENTITY} FROM members WHERE article = ? ORDER BY entity`;
  const entities = database.column<string>(sql, article).map(parsed<Entity>);
  return { ...(contentsOf(database, article) as Contents).analysis, entities };
}

/** Every question that can be put to an index. Arguments and answers are plain data. */
export class Library {
  constructor(private readonly database: Database) {}

  size(): number {
    return this.database.column<number>("SELECT count(*) FROM articles")[0];
  }

  /** In the order of the exports. */
  paths(): string[] {
    return this.database.column<string>("SELECT path FROM articles").sort(compareText);
  }

  heads(range: Range = {}): ArticleHead[] {
    const sql = "SELECT path, version, provenance FROM articles ORDER BY path LIMIT ? OFFSET ?";
    return this.database.all<HeadRow>(sql, ...boundsOf(range)).map(headOf);
  }

  head(path: string): ArticleHead | undefined {
    return this.database
      .all<HeadRow>("SELECT * FROM articles WHERE path = ?", path)
      .map(headOf)
      .at(0);
  }

  /** The articles whose text has this digest. */
  pathsWithVersion(version: string): string[] {
    return this.database.column("SELECT path FROM articles WHERE version = ? ORDER BY 1", version);
  }

  article(path: string): Article | undefined {
    const row = this.database.first<HeadRow & { id: number }>(
      "SELECT * FROM articles WHERE path = ?",
      path,
    );
    if (!row) return undefined;
    const records = new Records(this.database);
    const quotes = this.database.column<number>(
      "SELECT id FROM quotes WHERE article = ? ORDER BY number",
      row.id,
    );
    return {
      ...headOf(row),
      analysis: analysisOf(this.database, row.id),
      identities: this.identityIdsIn(path).map(records.identity),
      citations: quotes.map((quote) => records.citation(quote)),
    };
  }

  withoutQuotes(path: string): Omit<Analysis, "quotes"> | undefined {
    return this.database
      .column<number>("SELECT id FROM articles WHERE path = ?", path)
      .map((id) => ({ ...analysisOf(this.database, id), quotes: undefined }))
      .at(0);
  }

  /** The very text that was analysed. */
  text(path: string): string | undefined {
    const sql = "SELECT text FROM articles JOIN contents ON article = id WHERE path = ?";
    return this.database.column<Uint8Array>(sql, path).map(unpackText).at(0);
  }

  /** The articles that best fit an FTS5 query over their spoken words, best first. */
  pathsMatching(query: string, limit: number, within: readonly string[] = [""]): string[] {
    return this.database.column(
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

  layoutOf(path: string): Layout {
    return layoutOf(this.text(path) ?? "");
  }

  /** The name that an outlet goes by here, however it is spelt. */
  publisherNamed(outlet: string): string | undefined {
    const rows = this.database.all<{ written: string; publisher: string }>(
      `SELECT DISTINCT provenance ->> 'outlet' AS written, publisher
       FROM articles WHERE publisher != ''`,
    );
    const key = outletKey(outlet);
    return rows.find(({ written, publisher }) => [written, publisher].map(outletKey).includes(key))
      ?.publisher;
  }

  publishers(): string[] {
    const sql =
      "SELECT publisher FROM articles WHERE publisher != '' GROUP BY 1 ORDER BY count(*) DESC, 1";
    return this.database.column(sql);
  }

  reprintCount(): number {
    return this.database.column<number>(
      "SELECT count(provenance ->> 'reprintOf') FROM articles",
    )[0];
  }

  identity(id: string): Identity | undefined {
    return this.database
      .column<string>("SELECT data FROM identities WHERE id = ?", id)
      .map(parsed<Identity>)
      .at(0);
  }

  /** Its quotes, and the articles that name it. */
  countsOf(id: string): counts.Tally {
    const sql = "SELECT quotes, articles FROM identities WHERE id = ?";
    return this.database.first(sql, id) ?? { quotes: 0, articles: 0 };
  }

  /** By the index of the article's entity. */
  identityIdsIn(path: string): string[] {
    const sql = `SELECT identities.id FROM articles JOIN members ON article = articles.id
      JOIN identities ON row = identity WHERE articles.path = ? ORDER BY entity`;
    return this.database.column(sql, path);
  }

  identities(search: named.IdentitySearch = {}, range: Range = {}): Page<named.Counted> {
    return named.identities(this.database, search, range);
  }

  /** Those that the user has renamed, merged or split. */
  correctedIdentities(): Identity[] {
    const sql = `SELECT data FROM identities WHERE instr(data, '"corrected":true') ORDER BY id`;
    return this.database.column<string>(sql).map(parsed<Identity>);
  }

  namesakes(type: EntityType, name: string): number {
    const sql = "SELECT count(*) FROM identities WHERE type = ? AND name = ?";
    return this.database.column<number>(sql, type, name)[0];
  }

  appearances(id: string, range: Range = {}): Page<named.Appearance> {
    return named.appearances(this.database, id, range);
  }

  /** In path order. */
  pathsNaming(id: string, range: Range = {}): string[] {
    const sql = `SELECT DISTINCT path FROM members JOIN articles ON id = article
      WHERE identity = ${ROW} ORDER BY path LIMIT ? OFFSET ?`;
    return this.database.column(sql, id, ...boundsOf(range));
  }

  /** Why an article's entity was joined to others, where more than an equal name did that. */
  reasonJoined(path: string, entity: number): string | undefined {
    const sql = `SELECT ${REASON} FROM members JOIN articles ON id = article WHERE path = ? AND entity = ?`;
    return this.database.column<string | null>(sql, path, entity)[0] ?? undefined;
  }

  spellings(id: string): named.Spelling[] {
    return named.spellings(this.database, id);
  }

  mentioned(which: "places" | "neverQuoted", filter: Filter, range: Range): Page<named.Mentioned> {
    return named.mentioned(this.database, which, filter, range);
  }

  quotedBeside(id: string, limit: number): named.Counted[] {
    return named.quotedBeside(this.database, id, limit);
  }

  speakers(filter: Filter, kinds: readonly SourceKind[], range: Range = {}): Page<named.Speaking> {
    return named.speakers(this.database, filter, kinds, range);
  }

  unnamedTallies(filter: Filter, kinds: readonly SourceKind[]): Map<string, counts.Tally> {
    return named.unnamedTallies(this.database, filter, kinds);
  }

  /** Each of the user's categories, with the values that it has. */
  categories(): Map<string, string[]> {
    const sql = `SELECT name, json_group_array(DISTINCT value ORDER BY value) AS json
      FROM categories GROUP BY name`;
    const rows = this.database.all<{ name: string; json: string }>(sql);
    return new Map(rows.map(({ name, json }) => [name, parsed<string[]>(json)]));
  }

  likelyMerges(range: Range = {}): Page<named.SuggestedMerge> {
    return named.likelyMerges(this.database, range);
  }

  quotes(filter: Filter, listing: quoted.Listing = {}): Page<Citation> {
    return quoted.quotes(this.database, filter, listing);
  }

  /** Keys for `citation`, which hold until the index changes. */
  quoteKeys(filter: Filter, order: QuoteOrder = "article"): number[] {
    return quoted.quoteKeys(this.database, filter, order);
  }

  citation(key: number): Citation {
    return new Records(this.database).citation(key);
  }

  tally(filter: Filter): counts.Tally {
    return counts.tally(this.database, filter);
  }

  breakdown(filter: Filter, dimensions: readonly counts.Dimension[]): counts.Group[] {
    return counts.breakdown(this.database, filter, dimensions);
  }

  /** How many quotes would pass a filter, were they not in captions, teasers and the like. */
  leftOut(filter: Filter): number {
    return filter.furniture ? 0 : this.tally({ ...filter, furniture: true }).quotes;
  }

  undated(filter: Filter): number {
    return counts.undated(this.database, filter);
  }

  echoes(which: quoted.EchoChoice = "all", range: Range = {}): Page<Echo> {
    return quoted.echoes(this.database, which, range);
  }

  echoesAmong(filter: Filter, which: "all" | "differing", range: Range): Page<Echo> {
    return quoted.echoesAmong(this.database, filter, which, range);
  }

  largestEcho(): number {
    return this.database.column<number>("SELECT coalesce(max(data ->> 'size'), 0) FROM echoes")[0];
  }

  versions(echo: string, range: Range = {}): Page<Citation> {
    return quoted.versions(this.database, echo, range);
  }

  versionIds(echo: string): string[] {
    return quoted.versionIds(this.database, echo);
  }

  study(): Study {
    return studyOf(this.database).study;
  }

  codebook(): Study["codebook"] {
    return this.study().codebook;
  }

  /** Each variable with its values, be they in the codebook or only in stored codes. */
  variables(): Map<string, string[]> {
    return studied.variables(this.database);
  }

  /** Where an article's codes and sampled quotes are. A code on what is no quote now is nowhere. */
  studyPlacements(path: string): (Placement & { readonly number?: number })[] {
    return studyOf(this.database)
      .in(path)
      .placed.map(({ entry: { id, kind }, spans, number }) => ({
        id,
        number,
        spans: kind === "code" && number === undefined ? [] : spans,
      }));
  }

  /** Keys for `citation`, in the order drawn. */
  drawn(sample: Sample): number[] {
    return drawn(this.database, sample);
  }

  coded(filter: Filter): studied.Coded[] {
    return studied.coded(this.database, filter);
  }

  agreement(filter: Filter): studied.Agreement[] {
    return studied.agreement(this.database, filter);
  }

  reviewed(): studied.Reviewed[] {
    return studied.reviewed(this.database, (path) => this.article(path));
  }
}

/** Each article in turn, in the order of the exports. */
export function* articlesIn(library: Library): Generator<Article> {
  for (const path of library.paths()) {
    const article = library.article(path);
    if (article) yield article;
  }
}
