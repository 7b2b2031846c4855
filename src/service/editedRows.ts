/** What a row of an edited table is about, and whether its speaker was edited. */
import { unique } from "../engine/collections";
import { codePointAt } from "../engine/text/offsets";
import { wordKeys } from "../engine/text/words";
import type { EditedRow } from "../formats/editedTable";
import type { Library } from "../index/library";
import {
  type Article,
  type Citation,
  extentOf,
  joinedSpans,
  speakerName,
} from "../library/article";
import { caseless, spellingOf } from "../library/categories";
import { namesOf, UNKNOWN } from "../library/filter";
import type { Identity } from "../library/identities";
import { bearersOf, isAmong, nameInId, speakersNamed } from "./speakerNames";

const wordsOf = (text = ""): string => wordKeys(text).join(" ");

/** By its words. Where the article has them twice, by their context, and last by their offset. */
export function quoteOf(row: EditedRow, { citations, analysis }: Article): Citation {
  const [words, context] = [row.quote, row.context].map(wordsOf);
  const tests: ((citation: Citation) => boolean)[] = [
    ({ quote }) => context.includes(wordsOf(quote.sentence.text)),
    ({ quote }) => String(codePointAt(analysis, extentOf(quote).start)) === row.start,
  ];
  let fitting = citations.filter(({ quote }) => wordsOf(joinedSpans(quote)) === words);
  if (!fitting.length) throw new Error(`${row.path} has no quote with these words`);
  for (const test of tests) if (fitting.some(test)) fitting = fitting.filter(test);
  if (fitting.length > 1) throw new Error(`${row.path} has these words more than once`);
  return fitting[0];
}

/** The one of a variable's values that a cell holds. A spreadsheet turns 01 into 1. */
export function valueMeant(cell: string, values: readonly string[] = []): string {
  const spelt = spellingOf(cell, values);
  if (values.includes(spelt)) return spelt;
  const equal = values.filter((value) => Number(value) === Number(cell.replace(",", ".")));
  return equal.length === 1 ? equal[0] : spelt;
}

/** Whether a code or category is among those that a row was exported with, and so was not typed. */
export const isListedIn = (exported: string | undefined, name: string, value: string): boolean =>
  caseless(`; ${exported ?? ""};`).includes(caseless(`; ${name}: ${value};`));

export const isNobody = (name: string): boolean =>
  isAmong(name, ["", UNKNOWN, speakerName(undefined)]);

/** An id is made of the name, so it tells what the name beside it was when the table was exported. */
export function isAsExported(library: Library, name: string, id: string): boolean {
  if (!id) return isNobody(name);
  const slug = nameInId(id);
  return isAmong(name, [slug, library.identity(id)?.name ?? slug]);
}

const hasSurname = ({ type, name }: Identity, surname: string): boolean =>
  type === "person" && isAmong(surname, name.split(" ").slice(-1));

export function isSaidBy(
  name: string,
  { speaker, quote }: Citation,
  { analysis }: Article,
): boolean {
  if (!speaker || quote.speaker === null) return isNobody(name);
  const names = [...namesOf(speaker), analysis.entities[quote.speaker].name];
  return isAmong(name, names) || hasSurname(speaker, name);
}

/** Whether the model's attribution is still the one that the row was exported with. */
export const isUnchangedSince = (row: EditedRow, { quote }: Citation): boolean =>
  quote.status === "automatic" &&
  row.status === quote.status &&
  wordsOf(row.evidence) === wordsOf(quote.evidence) &&
  Number(row.confidence?.replace(",", ".")) === quote.confidence;

/** The article's own go first, by a surname too. Undefined for a name that is new. */
export function speakerMeant(
  library: Library,
  name: string,
  article: Article,
): Identity | undefined {
  const own = unique(article.identities);
  const named = bearersOf(name, own);
  const here = named.length ? named : own.filter((one) => hasSurname(one, name));
  const bearers = here.length
    ? here
    : speakersNamed(library, name).filter(({ type }) => type !== "unnamed");
  if (bearers.length > 1) throw new Error(`more than one speaker is called '${name}'`);
  return bearers.at(0);
}
