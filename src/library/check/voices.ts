/** Whose the words of a source are, as far as a comparison needs to know. */
import type { Run } from "../../engine/text/span";
import type { Citation } from "../article";
import { type SpokenWord, withoutAsides } from "./spoken";

/** What a quote is compared with. */
export interface Original {
  readonly text: string;
  readonly words: readonly SpokenWord[];
  /** The quotes that hold the word with this index, innermost first. */
  citationsAt(index: number): readonly Citation[];
}

/** A source's attribution below this contradicts nobody. */
export const FIRM = 0.85;
/** The most words of a "she said", or of an interjection, that a quote may run across. */
const LONGEST_INTERRUPTION = 12;

/** The turn or quote in which a word was spoken. */
export const speechAt = (source: Original, index: number): Citation | undefined =>
  source.citationsAt(index).at(-1);

/** A transcript's turn has a label, and neither a cue nor quotation marks. */
export const isTurn = (text: string, { quote: { cue, source, spans } }: Citation): boolean =>
  !cue && !!source && source.end <= spans[0].start && !/["“‘']/.test(text[spans[0].start - 1]);

/** Whether the source shows that two of its words were spoken by different people. */
export function areTwoVoices(source: Original, earlier: number, later: number): boolean {
  const { text, words } = source;
  if (later === earlier + 1 && /^\s*>>/m.test(text.slice(words[earlier].end, words[later].start)))
    return true;
  const [one, other] = [speechAt(source, earlier), speechAt(source, later)];
  if (!one || !other || one === other) return false;
  const isOneSpeaker = one.quote.speaker === other.quote.speaker;
  // A turn without a speaker is a new voice that captions do not name.
  if (isTurn(text, one) && isTurn(text, other))
    return !isOneSpeaker || other.quote.speaker === null;
  // In an article, "the minister" may be someone who is named elsewhere.
  const isNamed = ({ speaker, quote }: Citation): boolean =>
    speaker?.type === "person" && quote.confidence >= FIRM;
  return !isOneSpeaker && isNamed(one) && isNamed(other);
}

/**
 * What a quote loses by skipping a run. Where one speaker has the words on both sides, that is only
 * their own words: labels, "she said" and a short interjection are no loss.
 */
export function wordsLost(source: Original, { from, to }: Run): SpokenWord[] {
  const all = source.words.slice(from, to);
  const [before, after] = [speechAt(source, from - 1), speechAt(source, to)];
  if (!before || before.quote.speaker !== after?.quote.speaker) return withoutAsides(all);
  const wordsWhere = (test: (speech?: Citation) => boolean): SpokenWord[] =>
    withoutAsides(all.filter((_, i) => test(speechAt(source, from + i))));
  const isTheirs = (speech?: Citation): boolean => speech?.quote.speaker === before.quote.speaker;
  const interruptions = [
    wordsWhere((speech) => !speech),
    wordsWhere((speech) => !!speech && !isTheirs(speech)),
  ];
  const isBrief = interruptions.every(({ length }) => length <= LONGEST_INTERRUPTION);
  return before === after || isBrief ? wordsWhere(isTheirs) : withoutAsides(all);
}
