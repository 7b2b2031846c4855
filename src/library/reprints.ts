import { sum } from "../engine/collections";
import { sharedWording, SKETCH_SIZE } from "../engine/text/sketch";
import { hash } from "../engine/text/words";
import type { Outline } from "./outline";
import { SharedKeys } from "./sharedKeys";

/** Separate reports of one speech share far less of their reporters' own words than this. */
const REPRINT = 0.6;
/** Fewer telling words than this, nearly all quoted, say nothing about copying. */
const SHORTEST_SPEECH = 100;

/** A transcript has too few words of its own to judge by, so it must be the same throughout. */
function marksOf({ sketch, quotes }: Outline): readonly number[] {
  if (sketch.length === SKETCH_SIZE) return sketch;
  const wordings = quotes.flatMap(({ wording }) => wording ?? []);
  if (sum(wordings.map(({ all }) => all.length)) < SHORTEST_SPEECH) return [];
  return [hash([...sketch, ...wordings.map(({ exact }) => exact)].join())];
}

/** For each article that repeats most of its reporter's words from one before it, the first. */
export function findReprints(earliestFirst: readonly Outline[]): Map<Outline, Outline> {
  const index = new SharedKeys<{ article: Outline; marks: readonly number[] }>(
    earliestFirst.length * SKETCH_SIZE,
  );
  const originalOf = new Map<Outline, Outline>();
  for (const article of earliestFirst) {
    const marks = marksOf(article);
    const twin = index
      .add({ article, marks }, marks)
      .find((peer) => sharedWording(peer.marks, marks) >= REPRINT)?.article;
    if (twin) originalOf.set(article, originalOf.get(twin) ?? twin);
  }
  return originalOf;
}
