/** Says how a quote differs from a passage, and which of the differences are honest. */
import { oneLine } from "../../engine/text/words";
import type { QuotedWord } from "./align";
import { isNumber } from "./numbers";
import type { Passage } from "./passage";
import { LONGEST_CUT, type SourceText } from "./sourceText";
import { isNegation, type SpokenWord } from "./spoken";

export type Stake = "negation" | "number" | "name";

/** One stretch of a comparison. Together they cover the quote and the passage, in order. */
export interface Difference {
  /** "honest" is a shown cut, an insertion in brackets, a stutter or another way of writing. */
  readonly kind: "same" | "honest" | "changed" | "added" | "cut" | "stitched";
  /** The quote's words. */
  readonly quoted: string;
  /** The source's words. */
  readonly source: string;
  /** Where the difference is likely to change the meaning. */
  readonly stake?: Stake;
}

/** What lies between two pairs of equal words, or before the first, or after the last. */
interface Gap {
  readonly quoted: readonly QuotedWord[];
  /** Indexes into the source's words. */
  readonly from: number;
  readonly to: number;
  /** The quote's next word, if the gap is inside it. */
  readonly next?: QuotedWord;
}

/** The most words that an insertion in brackets can stand for. */
const LONGEST_REPLACED = 4;
/** The most words of a "she said" or an interjection that a quote may run across. */
const LONGEST_INTERRUPTION = 12;
const LONGEST_STUTTER = 4;
/** How far before a quote's first word a "not" still governs it. */
const REACH_OF_NOT = 3;

const spoken = <T extends SpokenWord>(words: readonly T[]): T[] =>
  words.filter(({ isAside }) => !isAside);
const lettersOf = (words: readonly SpokenWord[]): string => words.map(({ key }) => key).join("");

function textOf(text: string, words: readonly SpokenWord[]): string {
  const last = words.at(-1);
  return last ? oneLine(text.slice(words[0].start, last.end)) : "";
}

