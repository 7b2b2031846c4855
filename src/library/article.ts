/** An article and its quotes, in their place among all the others. It is all plain data. */
import type { Analysis, Quote } from "../engine/analysis";
import type { Span } from "../engine/text/span";
import { oneLine } from "../engine/text/words";
import type { Echo } from "./echoes";
import type { Identity } from "./identities";
import type { Provenance } from "./provenance";
import type { Answer } from "./study/codes";

export interface ArticleHead extends Provenance {
  /** From the root, with forward slashes. */
  readonly path: string;
  /** A digest of the text. */
  readonly version: string;
  /** The path of the earliest dated article with this text. */
  readonly reprintOf?: string;
}

export interface Citation {
  readonly id: string;
  readonly article: ArticleHead;
  readonly quote: Quote;
  readonly speaker?: Identity;
  /** The others in a joint statement. */
  readonly coSpeakers: readonly Identity[];
  readonly echo?: Echo;
  /** Every coder's. `codesOf` gives what may be shown. */
  readonly answers: readonly Answer[];
}

export interface Article extends ArticleHead {
  readonly analysis: Analysis;
  /** By the index of the article's entity. */
  readonly identities: readonly Identity[];
  readonly citations: readonly Citation[];
}

/** A place in one version of an article. Links and rows carry this, and never article text. */
export interface Spot {
  readonly path: string;
  readonly version: string;
  readonly offset: number;
}

export const spotOf = (
  { path, version }: Pick<ArticleHead, "path" | "version">,
  { start }: Pick<Span, "start">,
): Spot => ({ path, version, offset: start });

export const extentOf = ({ spans }: Quote): Span => ({
  start: spans[0].start,
  end: spans[spans.length - 1].end,
});

export const quoteId = (path: string, index: number): string => `${path}#${index + 1}`;

const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/**
 * Headline, outlet and date where the article gives them. The file name stands in for a headline.
 */
export function labelOf({ path, title, publisher, date }: ArticleHead): string {
  const parts = title ? [title, publisher, date] : [publisher, date, fileName(path)];
  return parts.filter(Boolean).join(" · ");
}

/** The fewest words that tell a reader where something was printed. */
export const outletOf = ({ path, publisher, title }: ArticleHead): string =>
  publisher ?? title ?? fileName(path);

/** The spans as they are, with an ellipsis between them. To show a quote, use `lineOf`. */
export const joinedSpans = ({ spans }: Quote): string =>
  oneLine(spans.map(({ text }) => text).join(" … "));

export const speakerName = (speaker: Pick<Identity, "name"> | undefined): string =>
  speaker?.name ?? "Unknown speaker";

/** All who said a quote. */
export const speakerNames = ({ speaker, coSpeakers }: Citation): string =>
  [speaker, ...coSpeakers].map(speakerName).join(" and ");

/** Undated articles come last. */
export function earliestFirst(a: Provenance, b: Provenance): number {
  if (!a.published || !b.published) return Number(!a.published) - Number(!b.published);
  return Number(a.published > b.published) - Number(a.published < b.published);
}
