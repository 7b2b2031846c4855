/** How often the model was right, on a sample that the user has reviewed. */
import { groupBy, unique } from "../../engine/collections";
import type { Anchor } from "../../engine/corrections/anchors";
import { type Naming, namingKey } from "../aliases";
import type { Article, Citation } from "../article";

export interface Draw {
  readonly size: number;
  readonly seed: string;
  /** What it was drawn from, in words. It is empty for all the quotes. */
  readonly filters: string;
}

/** A quote that was reviewed as part of a sample. Its corrections give the verdict. */
export interface Sampled {
  readonly kind: "sampled";
  readonly anchors: readonly Anchor[];
  readonly draw: Draw;
  /**
   * The speaker that the model gave with no correction in the article. It is null for unknown, and
   * absent where the quote is one that the user marked.
   */
  readonly found?: Naming | null;
  /** The version of Newsmark. */
  readonly release: string;
}

export type Outcome = "right" | "wrongSpeaker" | "noSpeaker" | "notQuote";

export interface Accuracy extends Record<Outcome, number> {
  readonly draw: Draw;
  readonly releases: readonly string[];
  readonly reviewed: number;
}

/** A larger draw of the same series holds all of a smaller one. */
export const seriesOf = ({ seed, filters }: Draw): string => JSON.stringify([seed, filters]);

/** `citation` is the quote as it now is, if it is one. Undefined where the model never found it. */
export function outcomeOf(
  { found }: Sampled,
  { analysis, identities }: Article,
  citation: Citation | undefined,
): Outcome | undefined {
  if (found === undefined) return undefined;
  if (!citation) return "notQuote";
  if (!found) return "noSpeaker";
  const { speaker } = citation;
  if (!speaker) return "wrongSpeaker";
  const isFound = (name: string): boolean => namingKey({ ...found, name }) === namingKey(found);
  const meant = identities.filter((_, i) => namingKey(analysis.entities[i]) === namingKey(found));
  // A confirmation may have put a full name in place of the article's surname.
  const isRight = meant.length
    ? meant.some(({ id }) => id === speaker.id)
    : [speaker.name, ...speaker.aliases].some(isFound);
  return isRight ? "right" : "wrongSpeaker";
}

const Z_95 = 1.959964;

/** Wilson's 95% interval for a share, which holds near 0 and 1 and for small samples. */
export function intervalOf(hits: number, trials: number): [low: number, high: number] {
  const spread = Z_95 ** 2;
  const middle = (hits + spread / 2) / (trials + spread);
  const margin =
    (Z_95 * Math.sqrt((hits * (trials - hits)) / trials + spread / 4)) / (trials + spread);
  return [Math.max(0, middle - margin), Math.min(1, middle + margin)];
}

/** A sampled quote that has a verdict. */
export interface Reviewed {
  readonly entry: Sampled & { readonly made: string };
  /** That of its citation, if it is still a quote. */
  readonly id?: string;
  /** Absent for a quote that the user marked, and the model did not find. */
  readonly outcome?: Outcome;
}

function accuracyAmong(series: readonly Reviewed[], draw: Draw): Accuracy {
  const own = series.filter(({ outcome }) => outcome).slice(0, draw.size);
  const times = (wanted: Outcome): number => own.filter(({ outcome }) => outcome === wanted).length;
  return {
    draw,
    releases: unique(own.map(({ entry }) => entry.release)),
    reviewed: own.length,
    right: times("right"),
    wrongSpeaker: times("wrongSpeaker"),
    noSpeaker: times("noSpeaker"),
    notQuote: times("notQuote"),
  };
}

/** That of one draw; or without it, of the latest draw in each series. */
export function accuracies(all: readonly Reviewed[], draw?: Draw): Accuracy[] {
  const wanted = all.filter(({ entry }) => !draw || seriesOf(entry.draw) === seriesOf(draw));
  return [...groupBy(wanted, ({ entry }) => seriesOf(entry.draw)).values()]
    .map((series) => accuracyAmong(series, draw ?? series[series.length - 1].entry.draw))
    .filter((accuracy) => accuracy.reviewed);
}
