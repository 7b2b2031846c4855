/**
 * Weighs namesakes. A story names far places for their fame, and what is near its focus however
 * small. Each candidate of each name is tried as that focus, and the names' chances are averaged
 * over the foci.
 */
import { sum } from "../collections";
import type { Place } from "./gazetteer";

export interface Ambiguity {
  readonly candidates: readonly Place[];
  /** None for a hint, which may be no place at all. */
  readonly mentions: readonly unknown[];
  /** Whether the story is likely to happen there, as in a dateline. */
  readonly isDateline?: boolean;
  /** Whether the text gives its state or country, so that it is one of the candidates. */
  readonly isQualified?: boolean;
}

/**
 * Tuned on located news. A slope is the power to which a size is raised, `repeats` that of a count
 * of mentions, and `sure` the chance at which a name is located. The rest are odds, or multiply them.
 */
export const TUNING = {
  fameSlope: 1.3,
  localSlope: 0.4,
  focusSlope: 0.2,
  repeats: 1.8,
  region: 1.2,
  foreignRegion: 0.64,
  county: 0.046,
  sameCountry: 7.8,
  sameRegion: 14,
  near: 610,
  nearKm: 34,
  ownRegion: 35000,
  ownCountry: 73,
  unlisted: 0.064,
  falseHint: 3,
  countryFocus: 1.4,
  foreignFocus: 0.058,
  dateline: 11,
  noFocus: 4.9,
  noFocusGain: 4.5,
  namedAbroad: 91,
  shadowSlope: 0.21,
  outshone: 0.03,
  capital: 4,
  sure: 0.85,
};
/**
 * Only so many names, and so many candidates of each, may be the focus. That keeps a long article
 * linear.
 */
const [MOST_NAMES, MOST_FOCI] = [25, 15];
/** Where local news is in English, and regions are known by their names alone. */
const ENGLISH_SPEAKING = new Set(["US", "CA", "GB", "IE", "AU", "NZ", "IN"]);

const isEnglishSpeaking = ({ countryCode }: Place): boolean => ENGLISH_SPEAKING.has(countryCode);

export const isState = (place: Place): boolean =>
  place.kind === "region" && isEnglishSpeaking(place);

/** Known to every reader. */
export const isFamous = (place: Place): boolean =>
  place.kind === "capital" || prominence(place) > 1e6;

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

export const isNested = (a: Place, b: Place): boolean => holds(a, b) || holds(b, a);

/** In people, weighted by how well that kind of place is known. */
export function prominence(place: Place): number {
  const { kind, population } = place;
  const people = population + 500;
  if (kind === "town") return people;
  if (kind === "capital") return people * TUNING.capital;
  if (kind === "county") return people * TUNING.county;
  if (isState(place)) return (people + 1e6) * TUNING.region;
  if (kind === "region") return people * TUNING.foreignRegion;
  return kind === "country" ? Math.max(3e7, people * 10) : 3e8;
}

/** A candidate's weight from afar, and in a story that is local to it. */
interface Weighed {
  readonly place: Place;
  readonly fame: number;
  readonly standing: number;
  /** The weight of a story that happens there. */
  readonly asFocus: number;
}

function weigh(place: Place, name: Ambiguity, context: readonly Ambiguity[]): Weighed {
  const size = prominence(place);
  // A writer who means the lesser of one country's namesakes usually says so.
  const compatriots = name.candidates.filter((one) => one.countryCode === place.countryCode);
  const shadow = (size / Math.max(...compatriots.map(prominence))) ** TUNING.shadowSlope;
  const isOutshone =
    !["capital", "country"].includes(place.kind) &&
    compatriots.some((one) => one.kind === "capital" || (isState(one) && one !== place));
  const dimming = isOutshone ? TUNING.outshone : 1;
  const isNamedAbroad =
    !isEnglishSpeaking(place) &&
    context.some((other) => other !== name && isNested(other.candidates[0], place));
  const standing = (size / 1e4) ** TUNING.localSlope * shadow;
  return {
    place,
    fame: (size / 1e6) ** TUNING.fameSlope * dimming * (isNamedAbroad ? TUNING.namedAbroad : 1),
    standing: place.kind === "region" ? dimming : standing,
    asFocus: priorOf(place, name) * dimming,
  };
}

function priorOf(focus: Place, { mentions, isDateline }: Ambiguity): number {
  if (focus.kind === "country") return TUNING.countryFocus;
  const size = isWide(focus) ? 1 : (prominence(focus) / 1e4) ** TUNING.focusSlope;
  const stress =
    Math.max(1, mentions.length) ** TUNING.repeats * (isDateline ? TUNING.dateline : 1);
  return size * stress * (isEnglishSpeaking(focus) ? 1 : TUNING.foreignFocus);
}

/** How likely a place is to be named in a story with this focus, or with none. */
function oddsOf({ place, fame, standing }: Weighed, focus: Place | undefined): number {
  if (!focus) return fame * TUNING.noFocusGain;
  if (focus.countryCode !== place.countryCode) return fame;
  const atHome = fame * TUNING.sameCountry;
  if (place.kind === "country") return atHome + TUNING.ownCountry;
  const isInRegion = Number(!!focus.region && focus.region === place.region);
  if (place.kind === "region") return atHome + standing * isInRegion * TUNING.ownRegion;
  const nearness = isWide(focus) ? 0 : Math.exp(-kilometres(focus, place) / TUNING.nearKm);
  return atHome + standing * (nearness * TUNING.near + isInRegion * TUNING.sameRegion);
}

/** The odds that a name is none of its candidates. A common name has more that are not listed. */
function oddsOfOther({ mentions, candidates, isQualified }: Ambiguity): number {
  if (isQualified) return 0;
  return mentions.length ? TUNING.unlisted * candidates.length : TUNING.falseHint;
}

/**
 * For each name, the chance of each candidate. What is left of 1 is the chance of a place that the
 * gazetteer lacks.
 */
export function weighNamesakes(names: readonly Ambiguity[]): number[][] {
  const context = names.filter(({ candidates }) => candidates.length).slice(0, MOST_NAMES);
  const weighed = new Map(
    names.map((name) => [name, name.candidates.map((place) => weigh(place, name, context))]),
  );
  const given = (focus: Place | undefined, name: Ambiguity): { odds: number[]; total: number } => {
    const odds = (weighed.get(name) ?? []).map((candidate) => oddsOf(candidate, focus));
    return { odds, total: sum(odds) + oddsOfOther(name) };
  };
  const foci = [
    { focus: undefined, prior: TUNING.noFocus },
    ...context.flatMap((name) =>
      (weighed.get(name) ?? [])
        .filter(({ place }) => place.countryCode)
        .slice(0, MOST_FOCI)
        .map(({ place, asFocus }) => ({ focus: place, prior: asFocus })),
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
