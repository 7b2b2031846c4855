/** An article or transcript, ready to be searched for a quote. */
import type { Analysis } from "../../engine/analysis";
import { append, maxBy } from "../../engine/collections";
import { withoutMargins } from "../../engine/text/pasted";
import { type Span, totalLength } from "../../engine/text/span";
import type { Article, Citation } from "../article";
import { isTelling, type SpokenWord, spokenWords } from "./spoken";

/** Where the check and the search get their sources. */
export interface Sources {
  /** Those most likely to hold the words, best first. */
  likeliest(words: readonly SpokenWord[], speaker?: string): SourceText[];
}

/** A stretch of a source's words by index, `to` excluded. */
export interface Window {
  readonly from: number;
  readonly to: number;
}

/** The most words that a quote can skip and still be one passage. */
export const LONGEST_CUT = 100;
const MOST_WINDOWS = 4;
const MOST_WINDOWS_FOR_FEW_WORDS = 40;

export class SourceText {
  readonly words: readonly SpokenWord[];
  private readonly positions = new Map<string, number[]>();
  private loaded?: Article;

  /** Most candidates are dropped on their words alone, so the article is loaded on first need. */
  constructor(
    readonly text: string,
    private readonly load: () => Article,
  ) {
    this.words = spokenWords(withoutMargins(text));
    this.words.forEach(({ key }, i) => append(this.positions, key, i));
  }

  get article(): Article {
    this.loaded ??= this.load();
    return this.loaded;
  }

  get analysis(): Analysis {
    return this.article.analysis;
  }

  /** The innermost quote that holds a word. */
  citationAt({ start }: Span): Citation | undefined {
    const here = this.article.citations.filter(({ quote }) =>
      quote.spans.some((span) => span.start <= start && start < span.end),
    );
    return maxBy(here, ({ quote }) => -totalLength(quote.spans));
  }

  /** The stretches that share most pairs of neighbouring words with a quote. */
  windowsFor(quote: readonly SpokenWord[]): Window[] {
    const votes = new Map<number, number>();
    quote.forEach((word, i) => {
      for (const at of this.positions.get(word.key) ?? []) {
        const isPair = i > 0 && this.words[at - 1]?.key === quote[i - 1].key;
        const weight = Number(isPair) + Number(isTelling(word)) || Number(quote.length === 1);
        if (weight) votes.set(at - i, (votes.get(at - i) ?? 0) + weight);
      }
    });
    const ranked = [...votes].sort((a, b) => b[1] - a[1]);
    const best = ranked.filter(([, count]) => count >= ranked[0][1] / 2).map(([start]) => start);
    const starts = best.slice(0, quote.length < 6 ? MOST_WINDOWS_FOR_FEW_WORDS : MOST_WINDOWS);
    // A tight window keeps a repeat of the same words apart; a wide one takes in cuts.
    return starts.flatMap((start) =>
      [3, quote.length + LONGEST_CUT].map((margin) => ({
        from: Math.max(0, start - margin),
        to: Math.min(this.words.length, start + quote.length + margin),
      })),
    );
  }
}
