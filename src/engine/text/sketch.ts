import type { Span } from "./span";
import { hash, wordKeys } from "./words";

export const SKETCH_SIZE = 32;

/**
 * The smallest hashes of a text's three-word runs: enough to recognise it after edits, and too
 * little to read.
 */
export function sketchOf(text: string): number[] {
  const keys = wordKeys(text);
  const hashes = Uint32Array.from(keys.slice(0, Math.max(1, keys.length - 2)), (_, i) =>
    hash(keys.slice(i, i + 3).join(" ")),
  ).sort();
  const smallest: number[] = [];
  for (let i = 0; i < hashes.length && smallest.length < SKETCH_SIZE; i++)
    if (hashes[i] !== hashes[i - 1]) smallest.push(hashes[i]);
  return smallest;
}

/** The sketch of what is left of a text without some stretches, which may overlap. */
export function sketchWithout(text: string, stretches: readonly Span[]): number[] {
  const left: string[] = [];
  let from = 0;
  for (const { start, end } of stretches.toSorted((a, b) => a.start - b.start)) {
    if (start > from) left.push(text.slice(from, start));
    from = Math.max(from, end);
  }
  return sketchOf([...left, text.slice(from)].join(" "));
}

/** Estimates the share of the shorter text's wording that the other has too, from 0 to 1. */
export function sharedWording(a: readonly number[], b: readonly number[]): number {
  const ceiling = Math.min(...[a, b].map((sketch) => sketch[SKETCH_SIZE - 1] ?? Infinity));
  const [left, right] = [a, b].map((sketch) => sketch.filter((value) => value <= ceiling));
  // The floor keeps one lucky hash from making a short text a copy of a long one.
  const compared = Math.max(
    Math.min(left.length, right.length),
    Math.max(left.length, right.length) / 3,
  );
  return compared ? left.filter((value) => right.includes(value)).length / compared : 0;
}
