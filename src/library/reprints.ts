import { sum } from "../engine/collections";
import { sharedWording, SKETCH_SIZE } from "../engine/text/sketch";
import { hash } from "../engine/text/words";
import type { Outline } from "./outline";

/** Separate reports of one speech share far less of their reporters' own words than this. */
const REPRINT = 0.6;
/** `sharedWording` compares at least a third of a whole sketch. */
export const FEWEST_SHARED_MARKS = Math.ceil((REPRINT * SKETCH_SIZE) / 3);
/** Fewer telling words than this, nearly all quoted, say nothing about copying. */
const SHORTEST_SPEECH = 100;

/**
 * The hashes by which an article's reprints are known. A transcript has too few words of its own to
 * judge by, so it must be the same throughout.
 */
export function marksOf({ sketch, quotes }: Outline): readonly number[] {
  if (sketch.length === SKETCH_SIZE) return sketch;
  const wordings = quotes.flatMap(({ wording }) => wording ?? []);
  if (sum(wordings.map(({ all }) => all.length)) < SHORTEST_SPEECH) return [];
  return [hash([...sketch, ...wordings.map(({ exact }) => exact)].join())];
}

/** Whether one article repeats most of its reporter's words from another, by their marks. */
export const isReprint = (a: readonly number[], b: readonly number[]): boolean =>
  sharedWording(a, b) >= REPRINT;
