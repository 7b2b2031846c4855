/** Says how a quote differs from a passage, and which of the differences are honest. */
import type { Run } from "../../engine/text/span";
import { oneLine } from "../../engine/text/words";
import type { Pair, QuotedWord } from "./align";
import { isNumber, isOneTime, isQuantity } from "./numbers";
import { LONGEST_CUT } from "./sourceText";
import {
  isCapitalisedWithin,
  isNegatingPrefix,
  isNegation,
  spellingOf,
  type SpokenWord,
  withoutAsides,
} from "./spoken";
import { isTidying } from "./tidying";
import { isKeptBy, type Trim, trimsAfter, trimsBefore } from "./trimming";
import { areTwoVoices, type Original, speechAt, wordsLost } from "./voices";

/** A "remark" is added in round brackets, and "speaker" is where another person's words begin. */
export type Stake = "negation" | "number" | "name" | "remark" | "speaker";

/** One stretch of a comparison. Together they cover the quote and the passage, in order. */
export interface Difference {
  /** "honest" is a shown cut, an insertion in brackets, tidying or another way of writing. */
  readonly kind: "same" | "honest" | "changed" | "added" | "cut" | "stitched";
  /** The quote's words. */
  readonly quoted: string;
  /** The source's words. */
  readonly source: string;
  /** Where the difference is likely to change the meaning. */
  readonly stake?: Stake;
  /** The source's words are only fillers, repeats or a false start. */
  readonly tidied?: true;
}

type Judgement = Omit<Difference, "quoted" | "source">;

/** What lies between two pairs of equal words, or before the first, or after the last. */
interface Gap extends Run {
  readonly quoted: readonly QuotedWord[];
  /** The quote's next word, if the gap is inside it. */
  readonly next?: QuotedWord;
}

/** The most words that an insertion in brackets can stand for. */
const LONGEST_REPLACED = 4;
/** How many words on each side show whether a cut is tidying. */
const CONTEXT = 16;
const HONEST: Judgement = { kind: "honest" };

function textOf(text: string, words: readonly SpokenWord[]): string {
  const last = words.at(-1);
  return last ? oneLine(text.slice(words[0].start, last.end)) : "";
}

const negationsIn = (text: string, words: readonly SpokenWord[]): number =>
  words.filter((word) => isNegation(word) || isNegatingPrefix(text, word)).length;

/** A condition or a frame may be an idle one, so its loss is a fault but not a serious one. */
const stakeOfTrim = ({ kind }: Trim): Stake | undefined =>
  kind === "negation" || kind === "number" ? kind : undefined;

class Comparison {
  constructor(
    private readonly text: string,
    private readonly source: Original,
  ) {}

  same(quoted: readonly QuotedWord[], run: Run): Difference {
    return { kind: "same", ...this.textsOf({ quoted, ...run }) };
  }

  describe(gap: Gap): Difference {
    return { ...this.judge(gap), ...this.textsOf(gap) };
  }

  describeTrim(trim: Trim): Difference {
    return { kind: "cut", stake: stakeOfTrim(trim), ...this.textsOf({ ...trim, quoted: [] }) };
  }

  private textsOf({ quoted, from, to }: Gap): Pick<Difference, "quoted" | "source"> {
    const { text, words } = this.source;
    return { quoted: textOf(this.text, quoted), source: textOf(text, words.slice(from, to)) };
  }

  private judge(gap: Gap): Judgement {
    const { quoted, from, to, next } = gap;
    const added = withoutAsides(quoted);
    if (next && !added.length && areTwoVoices(this.source, from - 1, to))
      return { kind: "stitched", stake: "speaker" };
    const dropped = next
      ? wordsLost(this.source, gap)
      : withoutAsides(this.source.words.slice(from, to));
    if (!added.length && this.insertionMisleads(quoted, dropped))
      return this.fault(quoted, dropped);
    // "Not able" is not "notable".
    const keepsNegation = added.some(isNegation) === dropped.some(isNegation);
    if (keepsNegation && spellingOf(added) === spellingOf(dropped)) return HONEST;
    const texts = this.textsOf(gap);
    if (isOneTime(texts.quoted, texts.source)) return HONEST;
    return added.length ? this.fault(added, dropped) : this.judgeCut(gap, dropped);
  }

