/** An article's place names, each with the places that it could mean. */
import { groupBy } from "../collections";
import type { Name } from "../names/mentions";
import { DATELINE } from "../text/datelines";
import { openingOf, type Page, phraseOf } from "../text/page";
import { type Ambiguity, holds, isWide, kilometres, prominence } from "./focus";
import { type Gazetteer, type Place, placeKey } from "./gazetteer";

export interface Toponym extends Ambiguity {
  readonly mentions: Name[];
  /** Whether the text gives its state or country. */
  readonly isQualified?: boolean;
}

const MOST_CANDIDATES = 30;
/**
 * Only so many of an article's names can vouch for a small namesake, which keeps a long one linear.
 */
const MOST_WITNESSES = 25;
const NEIGHBOUR_KM = 60;
/** Elsewhere, regions are too often named after towns and people to be told by their names. */
export const WITH_KNOWN_REGIONS = /^(US|CA|AU|GB|IN)$/;

const DIRECTION =
  /^((north|south|east|west|central)(east|west)?(ern)?|downtown|greater|rural|upstate|occupied) /;
/** Some countries call their regions no more than this. */
const ONLY_DIRECTION =
  /^((far |upper |lower )?(north|south|east|west|central|centre|middle(?! east)) ?(east|west)?(ern)?|coast|capital)( coast)?$/;
const KIND_WORD =
  /^(city|state|province|town) of | (city|state|province|region|district|town|township|twp|village|prefecture|governorate|department|municipality)$/;
/** A few small towns are named like buildings. */
const BUILDING = / (house|hall|tower|palace|gate|square|center|centre|station|garden|bridge)$/;

const isRegion = ({ kind }: Place): boolean => kind === "region";
const isLocal = ({ kind }: Place): boolean => kind === "town" || kind === "county";

/** Known to every reader: a writer who meant a namesake would say so. */
function isFamous(place: Place): boolean {
  if (isRegion(place))
    return WITH_KNOWN_REGIONS.test(place.countryCode) && place.population > 200_000;
  if (place.kind === "capital") return place.population > 200_000;
  return !isLocal(place) || (place.kind === "town" && place.population > 1_000_000);
}

function candidatesFor(key: string, gazetteer: Gazetteer): Place[] {
  if (ONLY_DIRECTION.test(key)) return [];
  const keys = [
    key,
    key.replace(KIND_WORD, ""),
    key.replace(DIRECTION, ""),
    key.replace(DIRECTION, "").replace(KIND_WORD, ""),
  ];
  const found =
    keys
      .map((form) => gazetteer.find(form.replace(/ co$/, " county")))
      .find((places) => places.length) ?? [];
  const regions = /\b(state|province)\b/.test(key) ? found.filter(isRegion) : [];
  return (regions.length ? regions : found).toSorted((a, b) => prominence(b) - prominence(a));
}

class Wording {
  private readonly nameFrom: ReadonlyMap<number, Name>;
  private readonly nameEnds: ReadonlySet<number>;

  constructor(
    private readonly page: Page,
    names: readonly Name[],
    private readonly gazetteer: Gazetteer,
  ) {
    this.nameFrom = new Map(names.map((name) => [name.from, name]));
    this.nameEnds = new Set(names.map(({ to }) => to));
  }

  isDateline({ from }: Name): boolean {
    const { page } = this;
    const paragraph = page.paragraphs[page.tokens[from].paragraph];
    return paragraph.from === from && DATELINE.test(openingOf(page, paragraph, 100));
  }

  followsThe = ({ from }: Name): boolean => this.word(from - 1) === "the";

  /**
   * "Paris, Texas" settles it. So does "Smallville, Texas", where only other states have a
   * Smallville. A list does not.
   */
  settle({ from, to }: Name, candidates: readonly Place[]): readonly Place[] | undefined {
    const isState =
      this.word(to) === "state" || `${this.word(from - 2)} ${this.word(from - 1)}` === "state of";
    if (isState && candidates.some(isRegion)) return candidates.filter(isRegion);
    const qualifier = this.word(to) === "," ? this.nameFrom.get(to + 1) : undefined;
    if (!qualifier) return undefined;
    const outers = this.gazetteer.find(placeKey(phraseOf(this.page, qualifier))).filter(isWide);
    const inside = candidates.filter((place) => outers.some((outer) => holds(outer, place)));
    const next = qualifier.to + Number(this.word(qualifier.to) === ",");
    const isInList =
      this.nameFrom.has(next) || /^(and|or)$/.test(this.word(next)) || this.nameEnds.has(from - 1);
    if (inside.length) return isInList && candidates.some(isWide) ? undefined : inside;
    return outers.length &&
      candidates.every(({ kind, population }) => kind === "town" && population < 100_000)
      ? []
      : undefined;
  }

