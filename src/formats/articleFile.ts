/** What an article's bytes must be. */
import { isUtf8 } from "node:buffer";

export const LARGEST_ARTICLE = 2_000_000;

/** For a file's bytes, or the characters of a text that has no file. */
export function checkSize(size: number, limit = LARGEST_ARTICLE): void {
  if (size > limit)
    throw new Error(`it is ${(size / 1e6).toFixed(1)} MB, and the limit is ${limit / 1e6} MB`);
}

/**
 * Refuses text that was decoded wrongly. A U+FFFD that the file really holds is the author's.
 * `remedy` says how to choose the encoding.
 */
export function checkDecoded(text: string, bytes: Uint8Array, remedy: string): string {
  if (text.includes("\0"))
    throw new Error(`it is not text, or is UTF-16 without a byte-order mark; ${remedy}`);
  if (text.includes("\uFFFD") && !isUtf8(bytes))
    throw new Error(`some of its bytes do not decode; ${remedy}`);
  return text;
}
