import { append, compareText } from "../../engine/collections";
import { sharedWording } from "../../engine/text/sketch";
import type { ArticleRef } from "./entries";

type Sketch = readonly number[];

/** Each article's sketch by its path; undefined for one that is there but has not been read. */
export type Sketches = ReadonlyMap<string, Sketch | undefined>;

export interface Likeness {
  readonly path: string;
  /** The share of wording, from 0 to 1. */
  readonly wording: number;
}

const SAME_ARTICLE = 0.35;

export const isInPlace = ({ path, sketch }: ArticleRef, sketches: Sketches): boolean =>
  sketches.has(path) && sharedWording(sketch, sketches.get(path) ?? sketch) >= SAME_ARTICLE;

/**
 * For each of some sketches, the articles that resemble it, in path order. One pass over the
 * articles serves them all.
 */
export function findSimilar(wanted: readonly Sketch[], sketches: Sketches): Likeness[][] {
  if (!wanted.length) return [];
  const hashes = new Set(wanted.flat());
  const holders = new Map<number, string[]>();
  for (const [path, sketch = []] of sketches)
    for (const hash of sketch) if (hashes.has(hash)) append(holders, hash, path);
  return wanted.map((sketch) => {
    // A hash from a site's standing text is in all its articles. Any likeness also has one of the
    // rarer hashes.
    const rarest = sketch
      .map((hash) => holders.get(hash) ?? [])
      .sort((a, b) => a.length - b.length);
    const paths = new Set(
      rarest.slice(0, sketch.length - Math.floor((sketch.length * SAME_ARTICLE) / 3)).flat(),
    );
    return [...paths]
      .sort(compareText)
      .map((path) => ({ path, wording: sharedWording(sketch, sketches.get(path) ?? []) }))
      .filter(({ wording }) => wording >= SAME_ARTICLE);
  });
}

/** How a correction knows each of these articles. */
export function referTo(
  articles: readonly Omit<ArticleRef, "lookalikes">[],
  sketches: Sketches,
): ArticleRef[] {
  const similar = findSimilar(
    articles.map(({ sketch }) => sketch),
    sketches,
  );
  return articles.map(({ path, sketch }, i) => ({
    path,
    sketch,
    lookalikes: similar[i].map((other) => other.path).filter((other) => other !== path),
  }));
}
