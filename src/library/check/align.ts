/** Lines a quote's words up with a stretch of a source's. */
import { isTelling, type SpokenWord } from "./spoken";

/** What comes between a word of a quote and the one before it. */
export type Joint = "none" | "ellipsis" | "break";

export interface QuotedWord extends SpokenWord {
  readonly joint: Joint;
}

/** A word of the quote, and the equal word of the source, by their indexes. */
export type Pair = readonly [quoted: number, source: number];

const SCORE = {
  telling: 10,
  small: 6,
  replaced: -4,
  added: -4,
  cutOpens: -5,
  cutGoesOn: -1,
  shownCut: -0.05,
};
const [MATCH, REPLACE, ADD, CUT] = [0, 1, 2, 3];
/** Set beside a step where the cut that ends in its cell began in an earlier one. */
const LONGER_CUT = 4;

/**
 * The best alignment of all the quote with any part of `source[from..to)`, by Gotoh's method.
 * Skipping asides is free, and a cut costs next to nothing where the quote shows one.
 */
export function align(
  quote: readonly QuotedWord[],
  source: readonly SpokenWord[],
  from: number,
  to: number,
): Pair[] {
  const width = to - from + 1;
  const steps = new Uint8Array((quote.length + 1) * width).fill(ADD);
  let [above, row] = [new Float32Array(width), new Float32Array(width)];
  quote.forEach((word, i) => {
    const isCutShown = (quote.at(i + 1)?.joint ?? "none") !== "none";
    const [reward, addition] = [
      isTelling(word) ? SCORE.telling : SCORE.small,
      word.isAside ? 0 : SCORE.added,
    ];
    let cut = -Infinity;
    row[0] = above[0] + addition;
    for (let j = 1; j < width; j++) {
      const { key, isAside } = source[from + j - 1];
      const isCheap = isCutShown || isAside;
      const opened = row[j - 1] + (isCheap ? SCORE.shownCut : SCORE.cutOpens);
      const extended = cut + (isCheap ? SCORE.shownCut : SCORE.cutGoesOn);
      cut = Math.max(opened, extended);
      const isEqual = key === word.key;
      const diagonal = above[j - 1] + (isEqual ? reward : SCORE.replaced);
      const added = above[j] + addition;
      let step = isEqual ? MATCH : REPLACE;
      if (added > diagonal) step = ADD;
      if (cut > Math.max(diagonal, added)) step = CUT;
      row[j] = Math.max(diagonal, added, cut);
      steps[(i + 1) * width + j] = step | (extended > opened ? LONGER_CUT : 0);
    }
    [above, row] = [row, above];
  });
  const end = above.reduce((best, score, j) => (score > above[best] ? j : best), 0);
  return traceBack(steps, width, quote.length, end).map(([i, j]) => [i, from + j]);
}

function traceBack(steps: Uint8Array, width: number, lastRow: number, lastColumn: number): Pair[] {
  const pairs: Pair[] = [];
  let [i, j] = [lastRow, lastColumn];
  while (i > 0) {
    const step = steps[i * width + j] & ~LONGER_CUT;
    if (step === MATCH) pairs.push([i - 1, j - 1]);
    if (step === CUT) while (steps[i * width + j] & LONGER_CUT) j--;
    if (step !== CUT) i--;
    if (step !== ADD) j--;
  }
  return pairs.reverse();
}
