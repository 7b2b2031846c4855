import type { QuoteKind } from "../engine/analysis";
import { wordKeys } from "../engine/text/words";
import type { Identity } from "./identities";
import { type Citation, wordingOf } from "./library";

export interface Filter {
  readonly kinds: readonly QuoteKind[];
  readonly words: string;
}

export const QUOTE_KINDS: readonly QuoteKind[] = ["direct", "mixed", "indirect"];

/** Whether every word of a query starts a word of some text, case and accents aside. */
export function matcher(query: string): (...texts: string[]) => boolean {
  const wanted = wordKeys(query.replaceAll(".", ""));
  return (...texts) => {
    if (!wanted.length) return true;
    const words = wordKeys(texts.join(" ").replaceAll(".", ""));
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  };
}

export const namesOf = (identity: Identity | undefined): string[] => (identity ? [identity.name, ...identity.aliases] : ["unknown"]);

export function passes({ kinds, words }: Filter): (citation: Citation) => boolean {
  const matches = matcher(words);
  return ({ quote, speaker }) => kinds.includes(quote.kind) && (!words || matches(wordingOf(quote), ...namesOf(speaker)));
}
