/** The sentence around a quote, as far as marks and small words show it. */
import { wordSet } from "../../engine/text/words";
import { isCapitalisedWithin, isNegation, isTelling, type SpokenWord } from "./spoken";
import { areTwoVoices, type Original } from "./voices";

/** In words: how far a sentence is followed from a quote. */
const REACH = 24;

/** Verbs of speech, after which a comma or colon leads on to what is said. */
export const SAYING =
  wordSet(`say says said saying tell tells told telling claim claims claimed claiming
  suggest suggests suggested suggesting`);
/** Other words that hold a clause up to be believed. */
const HOLDING =
  wordSet(`think thinks thought thinking believe believes believed believing mean means
  meant imply implied implying argue argued arguing accept accepts accepted agree agreed admit
  admitted pretend pretending promise promised promising guarantee expect expects expected feel
  suppose assume imagine reckon conclude sure certain convinced clear true case evidence proof sign
  indication suggestion suggestions idea notion allegation allegations accusation reports rumour
  rumours rumor rumors way chance like`);
export const SUBJECTS = wordSet(`i we you he she they it there this the im ive its thats weve theyre
  we're we'll i'll`);
const ABBREVIATION = /^(mrs?|ms|dr|st|sen|rep|gov|\p{L})$/u;

/** What is written between a word and the one before it. */
export const gapBefore = ({ text, words }: Original, at: number): string =>
  text.slice(words[at - 1].end, words[at].start);

export const holdsClause = ({ key }: SpokenWord): boolean => SAYING.has(key) || HOLDING.has(key);

export const isSubject = (text: string, word: SpokenWord): boolean =>
  SUBJECTS.has(word.key) || isCapitalisedWithin(text, word);

function startsSentence(source: Original, at: number): boolean {
  if (at === 0 || at === source.words.length || areTwoVoices(source, at - 1, at)) return true;
  const [gap, before] = [gapBefore(source, at), source.words[at - 1]];
  if (/[?!]/.test(gap)) return true;
  if (/(?<!\.)\.(?!\.)/.test(gap)) return !ABBREVIATION.test(before.key);
  // A court's transcript has a blank line after every line.
  const mayEnd = isTelling(before) && !holdsClause(before) && !isNegation(before);
  return mayEnd && /\n\s*\n/.test(gap) && /\p{Lu}/u.test(source.text[source.words[at].start]);
}

/** The indexes of the words before one, back to the start of its sentence. */
export function leadInOf(source: Original, first: number): number[] {
  let start = first;
  while (first - start < REACH && !startsSentence(source, start)) start--;
  return Array.from({ length: first - start }, (_, i) => start + i);
}

/** Where the sentence ends that has the word before `to`. */
export function sentenceEnd(source: Original, to: number): number {
  let end = to;
  while (end - to < REACH && !startsSentence(source, end)) end++;
  return end;
}
