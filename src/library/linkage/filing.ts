/** Where an entity is filed, by what its own article says: in a block, and under some headings. */
import type { Entity } from "../../engine/analysis";
import { memoizeRecent, unique } from "../../engine/collections";
import { acronymOf, bodyKey } from "../../engine/names/bodyName";
import { parsePersonName, type PersonName } from "../../engine/names/personName";
import { hash, wordKeys } from "../../engine/text/words";
import { acronymsFor, bodyLabel } from "./bodies";
import { fieldsOf } from "./fields";
import { placeLabel } from "./places";
import { traitsOf } from "./profile";

export const personName = memoizeRecent(parsePersonName);

/** What is still to be decided of an entity. In a cluster, it is only what it is called. */
export type Question = "fullName" | "loneName" | "place" | "acronym" | "cluster";

/** Entities with the same question and label are a block. */
export interface Filing {
  readonly question: Question;
  readonly label: string;
}

/** An unnamed source belongs to one article, so one block has those of an article and its copies. */
export const unnamedLabel = (lot: number): string => `unnamed ${lot}`;

export function filingOf(entity: Entity, lot: number): Filing {
  const { type, name } = entity;
  if (type === "unnamed") return { question: "cluster", label: unnamedLabel(lot) };
  if (type === "organization")
    return { question: acronymOf(name) ? "acronym" : "cluster", label: bodyLabel(entity) };
  if (type === "place")
    return { question: entity.possiblePlaces ? "place" : "cluster", label: placeLabel(entity) };
  const { words, key } = personName(name);
  return { question: words.length > 1 ? "fullName" : "loneName", label: key };
}

function personalTraits(entity: Entity): unknown {
  const traits = traitsOf(entity);
  return entity.name.includes(" ") ? fieldsOf(traits.roles).sort() : traits;
}

/** Equal, and never 0, for entities that little but their company could tell apart. */
export function formOf(entity: Entity): number {
  const { type, name, chosen, country, possiblePlaces } = entity;
  const traits = type === "person" && personalTraits(entity);
  return hash(JSON.stringify([name, chosen, country, possiblePlaces, traits])) >> 0 || 1;
}

/** A line in a directory by which blocks find each other. Equal lines add up. */
export interface Listing {
  /** A kind of heading, a space, and a key. */
  readonly heading: string;
  readonly value: string;
  readonly count: number;
}

/**
 * What an article adds to a person's claim on a lone name, in twentieths: where it calls them that,
 * and where it gives the full name but never uses that word alone.
 */
export const CLAIM = { called: 20, surname: 8, givenName: 1 };

export function claimOn(word: string, { name, aliases }: Entity): number {
  const { words } = personName(name);
  if (![words[0], ...words.slice(-2)].includes(word)) return 0;
  if (aliases.some((alias) => wordKeys(alias).join("") === word)) return CLAIM.called;
  return word === words.at(-1) ? CLAIM.surname : CLAIM.givenName;
}

/** Any word after the first may be the family name. */
export const familyWords = ({ words }: PersonName): string[] =>
  unique(words.slice(1)).filter((word) => word.length > 1);

/** Has every order and spacing of a full name. */
export const lettersHeading = (key: string): string => `letters ${hash([...key].sort().join(""))}`;

function listingsOfPerson(entity: Entity): Listing[] {
  const name = personName(entity.name);
  if (name.words.length < 2) return [];
  const under = (heading: string, count = 1): Listing => ({ heading, value: entity.name, count });
  const family = familyWords(name);
  const words = unique(name.words).map((word) => {
    const claim = claimOn(word, entity);
    const isBorne = family.includes(word) || claim > CLAIM.givenName;
    return isBorne ? under(`bearer ${word}`, claim || 1) : under(`given ${word}`);
  });
  return [under(lettersHeading(name.key)), ...words];
}

export function listingsOf(entity: Entity): Listing[] {
  if (entity.type === "person") return listingsOfPerson(entity);
  const acronyms = entity.type === "organization" ? acronymsFor(entity) : [];
  return acronyms.map((acronym) => ({
    heading: `acronym ${acronym}`,
    value: bodyKey(entity.name),
    count: 1,
  }));
}
