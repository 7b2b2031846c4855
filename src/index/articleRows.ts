/** Writes one article's own rows. */
import type { Analysis, Quote } from "../engine/analysis";
import { groupBy, unique } from "../engine/collections";
import { indexedWords } from "../library/check/spoken";
import { searchWords } from "../library/filter";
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

const speakersOf = ({ speaker, coSpeakers = [], furniture }: Quote): number[] =>
  furniture ? [] : unique([speaker ?? -1, ...coSpeakers]);

function insertQuote(database: Database, article: number, quote: Quote, number: number): void {
  const { kind, status, confidence, statement, role, affiliation } = quote;
  const id = database.run(
    "INSERT INTO quotes VALUES (NULL, ?, ?, ?)",
    article,
    number,
    JSON.stringify(quote),
  );
  database.run(
    "INSERT INTO statements(rowid, words) VALUES (?, ?)",
    id,
    searchWords(statement).join(" "),
  );
  speakersOf(quote).forEach((entity, i) => {
    const isFirst = i === 0;
    const post = isFirst ? [role ?? null, affiliation ?? null] : [null, null];
    const values = [
      article,
      entity,
      number,
      id,
      isFirst,
      kind,
      status,
      confidence,
      statement.split(" ").length,
    ];
    database.run(
      "INSERT INTO attributions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
      ...values,
      ...post,
    );
  });
}

/** The members belong to no identity yet. */
export function insertContents(
  database: Database,
  article: number,
  { text, analysis }: Reading,
  outline: string,
): void {
  const { quotes, ...rest } = analysis;
  const contents = [outline, pack(rest), pack(text)];
  database.run("INSERT INTO contents VALUES (?, ?, ?, ?)", article, ...contents);
  database.run(
    "INSERT INTO texts(rowid, words) VALUES (?, ?)",
    article,
    indexedWords(text).join(" "),
  );
  quotes.forEach((quote, number) => insertQuote(database, article, quote, number));

  const mentions = groupBy(analysis.mentions, ({ entity }) => entity);
  const spoken = groupBy(quotes.flatMap(speakersOf), (entity) => entity);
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
  for (const quote of database.column<number>("SELECT id FROM quotes WHERE article = ?", article)) {
    database.run("DELETE FROM statements WHERE rowid = ?", quote);
  }
  database.run("DELETE FROM texts WHERE rowid = ?", article);
  // This takes the members off their identities' counts.
  database.run("UPDATE members SET identity = NULL WHERE article = ?", article);
  for (const table of ["contents", "quotes", "attributions", "members"]) {
    database.run(`DELETE FROM ${table} WHERE article = ?`, article);
  }
}