  private word(index: number): string {
    return this.page.tokens[index]?.text.toLowerCase() ?? "";
  }
}

/**
 * A capital, a state or a country comes before its namesakes, unless the article names one of their
 * neighbours.
 */
function withoutShadowed(toponym: Toponym, witnesses: readonly Toponym[]): Toponym {
  const famous = toponym.candidates.filter(isFamous);
  if (toponym.isCertain || !famous.length) return toponym;
  const others = witnesses.filter((other) => other !== toponym);
  const towns = others.flatMap(({ candidates, isCertain }) =>
    isCertain || !candidates.some(isFamous) ? candidates.slice(0, 3) : [],
  );
  const hasNeighbour = (place: Place): boolean =>
    towns.some(
      (town) =>
        isLocal(town) &&
        (isRegion(place) ? holds(place, town) : kilometres(place, town) < NEIGHBOUR_KM),
    );
  const capital = famous.find(({ kind }) => kind === "capital");
  const isOutshone = (place: Place): boolean =>
    !famous.includes(place) || (isRegion(place) && place.countryCode === capital?.countryCode);
  const otherFamous = others.flatMap(({ candidates }) => candidates.find(isFamous) ?? []);
  // A local story abroad needs no state for its own Paris.
  const couldBeHome = (place: Place): boolean =>
    famous.every(({ countryCode }) => countryCode !== place.countryCode) &&
    otherFamous.every(
      ({ countryCode, region }) => countryCode === place.countryCode && region === place.region,
    );
  const candidates = toponym.candidates.filter(
    (place) => !isOutshone(place) || hasNeighbour(place) || couldBeHome(place),
  );
  return { ...toponym, candidates, isCertain: true };
}

/** A name to which the article gives two different states is two toponyms. */
export function findToponyms(page: Page, names: readonly Name[], gazetteer: Gazetteer): Toponym[] {
  const wording = new Wording(page, names, gazetteer);
  const toponyms = [...groupBy(names, (name) => placeKey(phraseOf(page, name)))].flatMap(
    ([key, mentions]): Toponym[] => {
      const all = mentions.every(({ facility }) => facility) ? [] : candidatesFor(key, gazetteer);
      const readings = mentions.map((mention) => ({
        mention,
        settled: wording.settle(mention, all),
      }));
      const bare = readings.filter(({ settled }) => !settled).map(({ mention }) => mention);
      const qualified = groupBy(
        readings.filter(({ settled }) => settled),
        ({ settled }) => settled?.at(0),
      );
      const isDateline = mentions.some((mention) => wording.isDateline(mention));
      const isBuilding =
        BUILDING.test(key) &&
        all.every(({ population }) => population < 15_000) &&
        mentions.some(wording.followsThe);
      if (!qualified.size) return [{ mentions, candidates: isBuilding ? [] : all, isDateline }];
      // "Washington state" is so called to tell it from the capital in the same article.
      const keepsBareApart =
        bare.length > 0 &&
        all.some(({ kind }) => kind === "capital") &&
        [...qualified.keys()].every((one) => one && isRegion(one));
      const groups = [...qualified.values()].map((own, i): Toponym => {
        const joined = i === 0 && !keepsBareApart ? bare : [];
        return {
          mentions: [...own.map(({ mention }) => mention), ...joined],
          candidates: own[0].settled ?? [],
          isDateline,
          isCertain: true,
          isQualified: true,
        };
      });
      return keepsBareApart ? [...groups, { mentions: bare, candidates: all, isDateline }] : groups;
    },
  );
  const witnesses = toponyms.slice(0, MOST_WITNESSES);
  return toponyms
    .map((toponym) => withoutShadowed(toponym, witnesses))
    .map((one) => ({ ...one, candidates: one.candidates.slice(0, MOST_CANDIDATES) }));
}
