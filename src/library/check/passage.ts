/** Finds the passages of the sources that a quote could have come from. */
import { sum } from "../../engine/collections";
import type { Span } from "../../engine/text/span";
import { align, type Pair, type QuotedWord } from "./align";
import type { SourceText } from "./sourceText";
import { isTelling, type SpokenWord, wordsAsQuoted } from "./spoken";

export interface Passage {
  readonly source: SourceText;
  readonly pairs: readonly Pair[];
  /** The share of the quote that is there, from 0 to 1. Small words count for less. */
  readonly share: number;
  /** How many of its telling words are there. */
  readonly telling: number;
}

const ELLIPSIS = /…|\.\s?\.\s?\./;
const weightOf = (word: SpokenWord): number => (isTelling(word) ? 1 : 0.4);

/** The words of one or more stretches of a text, with the cuts that it shows between them. */
export function quotedWords(text: string, spans: readonly Span[]): QuotedWord[] {
  return spans.flatMap((span) =>
    wordsAsQuoted(text, span).map((word, i, all): QuotedWord => {
      if (!i) return { ...word, joint: "break" };
      return {
        ...word,
        joint: ELLIPSIS.test(text.slice(all[i - 1].end, word.start)) ? "ellipsis" : "none",
      };
    }),
  );
}

const overlaps = (a: Passage, b: Passage): boolean =>
  a.pairs[0][1] <= b.pairs[b.pairs.length - 1][1] &&
  b.pairs[0][1] <= a.pairs[a.pairs.length - 1][1];

const stretchOf = ({ pairs }: Passage): number => pairs[pairs.length - 1][1] - pairs[0][1];

const fullestFirst = (a: Passage, b: Passage): number =>
  b.share - a.share || stretchOf(a) - stretchOf(b);

function passagesIn(source: SourceText, quote: readonly QuotedWord[]): Passage[] {
  const whole = sum(quote.filter(({ isAside }) => !isAside).map(weightOf));
  const all = source.windowsFor(quote).map(({ from, to }) => {
    const pairs = align(quote, source.words, from, to);
    const found = pairs.map(([i]) => quote[i]).filter(({ isAside }) => !isAside);
    return {
      source,
      pairs,
      share: sum(found.map(weightOf)) / whole,
      telling: found.filter(isTelling).length,
    };
  });
  const ranked = all.filter(({ share }) => share > 0).sort(fullestFirst);
  return ranked.filter(
    (passage, i) => !ranked.slice(0, i).some((fuller) => overlaps(fuller, passage)),
  );
}

/** The fullest first. No two overlap. */
export const passagesFor = (
  quote: readonly QuotedWord[],
  sources: readonly SourceText[],
): Passage[] => sources.flatMap((source) => passagesIn(source, quote)).sort(fullestFirst);
