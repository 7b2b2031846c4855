import type { EntityType, UnnamedKind } from "../analysis";
import type { Place } from "../places/gazetteer";
import { wordKeys } from "../text/words";
import type { Gender } from "./lexicon";
import type { Name } from "./mentions";

/** An entity while its article is being read. */
export interface Actor {
  type: EntityType;
  readonly name: string;
  readonly mentions: readonly Name[];
  /** Words that the text uses of it, which a phrase such as "the pilot" may pick up. */
  readonly descriptors: Set<string>;
  gender?: Gender;
  /** For one that is only described: what kind of thing its description names. */
  noun?: string;
  unnamedKind?: UnnamedKind;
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
  /** The others whom a shared surname could mean. */
  readonly namesakes: ReadonlyMap<
    Name,
    readonly { readonly actor: Actor; readonly behind: number }[]
  >;
}

/** Mentions of one entity, with the form that names it best. */
export interface Group {
  readonly name: string;
  readonly mentions: Name[];
}

export type GivenNames = ReadonlyMap<string, Gender>;

export function newActor(type: EntityType, name: string, mentions: readonly Name[] = []): Actor {
  return {
    type,
    name,
    mentions,
    calledAs: new Set(),
    descriptors: new Set(type === "person" ? [] : wordKeys(name)),
  };
}
