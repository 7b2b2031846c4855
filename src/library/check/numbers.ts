/** Reads numbers, so that "twenty-five" is "25", "4¼" is "4.25", and "$2m" is "2000000 dollars". */
import { type Word, wordSet } from "../../engine/text/words";

type Keyed = Pick<Word, "key">;
/** The key of the word so far from a number's first, or "" where a mark parts them. */
type KeyAt = (i: number) => string;

interface Numeral {
  readonly value: number;
  /** How many words it takes. None where they are no number. */
  readonly length: number;
}

const FRACTION = String.raw`(?:[¼-¾⅐-⅞]|(?<![\d/])(?:1[/⁄]2|[12][/⁄]3|[13][/⁄]4|[1357][/⁄]8)(?![\d/]))`;
const TIME_OF_DAY = String.raw`\d\d?(?::\d\d){1,2}(?!\d)|\d\d?\.[0-5]\d(?= ?[AaPp]\.?[Mm]\b)`;
/** A number in figures, as a pattern. */
export const FIGURES = [
  String.raw`(?:\d{1,3}[ \u00a0\u2011-]?)?${FRACTION}`,
  TIME_OF_DAY,
  String.raw`\d+(?:,\d{3})*(?:\.\d+)?(?:st|nd|rd|th|s)?`,
  String.raw`(?<![\p{L}\d.])\.\d+`,
].join("|");
const MIXED_NUMBER = new RegExp(String.raw`^(\d*?)\D?(${FRACTION})$`, "u");
const TIME_HERE = new RegExp(TIME_OF_DAY, "y");

const counting = (names: string, first: number, step: number): [string, number][] =>
  names.split(" ").map((name, i) => [name, first + i * step]);
const tableOf = <T>(entries: Record<string, T>): Map<string, T> => new Map(Object.entries(entries));

