/** Text as words that were spoken: marks, case, hesitations and ways of writing numbers aside. */
import type { Span } from "../../engine/text/span";
import { fold, wordSet } from "../../engine/text/words";
import { withNumbersRead } from "./numbers";

export interface SpokenWord extends Span {
  /** Equal for words that sound alike in this sense. */
  readonly key: string;
  /** In brackets, or part of a transcript's label or time. It may be left out or put in freely. */
  readonly isAside: boolean;
}

const WORD =
  /\d+(?:,\d{3})*(?:\.\d+)?(?:st|nd|rd|th|s)?|\p{L}[\p{L}\p{M}\u00ad]*(?:(?:['’]|(?<=\[\p{L})\])[\p{L}\p{M}]+)*|[%&$£€]/gu;
const PLAIN = /^\w+$/;
const LABEL = String.raw`\p{Lu}[\p{L}\d_.'’-]*(?: [\p{Lu}\d][\p{L}\d.'’-]*){0,3}`;
const ASIDE = new RegExp(
  [
    String.raw`^[\d :.,[\]()>-]{0,20}${LABEL}(?=:| {1,3}[[(]?\d\d?:\d\d)`,
    // "[T]he" only changes a letter's case.
    String.raw`\[(?!\p{L}\]\p{L})[^[\]]{0,200}\]\p{L}*`,
    String.raw`\([^()]{0,200}\)`,
    String.raw`^\d+\s+(?=[\d:,.]+ -->)`,
    String.raw`\b\d\d?(?::\d\d){1,2}(?:[.,]\d+)?`,
  ].join("|"),
  "gmu",
);

const HESITATIONS = wordSet("um umm uh uhh uhm er erm ah mm mmm hm hmm mhm");
const ALIKE = new Map(
  Object.entries({
    "%": "percent",
    "&": "and",
    $: "dollars",
    "£": "pounds",
    "€": "euros",
    dollar: "dollars",
    pound: "pounds",
    euro: "euros",
    okay: "ok",
    mister: "mr",
    doctor: "dr",
  }),
);
const NEGATIONS =
  wordSet(`not no never none nobody nothing nowhere neither nor without hardly cannot
  dont doesnt didnt cant couldnt wont wouldnt shouldnt isnt arent wasnt werent hasnt havent hadnt
  aint mustnt neednt`);
const SMALL_WORDS = wordSet(`a an the and or but if so as of to in on at by for from with that this
  these those it its is are was were be been am have has had do does did will would can could i we
  you he she they me us him her them my our your his their there what which who im ive thats`);
/** So common that an index of them would cost much and find nothing. */
const UNINDEXED = wordSet("a an the and of to in");

export const isNegation = ({ key }: Pick<SpokenWord, "key">): boolean => NEGATIONS.has(key);
export const isTelling = ({ key }: Pick<SpokenWord, "key">): boolean => !SMALL_WORDS.has(key);
export const isIndexed = ({ key }: Pick<SpokenWord, "key">): boolean => !UNINDEXED.has(key);

/** `offset` is added to every position. */
export function spokenWords(text: string, offset = 0): SpokenWord[] {
  const asides = text.matchAll(ASIDE);
  let aside = asides.next().value;
  const words: SpokenWord[] = [];
  for (const { 0: written, index } of text.matchAll(WORD)) {
    while (aside && aside.index + aside[0].length <= index) aside = asides.next().value;
    const key = PLAIN.test(written) ? written.toLowerCase() : fold(written).replace(/['’,\]]/g, "");
    if (HESITATIONS.has(key)) continue;
    const start = offset + index;
    // In "walk[ed]", the whole word is the writer's.
    const isAside =
      !!aside &&
      (aside.index <= index ||
        (aside.index === index + written.length && text[aside.index] === "["));
    words.push({
      start,
      end: start + written.length,
      key: ALIKE.get(key) ?? key,
      isAside,
    });
  }
  return withNumbersRead(words, (span) => text.slice(span.start - offset, span.end - offset));
}

/** The words by which the index finds a text. */
export const indexedWords = (text: string): string[] =>
  spokenWords(text)
    .filter(isIndexed)
    .map(({ key }) => key);
