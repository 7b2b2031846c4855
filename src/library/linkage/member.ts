import type { Entity } from "../../engine/analysis";
import { compareText, sum } from "../../engine/collections";
import type { Place } from "../../engine/places/gazetteer";
import type { Standing } from "../outline";
import type { Names } from "./company";

/** The article that a member is in. Within a block there is one of these for each article. */
export interface Setting extends Standing {
  readonly path: string;
  /** A block that asks for them is linked again when they change. */
  names(): Names;
}

/** One article's entity, as part of an identity. */
export interface Member {
  readonly article: Setting;
  /** Among the article's entities. */
  readonly index: number;
  readonly entity: Entity;
  /** How many members it stands for: more than one where a block is judged by a sample. */
  readonly weight: number;
  /** Why it was joined to the others, where more than an equal name did that. */
  reason?: string;
}

/** Members that are taken for one person, place or body. */
export interface Cluster {
  readonly members: Member[];
  readonly place?: Place;
  /** For one of several people with one name, the walk of life that tells it from the others. */
  readonly field?: string;
}

/** An order that no rename of a file changes. Only copies of one article go by their paths. */
export const inTextOrder = (a: Member, b: Member): number =>
  compareText(a.article.rank, b.article.rank) ||
  compareText(a.article.path, b.article.path) ||
  a.index - b.index;

/** How many members some stand for. */
export const sizeOf = (members: readonly Member[]): number =>
  Math.round(sum(members.map(({ weight }) => weight)));

/** How many members have each value, commonest first. Ties keep their order. */
export function countsAmong<T>(
  members: readonly Member[],
  valuesOf: (member: Member) => readonly T[],
): [value: T, count: number][] {
  const counts = new Map<T, number>();
  for (const member of members)
    for (const value of valuesOf(member))
      counts.set(value, (counts.get(value) ?? 0) + member.weight);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
