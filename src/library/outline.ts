import type { Analysis, Entity } from "../engine/analysis";
import type { Metadata } from "../engine/text/frontMatter";
import { sketchWithout } from "../engine/text/sketch";
import { hash } from "../engine/text/words";
import { type Wording, wordingFor } from "./wording";

export interface QuoteOutline {
  /** An index into the article's entities, or null for unknown. */
  readonly speaker: number | null;
  /** Absent for a quote in a caption or a teaser, which echoes nothing. */
  readonly wording?: Wording;
}

/** All that linking needs to know of an article. An edit that leaves it alone changes no link. */
export interface Outline {
  readonly metadata: Metadata;
  readonly entities: readonly Entity[];
  readonly quotes: readonly QuoteOutline[];
  /** Of the reporter's own words: all but quotations and furniture. */
  readonly sketch: readonly number[];
}

export function outlineOf(text: string, analysis: Analysis): Outline {
  const { metadata, entities, quotes, furniture } = analysis;
  const sketch = sketchWithout(text, [...furniture, ...quotes.flatMap(({ marked }) => marked)]);
  const outlines = quotes.map((quote) => ({
    speaker: quote.speaker,
    wording: quote.furniture ? undefined : wordingFor(quote, text),
  }));
  return { metadata, entities, quotes: outlines, sketch };
}

/** What an article goes by in place of its path, so that no rename of a file changes a link. */
export interface Standing {
  /** A hash that few edits change. It is part of some ids, and draws the samples of large blocks. */
  readonly lot: number;
  /** Puts articles in order. While its lot holds, an article can only pass others of that lot. */
  readonly rank: string;
}

/** So many of a sketch's hashes tell articles apart. */
const HASHES_IN_LOT = 4;

const inDigits = (value: number): string => value.toString(36).padStart(7, "0");

export function standingOf({ sketch, entities }: Outline): Standing {
  const first = sketch.slice(0, HASHES_IN_LOT);
  const rest = hash(JSON.stringify([sketch, entities]));
  return { lot: hash(first.join()), rank: `${first.map(inDigits).join("")} ${inDigits(rest)}` };
}
