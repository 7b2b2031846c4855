import { sharedWording } from "../engine/text/sketch";
import type { Article } from "./article";
import { breathe } from "./pace";
import { sharedKeys } from "./sharedKeys";

/** Separate reports of one speech share far less than this. */
const REPRINT = 0.6;
/** A few lines that are mostly one quotation say nothing about copying. */
const SHORTEST_SKETCH = 32;

/** For each article that repeats most of an earlier one's text, the first of its line. */
export async function findReprints(all: readonly Article[]): Promise<Map<Article, Article>> {
  const articles = all.filter(({ analysis }) => analysis.sketch.length >= SHORTEST_SKETCH);
  // A sketch's hashes are all small; multiplying spreads them over the index.
  const earlierPeers = await sharedKeys(articles, ({ analysis }) => analysis.sketch.map((value) => Math.imul(value, 0x9e3779b1) >>> 0));
  const originalOf = new Map<Article, Article>();
  for (const article of articles) {
    const twin = earlierPeers(article).find(({ analysis }) => sharedWording(analysis.sketch, article.analysis.sketch) >= REPRINT);
    if (twin) originalOf.set(article, originalOf.get(twin) ?? twin);
    await breathe();
  }
  return originalOf;
}
