/** Writes one article's own rows. */
import type { Analysis, Quote } from "../engine/analysis";
import { groupBy, sum, unique } from "../engine/collections";
import { indexedWords } from "../library/check/spoken";
import { searchWords } from "../library/filter";
import { sentencesIn } from "../library/sentences";
import type { Database } from "./database";
import { pack } from "./packing";

/** What an analysis was made from. While both hold, there is no need to read the file again. */
export interface Basis {
  /** The file's size and times; empty where they cannot be trusted. */
  readonly stamp: string;
  /** A digest of the corrections and options that were applied. */
  readonly recipe: string;
}

export interface Reading extends Basis {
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
): void {
  const { kind, status, confidence, spans, role, affiliation, furniture } = quote;
  const length = sum(spans.map(({ text }) => text.split(/\s+/).length));
  const table = furniture ? "left_out" : "attributions";
  speakersOf(quote).forEach((entity, i) => {
    const isFirst = i === 0;
    const post = isFirst ? [role ?? null, affiliation ?? null] : [null, null];
    const values = [article, entity, number, id, isFirst, kind, status, confidence, length];
    database.run(
      `INSERT INTO ${table} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      ...values,
      ...post,
    );
  });
}

/** Gives each quote a row. A statement that the article already had keeps its own. */
function writeStatements(database: Database, article: number, quotes: readonly Quote[]): number[] {
  const sql = "SELECT id, data ->> 'statement' AS statement FROM quotes WHERE article = ?";
  const former = database.all<{ id: number; statement: string }>(sql, article);
  const unclaimed = groupBy(former, ({ statement }) => statement);
  const [last] = database.column<number>("SELECT coalesce(max(id), 0) FROM quotes");
  const ids = quotes.map(({ statement }, i) => {
    const kept = unclaimed.get(statement)?.pop()?.id;
    const insert = "INSERT INTO statements(rowid, words) VALUES (?, ?)";
    if (!kept) database.run(insert, last + 1 + i, searchWords(statement).join(" "));
    return kept ?? last + 1 + i;
  });
  for (const { id } of [...unclaimed.values()].flat())
    database.run("DELETE FROM statements WHERE rowid = ?", id);
  return ids;
}

/** Makes an article's text searchable; or without one, takes it out. */
export function writeText(database: Database, article: number, text?: string): void {
  database.run("DELETE FROM edited WHERE article = ?", article);
  database.run("DELETE FROM texts WHERE rowid = ?", article);
  if (text === undefined) return;
  const words = indexedWords(text).join(" ");
  database.run("INSERT INTO texts(rowid, words) VALUES (?, ?)", article, words);
}

function deleteRows(database: Database, article: number): void {
  // This takes the members off their identities' counts.
  database.run("UPDATE members SET identity = NULL WHERE article = ?", article);
  for (const table of ["contents", "quotes", "attributions", "left_out", "members"]) {
    database.run(`DELETE FROM ${table} WHERE article = ?`, article);
  }
}

/** It replaces all but the searchable text. The members belong to no identity yet. */
export function writeContents(
  database: Database,
  article: number,
  { path, text, analysis }: Reading,
  outline: string,
): void {
  const { quotes, ...rest } = analysis;
  const ids = writeStatements(database, article, quotes);
  deleteRows(database, article);
  const contents = [outline, pack(rest), pack(text)];
  database.run("INSERT INTO contents VALUES (?, ?, ?, ?)", article, ...contents);
  const sentences = sentencesIn(path, text, quotes);
  quotes.forEach((quote, number) => {
    const [id, data] = [ids[number], [quote, sentences[number]].map((one) => JSON.stringify(one))];
    database.run("INSERT INTO quotes VALUES (?, ?, ?, ?, ?)", id, article, number, ...data);
    insertSpeakers(database, article, quote, number, id);
  });

  const mentions = groupBy(analysis.mentions, ({ entity }) => entity);
  const listed = quotes.filter(({ furniture }) => !furniture);
  const spoken = groupBy(listed.flatMap(speakersOf), (entity) => entity);
  analysis.entities.forEach(({ type, name }, entity) => {
    const own = mentions.get(entity) ?? [];
    const counts = [
      own.length,
      own.filter(({ furniture }) => !furniture).length,
      spoken.get(entity)?.length ?? 0,
    ];
    database.run(
      "INSERT INTO members VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
      article,
      entity,
      type,
      name,
      ...counts,
    );
  });
}

export function deleteContents(database: Database, article: number): void {
  writeStatements(database, article, []);
  writeText(database, article);
  deleteRows(database, article);
}
