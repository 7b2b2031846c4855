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

export const outletKey = (outlet: string): string =>
  plainKey(KNOWN_NAMES.get(plainKey(outlet)) ?? outlet);

function bestName(spellings: readonly string[]): string {
  const ranked = byFrequency(spellings);
  const name = ranked.find((one) => !DOMAIN.test(one)) ?? ranked[0];
  return KNOWN_NAMES.get(plainKey(name)) ?? name;
}

/** The one name for each way of writing an outlet. Of the user's merges, later ones go first. */
export function publishersOf(
  written: readonly string[],
  merges: readonly OutletMerge[],
): Map<string, string> {
  const names = new Map([...groupBy(written, outletKey)].map(([key, own]) => [key, bestName(own)]));
  for (const { from, to } of merges) {
    const merged = names.get(outletKey(from)) ?? from;
    for (const [key, name] of names) {
      if (name === merged || key === outletKey(to)) names.set(key, to);
    }
  }
  return new Map(unique(written).map((outlet) => [outlet, names.get(outletKey(outlet)) ?? outlet]));
}
