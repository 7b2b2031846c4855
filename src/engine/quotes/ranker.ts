export type Question = "speech" | "cue" | "source" | "speaker";

export interface Option<T> {
  readonly value: T;
  readonly features: readonly string[];
}

export interface Ranked<T> {
  readonly value: T;
  readonly chance: number;
}

/**
 * Orders the possible answers to a question, likeliest first. `subject` is what it is about, which
 * only training needs.
 */
export type Ranker = <T>(
  question: Question,
  subject: unknown,
  options: readonly Option<T>[],
) => Ranked<T>[];

export type Weights = Record<Question, Record<string, number>>;

export function softmax(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - highest));
  const total = odds.reduce((a, b) => a + b);
  return odds.map((value) => value / total);
}

/** A log-linear model for each question. */
export function linearRanker(weights: Weights): Ranker {
  const tables = new Map(
    Object.entries(weights).map(([question, table]) => [question, new Map(Object.entries(table))]),
  );
  return (question, _, options) => {
    const table = tables.get(question);
    const chances = softmax(
      options.map(({ features }) =>
        features.reduce((score, feature) => score + (table?.get(feature) ?? 0), 0),
      ),
    );
    return options
      .map(({ value }, i) => ({ value, chance: chances[i] }))
      .sort((a, b) => b.chance - a.chance);
  };
}

/** A count on a rough logarithmic scale: 0, 1, 2, 3, 4–5, 6–8 and so on. */
export const scale = (count: number): number =>
  count < 4
    ? Math.max(0, count)
    : Math.min(12, 4 + Math.floor(Math.log(count / 4) / Math.log(1.5)));

/** A probability as one of five steps, finer near the ends. */
export const step = (chance: number): number =>
  [0.05, 0.3, 0.7, 0.95].filter((bound) => chance > bound).length;

/** The names of the conditions that hold. */
export const flags = (conditions: Record<string, unknown>): string[] =>
  Object.keys(conditions).filter((name) => conditions[name]);
