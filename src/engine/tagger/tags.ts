/**
 * What the tagger tags, in the order of its outputs. Spans of one layer never overlap. A layer's
 * first tag is "outside", and then each class has "begins" and "continues".
 */
export const LAYERS = {
  names: ["person", "place", "organization", "facility"],
  words: ["content"],
  frame: ["cue", "source", "relay", "description"],
  post: ["role", "employer"],
  /** Within quotation marks: somebody's words, and not a title, a nickname or a scare quote. */
  marks: ["speech"],
  furniture: ["byline", "caption", "credit", "teaser", "footer"],
} as const;

export type Layer = keyof typeof LAYERS;
export type TagClass<L extends Layer = Layer> = (typeof LAYERS)[L][number];

export const LAYER_SIZES = Object.values(LAYERS).map((classes) => 2 * classes.length + 1);
export const TAGS = LAYER_SIZES.reduce((total, size) => total + size);

/** Where each class's "begins" is among a token's outputs. */
export const TAG = Object.fromEntries(
  Object.values(LAYERS).flatMap((classes, layer) => {
    const outside = LAYER_SIZES.slice(0, layer).reduce((total, size) => total + size, 0);
    return classes.map((name, i) => [name, outside + 2 * i + 1]);
  }),
) as Record<TagClass, number>;
