import { byFrequency, groupBy, maxBy, sum, unique } from "../collections";
import { isGeneric } from "../names/bodyName";
import type { Actor, Group } from "../names/cast";
import type { Name } from "../names/mentions";
import { type Page, phraseOf } from "../text/page";
import { isCapitalised } from "../text/tokens";
import { type Gazetteer, type Place, placeKey } from "./gazetteer";

interface Toponym {
  readonly mentions: Name[];
  readonly candidates: readonly Place[];
  chances: number[];
}

const MOST_CANDIDATES = 30;
/** Only so many of an article's names give context, which keeps a long one linear. */
const MOST_CONTEXT = 25;
const SURE = 0.7;
const HINT_TOKENS = 1500;
/** Elsewhere, regions are too often named after towns and people to be a hint. */
const HINTING = /^(US|CA|AU|GB|IN)$/;
const [NEAR_KM, SAME_SPOT_KM] = [200, 150];
/** The score of "a place that the gazetteer lacks". A town of 4,500 with no support in the article scores the same. */
const UNLISTED = 3.7;

const DIRECTION = /^((north|south|east|west|central)(east|west)?(ern)?|downtown|greater|rural|upstate|occupied) /;
const KIND_WORD =
  /^(city|state|province|town) of | (city|state|province|region|district|town|township|village|prefecture|governorate|department|municipality)$/;

function kilometres(a: Place, b: Place): number {
  const across = (a.longitude - b.longitude) * Math.cos(((a.latitude + b.latitude) * Math.PI) / 360);
  return 111 * Math.hypot(a.latitude - b.latitude, across);
}

const isWide = ({ kind }: Place): boolean => kind === "country" || kind === "region";

const holds = (outer: Place, inner: Place): boolean =>
  isWide(outer) &&
  outer.countryCode === inner.countryCode &&
  outer.kind !== inner.kind &&
  (outer.kind === "country" || outer.region === inner.region);

function prominence({ kind, population }: Place): number {
  if (kind === "continent" || kind === "sea") return 9.5;
  if (kind === "country") return Math.max(7.5, Math.log10(population + 1) + 1.7);
  if (kind === "area") return 7.5;
  return Math.log10(population + 500) + (kind === "capital" ? 1.2 : kind === "region" ? -0.15 : 0);
}

/** How much one place in an article speaks for another. */
function support(other: Place, place: Place): number {
  if (holds(other, place)) return other.kind === "region" ? 3 : 1.2;
  if (holds(place, other)) return place.kind === "region" ? 1.6 : 0.8;
  if (!isWide(other) && !isWide(place) && kilometres(other, place) < NEAR_KM) return 2.4;
  if (other.countryCode !== place.countryCode) return 0;
  return other.region && other.region === place.region ? 2 : 0.6;
}

function candidatesFor(name: string, gazetteer: Gazetteer): Place[] {
  const key = placeKey(name);
  const keys = [key, key.replace(KIND_WORD, ""), key.replace(DIRECTION, ""), key.replace(DIRECTION, "").replace(KIND_WORD, "")];
  const found = keys.map((form) => gazetteer.find(form)).find((places) => places.length) ?? [];
  const regions = /\b(state|province)\b/.test(key) ? found.filter(({ kind }) => kind === "region") : [];
  return (regions.length ? regions : found).toSorted((a, b) => prominence(b) - prominence(a));
}

function toponyms(page: Page, names: readonly Name[], gazetteer: Gazetteer): Toponym[] {
  const nameFrom = new Map(names.map((name) => [name.from, name]));
  return [...groupBy(names, (name) => placeKey(phraseOf(page, name))).values()].map((mentions) => {
    let candidates = mentions.every(({ facility }) => facility) ? [] : candidatesFor(phraseOf(page, mentions[0]), gazetteer);
    // "Paris, Texas" settles it. So does "Smallville, Texas", where only other states have a Smallville. A list does not.
    const qualifier = mentions.flatMap(({ to }) => (page.tokens[to]?.text === "," ? (nameFrom.get(to + 1) ?? []) : []))[0] as
      Name | undefined;
    const outers = qualifier ? gazetteer.find(placeKey(phraseOf(page, qualifier))).filter(isWide) : [];
    const inside = candidates.filter((place) => outers.some((outer) => holds(outer, place)));
    const minor = candidates.every((place) => !isWide(place) && place.population < 100_000);
    if (inside.length ? candidates[0].kind !== "country" || page.tokens[qualifier?.to ?? 0]?.text !== "and" : outers.length && minor)
      candidates = inside;
    return { mentions, candidates: candidates.slice(0, MOST_CANDIDATES), chances: [] };
  });
}

