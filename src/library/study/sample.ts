/**
 * A sample is the quotes with the lowest lots. A quote's lot depends on nothing but the seed, its
 * words and its file's name, so a new quote can displace at most one. Published seeds depend on
 * these exact values.
 */
import type { Quote } from "../../engine/analysis";
import { hash, wordKeys } from "../../engine/text/words";

const OPENING_WORDS = 12;
export const DEFAULT_SEED = "1";

/** What each of an article's quotes brings to any draw. */
export function ticketsIn(path: string, quotes: readonly Quote[]): number[] {
  const file = path.slice(path.lastIndexOf("/") + 1).normalize();
  const turns = new Map<string, number>();
  return quotes.map(({ spans }) => {
    const opening = wordKeys(spans[0].text).slice(0, OPENING_WORDS).join(" ");
    const turn = (turns.get(opening) ?? 0) + 1;
    turns.set(opening, turn);
    return hash(`${file}\n${turn}\n${opening}`);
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

export function typedSize(typed: string): number {
  if (!/^\s*[1-9]\d{0,8}\s*$/.test(typed))
    throw new RangeError("A sample's size is a whole number above 0.");
  return Number(typed);
}
