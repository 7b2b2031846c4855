/** An article's place names, each with the places that it could mean. */
import { groupBy } from "../collections";
import type { Name } from "../names/mentions";
import { DATELINE } from "../text/datelines";
import { openingOf, type Page, phraseOf } from "../text/page";
import { isCapitalised } from "../text/tokens";
import { wordSet } from "../text/words";
import { type Ambiguity, holds, isState, isWide, prominence } from "./focus";
import { type Gazetteer, type Place, placeKey } from "./gazetteer";

export interface Toponym extends Ambiguity {
  readonly mentions: Name[];
}

const MOST_CANDIDATES = 30;
/** A town with this share of its region's people is what their common name means. */
const CHIEF_TOWN = 0.1;

const DIRECTION =
  /^((north|south|east|west|central)(east|west)?(ern)?|downtown|greater|rural|upstate|occupied) /;
/** Some countries call their regions no more than this. */
const ONLY_DIRECTION =
  /^((far |upper |lower )?(north|south|east|west|central|centre|middle(?! east)) ?(east|west)?(ern)?|coast|capital)( coast)?$/;
const KIND_WORD =
  /^(city|state|province|town) of | (city|state|province|region|district|town|township|twp|village|prefecture|governorate|oblast|department|municipality)$/;
/** Buildings and bodies are named after places far away, and a few small towns like buildings. */
const BUILDINGS = wordSet(
  "house hall tower palace gate square center centre station garden bridge university college",
);

const isRegion = ({ kind }: Place): boolean => kind === "region";
const isSmallTown = ({ kind, population }: Place): boolean =>
  kind === "town" && population < 100_000;

/** Without a region that is named after its chief town, or a place named after its country. */
function withoutHinterland(all: readonly Place[], key: string): Place[] {
  const isNamedAfter = (region: Place, other: Place): boolean =>
    other.kind !== "county" &&
    holds(region, other) &&
    other.population > region.population * CHIEF_TOWN;
  const isHinterland = (region: Place): boolean =>
    placeKey(region.name).replace(KIND_WORD, "") === key &&
    all.some((other) => isNamedAfter(region, other));
  const country = all.find(({ kind }) => kind === "country");
  if (country) return all.filter((place) => !holds(country, place));
  return all.filter((place) => !isRegion(place) || !isHinterland(place));
}

function candidatesFor(key: string, gazetteer: Gazetteer): Place[] {
  if (ONLY_DIRECTION.test(key)) return [];
  const whole = key.replace(DIRECTION, "");
  const forms = [key, key.replace(KIND_WORD, ""), whole, whole.replace(KIND_WORD, "")];
  const found =
    forms
      .map((form) => gazetteer.findAll(form.replace(/ co$/, " county")))
      .find((places) => places.length) ?? [];
  // "North Wales" is a part of Wales, as well as a small town.
  const wholes = found.every(isSmallTown) ? gazetteer.find(whole).filter(isRegion) : [];
  const isCalledState = /^state of | state$/.test(key);
  return [...found, ...wholes]
    .filter((place) => !isCalledState || isWide(place))
    .sort((a, b) => prominence(b) - prominence(a));
}

/** Reads what the words around an article's names say of them. */
function readWording(page: Page, names: readonly Name[], gazetteer: Gazetteer) {
  const nameFrom = new Map(names.map((name) => [name.from, name]));
  const nameTo = new Map(names.map((name) => [name.to, name]));
  const word = (index: number): string => page.tokens[index]?.text.toLowerCase() ?? "";
  const keyOf = (name: Name): string => placeKey(phraseOf(page, name));

  function isDateline({ from }: Name): boolean {
    const paragraph = page.paragraphs[page.tokens[from].paragraph];
    return paragraph.from === from && DATELINE.test(openingOf(page, paragraph, 100));
  }

  /** As in "the White House" and "[Lincoln] College". */
  const isFacility = ({ facility, from, to }: Name): boolean =>
    facility ||
    (word(from - 1) === "the" && to - from > 1 && BUILDINGS.has(word(to - 1))) ||
    (isCapitalised(page.tokens[to]) && BUILDINGS.has(word(to)));

  function listGoesOn({ to }: Name): boolean {
    const next = to + Number(word(to) === ",");
    return nameFrom.has(next) || ["and", "or"].includes(word(next));
  }

  /** "Paris, Texas", and "Smallville, Texas" where only other states have one. Not a list. */
  function asAddress(name: Name, candidates: readonly Place[]): Place[] | undefined {
    const qualifier = word(name.to) === "," ? nameFrom.get(name.to + 1) : undefined;
    if (!qualifier) return undefined;
    const outers = gazetteer.find(keyOf(qualifier)).filter(isWide);
    const inside = candidates.filter((place) => outers.some((outer) => holds(outer, place)));
    const isInList = listGoesOn(qualifier) || nameTo.has(name.from - 1);
    const likeliest = withoutHinterland(candidates, keyOf(name)).slice(0, 1);
    if (isInList && outers.some(isState) && likeliest.some(isState)) return likeliest;
    if (isInList && candidates.some(isWide)) return undefined;
    if (inside.length) return withoutHinterland(inside, keyOf(name));
    const hasState = !isInList && outers.some(isState) && word(qualifier.to) === ",";
    const isUnlisted = hasState ? !candidates.some(isState) : candidates.every(isSmallTown);
    return outers.length && isUnlisted ? [] : undefined;
  }

  /** "Kano state", "the province of Huelva", and the second name of "Albany, New York". */
  function asRegion(name: Name, regions: readonly Place[]): readonly Place[] | undefined {
    const { from, to } = name;
    const words = [word(from - 1) === "of" ? word(from - 2) : "", word(to - 1), word(to)];
    if (words.includes("state") || words.includes("province")) return regions;
    const inner = word(from - 1) === "," && !listGoesOn(name) ? nameTo.get(from - 1) : undefined;
    const towns = inner ? gazetteer.findAll(keyOf(inner)) : [];
    const holding = regions.filter((region) => towns.some((town) => holds(region, town)));
    return holding.length && !towns.some(isWide) ? holding : undefined;
  }

  /** What the wording leaves of a name's candidates, if it says anything. */
  function settle(name: Name, candidates: readonly Place[]): readonly Place[] | undefined {
    const regions = candidates.filter(isRegion);
    return (regions.length ? asRegion(name, regions) : undefined) ?? asAddress(name, candidates);
  }

  return { keyOf, isDateline, isFacility, settle };
}

/** A name to which the article gives two different states is two toponyms. */
export function findToponyms(page: Page, names: readonly Name[], gazetteer: Gazetteer): Toponym[] {
  const wording = readWording(page, names, gazetteer);
  return [...groupBy(names, wording.keyOf)].flatMap(([key, mentions]) => {
    const all = mentions.every(wording.isFacility) ? [] : candidatesFor(key, gazetteer);
    const settled = new Map(mentions.map((mention) => [mention, wording.settle(mention, all)]));
    // Bare mentions follow an address. "Washington state" may be so called to tell it from them.
    const address = [...settled.values()].find((places) => places && !places.some(isRegion));
    const settledFor = (mention: Name) => settled.get(mention) ?? address;
    const groups = groupBy(mentions, (mention) => JSON.stringify(settledFor(mention)?.slice(0, 1)));
    return [...groups.values()].map((own) => ({
      mentions: own,
      candidates: (settledFor(own[0]) ?? withoutHinterland(all, key)).slice(0, MOST_CANDIDATES),
      isDateline: own.some(wording.isDateline),
      isQualified: !!settledFor(own[0]),
    }));
  });
}
