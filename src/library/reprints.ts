import { sharedWording, SKETCH_SIZE } from "../engine/text/sketch";
import type { Article } from "./article";
import { breathe } from "./pace";
import { SharedKeys } from "./sharedKeys";

/** Separate reports of one speech share far less than this. */
const REPRINT = 0.6;

/** For each article that repeats most of an earlier one's text, the first of its line. */
export async function findReprints(all: readonly Article[]): Promise<Map<Article, Article>> {
  // A few lines that are mostly one quotation say nothing about copying.
  const articles = all.filter(({ analysis }) => analysis.sketch.length === SKETCH_SIZE);
  const index = new SharedKeys<Article>(articles.length * SKETCH_SIZE);
  const originalOf = new Map<Article, Article>();
  for (const article of articles) {
    const { sketch } = article.analysis;
    const twin = index
      .add(article, sketch)
      .find(({ analysis }) => sharedWording(analysis.sketch, sketch) >= REPRINT);
    if (twin) originalOf.set(article, originalOf.get(twin) ?? twin);
    await breathe();
  }
  return originalOf;
}
