/** Decides which ways of writing an outlet are one outlet. */
import { byFrequency, groupBy, unique } from "../engine/collections";
import { wordKeys } from "../engine/text/words";

export interface OutletMerge {
  readonly from: string;
  readonly to: string;
}

/** Short forms that the rules below cannot work out, or that may never stand beside the name. */
const KNOWN = {
  "Associated Press": ["AP"],
  "Agence France-Presse": ["AFP"],
  Reuters: ["Thomson Reuters"],
  "United Press International": ["UPI"],
  "Inter Press Service": ["IPS"],
  "Press Trust of India": ["PTI"],
  "Australian Associated Press": ["AAP"],
  "The New York Times": ["NYT", "nytimes"],
  "Los Angeles Times": ["latimes"],
  "The Wall Street Journal": ["WSJ"],
  "Financial Times": ["FT"],
};

const DOMAIN =
  /^(?:https?:\/\/)?(?:[\w-]+\.)*?([\w-]+)(?:\.(?:co|com|org|net|gov))?\.[a-z]{2,6}\/?$/i;

/** "The Coast Courier", "Coast Courier Online" and "coastcourier.com" have one key. */
function plainKey(outlet: string): string {
  const letters = wordKeys(DOMAIN.exec(outlet)?.[1] ?? outlet).join("");
  return letters.replace(/^the(?=.{3})/, "").replace(/(?<=..)(news|online)$/, "");
}

const KNOWN_NAMES = new Map(
  Object.entries(KNOWN).flatMap(([name, forms]) =>
    [name, ...forms].map((form) => [plainKey(form), name]),
  ),
);

/** Databases put a place after a name: "Financial Times (London, England)". */
const PLACE = /(?<=\S) ?\(([^(),]+)[^()]*\)$/;

const withoutPlace = (outlet: string): string => outlet.replace(PLACE, "");
const placeKey = (outlet: string): string => wordKeys(PLACE.exec(outlet)?.[1] ?? "").join("");
const knownName = (outlet: string): string | undefined =>
  KNOWN_NAMES.get(plainKey(withoutPlace(outlet)));
const nameKey = (outlet: string): string => plainKey(knownName(outlet) ?? withoutPlace(outlet));

export const outletKey = (outlet: string): string =>
  knownName(outlet) ? nameKey(outlet) : nameKey(outlet) + placeKey(outlet);

/** A name and that name with a place are one outlet, unless it comes with several places. */
function spellingsOfEach(written: readonly string[]): string[][] {
  return [...groupBy(written, nameKey).values()].flatMap((namesakes) => {
    const places = unique(namesakes.map(placeKey).filter(Boolean));
    return places.length > 1 ? [...groupBy(namesakes, outletKey).values()] : [namesakes];
  });
}

function bestName(spellings: readonly string[]): string {
  const ranked = byFrequency(spellings);
  const inWords = ranked.filter((one) => !DOMAIN.test(one));
  const name = inWords.find((one) => !PLACE.test(one)) ?? inWords.at(0) ?? ranked[0];
  return knownName(name) ?? name;
}

/** The one name for each way of writing an outlet. Of the user's merges, later ones go first. */
export function publishersOf(
  written: readonly string[],
  merges: readonly OutletMerge[],
): Map<string, string> {
  const names = new Map<string, string>();
  for (const spellings of spellingsOfEach(written)) {
    const name = bestName(spellings);
    for (const spelling of unique(spellings)) names.set(outletKey(spelling), name);
  }
  for (const { from, to } of merges) {
    const merged = names.get(outletKey(from)) ?? from;
    const kept = names.get(outletKey(to));
    for (const [key, name] of names) {
      if (name === merged || name === kept) names.set(key, to);
    }
  }
  return new Map(unique(written).map((outlet) => [outlet, names.get(outletKey(outlet)) ?? outlet]));
}
