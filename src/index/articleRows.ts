/** Writes one article's own rows. */
import type { Analysis, Quote } from "../engine/analysis";
import { groupBy, sum, unique } from "../engine/collections";
import { indexedWords } from "../library/check/spoken";
import { runsOf, voicesOf } from "../library/echoes";
import { searchWords } from "../library/filter";
import { matchInOrder } from "../library/matching";
import { type Outline, outlineOf } from "../library/outline";
import { ticketsIn } from "../library/study/sample";
import { encodeWording } from "../library/wording";
import { contentsOf, unpackText, writeContents } from "./contents";
import type { Database } from "./database";
import type { Linker } from "./linking/linker";
import type { Counted } from "./linking/members";
import { rewriteWords } from "./search";

/** What an analysis was made from. While both hold, there is no need to read the file again. */
export interface Basis {
  /** The file's size and times; empty where they cannot be trusted. */
  readonly stamp: string;
  /** A digest of the corrections and options that were applied. */
  readonly recipe: string;
}

export interface Analysed extends Basis {
  readonly path: string;
  readonly text: string;
  readonly analysis: Analysis;
}

const speakersOf = ({ speaker, coSpeakers = [] }: Quote): number[] =>
  unique([speaker ?? -1, ...coSpeakers]);

function insertSpeakers(
  database: Database,
  article: number,
  quote: Quote,
  number: number,
  id: number,
  ticket: number,
): void {
  const { kind, status, confidence, spans, role, affiliation, furniture } = quote;
  const length = sum(spans.map(({ text }) => text.split(/\s+/).length));
  const table = furniture ? "left_out" : "attributions";
  speakersOf(quote).forEach((entity, i) => {
    const isFirst = i === 0;
    const post = isFirst ? [role ?? null, affiliation ?? null] : [null, null];
    const values = [article, entity, number, id, isFirst, kind, status, confidence, length, ticket];
    database.run(
      `INSERT INTO ${table} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...values,
      ...post,
    );
  });
}

/** A quote, as searches and echoes know it. */
interface Statement {
  readonly text: string;
  readonly wording: Uint8Array | null;
}

interface NewStatement extends Statement {
  readonly words: number;
  readonly runs: readonly number[];
}

const keyOf = ({ text, wording }: Statement): string => `${wording?.join()} ${text}`;

function statementsIn(quotes: readonly Quote[], outline: Outline): NewStatement[] {
  return outline.quotes.map(({ speaker, wording }, i) => {
    const voices = voicesOf(outline.entities[speaker ?? -1]);
    return {
      text: quotes[i].statement,
      wording: wording ? encodeWording(wording, voices) : null,
      words: wording?.all.length ?? 0,
      runs: wording ? runsOf(wording, voices) : [],
    };
  });
}

/** Gives each quote a row. One that the article already had keeps its own, and its echo. */
function writeQuotes(
  linker: Linker,
  article: number,
  statements: readonly NewStatement[],
): number[] {
  const { database, echoes } = linker;
  const quotes = contentsOf(database, article)?.analysis.quotes ?? [];
  const sql = "SELECT id, wording FROM quotes WHERE article = ? ORDER BY number";
  const former = database
    .all<{ id: number; wording: Uint8Array | null }>(sql, article)
    .map((row, i) => ({ ...row, text: quotes[i].statement }));
  const matches = matchInOrder(former.map(keyOf), statements.map(keyOf));
  const kept = new Set(matches);
  for (const { id, text } of former.filter((_, i) => !kept.has(i))) {
    echoes.following.remove(id);
    rewriteWords(database, "statements", id, searchWords(text), undefined);
    database.run("DELETE FROM quotes WHERE id = ?", id);
  }
  matches.forEach((match, number) => {
    const renumber = "UPDATE quotes SET number = ? WHERE id = ?";
    if (match >= 0 && match !== number) database.run(renumber, number, former[match].id);
  });
  return statements.map(({ text, words, wording, runs }, number) => {
    if (matches[number] >= 0) return former[matches[number]].id;
    const insert = "INSERT INTO quotes (article, number, words, wording) VALUES (?, ?, ?, ?)";
    const id = database.run(insert, article, number, words, wording);
    rewriteWords(database, "statements", id, undefined, searchWords(text));
    if (runs.length) echoes.following.add(id, runs);
    return id;
  });
}

function deleteSpeakers(database: Database, article: number): void {
  for (const table of ["attributions", "left_out"])
    database.run(`DELETE FROM ${table} WHERE article = ?`, article);
}

function countedIn({ entities, mentions, quotes }: Analysis): Counted[] {
  const named = groupBy(mentions, ({ entity }) => entity);
  const listed = quotes.filter(({ furniture }) => !furniture);
  const spoken = groupBy(listed.flatMap(speakersOf), (entity) => entity);
  return entities.map((entity, i) => {
    const own = named.get(i) ?? [];
    const inBody = own.filter(({ furniture }) => !furniture);
    return { entity, counts: [own.length, inBody.length, spoken.get(i)?.length ?? 0] };
  });
}

/** Notes the text by which an article is found, before it is replaced. */
function noteEdit(database: Database, article: number): void {
  const sql = "INSERT OR IGNORE INTO edited SELECT article, text FROM contents WHERE article = ?";
  database.run(sql, article);
}

/** Has an edited article found by its present text, if it has one. */
export function updateSearch(database: Database, article: number): void {
  const sql = "DELETE FROM edited WHERE article = ? RETURNING text";
  for (const before of database.column<Uint8Array>(sql, article).map(unpackText)) {
    const now = contentsOf(database, article);
    rewriteWords(database, "texts", article, indexedWords(before), now && indexedWords(now.text));
  }
}

/** An edited article is found by its former text until `updateSearch`. */
export function writeArticle(linker: Linker, article: number, analysed: Analysed): void {
  const { database } = linker;
  const { path, text, analysis } = analysed;
  const before = contentsOf(database, article);
  if (!before) rewriteWords(database, "texts", article, undefined, indexedWords(text));
  else if (before.text !== text) noteEdit(database, article);

  const outline = outlineOf(text, analysis);
  const ids = writeQuotes(linker, article, statementsIn(analysis.quotes, outline));
  deleteSpeakers(database, article);
  const tickets = ticketsIn(text, analysis.quotes);
  analysis.quotes.forEach((quote, i) =>
    insertSpeakers(database, article, quote, i, ids[i], tickets[i]),
  );
  writeContents(database, article, { text, analysis: { ...analysis, entities: [] } });
  linker.file(article, path, outline, analysis.sketch, countedIn(analysis));
}

export function deleteArticle(linker: Linker, article: number, path: string): void {
  const { database } = linker;
  writeQuotes(linker, article, []);
  deleteSpeakers(database, article);
  noteEdit(database, article);
  writeContents(database, article);
  updateSearch(database, article);
  linker.unfile(article, path);
  database.run("DELETE FROM articles WHERE id = ?", article);
}
