import type { Entity } from "../../engine/analysis";
import type { Place } from "../../engine/places/gazetteer";
import type { Outline } from "../outline";

/** One article's entity, as part of an identity. */
export interface Member {
  readonly article: Outline;
  /** An index into the article's entities. */
  readonly entity: number;
  /** Why it was joined to the others, where more than an equal name did that. */
  readonly reason?: string;
}

/** Members that are taken for one person, place or body. */
export interface Cluster {
  readonly members: Member[];
  readonly place?: Place;
  /** For one of several people with one name, the walk of life that tells it from the others. */
  readonly field?: string;
}

export const entityOf = ({ article, entity }: Member): Entity => article.entities[entity];