export function isCapitalisedWithin(text: string, { start, key }: SpokenWord): boolean {
  const before = text.slice(Math.max(0, start - 5), start);
  return (
    /\p{Lu}/u.test(text[start]) &&
    !/^i(m|ve|d|ll)?$/.test(key) &&
    !/(^|[.?!:\n“"‘])\W*$/.test(before)
  );
}

type Keyed = Pick<SpokenWord, "key">;

export function stakeOf(
  added: readonly Keyed[],
  dropped: readonly Keyed[],
  hasName: boolean,
): Stake | undefined {
  if (added.filter(isNegation).length !== dropped.filter(isNegation).length) return "negation";
  if ([...added, ...dropped].some(isNumber)) return "number";
  return hasName ? "name" : undefined;
}

class Comparison {
  private readonly words: readonly SpokenWord[];

  constructor(
    private readonly text: string,
    private readonly source: SourceText,
  ) {
    this.words = source.words;
  }

  describe(gap: Gap): Difference {
    const { quoted, from, to } = gap;
    const texts = {
      quoted: textOf(this.text, quoted),
      source: textOf(this.source.text, this.words.slice(from, to)),
    };
    const [added, dropped] = [spoken(quoted), spoken(this.words.slice(from, to))];
    const joints = [...quoted, gap.next].map((word) => word?.joint);
    const isShown = !!gap.next && (joints.includes("ellipsis") || joints.includes("break"));
    if (lettersOf(added) === lettersOf(dropped)) return { kind: "honest", ...texts };
    if (!added.length) {
      if (this.isStutter(gap) || this.isInterruption(gap)) return { kind: "honest", ...texts };
      if (dropped.length > LONGEST_CUT / 2 && !this.isOneSpeech(gap))
        return { kind: "stitched", ...texts };
      const isReplaced = quoted.length > 0 && dropped.length <= LONGEST_REPLACED;
      // Two quotations with a "she said" between them do not claim to be adjacent.
      const dropsNegation = dropped.some(isNegation) && !joints.includes("break");
      if ((isShown || isReplaced) && !dropsNegation) return { kind: "honest", ...texts };
    }
    let kind: Difference["kind"] = "changed";
    if (!added.length || !dropped.length) kind = added.length ? "added" : "cut";
    const hasName =
      added.some((word) => isCapitalisedWithin(this.text, word)) ||
      dropped.some((word) => isCapitalisedWithin(this.source.text, word));
    return { kind, ...texts, stake: stakeOf(added, dropped, hasName) };
  }

  /** A "not" just before the quote, in the same clause and the same speech. */
  negationBefore(first: number): Difference[] {
    const before = this.words.slice(Math.max(0, first - REACH_OF_NOT), first);
    const not = before.findLast((word) => isNegation(word) && /^(never|not)$|nt$/.test(word.key));
    const clause = not && this.source.text.slice(not.start, this.words[first].start);
    if (!clause || !/^[\p{L}\s'’]+$/u.test(clause) || /\n\s*\n|\bonly\b/.test(clause)) return [];
    return [{ kind: "cut", quoted: "", source: oneLine(clause), stake: "negation" }];
  }

  /** "We, we will" and "w- we will", however often it is repeated. */
  private isStutter({ from, to }: Gap): boolean {
    const isBrokenOff = ({ key, end }: SpokenWord, next?: SpokenWord): boolean =>
      /[-–—]/.test(this.source.text[end]) && !!next?.key.startsWith(key);
    const dropped = this.words
      .slice(from, to)
      .filter((word, i) => !word.isAside && !isBrokenOff(word, this.words.at(from + i + 1)));
    const repeats = (length: number): boolean =>
      [this.words.slice(Math.max(0, from - length), from), this.words.slice(to, to + length)].some(
        (beside) =>
          lettersOf(dropped) === lettersOf(beside).repeat(Math.ceil(dropped.length / length)),
      );
    return Array.from({ length: LONGEST_STUTTER }, (_, i) => i + 1).some(repeats);
  }

  /** The words on both sides are one speaker's, and those between are someone else's. */
  private isInterruption({ from, to, next }: Gap): boolean {
    if (!next || !from) return false;
    const [before, after] = [from - 1, to].map((at) => this.source.citationAt(this.words[at]));
    if (!before || !after || before.quote.speaker !== after.quote.speaker) return false;
    const between = spoken(this.words.slice(from, to));
    const isTheirs = (word: SpokenWord): boolean =>
      this.source.citationAt(word)?.quote.speaker === before.quote.speaker;
    return (before === after || between.length <= LONGEST_INTERRUPTION) && !between.some(isTheirs);
  }

  private isOneSpeech({ from, to }: Gap): boolean {
    const [before, after] = [from - 1, to].map(
      (at) => this.words[at] && this.source.citationAt(this.words[at]),
    );
    return !!before && before === after;
  }
}

/** `text` is what the quote's words were read from. */
export function differencesFrom(
  text: string,
  quote: readonly QuotedWord[],
  { source, pairs }: Passage,
): Difference[] {
  const comparison = new Comparison(text, source);
  const [[firstQuoted, firstFound], [lastQuoted, lastFound]] = [pairs[0], pairs[pairs.length - 1]];
  const [lead, tail] = [quote.slice(0, firstQuoted), quote.slice(lastQuoted + 1)];
  const differences = lead.length
    ? [comparison.describe(endGap(lead, source, firstFound, -1))]
    : comparison.negationBefore(firstFound);
  let run = 0;
  pairs.forEach(([i, j], at) => {
    const next = pairs.at(at + 1);
    if (next && next[0] === i + 1 && next[1] === j + 1) return;
    differences.push({
      kind: "same",
      quoted: textOf(text, quote.slice(pairs[run][0], i + 1)),
      source: textOf(source.text, source.words.slice(pairs[run][1], j + 1)),
    });
    run = at + 1;
    if (next)
      differences.push(
        comparison.describe({
          quoted: quote.slice(i + 1, next[0]),
          from: j + 1,
          to: next[1],
          next: quote[next[0]],
        }),
      );
  });
  if (tail.length) differences.push(comparison.describe(endGap(tail, source, lastFound + 1, 1)));
  return differences;
}

/**
 * Sets a quote's unmatched end against the source's words at that edge: those that spell the same,
 * or else as many as it has, up to the end of their sentence.
 */
function endGap(
  quoted: readonly QuotedWord[],
  { words, text }: SourceText,
  edge: number,
  direction: 1 | -1,
): Gap {
  const own = spoken(quoted);
  const gapOf = (length: number): Gap => {
    const far = Math.max(0, Math.min(words.length, edge + direction * length));
    return { quoted, from: Math.min(edge, far), to: Math.max(edge, far) };
  };
  const upTo = (most: number): Gap[] =>
    Array.from({ length: most + 1 }, (_, length) => gapOf(length));
  const spellsSame = ({ from, to }: Gap): boolean =>
    lettersOf(words.slice(from, to)) === lettersOf(own);
  const isInSentence = ({ from, to }: Gap): boolean => {
    const [first, last] = direction > 0 ? [from - 1, to - 1] : [from, to];
    return !/[.?!“”"]|\n\s*\n/.test(text.slice(words[first].end, words[last].start));
  };
  return (
    upTo(own.length + 2).find(spellsSame) ?? upTo(own.length).findLast(isInSentence) ?? gapOf(0)
  );
}

export const isFault = ({ kind }: Difference): boolean => kind !== "same" && kind !== "honest";