  /** Square brackets excuse neither "[not]" nor one figure put for another. */
  private insertionMisleads(
    inserted: readonly QuotedWord[],
    dropped: readonly SpokenWord[],
  ): boolean {
    const negates = negationsIn(this.text, inserted) > negationsIn(this.source.text, dropped);
    const swapsFigures = inserted.some(isNumber) && dropped.some(isNumber);
    return inserted.length <= LONGEST_REPLACED && (negates || swapsFigures);
  }

  private judgeCut(gap: Gap, dropped: readonly SpokenWord[]): Judgement {
    const { quoted, from, to, next } = gap;
    const { text, words } = this.source;
    const joints = next ? [...quoted, next].map(({ joint }) => joint) : [];
    const isShown = joints.some((joint) => joint !== "none");
    const before = withoutAsides(words.slice(Math.max(0, from - CONTEXT), from));
    if (isTidying(text, before, dropped, withoutAsides(words.slice(to, to + CONTEXT))))
      return isShown ? HONEST : { kind: "honest", tidied: true };

    const speech = speechAt(this.source, from - 1);
    const isOneSpeech = !!speech && speech === speechAt(this.source, to);
    if (dropped.length > LONGEST_CUT / 2 && !isOneSpeech) return { kind: "stitched" };
    const trim = next && trimsBefore(this.source, to).find((one) => one.from >= from);
    if (trim) return { kind: "cut", stake: stakeOfTrim(trim) };
    const isReplaced = quoted.length > 0 && dropped.length <= LONGEST_REPLACED;
    // Two quotations with a "she said" between them do not claim to be adjacent.
    const dropsNegation =
      negationsIn(text, dropped) > negationsIn(this.text, quoted) && !joints.includes("break");
    return (isShown || isReplaced) && !dropsNegation ? HONEST : this.fault([], dropped);
  }

  private fault(added: readonly SpokenWord[], dropped: readonly SpokenWord[]): Judgement {
    const stake = this.stakeOf(added, dropped);
    if (added.length && dropped.length) return { kind: "changed", stake };
    return { kind: added.length ? "added" : "cut", stake };
  }

  private stakeOf(added: readonly SpokenWord[], dropped: readonly SpokenWord[]): Stake | undefined {
    if (negationsIn(this.text, added) !== negationsIn(this.source.text, dropped)) return "negation";
    if ([...added, ...dropped].some(isQuantity)) return "number";
    if (added.some(({ start }) => this.text[start - 1] === "(")) return "remark";
    const hasName =
      added.some((word) => isCapitalisedWithin(this.text, word)) ||
      dropped.some((word) => isCapitalisedWithin(this.source.text, word));
    return hasName ? "name" : undefined;
  }
}

/** The pairs, in stretches in which both texts run on in one voice. */
function stretchesOf(source: Original, pairs: readonly Pair[]): Pair[][] {
  const stretches: Pair[][] = [];
  pairs.forEach(([i, j], at) => {
    const follows = at > 0 && pairs[at - 1][0] === i - 1 && pairs[at - 1][1] === j - 1;
    if (follows && !areTwoVoices(source, j - 1, j)) stretches[stretches.length - 1].push([i, j]);
    else stretches.push([[i, j]]);
  });
  return stretches;
}

/**
 * Sets a quote's unmatched end against the source's words at that edge: those that spell the same,
 * or else as many as it has, up to the end of their sentence.
 */
