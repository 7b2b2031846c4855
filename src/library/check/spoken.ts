/** Text as words that were spoken: marks, case, hesitations and ways of writing numbers aside. */
import { timeMarks } from "../../engine/text/margins";
import type { Span } from "../../engine/text/span";
import { fold, wordSet } from "../../engine/text/words";
import { FIGURES, isNumber, keyOfFigures, withNumbersRead } from "./numbers";

export interface SpokenWord extends Span {
  /** Equal for words that sound alike in this sense. */
  readonly key: string;
  /** An insertion, a stage direction or the dash of a range. It may be left out or put in freely. */
  readonly isAside: boolean;
}

type Keyed = Pick<SpokenWord, "key">;

const LETTERS = String.raw`\p{L}[\p{L}\p{M}\u00ad]*(?:(?:['’]|(?<=\[\p{L})\])[\p{L}\p{M}]+)*`;
const RANGE_DASH = String.raw`(?<=[\d¼-¾]%?)[-\u2010-\u2014](?=\p{Sc}?\d)|(?<=\d )[-–](?= \d)`;
const SMALL_NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten";
const MINUS = String.raw`(?<![^\s(“"‘\p{Sc}])[-\u2010-\u2013](?=\p{Sc}?\.?\d)|−|[Nn]egative(?= (?:\d+|${SMALL_NUMBERS})\b)`;
/** As in "<5" and "40+". A ">" that opens a line marks a reply or a new voice. */
const BOUND = String.raw`(?:[<≤≥~≈±]|(?<=[\p{L},] ?)>|(?<![^\s(“"])>(?! ))(?= ?\p{Sc}?\.?\d(?!\d?:))|(?<=\d)\+`;
const WORD = new RegExp(
  String.raw`(${FIGURES})|(${RANGE_DASH})|(${MINUS})|${BOUND}|${LETTERS}|[%&°\p{Sc}]`,
  "gu",
);
const PLAIN = /^\w+$/;

const ADDRESS = String.raw`\([^()\s]{0,300}[/.#][^()\s]{0,300}\)`;
const LINK_ADDRESS = new RegExp(String.raw`(?<=\])${ADDRESS}`, "g");
/** "[T]he" only changes a letter's case, and a Markdown link's words are no insertion. */
const INSERTION = new RegExp(
  String.raw`\[(?!\p{L}\]\p{L})[^[\]]{0,200}\](?!${ADDRESS})\p{L}*|\(sic\)`,
  "gu",
);
const ROUND_BRACKETS = /\([^()]{1,80}\)/g;
/** What a transcriber notes, as against a writer's own words in round brackets. */
const STAGE_DIRECTION =
  /^\((\p{Lu}+|\p{Lu}[^]*\.)\)$|\b(laugh|chuckl|applau|cheer|sigh|cough|sniff|pause|silence|music|noise|crosstalk|cross talk|inaudible|indistinct|indiscernible|unintelligible|interrupt|phonetic|ph\b|sp\b|clears|nods|crying|off.mi)/u;
/** A remark has these, and a stage direction does not: "(if the noise stops)". */
const OF_REMARK = /\b(not|never|if|unless|except|apart|but|i|we)\b|n['’]t\b/i;
const STAMP = /^[ \t]*\d\d?:\d\d(?= )|\b\d\d:\d\d:\d\d\b/gm;
/** Fewer times than this at the starts of lines were spoken. */
const FEWEST_STAMPS = 3;

const HESITATIONS = wordSet("um umm uh uhh uhm er erm ah mm mmm hm hmm mhm");
const ALIKE = new Map(
  Object.entries({
    "%": "percent",
    "&": "and",
    "°": "degrees",
    "<": "lessthan",
    ">": "morethan",
    "≤": "atmost",
    "≥": "atleast",
    "~": "about",
    "≈": "about",
    "±": "plusorminus",
    "+": "plus",
    $: "dollars",
    "£": "pounds",
    "€": "euros",
    dollar: "dollars",
    pound: "pounds",
    euro: "euros",
    okay: "ok",
    mister: "mr",
    doctor: "dr",
    gonna: "goingto",
    wanna: "wantto",
    gotta: "gotto",
    kinda: "kindof",
    sorta: "sortof",
  }),
);
/** Without their apostrophes, these would be other words, which sound otherwise. */
const CONTRACTIONS = wordSet("we're we'll we'd he'll she'll she'd i'll");
const NEGATIONS = wordSet(`not no never none nobody nothing nowhere neither nor without cannot
  hardly scarcely barely rarely seldom
  dont doesnt didnt cant couldnt wont wouldnt shouldnt isnt arent wasnt werent hasnt havent hadnt
  aint mustnt neednt nt`);
const SMALL_WORDS = wordSet(`a an the and or but if so as of to in on at by for from with that this
  these those it its is are was were be been am have has had do does did will would can could i we
  you he she they me us him her them my our your his their there what which who im ive thats
  we're weve youre theyre hes shes theres`);
/** So common that an index of them would cost much and find nothing. */
const UNINDEXED = wordSet("a an the and of to in");

export const isNegation = ({ key }: Keyed): boolean => NEGATIONS.has(key);
export const isTelling = ({ key }: Keyed): boolean => !SMALL_WORDS.has(key);
export const isIndexed = ({ key }: Keyed): boolean => !UNINDEXED.has(key);

export const withoutAsides = <T extends SpokenWord>(words: readonly T[]): T[] =>
  words.filter(({ isAside }) => !isAside);

/** The first half of "non-toxic" or "[un]safe". */
export const isNegatingPrefix = (text: string, { start, end }: Span): boolean =>
  /^([Nn]on|[Uu]n|[Aa]nti|[Dd]is|[Mm]is)[-\u2010\u2011\]]$/.test(text.slice(start, end + 1));

