import type { Run } from "../text/span";
import { TAGS } from "./tagger";

/** Where each class's "begins" tag is among a token's outputs; "continues" is the next. */
export const TAG = {
  person: 1,
  place: 3,
  organization: 5,
  facility: 7,
  content: 10,
  cue: 12,
  source: 14,
  otherContent: 16,
  otherCue: 18,
  otherSource: 20,
} as const;
export type TagClass = keyof typeof TAG;

/** The mean chance that a run's tokens are in any of these classes. */
export function meanChance(
  chances: Float32Array,
  { from, to }: Run,
  ...classes: TagClass[]
): number {
  let total = 0;
  for (let i = from; i < to; i++)
    for (const name of classes)
      total += chances[i * TAGS + TAG[name]] + chances[i * TAGS + TAG[name] + 1];
  return total / (to - from);
}

/**
 * The likeliest well-formed spans in a run (Viterbi). Each kind of span pools one or more classes.
 * `eagerness` above 1 favours spans over no span.
 */
export function decode<Kind extends string>(
  chances: Float32Array,
  { from, to }: Run,
  kinds: Record<Kind, readonly TagClass[]>,
  eagerness = 1,
): (Run & { kind: Kind })[] {
  const names = Object.keys(kinds) as Kind[];
  const offsets = names.map((name) => kinds[name].map((tagClass) => TAG[tagClass]));
  // State 0 is outside; kind k has 2k + 1 and 2k + 2.
  const states = 2 * names.length + 1;
  const back = new Uint8Array((to - from) * states);
  let [scores, next] = [new Float64Array(states), new Float64Array(states)];
  let best = 0;
  scores[0] = 1;
  for (let i = from; i < to; i++) {
    const row = (i - from) * states;
    let outside = 1;
    for (let kind = 0; kind < offsets.length; kind++) {
      let [begins, continues] = [1e-9, 1e-9];
      for (const offset of offsets[kind]) {
        begins += chances[i * TAGS + offset];
        continues += chances[i * TAGS + offset + 1];
      }
      outside -= begins + continues;
      const previous = scores[2 * kind + 1] > scores[2 * kind + 2] ? 2 * kind + 1 : 2 * kind + 2;
      next[2 * kind + 1] = begins;
      back[row + 2 * kind + 1] = best;
      next[2 * kind + 2] = (scores[previous] / scores[best]) * continues;
      back[row + 2 * kind + 2] = previous;
    }
    next[0] = Math.max(outside, 1e-9) / eagerness;
    back[row] = best;
    [scores, next] = [next, scores];
    for (let state = 0; state < states; state++) if (scores[state] > scores[best]) best = state;
  }
  const spans: (Run & { kind: Kind })[] = [];
  for (let i = to - 1, state = best, end = to; i >= from; i--) {
    if (state % 2) spans.push({ from: i, to: end, kind: names[(state - 1) / 2] });
    if (state % 2 || !state) end = i;
    state = back[(i - from) * states + state];
  }
  return spans.reverse();
}
