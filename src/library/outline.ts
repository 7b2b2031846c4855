import type { Analysis, Entity } from "../engine/analysis";
import type { Metadata } from "../engine/text/frontMatter";
import { sketchWithout } from "../engine/text/sketch";
import { type Wording, wordingFor } from "./wording";

export interface QuoteOutline {
  /** An index into the article's entities, or null for unknown. */
  readonly speaker: number | null;
  /** Absent for a quote in a caption or a teaser, which echoes nothing. */
  readonly wording?: Wording;
}

/** All that linking needs to know of an article. An edit that leaves it alone changes no link. */
export interface Outline {
  readonly path: string;
  readonly metadata: Metadata;
  readonly entities: readonly Entity[];
  readonly quotes: readonly QuoteOutline[];
  /** Of the reporter's own words: all but quotations and furniture. */
  readonly sketch: readonly number[];
}

export function outlineOf(path: string, text: string, analysis: Analysis): Outline {
  const { metadata, entities, quotes, furniture } = analysis;
  const sketch = sketchWithout(text, [...furniture, ...quotes.flatMap(({ marked }) => marked)]);
  const outlines = quotes.map((quote) => ({
    speaker: quote.speaker,
    wording: quote.furniture ? undefined : wordingFor(quote, text),
  }));
  return { path, metadata, entities, quotes: outlines, sketch };
}