export function isCapitalisedWithin(text: string, { start, key }: SpokenWord): boolean {
  const before = text.slice(Math.max(0, start - 5), start);
  return (
    /\p{Lu}/u.test(text[start]) &&
    !/^i(m|ve|d|ll)?$/.test(key) &&
    !/(^|[.?!:\n“"‘])\W*$/.test(before)
  );
}

/** Equal for "per cent" and "percent", or "ten thirty" and "10:30", but not for "3-5" and "35". */
export const spellingOf = (words: readonly Keyed[]): string =>
  words
    .map((word, i) => (i && isNumber(word) && isNumber(words[i - 1]) ? `:${word.key}` : word.key))
    .join("");

const spansOf = (matches: Iterable<RegExpExecArray>): Span[] =>
  Array.from(matches, ({ index, 0: found }) => ({ start: index, end: index + found.length }));

/** Tells whether an offset is in one of the spans. The offsets must come in order. */
function coverOf(spans: readonly Span[]): (offset: number) => boolean {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  let at = 0;
  return (offset) => {
    while (at < sorted.length && sorted[at].end <= offset) at++;
    return at < sorted.length && sorted[at].start <= offset;
  };
}

function keyOf({
  0: written,
  1: figures,
  2: dash,
  3: minus,
  index,
  input,
}: RegExpExecArray): string {
  if (figures) return keyOfFigures(written, input, index);
  if (dash || minus) return dash ? "to" : "minus";
  const folded = PLAIN.test(written) ? written.toLowerCase() : fold(written).replace("]", "");
  const spelt = folded.replaceAll("’", "'");
  const key = CONTRACTIONS.has(spelt) ? spelt : spelt.replaceAll("'", "");
  return ALIKE.get(key) ?? key;
}

function wordsIn(
  text: string,
  asides: readonly Span[],
  unspoken: readonly Span[] = [],
): SpokenWord[] {
  const isInAside = coverOf([...asides, ...spansOf(text.matchAll(INSERTION))]);
  const isUnspoken = coverOf([...unspoken, ...spansOf(text.matchAll(LINK_ADDRESS))]);
  const words: SpokenWord[] = [];
  for (const match of text.matchAll(WORD)) {
    const [start, end] = [match.index, match.index + match[0].length];
    const key = keyOf(match);
    const isUnit = key === "mm" && /\d ?$/.test(text.slice(Math.max(0, start - 2), start));
    if (isUnspoken(start) || (HESITATIONS.has(key) && !isUnit)) continue;
    // In "walk[ed]", the whole word is the writer's.
    const isAside = isInAside(start) || (text[end] === "[" && isInAside(end)) || !!match[2];
    words.push({ start, end, key, isAside });
  }
  return withNumbersRead(words, text);
}

/** The words of a quotation. Only those in square brackets are the writer's own. */
export const wordsAsQuoted = (text: string, { start, end }: Span): SpokenWord[] =>
  wordsIn(text.slice(start, end), []).map((word) => ({
    ...word,
    start: start + word.start,
    end: start + word.end,
  }));

const isStageDirection = (note: string): boolean =>
  (STAGE_DIRECTION.test(note) || STAGE_DIRECTION.test(note.toLowerCase())) && !OF_REMARK.test(note);

/** The words of a source whose margins are blank. Its stage directions and stray times are asides. */
export function spokenWords(text: string): SpokenWord[] {
  const directions = Array.from(text.matchAll(ROUND_BRACKETS)).filter(([note]) =>
    isStageDirection(note),
  );
  const stamps = spansOf(text.matchAll(STAMP));
  return wordsIn(text, [...spansOf(directions), ...(stamps.length >= FEWEST_STAMPS ? stamps : [])]);
}

/** The words by which the index finds a text. */
export const indexedWords = (text: string): string[] =>
  wordsIn(text, [], timeMarks(text))
    .filter(isIndexed)
    .map(({ key }) => key);
