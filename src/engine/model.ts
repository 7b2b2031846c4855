/**
 * Reads a sequence, and gives a row of outputs for each of its rows. A row has some `features` to
 * look up, and may have `values` between -1 and 1 too.
 */
export type Network = (features: Int32Array, values?: Float32Array) => Float32Array;

/** A network reads no more rows than this at once. */
export const LONGEST_SEQUENCE = 400;

/** The trained parts, as `model/training/networks.py` defines them. */
export interface Model {
  /** From a passage's tokens to their tags' scores and their vectors. */
  readonly tagger: Network;
  /** From an article's tagged spans to what each asks of the others, and answers them. */
  readonly resolver: Network;
  /** A row for each value of each feature of a pair of spans. */
  readonly pair: Float32Array;
  /** A row for each question that a span can ask. */
  readonly score: Float32Array;
}

/** Turns scores into chances, in place. */
export function softmax(scores: Float32Array): Float32Array {
  let [highest, total] = [-Infinity, 0];
  for (const score of scores) highest = Math.max(highest, score);
  for (let i = 0; i < scores.length; i++) {
    scores[i] = Math.exp(scores[i] - highest);
    total += scores[i];
  }
  for (let i = 0; i < scores.length; i++) scores[i] /= total;
  return scores;
}
