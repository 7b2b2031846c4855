import { LRUCache } from "lru-cache";
import type { Page } from "../text/page";
import { type Featurizer, passages } from "./features";

/** The model's outputs for a token: the name tags, then the quote tags, each set summing to 1. */
export const TAGS = 22;
export const NAME_TAGS = 9;
const CACHED_TOKENS = 100_000;

/** Runs the model on one passage, from (token, feature) to (token, tag). */
export type Network = (features: Int32Array) => Float32Array;

/**
 * Gives each token its tag probabilities. A passage's depend on that passage alone, so only changed
 * ones are tagged again.
 */
export class Tagger {
  private readonly cache = new LRUCache<string, Float32Array>({
    maxSize: CACHED_TOKENS * TAGS,
    sizeCalculation: (chances) => chances.length + 100,
  });

  constructor(
    private readonly featurizer: Featurizer,
    private readonly network: Network,
  ) {}

  tag(page: Page): Float32Array {
    const chances = new Float32Array(page.tokens.length * TAGS);
    for (const { from, to } of passages(page)) {
      const features = this.featurizer.encode(page.tokens.slice(from, to));
      const key = Buffer.from(features.buffer).toString("latin1");
      const own = this.cache.get(key) ?? this.network(features);
      this.cache.set(key, own);
      chances.set(own, from * TAGS);
    }
    return chances;
  }
}
