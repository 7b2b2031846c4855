import { LRUCache } from "lru-cache";
import type { Page } from "../text/page";
import { FEATURES, type Featurizer, passages } from "./features";

/** The model's outputs for a token: 9 name tags, then 13 quote tags, each set summing to 1. */
export const TAGS = 22;
const BATCH_TOKENS = 1200;
const CACHED_TOKENS = 100_000;

/** Runs the model on features laid out as (token, passage, feature), and returns (token, passage, tag). */
export type Network = (features: Int32Array, lengths: Int32Array) => Promise<Float32Array>;

interface Pending {
  readonly key: string;
  readonly from: number;
  readonly features: Int32Array;
}

/** Gives each token its tag probabilities. A passage's depend on that passage alone, so only changed ones are tagged again. */
export class Tagger {
  private readonly cache = new LRUCache<string, Float32Array>({
    maxSize: CACHED_TOKENS * TAGS,
    sizeCalculation: (chances) => chances.length + 100,
  });

  constructor(
    private readonly featurizer: Featurizer,
    private readonly network: Network,
  ) {}

  async tag(page: Page): Promise<Float32Array> {
    const chances = new Float32Array(page.tokens.length * TAGS);
    const pending: Pending[] = [];
    for (const { from, to } of passages(page)) {
      const features = this.featurizer.encode(page.tokens.slice(from, to));
      const key = Buffer.from(features.buffer).toString("latin1");
      const known = this.cache.get(key);
      if (known) chances.set(known, from * TAGS);
      else pending.push({ key, from, features });
    }
    pending.sort((a, b) => b.features.length - a.features.length);
    for (let first = 0; first < pending.length;) {
      const longest = pending[first].features.length;
      // Padding costs as much as words do, so a batch holds passages of like length.
      const batch = pending
        .slice(first, first + Math.ceil((BATCH_TOKENS * FEATURES) / longest))
        .filter(({ features }) => features.length >= longest * 0.6);
      await this.tagBatch(batch, chances);
      first += batch.length;
    }
    return chances;
  }

  private async tagBatch(batch: readonly Pending[], chances: Float32Array): Promise<void> {
    const lengths = Int32Array.from(batch, ({ features }) => features.length / FEATURES);
    const input = new Int32Array(lengths[0] * batch.length * FEATURES);
    batch.forEach(({ features }, row) => {
      for (let i = 0; i < lengths[row]; i++)
        input.set(features.subarray(i * FEATURES, (i + 1) * FEATURES), (i * batch.length + row) * FEATURES);
    });
    const output = await this.network(input, lengths);
    batch.forEach(({ key, from }, row) => {
      for (let i = 0; i < lengths[row]; i++) {
        const at = (i * batch.length + row) * TAGS;
        chances.set(output.subarray(at, at + TAGS), (from + i) * TAGS);
      }
      this.cache.set(key, chances.slice(from * TAGS, (from + lengths[row]) * TAGS));
    });
  }
}
