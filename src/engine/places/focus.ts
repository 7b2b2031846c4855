/**
 * Weighs namesakes. A story happens somewhere, and names what is near there far more often than its
 * size would suggest. Each candidate of each name is tried as that focus, and the names' chances
 * are averaged over the foci.
 */
import { sum } from "../collections";
import type { Place } from "./gazetteer";

export interface Ambiguity {
  readonly candidates: readonly Place[];
  /** Whether the story is likely to happen there, as in a dateline. */
  readonly isDateline?: boolean;
  /** Whether it is one of the candidates for certain. */
  readonly isCertain?: boolean;
}

/**
 * Tuned on located news. Sizes are in powers of ten of population; the others multiply a
 * candidate's odds.
 */
export const TUNING = {
  steepness: 1.2,
  capitalSize: 0.6,
  regionSize: 0.25,
  countySize: -1,
  unlistedSize: 2.2,
  near: 7300,
  nearKm: 27,
  sameRegion: 90,
  sameCountry: 4,
  ownRegion: 900,
  otherRegion: 15,
  ownCountry: 9,
  /** What each name pays for a focus that it is not near. */
  focusCost: 0.66,
  unlistedNear: 45,
  dateline: 5,
  noFocus: 45,
  sure: 0.63,
};
/**
 * Only so many names, and so many candidates of each, may be the focus. That keeps a long article
 * linear.
 */
const [MOST_NAMES, MOST_FOCI] = [25, 15];

export function kilometres(a: Place, b: Place): number {
  const across =
    (a.longitude - b.longitude) * Math.cos(((a.latitude + b.latitude) * Math.PI) / 360);
  return 111 * Math.hypot(a.latitude - b.latitude, across);
}

export const isWide = ({ kind }: Place): boolean => kind === "country" || kind === "region";

export const holds = (outer: Place, inner: Place): boolean =>
  isWide(outer) &&
  outer.countryCode === inner.countryCode &&
  outer.kind !== inner.kind &&
  (outer.kind === "country" || outer.region === inner.region);

export function prominence({ kind, population }: Place): number {
  if (kind === "continent" || kind === "sea") return 9.5;
  if (kind === "country") return Math.max(7.5, Math.log10(population + 1) + 1.7);
  if (kind === "area") return 7.5;
  const bonus = {
    capital: TUNING.capitalSize,
    region: TUNING.regionSize,
    county: TUNING.countySize,
    town: 0,
  };
  return Math.log10(population + 500) + bonus[kind];
}

/** How much likelier a place is to be named in a story with this focus. */
function pull(focus: Place, place: Place): number {
  if (focus.countryCode !== place.countryCode || !place.countryCode) return 1;
  if (place.kind === "country") return TUNING.ownCountry;
  const isInRegion = !!focus.region && focus.region === place.region;
  if (place.kind === "region") return isInRegion ? TUNING.ownRegion : TUNING.otherRegion;
  const nearness = isWide(focus)
    ? 0
    : TUNING.near * Math.exp(-kilometres(focus, place) / TUNING.nearKm);
  return nearness + (isInRegion ? TUNING.sameRegion : TUNING.sameCountry);
}

const oddsOf = (place: Place): number =>
  Math.exp(TUNING.steepness * (prominence(place) - TUNING.unlistedSize));

/**
 * For each name, the chance of each candidate. What is left of 1 is the chance of a place that the
 * gazetteer lacks.
 */
export function weighNamesakes(names: readonly Ambiguity[]): number[][] {
  const context = names.filter(({ candidates }) => candidates.length).slice(0, MOST_NAMES);
  const sizes = new Map(names.map((name) => [name, name.candidates.map(oddsOf)]));
  const given = (focus: Place | undefined, name: Ambiguity): { odds: number[]; total: number } => {
    const own = sizes.get(name) ?? [];
    const odds = focus
      ? own.map((size, i) => size * TUNING.focusCost * pull(focus, name.candidates[i]))
      : own;
    const unlisted = focus ? TUNING.focusCost * TUNING.unlistedNear : 1;
    return { odds, total: sum(odds) + (name.isCertain ? 0 : unlisted) };
  };
  const foci = [
    { focus: undefined, prior: TUNING.noFocus },
    ...context.flatMap(({ candidates, isDateline }) =>
      candidates
        .slice(0, MOST_FOCI)
        .map((focus) => ({ focus, prior: isDateline ? TUNING.dateline : 1 })),
    ),
  ];
  const scores = foci.map(
    ({ focus, prior }) =>
      Math.log(prior) + sum(context.map((name) => Math.log(given(focus, name).total))),
  );
  const best = Math.max(...scores);
  const likely = foci
    .map(({ focus }, i) => ({ focus, weight: Math.exp(scores[i] - best) }))
    .filter(({ weight }) => weight > 0.002);
  const whole = sum(likely.map(({ weight }) => weight));
  return names.map((name) => {
    const chances = name.candidates.map(() => 0);
    for (const { focus, weight } of likely) {
      const { odds, total } = given(focus, name);
      for (let i = 0; i < odds.length; i++) chances[i] += (weight / whole) * (odds[i] / total);
    }
    return chances;
  });
}
