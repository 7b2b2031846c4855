import { byFrequency, groupBy, maxBy, sum, unique } from "../collections";
import { isGeneric } from "../names/bodyName";
import type { Actor, Group } from "../names/actor";
import type { Name } from "../names/mentions";
import { type Page, phraseOf } from "../text/page";
import { isCapitalised } from "../text/tokens";
import { holds, isWide, kilometres, TUNING, weighNamesakes } from "./focus";
import { type Gazetteer, type Place, placeKey } from "./gazetteer";
import { findToponyms, type Toponym, WITH_KNOWN_REGIONS } from "./toponyms";

const MOST_POSSIBLE = 10;
const HINT_TOKENS = 1500;
const SAME_SPOT_KM = 150;
/** A town smaller than this is not located by its name alone. */
const SMALL_TOWN = 5000;

/**
 * Regions and countries that the article names in passing: in a body's name, or as "Kenyan". They
 * give context only.
 */
function hints(page: Page, names: readonly Name[], gazetteer: Gazetteer): Toponym[] {
  const isPlace = new Set(names.flatMap(({ from, to }) => [from, to - 1]));
  const written = new Set(names.map((name) => phraseOf(page, name)));
  const words = page.tokens
    .slice(0, HINT_TOKENS)
    .flatMap((token, i) =>
      isCapitalised(token) && !isPlace.has(i) && token.text.length > 3
        ? [
            isCapitalised(page.tokens[i + 1]) ? `${token.text} ${page.tokens[i + 1].text}` : [],
            token.text,
          ].flat()
        : [],
    );
  return unique(words)
    .filter((word) => !written.has(word))
    .flatMap((word) => {
      const key = placeKey(word);
      const candidates = [...gazetteer.findByAdjective(key), ...gazetteer.find(key)]
        .filter(
          (place) =>
            isWide(place) &&
            (place.kind === "country" || WITH_KNOWN_REGIONS.test(place.countryCode)),
        )
        .slice(0, 1);
      return candidates.length ? [{ mentions: [], candidates }] : [];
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
    kilometres(other, best) < SAME_SPOT_KM || holds(other, best) || holds(best, other);
  return sum(chances.filter((_, i) => isMuchTheSame(candidates[i]))) >= TUNING.sure
    ? best
    : undefined;
}

/** Groups an article's place names, and locates each by its prominence and by the others. */
export function locatePlaces(
  page: Page,
  names: readonly Name[],
  gazetteer: Gazetteer,
): (Group & { place?: Place; possiblePlaces?: readonly Place[] })[] {
  const all = findToponyms(page, names, gazetteer);
  const context = [...all, ...hints(page, names, gazetteer)];
  const chances = weighNamesakes(context);
  const likeliest = context.map(({ candidates }, i) => choose(candidates, chances[i]));
  const namesPerRegion = groupBy(
    likeliest,
    (place) => place && `${place.countryCode} ${place.region}`,
  );
  const isLoneHamlet = ({ kind, population, countryCode, region }: Place): boolean =>
    kind === "town" &&
    population < SMALL_TOWN &&
    namesPerRegion.get(`${countryCode} ${region}`)?.length === 1;
  // A city that is alone in its country, where the story's other places lie in the country of a
  // namesake, may be either.
  const isOutOfPlace = (place: Place, candidates: readonly Place[]): boolean => {
    const countries = new Set(
      likeliest.flatMap((other) => (other && other !== place ? [other.countryCode] : [])),
    );
    const isElsewhere = countries.size === 1 && !countries.has(place.countryCode);
    return (
      !isWide(place) &&
      isElsewhere &&
      candidates.some(({ countryCode }) => countries.has(countryCode))
    );
  };
  const located = all.map(({ mentions, candidates, isQualified }, i) => {
    const place = likeliest[i];
    const isDoubtful =
      place && !isQualified && (isLoneHamlet(place) || isOutOfPlace(place, candidates));
    return {
      mentions,
      isQualified,
      place: isDoubtful ? undefined : place,
      candidates: candidates.toSorted(
        (a, b) => chances[i][candidates.indexOf(b)] - chances[i][candidates.indexOf(a)],
      ),
    };
  });
  const namesPerCountry = groupBy(located, ({ place }) => place?.countryCode);
  return [...groupBy(located, (one) => (one.place ? JSON.stringify(one.place) : one)).values()].map(
    (same) => {
      const mentions = same.flatMap((one) => one.mentions).sort((a, b) => a.from - b.from);
      const [{ place, candidates, isQualified }] = same;
      const isBacked =
        place &&
        (isQualified ||
          candidates.length === 1 ||
          (namesPerCountry.get(place.countryCode)?.length ?? 0) > 1);
      const possiblePlaces = isBacked ? undefined : candidates.slice(0, MOST_POSSIBLE);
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
