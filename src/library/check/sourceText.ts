/** An article or transcript, ready to be searched for a quote. */
import type { Analysis } from "../../engine/analysis";
import { append } from "../../engine/collections";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { blank } from "../../engine/text/markdown";
import { withoutMargins } from "../../engine/text/pasted";
import { countLeading, totalLength } from "../../engine/text/span";
import type { Article, Citation } from "../article";
import { isTelling, type SpokenWord, spokenWords } from "./spoken";

/** Where the check and the search get their sources. */
export interface Sources {
  /** Those most likely to hold the words, best first. */
  likeliest(words: readonly SpokenWord[], speaker?: string): SourceText[];
  /** Those with most of the words in any order, and those of them that name the speaker. */
  onTopic(words: readonly SpokenWord[], speaker?: string): SourceText[];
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
  /** What is written, with its front matter, labels, times and line numbers blank. */
  readonly text: string;
  readonly words: readonly SpokenWord[];
  private readonly positions = new Map<string, number[]>();
  private loaded?: Article;
  private citations?: Map<number, Citation[]>;

  /** Most candidates are dropped on their words alone, so the article is loaded on first need. */
  constructor(
    readonly written: string,
    private readonly load: () => Article,
  ) {
    const top = readFrontMatter(written).end;
    this.text = blank(written.slice(0, top)) + withoutMargins(written.slice(top));
    this.words = spokenWords(this.text);
    this.words.forEach(({ key }, i) => append(this.positions, key, i));
  }

  get article(): Article {
    this.loaded ??= this.load();
    return this.loaded;
  }

  get analysis(): Analysis {
    return this.article.analysis;
  }

  /** The quotes that hold the word with this index, innermost first. */
  citationsAt(index: number): readonly Citation[] {
    this.citations ??= this.citationsByWord();
    return this.citations.get(index) ?? [];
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

  private citationsByWord(): Map<number, Citation[]> {
    const byWord = new Map<number, Citation[]>();
    const wordAt = (offset: number): number =>
      countLeading(this.words, ({ start }) => start < offset);
    const shortestFirst = this.article.citations.toSorted(
      (a, b) => totalLength(a.quote.spans) - totalLength(b.quote.spans),
    );
    for (const citation of shortestFirst)
      for (const { start, end } of citation.quote.spans)
        for (let i = wordAt(start), to = wordAt(end); i < to; i++) append(byWord, i, citation);
    return byWord;
  }
}
