import type { Span } from "./span";

export interface Word extends Span {
  readonly key: string;
}

/** Lower case without accents, so that spellings compare equal. */
export const fold = (text: string): string =>
  /^[ -~]*$/.test(text)
    ? text.toLowerCase()
    : text
        .normalize("NFKD")
        .replace(/[\p{M}\p{Cf}]/gu, "")
        .toLowerCase();

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad]*/gu;

/**
 * A text's letters and digits: what is left when line ends, marks, accents and case do not matter.
 */
export const words = (text: string): Word[] =>
  Array.from(text.matchAll(WORD), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    key: fold(match[0]),
  }));

export const wordKeys = (text: string): string[] => fold(text).match(WORD) ?? [];

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** FNV-1a. The model's features and stored sketches depend on these exact values. */
export function hash(text: string, seed = 0x811c9dc5): number {
  let value = seed;
  for (let i = 0; i < text.length; i++) value = Math.imul(value ^ text.charCodeAt(i), 0x01000193);
  return (value ^ (value >>> 15)) >>> 0;
}
