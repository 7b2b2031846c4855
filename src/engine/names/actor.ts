import type { EntityType, UnnamedKind } from "../analysis";
import type { Place } from "../places/gazetteer";
import type { Gender } from "./lexicon";
import type { Name } from "./mentions";

/** An entity while its article is being read. */
export interface Actor {
  type: EntityType;
  readonly name: string;
  readonly mentions: readonly Name[];
  gender?: Gender;
  unnamedKind?: UnnamedKind;
  anonymous?: true;
  /** The nouns by which sources were resolved to it: "senator" for "the senator". */
  readonly calledAs: Set<string>;
  readonly isNot?: readonly string[];
  place?: Place;
  readonly possiblePlaces?: readonly Place[];
  country?: string;
  /** For one that only the user names. */
  readonly chosen?: { readonly title?: string };
}

/** The people, places and bodies of one article. */
export interface Cast {
  readonly actors: Actor[];
  readonly names: readonly Name[];
  /** By token index. */
  readonly nameAt: readonly (Name | undefined)[];
  readonly actorOf: ReadonlyMap<Name, Actor>;
  /** For a name that several people bear, the chance that it means each. */
  readonly bearers: ReadonlyMap<Name, ReadonlyMap<Actor, number>>;
}

/** Mentions of one entity, with the form that names it best. */
export interface Group {
  readonly name: string;
  readonly mentions: Name[];
}

/**
 * The resolver's chance that a name stands for the same as any earlier one that passes a test.
 * There is none where no such name is near enough to be compared.
 */
export type Likeness = (name: Name, isMeant: (earlier: Name) => boolean) => number | undefined;

export type GivenNames = ReadonlyMap<string, Gender>;

export function newActor(type: EntityType, name: string, mentions: readonly Name[] = []): Actor {
  return { type, name, mentions, calledAs: new Set() };
}