const VALUES = new Map([
  ...counting("zero one two three four five six seven eight nine ten eleven twelve", 0, 1),
  ...counting("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13, 1),
  ...counting("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
]);
const ORDINALS = new Map([
  ...counting("first second third fourth fifth sixth seventh eighth ninth tenth eleventh", 1, 1),
  ...counting("twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth", 12, 1),
  ...counting("nineteenth twentieth", 19, 1),
]);
const SCALES = tableOf({ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 });
/** A single letter counts only where it touches its figures. */
const SHORT_SCALES = tableOf({ k: 1e3, m: 1e6, mn: 1e6, b: 1e9, bn: 1e9, tn: 1e12 });
const FRACTIONS = tableOf({
  "a half": 1 / 2,
  "half a": 1 / 2,
  "one half": 1 / 2,
  "one third": 1 / 3,
  "two thirds": 2 / 3,
  "a quarter": 1 / 4,
  "one quarter": 1 / 4,
  "three quarters": 3 / 4,
});
const STARTS = new Set(["a", "half", ...VALUES.keys(), ...ORDINALS.keys()]);
const CURRENCIES = wordSet("dollars pounds euros");
const MONTHS = wordSet(`january february march april may june july august september october
  november december`);
const QUANTITIES = wordSet(`minus percent pm half twice double triple dozen dozens hundred hundreds
  thousand thousands million millions billion billions trillion trillions lessthan morethan atmost
  atleast plus plusorminus`);

export const isNumber = ({ key }: Keyed): boolean => /^\d/.test(key);

/** A number, or a word that changes how much one is. */
export const isQuantity = (word: Keyed): boolean => isNumber(word) || QUANTITIES.has(word.key);

const runsOn = (text: string, word: Word, next: Word | undefined): boolean =>
  !!next && /^[\s-]*$/.test(text.slice(word.end, next.start));

const keyOf = (value: number): string => String(Number(value.toPrecision(14)));

/** One form for figures of one value. "007" keeps its zeros, since it is not "7". */
export function keyOfFigures(written: string, text: string, start: number): string {
  const [, whole, fraction] = MIXED_NUMBER.exec(written) ?? [];
  if (fraction) {
    const [over, under] = fraction.normalize("NFKD").split(/[/⁄]/).map(Number);
    return keyOf(Number(whole) + over / under);
  }
  TIME_HERE.lastIndex = start;
  if (TIME_HERE.test(text)) return written.replace(".", ":").replace(/^0(?=\d)|:00$/g, "");
  const plain = written.replaceAll(",", "");
  return /^\d*\.\d+$/.test(plain) ? keyOf(Number(plain)) : plain;
}

/** "10.30" is a time too, in Britain. */
export const isOneTime = (one: string, other: string): boolean =>
  /^\d\d?[.:][0-5]\d$/.test(one) && one.replace(".", ":") === other.replace(".", ":");

const fractionAt = (keyAt: KeyAt, i: number): number | undefined =>
  FRACTIONS.get(`${keyAt(i)} ${keyAt(i + 1)}`);

/** The digits that are spoken one by one after "point". */
function decimalsAt(keyAt: KeyAt, from: number): string {
  const digit = keyAt(from) === "oh" ? 0 : VALUES.get(keyAt(from));
  return digit !== undefined && digit < 10 ? `${digit}${decimalsAt(keyAt, from + 1)}` : "";
}

/** What can open a number, apart from the words for whole numbers. */
function readOpening(keyAt: KeyAt): Numeral {
  const fraction = fractionAt(keyAt, 0);
  if (fraction) return { value: fraction, length: 2 };
  if (/^[\d.]+$/.test(keyAt(0))) return { value: Number(keyAt(0)), length: 1 };
  if (keyAt(0) === "a" && SCALES.has(keyAt(1))) return { value: 1, length: 1 };
  return { value: 0, length: 0 };
}

function readAmount(keyAt: KeyAt): Numeral {
  let { value: group, length } = readOpening(keyAt);
  let total = 0;
  // Each word must be smaller than this, or it starts another number.
  let room = length ? 0 : Infinity;
  for (; ; length++) {
    const key = keyAt(length);
    const [value, scale] = [VALUES.get(key), SCALES.get(key)];
    const decimals = key === "point" && length ? decimalsAt(keyAt, length + 1) : "";
    const fraction = key === "and" && group ? fractionAt(keyAt, length + 1) : undefined;
    if (value !== undefined && value < room) {
      group += value;
      room = value >= 20 ? 10 : 0;
    } else if (scale && group) {
      [total, group] = scale === 100 ? [total, group * 100] : [total + group * scale, 0];
      room = 100;
    } else if (decimals || fraction) {
      group += fraction ?? Number(`.${decimals}`);
      room = 0;
      length += fraction ? 2 : decimals.length;
    } else if (!(key === "and" && room === 100 && VALUES.has(keyAt(length + 1)))) {
      return { value: total + group, length };
    }
  }
}

/** "Nineteen eighty-four" and "twenty oh five". */
function readYear(keyAt: KeyAt): Numeral | undefined {
  const century = VALUES.get(keyAt(0)) ?? 0;
  if (century < 18 || century > 20) return undefined;
  const skipped = keyAt(1) === "oh" ? 2 : 1;
  if (!VALUES.has(keyAt(skipped))) return undefined;
  const { value, length } = readAmount((i) => keyAt(skipped + i));
  const isYear = Number.isInteger(value) && value < 100 && value >= 10 === (skipped === 1);
  return isYear ? { value: century * 100 + value, length: skipped + length } : undefined;
}

/** The key of the number that some words start with, and how many of them it takes. */
function readNumber(keyAt: KeyAt, shortScale?: number): { key: string; length: number } {
  const ordinal = ORDINALS.get(keyAt(0)) ?? /^(\d+)(st|nd|rd|th)$/.exec(keyAt(0))?.[1];
  if (ordinal) return { key: `${ordinal}th`, length: 1 };
  const { value, length } = readYear(keyAt) ?? readAmount(keyAt);
  if (shortScale && length === 1) return { key: keyOf(value * shortScale), length: 2 };
  const [tens, units] = [VALUES.get(keyAt(0)) ?? 0, ORDINALS.get(keyAt(1)) ?? 0];
  // "A thirty second delay" is not the thirty-second.
  if (tens >= 20 && units && units < 10 && units !== 2)
    return { key: `${tens + units}th`, length: 2 };
  const isAsWritten = !length || (length === 1 && isNumber({ key: keyAt(0) }));
  return isAsWritten ? { key: keyAt(0), length: 1 } : { key: keyOf(value), length };
}

/** Each number becomes one word, in figures. */
function joinNumbers<T extends Word>(words: readonly T[], text: string): T[] {
  const joined: T[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (!isNumber(word) && !STARTS.has(word.key)) {
      joined.push(word);
      continue;
    }
    const keyAt: KeyAt = (i) =>
      !i || runsOn(text, words[at + i - 1], words.at(at + i)) ? words[at + i].key : "";
    const isScaled =
      words.at(at + 1)?.start === word.end || (isNumber(word) && keyAt(1).length > 1);
    const { key, length } = readNumber(keyAt, isScaled ? SHORT_SCALES.get(keyAt(1)) : undefined);
    at += length - 1;
    // "March first" is "March 1".
    const isDay = MONTHS.has(joined.at(-1)?.key ?? "");
    joined.push({ ...word, end: words[at].end, key: isDay ? key.replace(/(?<=\d)th$/, "") : key });
  }
  return joined;
}

/** An amount of money becomes one word, with its currency last, as it is spoken. */
function joinCurrencies<T extends Word>(words: readonly T[], text: string): T[] {
  const isSign = ({ start, end }: Word): boolean => /^\p{Sc}$/u.test(text.slice(start, end));
  const joined: T[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const leads = last && isNumber(word) && isSign(last);
    const follows = last && CURRENCIES.has(word.key) && !isSign(word) && /^[\d.]+$/.test(last.key);
    if (!(leads || follows) || !runsOn(text, last, word)) {
      joined.push(word);
      continue;
    }
    const key = leads ? `${word.key} ${last.key}` : `${last.key} ${word.key}`;
    joined[joined.length - 1] = { ...last, end: word.end, key };
  }
  return joined;
}

export const withNumbersRead = <T extends Word>(words: readonly T[], text: string): T[] =>
  joinCurrencies(joinNumbers(words, text), text);
