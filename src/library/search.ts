import type { QuoteKind } from "../engine/analysis";
import { wordKeys } from "../engine/text/words";
import type { Identity } from "./identities";
import type { Citation } from "./library";

export interface Filter {
  readonly kinds: readonly QuoteKind[];
  readonly words: string;
}

export const QUOTE_KINDS: readonly QuoteKind[] = ["direct", "mixed", "indirect"];

/** Letters that have no accent to take off, as an English keyboard types them. */
const PLAIN: Partial<Record<string, string>> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ".": "",
};

const searchWords = (text: string): string[] =>
  wordKeys(text.toLowerCase().replace(/[øłđðıßæœþ.]/g, (letter) => PLAIN[letter] ?? letter));

/** Whether every word of a query starts a word of some text, case and accents aside. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const wanted = searchWords(query);
  return (...texts) => {
    if (!wanted.length) return true;
    const words = searchWords(texts.join(" "));
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  };
}

export const namesOf = (identity: Identity | undefined): string[] =>
  identity ? [identity.name, ...identity.aliases] : ["unknown"];

export function passes({ kinds, words }: Filter): (citation: Citation) => boolean {
  const matches = matcher(words);
  return ({ quote, speaker, coSpeakers }) =>
    kinds.includes(quote.kind) &&
    (!words || matches(quote.statement, ...[speaker, ...coSpeakers].flatMap(namesOf)));
}
