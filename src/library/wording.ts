/** Compares the words of two quotes. */
import type { Quote } from "../engine/analysis";
import { hash, wordKeys, wordSet } from "../engine/text/words";

/** A quote's telling words, as hashes of their stems. */
export interface Wording {
  /** A hash of every word, telling or not. */
  readonly exact: number;
  readonly all: readonly number[];
  /** Those of each part in quotation marks. */
  readonly marked: readonly (readonly number[])[];
  /** Where a part is only two words: those of the sentence, but for its cue and source. */
  readonly sentence?: readonly number[];
}

const SMALL_WORDS = wordSet(`
  a an the and or but if so as of to in on at by for from with that this these those it its is are
  was were be been being am have has had do does did will would shall can could i we you he she they
  me us him her them my our your his their s t re ve d ll m there what which who
`);
/** Longer quotes are compared by their start. */
export const LONGEST = 400;
/** In place of a length: the part in marks is the whole quote. */
const WHOLE = -1;

const stems = (words: readonly string[]): number[] =>
  words
    .filter((word) => !SMALL_WORDS.has(word))
    .slice(0, LONGEST)
    .map((word) => hash(word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word) | 0);

const SENTENCE_REACH = 300;
const SENTENCE_END = /[.?!]["”’']?\s|[\r\n]\s*\n|\r\r/;

function sentenceAround(text: string, { spans, cue, source }: Quote): number[] {
  const [{ start }, { end }] = [spans[0], spans[spans.length - 1]];
  const before = text
    .slice(Math.max(0, start - SENTENCE_REACH), start)
    .split(SENTENCE_END)
    .at(-1);
  const [after] = text.slice(end - 1, end + SENTENCE_REACH).split(SENTENCE_END);
  const frame = new Set(wordKeys(`${cue?.text ?? ""} ${source?.text ?? ""}`));
  const words = wordKeys(`${before ?? ""}${text.slice(start, end - 1)}${after}`);
  return stems(words.filter((word) => !frame.has(word)));
}

/** `text` is the article's. */
export function wordingFor(quote: Quote, text: string): Wording {
  const wording = ownWording(quote);
  const hasPair = wording.marked.some(({ length }) => length === 2);
  return hasPair ? { ...wording, sentence: sentenceAround(text, quote) } : wording;
}

function ownWording({ spans, marked, kind }: Quote): Wording {
  const whole = spans.map(({ text }) => text).join(" ");
  const words = wordKeys(whole);
  const exact = hash(words.join(" ")) | 0;
  // A few words, all capitalised, are a name or a heading, which unrelated statements share.
  const isName =
    whole.length < 80 &&
    whole.includes(" ") &&
    !/(^|\s)\p{Ll}{4}/u.test(whole) &&
    (whole.match(/\p{Lu}\p{Ll}{3}/gu)?.length ?? 0) > 2;
  if (isName) return { exact, all: [], marked: [] };
  const all = stems(words);
  if (kind === "direct") return { exact, all, marked: [all] };
  const parts = spans.flatMap((span) =>
    marked
      .filter(({ start }) => start >= span.start && start < span.end)
      .map(({ start, end }) => span.text.slice(start - span.start, end - span.start)),
  );
  return { exact, all, marked: parts.map((part) => stems(wordKeys(part))) };
}

/** A hash for each run of `length` words. */
export function shingles(words: readonly number[], length: number, seed = 0): number[] {
  const found: number[] = [];
  for (let i = 0; i + length <= words.length; i++) {
    let value = seed;
    for (let j = i; j < i + length; j++)
      value = Math.imul(value ^ (value >>> 13) ^ words[j], 0x9e3779b1);
    found.push(value);
  }
  return found;
}

/**
 * How many of `a`'s words stand beside the same neighbour in `b`, and the longest unbroken run of
 * them.
 */
export function sharedWords(
  a: readonly number[],
  b: readonly number[],
): { count: number; run: number } {
  let [count, run, current] = [0, 0, 0];
  for (let i = 1; i < a.length; i++) {
    let at = b.indexOf(a[i], 1);
    while (at > 0 && b[at - 1] !== a[i - 1]) at = b.indexOf(a[i], at + 1);
    // A run starts with a pair of words.
    const added = current ? 1 : 2;
    current = at < 0 ? 0 : current + added;
    if (current) count += added;
    run = Math.max(run, current);
  }
  return { count, run };
}

/** The most words that end one of two quotes and start the other. */
export function overlapAtEnds(a: readonly number[], b: readonly number[]): number {
  const leadsInto = (first: readonly number[], second: readonly number[]): number => {
    const start = first.findIndex((_, from) =>
      first.slice(from).every((word, i) => word === second[i]),
    );
    return start < 0 ? 0 : first.length - start;
  };
  return Math.max(leadsInto(a, b), leadsInto(b, a));
}

/** A wording and its speaker's voices, as numbers. Each list comes after its length. */
export function encodeWording(
  { exact, all, marked, sentence = [] }: Wording,
  voices: readonly number[],
): Uint8Array {
  const parts = marked.flatMap((part) => (part === all ? [WHOLE] : [part.length, ...part]));
  const numbers = [
    exact,
    ...[all, sentence, voices].flatMap((list) => [list.length, ...list]),
    ...parts,
  ];
  return new Uint8Array(Int32Array.from(numbers).buffer);
}

export function decodeWording(bytes: Uint8Array): { wording: Wording; voices: number[] } {
  const [exact, ...numbers] = new Int32Array(new Uint8Array(bytes).buffer);
  const lists: number[][] = [];
  for (let at = 0; at < numbers.length; at += 1 + Math.max(0, numbers[at]))
    lists.push(numbers[at] === WHOLE ? lists[0] : numbers.slice(at + 1, at + 1 + numbers[at]));
  const [all, sentence, voices, ...marked] = lists;
  return {
    wording: { exact, all, marked, sentence: sentence.length ? sentence : undefined },
    voices,
  };
}
