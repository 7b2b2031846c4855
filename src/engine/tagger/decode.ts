import type { Run } from "../text/span";
import { type Layer, LAYERS, TAG, type TagClass, TAGS } from "./tags";

const LEAST = 1e-9;

/** The mean chance that a run's tokens are in a class. */
export function meanChance(chances: Float32Array, { from, to }: Run, name: TagClass): number {
  let total = 0;
  for (let i = from; i < to; i++)
    total += chances[i * TAGS + TAG[name]] + chances[i * TAGS + TAG[name] + 1];
  return total / (to - from);
}

/**
 * The likeliest well-formed spans of one layer in a run (Viterbi). `eagerness` above 1 favours
 * spans over no span.
 */
export function decode<L extends Layer>(
  chances: Float32Array,
  { from, to }: Run,
  layer: L,
  eagerness = 1,
): (Run & { kind: TagClass<L> })[] {
  const classes: readonly TagClass<L>[] = LAYERS[layer];
  const outside = TAG[classes[0]] - 1;
  const states = 2 * classes.length + 1;
  const back = new Uint8Array((to - from) * states);
  let [scores, next] = [new Float64Array(states), new Float64Array(states)];
  let best = 0;
  scores[0] = 1;
  for (let i = from; i < to; i++) {
    for (let state = 0; state < states; state++) {
      const continues = state > 0 && state % 2 === 0;
      const previous = continues ? state - Number(scores[state - 1] > scores[state]) : best;
      const chance = chances[i * TAGS + outside + state] + LEAST;
      next[state] = (scores[previous] / scores[best]) * chance;
      back[(i - from) * states + state] = previous;
    }
    next[0] /= eagerness;
    [scores, next] = [next, scores];
    for (let state = 0; state < states; state++) if (scores[state] > scores[best]) best = state;
  }
  const spans: (Run & { kind: TagClass<L> })[] = [];
  for (let i = to - 1, state = best, end = to; i >= from; i--) {
    if (state % 2) spans.push({ from: i, to: end, kind: classes[(state - 1) / 2] });
    if (state % 2 || !state) end = i;
    state = back[(i - from) * states + state];
  }
  return spans.reverse();
}

/** Makes one of spans of a kind that touch. */
export function joinAdjacent<S extends Run & { kind: string }>(spans: readonly S[]): S[] {
  const joined: S[] = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last?.to === span.from && last.kind === span.kind)
      joined[joined.length - 1] = { ...last, to: span.to };
    else joined.push(span);
  }
  return joined;
}
