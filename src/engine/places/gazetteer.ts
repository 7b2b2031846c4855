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
  /** For a region or country, that of its towns. A capital has at least a share of its country's. */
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

/** For villages and short forms, which are too like other words to be a sign that a name is a place. */
export const minorKey = (key: string): string => `+${key}`;

export function placeLine(key: string, place: Place): string {
  const { name, kind, region, country, countryCode, latitude, longitude, population } = place;
  const values = [name, kind, region, country, countryCode, latitude, longitude, population];
  return [key, ...values].join("\t");
}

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
      const where = { region, country, countryCode, latitude, longitude };
      return { name, kind: kind as PlaceKind, ...where, population };
    }),
  );

  /** With the minor places, for a name that is known to be a place. */
  findAll(key: string): readonly Place[] {
    return [...this.find(key), ...this.find(minorKey(key))];
  }

  /** Countries by words such as "Kenyan", the largest first. */
  findByAdjective(key: string): readonly Place[] {
    return this.find(adjectiveKey(key)).toSorted((a, b) => b.population - a.population);
  }

  /** Whether a longer name starts with these words. */
  continues(key: string): boolean {
    return this.table.hasKeyStartingWith(`${key} `);
  }
}
