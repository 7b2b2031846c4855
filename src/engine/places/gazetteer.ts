import { memoizeRecent } from "../collections";
import { SortedTable } from "../sortedTable";
import { wordKeys } from "../text/words";

export type PlaceKind =
  "continent" | "area" | "sea" | "country" | "region" | "county" | "capital" | "town";

export interface Place {
  readonly name: string;
  readonly kind: PlaceKind;
  /** The first-level region that holds it, or that it is. */
  readonly region: string;
  readonly country: string;
  readonly countryCode: string;
  readonly latitude: number;
  readonly longitude: number;
  /** For a region or country, that of its towns. */
  readonly population: number;
}

const SHORT_FORMS = new Map([
  ["st", "saint"],
  ["ste", "sainte"],
  ["mt", "mount"],
  ["ft", "fort"],
]);

export const placeKey = (name: string): string =>
  wordKeys(name.replace(/[.'’]/g, ""))
    .map((word) => SHORT_FORMS.get(word) ?? word)
    .join(" ")
    .replace(/^the /, "");

export const adjectiveKey = (key: string): string => `~${key}`;

export const placeLine = (key: string, place: Place): string =>
  [
    key,
    place.name,
    place.kind,
    place.region,
    place.country,
    place.countryCode,
    place.latitude,
    place.longitude,
    place.population,
  ].join("\t");

export class Gazetteer {
  private readonly table: SortedTable;

  constructor(lines: Buffer) {
    this.table = new SortedTable(lines);
  }

  /** Every place that goes by a key from `placeKey`. */
  readonly find = memoizeRecent((key): readonly Place[] =>
    this.table.get(key).map((line) => {
      const [name, kind, region, country, countryCode, ...numbers] = line.split("\t");
      const [latitude, longitude, population] = numbers.map(Number);
      return {
        name,
        kind: kind as PlaceKind,
        region,
        country,
        countryCode,
        latitude,
        longitude,
        population,
      };
    }),
  );

  /** Countries by words such as "Kenyan". */
  findByAdjective(key: string): readonly Place[] {
    return this.find(adjectiveKey(key));
  }

  /** Whether a longer name starts with these words. */
  continues(key: string): boolean {
    return this.table.hasKeyStartingWith(`${key} `);
  }
}
