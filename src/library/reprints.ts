import { sharedWording, SKETCH_SIZE } from "../engine/text/sketch";
import type { Outline } from "./outline";
import { SharedKeys } from "./sharedKeys";

/** Separate reports of one speech share far less than this. */
const REPRINT = 0.6;

/** For each article that repeats most of an earlier one's text, the first with that text. */
export function findReprints(all: readonly Outline[]): Map<Outline, Outline> {
  // A few lines that are mostly one quotation say nothing about copying.
  const articles = all.filter(({ sketch }) => sketch.length === SKETCH_SIZE);
  const index = new SharedKeys<Outline>(articles.length * SKETCH_SIZE);
  const originalOf = new Map<Outline, Outline>();
  for (const article of articles) {
    const twin = index
      .add(article, article.sketch)
      .find(({ sketch }) => sharedWording(sketch, article.sketch) >= REPRINT);
    if (twin) originalOf.set(article, originalOf.get(twin) ?? twin);
  }
  return originalOf;
}
