/** Reads numbers, so that "twenty-five" is "25", and "$1.5 million" is "1,500,000 dollars". */
import type { Span } from "../../engine/text/span";

interface Word extends Span {
  readonly key: string;
}

const counting = (names: string, first: number, step: number): [string, number][] =>
  names.split(" ").map((name, i) => [name, first + i * step]);

const VALUES = new Map([
  ...counting("zero one two three four five six seven eight nine ten eleven twelve", 0, 1),
  ...counting("thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 13, 1),
  ...counting("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
]);
const SCALES = new Map(
  Object.entries({ hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }),
);
const ORDINALS = new Map(
  counting("first second third fourth fifth sixth seventh eighth ninth tenth", 1, 1),
);
const STARTS = new Set(["a", ...VALUES.keys(), ...ORDINALS.keys()]);
const CURRENCY_SIGN = /^[$£€]$/;

export const isNumber = ({ key }: Pick<Word, "key">): boolean => /^\d/.test(key);

/** The number that some words start with, and how many of them it takes. */
function readNumber(keyAt: (i: number) => string): { value: number; length: number } {
  let [total, group, length] = [0, 0, 0];
  // Each word must be smaller than this, or it starts another number.
  let room = Infinity;
  if (/^[\d.]+$/.test(keyAt(0))) [group, length, room] = [Number(keyAt(0)), 1, 0];
  else if (keyAt(0) === "a" && SCALES.has(keyAt(1))) [group, length, room] = [1, 1, 0];
  for (; ; length++) {
    const [key, next] = [keyAt(length), VALUES.get(keyAt(length + 1))];
    const [value, scale] = [VALUES.get(key), SCALES.get(key)];
    if (value !== undefined && value < room) {
      group += value;
      room = value >= 20 ? 10 : 0;
    } else if (scale && group) {
      [total, group] = scale === 100 ? [total, group * 100] : [total + group * scale, 0];
      room = 100;
    } else if (key === "point" && length && next !== undefined && next < 10) {
      group += next / 10;
      room = 0;
      length++;
    } else if (!(key === "and" && room === 100 && next !== undefined)) {
      return { value: Number((total + group).toPrecision(15)), length };
    }
  }
}

/** Each number becomes one word, in figures. A currency's sign moves behind it, as it is spoken. */
export function withNumbersRead<T extends Word>(
  words: readonly T[],
  textOf: (span: Span) => string,
): T[] {
  const read: T[] = [];
  for (let at = 0; at < words.length; at++) {
    const word = words[at];
    if (!isNumber(word) && !STARTS.has(word.key)) {
      read.push(word);
      continue;
    }
    const isRunOn = (i: number): boolean =>
      !i || /^[\s-]*$/.test(textOf({ start: words[at + i - 1].end, end: words[at + i].start }));
    const { value, length } = readNumber((i) =>
      words[at + i] && isRunOn(i) ? words[at + i].key : "",
    );
    if (!length) {
      const ordinal = ORDINALS.get(word.key) ?? /^(\d+)(st|nd|rd|th)$/.exec(word.key)?.[1];
      read.push(ordinal ? { ...word, key: `${ordinal}th` } : word);
      continue;
    }
    const { end } = words[at + length - 1];
    const sign =
      read.length && CURRENCY_SIGN.test(textOf(read[read.length - 1])) ? read.pop() : undefined;
    // Figures that stand alone keep their form, since "007" and "05" are not "7" and "5".
    const key = length === 1 && isNumber(word) ? word.key : String(value);
    read.push({ ...word, start: sign?.start ?? word.start, end, key });
    if (sign) read.push({ ...sign, start: end, end });
    at += length - 1;
  }
  return read;
}
