/** Compares the words of two quotes. */
import type { Quote } from "../engine/analysis";
import { hash, wordKeys, wordSet } from "../engine/text/words";

/** A quote's telling words, as hashes of their stems. */
export interface Wording {
  readonly all: Uint32Array;
  /** Those of each part in quotation marks. */
  readonly marked: readonly Uint32Array[];
}

const SMALL_WORDS =
  wordSet(`a an the and or but if so as of to in on at by for from with that this these those it its is are was were be been being am
  have has had do does did will would shall can could i we you he she they me us him her them my our your his their s t re ve d ll m there what which who`);
/** Longer quotes are compared by their start. */
const LONGEST = 400;

const stems = (text: string): Uint32Array =>
  Uint32Array.from(
    wordKeys(text)
      .filter((word) => !SMALL_WORDS.has(word))
      .slice(0, LONGEST),
    (word) => hash(word.length > 3 && word.endsWith("s") ? word.slice(0, -1) : word),
  );

export function wordingFor({ spans, marked, kind }: Quote): Wording {
  const whole = spans.map(({ text }) => text).join(" ");
  // A few words, all capitalised, are a name or a heading, which unrelated statements share.
  const isName =
    whole.length < 80 && whole.includes(" ") && !/(^|\s)\p{Ll}{4}/u.test(whole) && (whole.match(/\p{Lu}\p{Ll}{3}/gu)?.length ?? 0) > 2;
  if (isName) return { all: new Uint32Array(), marked: [] };
  const all = stems(whole);
  if (kind === "direct") return { all, marked: [all] };
  return {
    all,
    marked: spans.flatMap((span) =>
      marked
        .filter(({ start }) => start >= span.start && start < span.end)
        .map(({ start, end }) => stems(span.text.slice(start - span.start, end - span.start))),
    ),
  };
}

/** A hash for each run of `length` words. */
export function shingles(words: Uint32Array, length: number, seed = 0): number[] {
  const found: number[] = [];
  for (let i = 0; i + length <= words.length; i++) {
    let value = seed;
    for (let j = i; j < i + length; j++) value = Math.imul(value ^ (value >>> 13) ^ words[j], 0x9e3779b1);
    found.push(value >>> 0);
  }
  return found;
}

/** How many of `a`'s words stand beside the same neighbour in `b`, and the longest unbroken run of them. */
export function sharedWords(a: Uint32Array, b: Uint32Array): { count: number; run: number } {
  const pairs = new Set(shingles(b, 2));
  let [count, run, current] = [0, 0, 0];
  for (const pair of shingles(a, 2)) {
    const added = !pairs.has(pair) ? 0 : current ? 1 : 2;
    current = added && current + added;
    count += added;
    run = Math.max(run, current);
  }
  return { count, run };
}
