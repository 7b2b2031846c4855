import { LRUCache } from "lru-cache";
import { type Network, softmax } from "../model";
import type { Page } from "../text/page";
import { type Featurizer, passages } from "./features";
import { LAYER_SIZES, TAGS } from "./tags";

/** The length of a token's vector, which says to the resolver what the token is in its context. */
export const VECTOR = 96;
export const TOKEN_OUTPUTS = TAGS + VECTOR;
/** What 1 is in a vector. */
export const VECTOR_ONE = 127;
const CACHED_TOKENS = 60_000;

export interface Tagged {
  /** By (token, tag). Each layer's sum to 1. */
  readonly chances: Float32Array;
  readonly vectors: Int8Array;
}

const blank = (tokens: number): Tagged => ({
  chances: new Float32Array(tokens * TAGS),
  vectors: new Int8Array(tokens * VECTOR),
});

function taggedFrom(outputs: Float32Array): Tagged {
  const tokens = outputs.length / TOKEN_OUTPUTS;
  const { chances, vectors } = blank(tokens);
  for (let token = 0; token < tokens; token++) {
    const row = token * TOKEN_OUTPUTS;
    let at = row;
    for (const size of LAYER_SIZES) {
      softmax(outputs.subarray(at, at + size));
      at += size;
    }
    chances.set(outputs.subarray(row, at), token * TAGS);
    for (let i = 0; i < VECTOR; i++)
      vectors[token * VECTOR + i] = Math.round(Math.tanh(outputs[at + i]) * VECTOR_ONE);
  }
  return { chances, vectors };
}

/** A passage's tags depend on that passage alone, so only changed ones are tagged again. */
export class Tagger {
  private readonly cache = new LRUCache<string, Tagged>({
    maxSize: CACHED_TOKENS * TAGS,
    sizeCalculation: ({ chances }) => chances.length + 100,
  });

  constructor(
    private readonly featurizer: Featurizer,
    private readonly network: Network,
  ) {}

  tag(page: Page): Tagged {
    const tagged = blank(page.tokens.length);
    for (const { from, to } of passages(page)) {
      const features = this.featurizer.encode(page.tokens.slice(from, to));
      const key = Buffer.from(features.buffer).toString("latin1");
      const own = this.cache.get(key) ?? taggedFrom(this.network(features));
      this.cache.set(key, own);
      tagged.chances.set(own.chances, from * TAGS);
      tagged.vectors.set(own.vectors, from * VECTOR);
    }
    return tagged;
  }
}
