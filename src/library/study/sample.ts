/**
 * A sample is the quotes with the lowest lots. A quote's lot depends on nothing but the seed, its
 * first words and its article's, so a new quote can displace at most one. Published seeds depend on
 * these exact values.
 */
import type { Quote } from "../../engine/analysis";
import { groupBy } from "../../engine/collections";
import { hash, wordKeys } from "../../engine/text/words";

const OPENING_WORDS = 12;
/** Enough to tell a reprint by its header, and few enough that most edits leave them alone. */
const HEAD = { words: 50, characters: 5000 };
export const DEFAULT_SEED = "1";

/** What each of an article's quotes brings to any draw. */
export function ticketsIn(text: string, quotes: readonly Quote[]): number[] {
  const head = wordKeys(text.slice(0, HEAD.characters)).slice(0, HEAD.words).join(" ");
  const turns = new Map<string, number>();
  return quotes.map(({ spans }) => {
    const opening = wordKeys(spans[0].text).slice(0, OPENING_WORDS).join(" ");
    const turn = (turns.get(opening) ?? 0) + 1;
    turns.set(opening, turn);
    return hash(`${head}\n${turn}\n${opening}`);
  });
}

/** MurmurHash3's last step, in which each bit bears on every other. */
function scrambled(number: number): number {
  const once = Math.imul(number ^ (number >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** A ticket's lot under a seed. */
export function lotsFor(seed: string): (ticket: number) => number {
  const salt = scrambled(hash(seed));
  return (ticket) => scrambled(scrambled(ticket) ^ salt);
}

/** Copies of a ticket get a lot each, in the order given, or they would be drawn together. */
export function inDrawnOrder<T extends { readonly ticket: number }>(
  quotes: readonly T[],
  seed: string,
): T[] {
  const lotOf = lotsFor(seed);
  return [...groupBy(quotes, ({ ticket }) => ticket)]
    .flatMap(([ticket, copies]) => copies.map((quote, i) => ({ quote, lot: lotOf(ticket + i) })))
    .sort((a, b) => a.lot - b.lot)
    .map(({ quote }) => quote);
}

export function typedSize(typed: string): number {
  if (!/^\s*[1-9]\d{0,8}\s*$/.test(typed))
    throw new RangeError("A sample's size is a whole number above 0.");
  return Number(typed);
}