function endGap(
  quoted: readonly QuotedWord[],
  { words, text }: Original,
  edge: number,
  direction: 1 | -1,
): Gap {
  const own = withoutAsides(quoted);
  const gapOf = (length: number): Gap => {
    const far = Math.max(0, Math.min(words.length, edge + direction * length));
    return { quoted, from: Math.min(edge, far), to: Math.max(edge, far) };
  };
  const upTo = (most: number): Gap[] =>
    Array.from({ length: most + 1 }, (_, length) => gapOf(length));
  const spellsSame = ({ from, to }: Gap): boolean =>
    spellingOf(withoutAsides(words.slice(from, to))) === spellingOf(own);
  const isInSentence = ({ from, to }: Gap): boolean => {
    const [first, last] = direction > 0 ? [from - 1, to - 1] : [from, to];
    const between = text.slice(words[first].end, words[last].start);
    return !/[.?!](?!\d)|[“”"]|\n\s*\n/.test(between);
  };
  return (
    upTo(own.length + 2).find(spellsSame) ?? upTo(own.length).findLast(isInSentence) ?? gapOf(0)
  );
}

/** What a quote has before its first word that was found, and after its last. */
export function endsOf(quote: readonly QuotedWord[], { source, pairs }: Alignment): [Gap, Gap] {
  const [[firstQuoted, firstFound], [lastQuoted, lastFound]] = [pairs[0], pairs[pairs.length - 1]];
  return [
    endGap(quote.slice(0, firstQuoted), source, firstFound, -1),
    endGap(quote.slice(lastQuoted + 1), source, lastFound + 1, 1),
  ];
}

/** All the source's words that bear on a quote, with those that it changes or trims at its ends. */
export function reachOf(quote: readonly QuotedWord[], alignment: Alignment): Run {
  const [{ from }, { to }] = endsOf(quote, alignment);
  const { source } = alignment;
  return {
    from: Math.min(from, ...trimsBefore(source, from).map((trim) => trim.from)),
    to: Math.max(to, ...trimsAfter(source, { from, to }).map((trim) => trim.to)),
  };
}

export interface Alignment {
  readonly source: Original;
  /** At least one. */
  readonly pairs: readonly Pair[];
}

/** The one comparison of Check, Find and Compare Versions. `text` is what `quote` was read from. */
export function differencesFrom(
  text: string,
  quote: readonly QuotedWord[],
  alignment: Alignment,
): Difference[] {
  const { source, pairs } = alignment;
  const comparison = new Comparison(text, source);
  const [lead, tail] = endsOf(quote, alignment);
  const atEnd = (gap: Gap): Difference[] => (gap.quoted.length ? [comparison.describe(gap)] : []);
  const within = stretchesOf(source, pairs).flatMap((stretch, at, all) => {
    const [[i, j], { length }] = [stretch[0], stretch];
    const same = comparison.same(quote.slice(i, i + length), { from: j, to: j + length });
    if (at === all.length - 1) return same;
    const [nextQuoted, to] = all[at + 1][0];
    const quoted = quote.slice(i + length, nextQuoted);
    return [same, comparison.describe({ quoted, from: j + length, to, next: quote[nextQuoted] })];
  });
  const span = { start: quote[0].start, end: quote[quote.length - 1].end };
  const isKept = (trim: Trim): boolean =>
    (trim.kind === "negation" && lead.quoted.some(isNegation)) ||
    isKeptBy(text, span, source, trim);
  const firstLost = (trims: readonly Trim[]): Difference[] => {
    const lost = trims.find((trim) => !isKept(trim));
    return lost ? [comparison.describeTrim(lost)] : [];
  };
  const before = firstLost(trimsBefore(source, lead.from));
  const after = firstLost(trimsAfter(source, { from: lead.from, to: tail.to }));
  return [...before, ...atEnd(lead), ...within, ...atEnd(tail), ...after];
}

export const isFault = ({ kind }: Difference): boolean => kind !== "same" && kind !== "honest";

/** Whether a reader is shown it: a fault, or tidying. */
export const isMarked = (difference: Difference): boolean =>
  isFault(difference) || !!difference.tidied;

/** For desks that allow no tidying. */
export const strictly = (difference: Difference): Difference =>
  difference.tidied ? { ...difference, kind: "cut" } : difference;
