/** What an article's bytes must be. */
import { isUtf8 } from "node:buffer";

export const LARGEST_ARTICLE = 2_000_000;

/** For a file's bytes, or the characters of a text that has no file. */
export function checkSize(size: number, limit = LARGEST_ARTICLE): void {
  if (size > limit)
    throw new Error(`it is ${(size / 1e6).toFixed(1)} MB, and the limit is ${limit / 1e6} MB`);
}

/** Why some text cannot be what its bytes say. A U+FFFD that the file really holds is the author's. */
export function faultIn(text: string, bytes: Uint8Array): string | undefined {
  if (text.includes("\0")) return "it is not text, or is UTF-16 without a byte-order mark";
  return text.includes("\uFFFD") && !isUtf8(bytes) ? "some of its bytes do not decode" : undefined;
}

/** Refuses text that was decoded wrongly. `remedy` says how to choose the encoding. */
export function checkDecoded(text: string, bytes: Uint8Array, remedy: string): string {
  const fault = faultIn(text, bytes);
  if (fault) throw new Error(`${fault}; ${remedy}`);
  return text;
}