/** Regions and countries that the article names in passing: in a body's name, or as "Kenyan". They give context only. */
function hints(page: Page, names: readonly Name[], gazetteer: Gazetteer): Toponym[] {
  const isPlace = new Set(names.flatMap(({ from, to }) => [from, to - 1]));
  const written = new Set(names.map((name) => phraseOf(page, name)));
  const words = page.tokens
    .slice(0, HINT_TOKENS)
    .flatMap((token, i) =>
      isCapitalised(token) && !isPlace.has(i) && token.text.length > 3
        ? [isCapitalised(page.tokens[i + 1]) ? `${token.text} ${page.tokens[i + 1].text}` : [], token.text].flat()
        : [],
    );
  return unique(words)
    .filter((word) => !written.has(word))
    .flatMap((word) => {
      const key = placeKey(word);
      const candidates = [...gazetteer.findByAdjective(key), ...gazetteer.find(key)]
        .filter((place) => isWide(place) && (place.kind === "country" || HINTING.test(place.countryCode)))
        .slice(0, 1);
      return candidates.length ? [{ mentions: [], candidates, chances: [1] }] : [];
    });
}

function weigh(toponym: Toponym, context: readonly Toponym[]): number[] {
  const odds = toponym.candidates.map((place) => {
    const backing = context.map((other) =>
      other === toponym ? 0 : sum(other.chances.map((chance, i) => (chance > 0.02 ? chance * support(other.candidates[i], place) : 0))),
    );
    const [first = 0, second = 0, third = 0] = backing.sort((a, b) => b - a);
    return Math.exp(2 * (prominence(place) + first + second * 0.75 + third * 0.4 - UNLISTED));
  });
  const total = sum(odds) + 1;
  return odds.map((value) => value / total);
}

/** The likeliest candidate, if it and those at much the same spot (a city and its province) are likely enough. */
function choose({ candidates, chances }: Toponym): Place | undefined {
  const best = candidates[maxBy(chances.keys(), (i) => chances[i]) ?? 0] as Place | undefined;
  return best &&
    sum(
      chances.filter((_, i) => kilometres(candidates[i], best) < SAME_SPOT_KM || holds(candidates[i], best) || holds(best, candidates[i])),
    ) >= SURE
    ? best
    : undefined;
}

/** Groups an article's place names, and locates each by its prominence and by the others. */
export function locatePlaces(page: Page, names: readonly Name[], gazetteer: Gazetteer): (Group & { place?: Place })[] {
  const all = toponyms(page, names, gazetteer);
  const context = all
    .filter(({ candidates }) => candidates.length)
    .concat(hints(page, names, gazetteer))
    .slice(0, MOST_CONTEXT);
  // Ambiguous names start out even, so that two small towns near each other can find one another.
  for (const toponym of all) toponym.chances = weigh(toponym, []).map((chance, _, each) => 0.9 * chance + 0.1 / each.length);
  for (let round = 0; round < 2; round++) for (const toponym of all) toponym.chances = weigh(toponym, context);
  const located = all.map((toponym) => ({ mentions: toponym.mentions, place: choose(toponym) }));
  return [...groupBy(located, (one) => (one.place ? JSON.stringify(one.place) : one)).values()].map((same) => {
    const mentions = same.flatMap((one) => one.mentions).sort((a, b) => a.from - b.from);
    return { name: same[0].place?.name ?? phraseOf(page, mentions[0]), mentions, place: same[0].place };
  });
}

/** Tells one country's "Foreign Ministry" from another's: by the word before it, or else by what the article is about. */
export function assignCountries(page: Page, bodies: readonly Actor[], places: readonly Actor[], gazetteer: Gazetteer): void {
  const main = byFrequency(places.flatMap(({ place, mentions }) => (place?.country ? mentions.map(() => place.country) : [])))[0] as
    string | undefined;
  const ownerBefore = ({ from }: Name): string[] => {
    const to = page.tokens[from - 1]?.text === "'s" ? from - 1 : from;
    const keys = [2, 1].filter((length) => length <= to).map((length) => placeKey(phraseOf(page, { from: to - length, to })));
    return keys
      .flatMap((key) => [...gazetteer.find(key), ...gazetteer.findByAdjective(key)])
      .filter(({ kind }) => kind === "country")
      .map(({ name }) => name);
  };
  for (const body of bodies) if (isGeneric(body.name)) body.country = body.mentions.flatMap(ownerBefore)[0] ?? main;
}
