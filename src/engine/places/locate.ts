import { byFrequency, groupBy, maxBy, sum, unique } from "../collections";
import { isGeneric } from "../names/bodyName";
import type { Actor, Group } from "../names/actor";
import type { Name } from "../names/mentions";
import { type Page, phraseOf } from "../text/page";
import { isCapitalised } from "../text/tokens";
import { isFamous, isNested, isState, isWide, kilometres, TUNING, weighNamesakes } from "./focus";
import { type Gazetteer, type Place, placeKey } from "./gazetteer";
import { findToponyms, type Toponym } from "./toponyms";

const MOST_POSSIBLE = 10;
/** Only so many names can bear out another, which keeps a long article linear. */
const MOST_WITNESSES = 100;
const HINT_TOKENS = 1500;
const SAME_SPOT_KM = 150;
/** In people. Anything smaller is not located by its name alone, which may be any word. */
const [SMALL_TOWN, SMALL_REGION] = [5000, 1_000_000];

/**
 * Regions and countries that the article names in passing: in a body's name, as "Kenyan", or by its
 * pounds. They give context only.
 */
function hints(page: Page, names: readonly Name[], gazetteer: Gazetteer): Toponym[] {
  const isPlace = new Set(names.flatMap(({ from, to }) => [from, to - 1]));
  const written = new Set(names.map((name) => phraseOf(page, name)));
  const words = page.tokens.slice(0, HINT_TOKENS).flatMap((token, i) => {
    if (token.text.startsWith("£")) return ["British"];
    if (!isCapitalised(token) || isPlace.has(i) || token.text.length <= 3) return [];
    const next = page.tokens[i + 1];
    return isCapitalised(next) ? [`${token.text} ${next.text}`, token.text] : [token.text];
  });
  return unique(words)
    .filter((word) => !written.has(word))
    .map(placeKey)
    .flatMap((key) => {
      const places = [...gazetteer.findByAdjective(key), ...gazetteer.find(key)];
      const area = places.find((place) => place.kind === "country" || isState(place));
      return area ? [{ mentions: [], candidates: [area] }] : [];
    });
}

/**
 * The likeliest candidate, if it and those at much the same spot (a city and its province) are
 * likely enough.
 */
function choose(candidates: readonly Place[], chances: readonly number[]): Place | undefined {
  const best = candidates.at(maxBy(chances.keys(), (i) => chances[i]) ?? 0);
  if (!best) return undefined;
  const isMuchTheSame = (other: Place): boolean =>
    kilometres(other, best) < SAME_SPOT_KM || isNested(other, best);
  return sum(chances.filter((_, i) => isMuchTheSame(candidates[i]))) >= TUNING.sure
    ? best
    : undefined;
}

/** Whether a place is too slight to be believed, with only these others in its article. */
function lacksSupport(
  place: Place,
  namesakes: readonly Place[],
  others: readonly Place[],
): boolean {
  const inCountry = others.filter(({ countryCode }) => countryCode === place.countryCode);
  const inRegion = inCountry.filter(({ region }) => region === place.region);
  if (place.kind === "region")
    return !isState(place) && place.population < SMALL_REGION && !inCountry.length;
  if (place.kind !== "town" || isFamous(place)) return false;
  // A Texan who flies to Paris has most likely left Texas.
  if (namesakes.some(isFamous)) return inRegion.every(isWide);
  return place.population < SMALL_TOWN && !inRegion.length;
}

/** Groups an article's place names, and locates each by its prominence and by the others. */
export function locatePlaces(
  page: Page,
  names: readonly Name[],
  gazetteer: Gazetteer,
): (Group & { place?: Place; possiblePlaces?: readonly Place[] })[] {
  const context = [...findToponyms(page, names, gazetteer), ...hints(page, names, gazetteer)];
  const chances = weighNamesakes(context);
  const likeliest = context.map(({ candidates }, i) => choose(candidates, chances[i]));
  const witnesses = likeliest.filter((place) => !!place).slice(0, MOST_WITNESSES);
  const believed = context.map(({ candidates, isQualified }, i) => {
    const place = likeliest[i];
    if (!place || isQualified) return place;
    const others = witnesses.filter((other) => other !== place);
    return lacksSupport(place, candidates, others) ? undefined : place;
  });
  const located = context
    .map(({ mentions, candidates }, i) => ({
      mentions,
      place: believed[i],
      candidates: candidates.toSorted(
        (a, b) => chances[i][candidates.indexOf(b)] - chances[i][candidates.indexOf(a)],
      ),
    }))
    .filter(({ mentions }) => mentions.length);
  return [...groupBy(located, (one) => (one.place ? JSON.stringify(one.place) : one)).values()].map(
    (same) => {
      const mentions = same.flatMap((one) => one.mentions).sort((a, b) => a.from - b.from);
      const [{ place, candidates }] = same;
      const possiblePlaces = place ? undefined : candidates.slice(0, MOST_POSSIBLE);
      return { name: place?.name ?? phraseOf(page, mentions[0]), mentions, place, possiblePlaces };
    },
  );
}

/**
 * Tells one country's "Foreign Ministry" from another's: by the word before it, or else by what the
 * article is about.
 */
export function assignCountries(
  page: Page,
  bodies: readonly Actor[],
  places: readonly Actor[],
  gazetteer: Gazetteer,
): void {
  const main = byFrequency(
    places.flatMap(({ place, mentions }) =>
      place?.country ? mentions.map(() => place.country) : [],
    ),
  )[0] as string | undefined;
  const ownerBefore = ({ from }: Name): string[] => {
    const to = page.tokens[from - 1]?.text === "'s" ? from - 1 : from;
    const keys = [2, 1]
      .filter((length) => length <= to)
      .map((length) => placeKey(phraseOf(page, { from: to - length, to })));
    return keys
      .flatMap((key) => [...gazetteer.find(key), ...gazetteer.findByAdjective(key)])
      .filter(({ kind }) => kind === "country")
      .map(({ name }) => name);
  };
  for (const body of bodies)
    if (isGeneric(body.name)) body.country = body.mentions.flatMap(ownerBefore)[0] ?? main;
}
