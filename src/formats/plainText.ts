/** Wording that the command line, the editor and the report share. */
import { getSystemErrorMap } from "node:util";
import type { Quote, QuoteKind, UnnamedKind } from "../engine/analysis";
import type { Place } from "../engine/places/gazetteer";
import { oneLine } from "../engine/text/words";
import type { Tally } from "../index/counts";
import { type ArticleHead, type Citation, labelOf, speakerNames } from "../library/article";
import { areInOrder } from "../library/dates";
import { isDoubtful } from "../library/doubt";
import type { Identity } from "../library/identities";
import { lineOf } from "../library/sentences";
import { codesOf } from "../library/study/codes";

export const KIND_LABELS: Record<QuoteKind, string> = {
  direct: "Direct quote",
  mixed: "Mixed quote",
  indirect: "Paraphrase",
};

export const UNNAMED_LABELS: Record<UnnamedKind, { readonly one: string; readonly all: string }> = {
  withheld: { one: "name withheld", all: "Names withheld" },
  group: { one: "a group", all: "Groups" },
  document: { one: "a document", all: "Documents" },
  unresolved: { one: "description not resolved", all: "Descriptions not resolved" },
};

/** What kind of unnamed source a speaker is, if any. */
export function describeUnnamed(speaker: Identity | undefined): string | undefined {
  if (speaker?.anonymous) return "granted anonymity";
  return speaker?.unnamedKind && UNNAMED_LABELS[speaker.unnamedKind].one;
}

/** A whole number with commas. `toLocaleString` takes tens of milliseconds to load its data. */
export const figure = (number: number): string => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

export const count = (number: number, noun: string): string =>
  `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

export const tally = ({ quotes, articles }: Tally): string =>
  `${count(quotes, "quote")} in ${count(articles, "article")}`;

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length - 1).toWellFormed();
  return `${start.trimEnd()}…`;
}

export function timeLeft(seconds: number): string {
  if (seconds < 50) return `about ${Math.max(5, 5 * Math.round(seconds / 5))} seconds left`;
  if (seconds < 5400) return `about ${count(Math.max(1, Math.round(seconds / 60)), "minute")} left`;
  return `about ${(seconds / 3600).toFixed(1)} hours left`;
}

export const describeCategories = (speaker: Identity | undefined): string =>
  Object.entries(speaker?.categories ?? {})
    .map(([name, value]) => `${name}: ${value}`)
    .join("; ");

/** With a `coder`, that one's own answers alone. */
export const describeCodes = ({ answers }: Citation, coder?: string): string =>
  [...codesOf(answers, coder)].map(([name, value]) => `${name}: ${value}`).join("; ");

/** For articles that are listed by date: what to say where their dates do not give that order. */
export function orderCaveat(listed: readonly { article: ArticleHead }[]): string | undefined {
  const dates = new Map(listed.map(({ article }) => [article.path, article.published]));
  return areInOrder([...dates.values()])
    ? undefined
    : "Their dates do not settle the order in which these were printed.";
}

/** An error in words. A system error comes without the call and path that Node adds. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? error.message;
}

/** What a reader must know before repeating a quote. */
export function caveats(quote: Quote): string[] {
  const { kind, hedge, relay, furniture } = quote;
  return [
    kind === "indirect" && "paraphrase",
    kind === "mixed" && "partly paraphrased",
    quote.time && `at ${quote.time}`,
    hedge?.text,
    relay && `via ${relay.text}`,
    furniture && `in a ${furniture}`,
    isDoubtful(quote) && "attribution doubtful",
  ].flatMap((text) => (text ? [oneLine(text)] : []));
}

/** A quote's speaker's role and affiliation, as its article gives them. */
export const describePost = ({
  role = "",
  affiliation = "",
}: Pick<Quote, "role" | "affiliation">): string =>
  [role, role.includes(affiliation) ? "" : affiliation].filter(Boolean).join(", ");

/** Plain text has no italics, so a paraphrase's reported words are between asterisks. */
export const plainLineOf = (citation: Citation): string =>
  lineOf(citation)
    .map(({ text, isReported }) => (isReported ? `*${text}*` : text))
    .join("");

export function citationText(citation: Citation): string {
  const { quote, coSpeakers, article } = citation;
  const notes = caveats(quote);
  const who = [speakerNames(citation), !coSpeakers.length && describePost(quote)]
    .filter(Boolean)
    .join(", ");
  const where = [labelOf(article), article.url].filter(Boolean).join(" · ");
  return `${plainLineOf(citation)} — ${who}${notes.length ? ` (${notes.join("; ")})` : ""}. ${where}`;
}

const PLACE_LABELS = {
  continent: "Continent",
  area: "Area",
  sea: "Sea",
  country: "Country",
  region: "Region",
  county: "County or district",
  capital: "Capital",
  town: "Town",
};

export function describePlace({ kind, name, region, country, population }: Place): string {
  const within = [
    kind !== "region" && kind !== "capital" && region !== name && region,
    kind !== "country" && country,
  ]
    .filter(Boolean)
    .join(", ");
  const label = kind === "town" && population >= 100_000 ? "City" : PLACE_LABELS[kind];
  return within ? `${label} ${kind === "capital" ? "of" : "in"} ${within}` : label;
}
