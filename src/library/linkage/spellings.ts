/** How two spellings of a full name can be one person's. */
import { distance } from "fastest-levenshtein";
import {
  isFamiliarForm,
  isShortFor,
  middlesDiffer,
  type PersonName,
} from "../../engine/names/personName";
import type { Member } from "./member";

/** One spelling of a full name, with the articles that use it. */
export interface Spelling {
  readonly name: PersonName;
  readonly members: Member[];
  /** The first words of the short forms used for it: its family names, in practice. */
  readonly calledBy: Set<string>;
}

export interface Relation {
  /** In words that follow the name. */
  readonly reason: string;
  /** Whether the names alone are enough, where no rival fits too. */
  readonly isPlain: boolean;
}

/**
 * A name in two orders is one person's only where an article shows that the first word is the
 * family name.
 */
function isReordered({ name: { words }, calledBy }: Spelling, other: Spelling): boolean {
  return (
    calledBy.has(words[0]) &&
    !other.calledBy.has(other.name.words[0]) &&
    words.slice(1).join("") + words[0] === other.name.key
  );
}

function lengthens(short: Spelling, long: Spelling): Relation | undefined {
  const [first, last] = [short.name.words[0], short.name.words[short.name.words.length - 1]];
  if (short.name.key.length >= long.name.key.length || !isShortFor(short.name, long.name))
    return undefined;
  const startsAlike = long.name.words[0].startsWith(first) || long.calledBy.has(first);
  const endsAlike = long.name.words.at(-1) === last || long.calledBy.has(last);
  if (startsAlike && endsAlike)
    return { reason: "a longer or shorter form of the name", isPlain: true };
  // "John Paul" is not John Paul Stevens, who is called Stevens.
  const isCalledOtherwise = !endsAlike && long.calledBy.size > 0;
  if (isCalledOtherwise || long.name.words.length > short.name.words.length + 1) return undefined;
  return { reason: "the name with one more word", isPlain: false };
}

/** One letter of the given name is wrong, or two have changed places. */
function isMisspelt(a: PersonName, b: PersonName): boolean {
  const [one, other] = [a.words[0], b.words[0]];
  const isSwap = distance(one, other) === 2 && [...one].sort().join() === [...other].sort().join();
  return (
    a.junior === b.junior &&
    a.words.at(-1) === b.words.at(-1) &&
    Math.min(one.length, other.length) > 4 &&
    (distance(one, other) === 1 || isSwap)
  );
}

export function relationOf(a: Spelling, b: Spelling): Relation | undefined {
  if (middlesDiffer(a.name, b.name)) return undefined;
  if (isReordered(a, b) || isReordered(b, a))
    return { reason: "the name in another order", isPlain: true };
  if (isFamiliarForm(a.name, b.name))
    return { reason: "a familiar form of the name", isPlain: false };
  if (isMisspelt(a.name, b.name)) return { reason: "the name spelt otherwise", isPlain: false };
  return lengthens(a, b) ?? lengthens(b, a);
}

/** Whether two names differ by a "Jr.", middle names aside. */
export const differByJunior = (a: PersonName, b: PersonName): boolean =>
  a.junior !== b.junior &&
  a.words[0] === b.words[0] &&
  a.words.at(-1) === b.words.at(-1) &&
  !middlesDiffer(a, b);

/** Whether two full names could be one person's, whatever their articles say. Order aside. */
export const mayBeOne = (a: PersonName, b: PersonName): boolean =>
  isShortFor(a, b) ||
  isShortFor(b, a) ||
  isFamiliarForm(a, b) ||
  isMisspelt(a, b) ||
  differByJunior(a, b);
