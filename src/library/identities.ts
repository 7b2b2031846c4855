import type { EntityType, UnnamedKind } from "../engine/analysis";
import { compareText, unique } from "../engine/collections";
import type { Place } from "../engine/places/gazetteer";
import { hash, wordKeys } from "../engine/text/words";
import { slugOf } from "./aliases";
import { unnamedLabel } from "./linkage/filing";
import { type Cluster, countsAmong, inTextOrder, type Member, sizeOf } from "./linkage/member";
import { fieldOf } from "./linkage/namesakes";
import { JOINED_BY_USER, type NamedCluster } from "./linkage/renaming";

/** One real person, place or body across all the articles. */
export interface Identity {
  readonly id: string;
  readonly type: EntityType;
  readonly name: string;
  /** As in a `Naming`. */
  readonly serial?: number;
  /** As in a `Cluster`, until the user corrects it. */
  readonly field?: string;
  /** For a person without namesakes, the field that would tell them from one. */
  readonly usualField?: string;
  readonly aliases: readonly string[];
  /** Commonest first. */
  readonly titles: readonly string[];
  /** Whether the user renamed, merged or split it. */
  readonly corrected: boolean;
  readonly place?: Place;
  readonly unnamedKind?: UnnamedKind;
  /** An unnamed source who was granted anonymity. */
  readonly anonymous?: true;
  /** For an unnamed source, the path of its one article. */
  readonly path?: string;
  /**
   * Where an article's text is part of the id, an id made of its path instead. It outlasts an edit,
   * as the other outlasts a move.
   */
  readonly idByPath?: string;
  /** The user's own, by the category's name. */
  readonly categories?: Readonly<Record<string, string>>;
}

export interface Linked {
  readonly identity: Identity;
  readonly members: readonly Member[];
}

/** So many articles that use an acronym alone outvote one article's long form, which may be a jibe. */
const OUTVOTING = 4;

/** Commonest first; of those that are as common, the longest. */
const rankedNames = (members: readonly Member[]): string[] =>
  countsAmong(members, ({ entity }) => [entity.name])
    .sort(([a, as], [b, bs]) => bs - as || b.length - a.length || compareText(a, b))
    .map(([name]) => name);

/** The members that the articles themselves name, if there are any. */
function inPrint(members: readonly Member[]): readonly Member[] {
  const printed = members.filter(({ entity }) => !entity.chosen);
  return printed.length ? printed : members;
}

/** The most used of the spellings, a full name going before a surname or an acronym. */
function bestName(members: readonly Member[]): string {
  const { type, country } = members[0].entity;
  const names = rankedNames(members);
  const isFull = (name: string): boolean =>
    /\p{Ll}/u.test(name) && name.includes(" ") && !/^\p{Lu}\.? \S+$/u.test(name);
  const spelledOut = sizeOf(members.filter(({ entity }) => entity.name.includes(" ")));
  const isOutvoted = type === "organization" && spelledOut === 1 && sizeOf(members) > OUTVOTING;
  const fullest = names.find(isFull) ?? names.find((one) => one.includes(" ")) ?? names[0];
  const name = isOutvoted ? names[0] : fullest;
  return country ? `${name} (${country})` : name;
}

/** The members are in text order. */
export const withName = (cluster: Cluster): NamedCluster => ({
  ...cluster,
  type: cluster.members[0].entity.type,
  name: cluster.place?.name ?? bestName(inPrint(cluster.members)),
});

const slugFor = ({ type, name, place }: NamedCluster): string =>
  slugOf({ type, name: `${name} ${place?.countryCode ?? ""}` });

/** Clusters can want the same id only if this is equal. */
export const idFamilyOf = (cluster: NamedCluster): string =>
  cluster.type === "unnamed" ? unnamedLabel(cluster.members[0].article.lot) : slugFor(cluster);

const idByText = (cluster: NamedCluster): string =>
  `${slugFor(cluster)}~${cluster.members[0].article.lot.toString(36)}`;

function idByPath(cluster: NamedCluster): string {
  const [first] = cluster.members.map(({ article }) => article.path).sort(compareText);
  return `${slugFor(cluster)}~${hash(first).toString(36)}`;
}

/**
 * The ids that a cluster may have, best first. An id is made of the name, so it does not depend on
 * other people. What only an article can identify, a description or a lone name, also carries a
 * digest of its wording. A namesake adds its field or region.
 */
function idsFor(cluster: NamedCluster): string[] {
  const { type, name, place, field, corrected } = cluster;
  const [slug, local] = [slugFor(cluster), idByText(cluster)];
  if (type === "unnamed" || (type === "person" && !corrected && !name.includes(" ")))
    return [local];
  const detail = wordKeys(field ?? (place ? `${place.region} ${place.kind}` : "")).join("-");
  const options = [...(detail ? [`${slug}~${detail}`] : []), local];
  // A namesake who was set apart must not inherit the id, and so the categories, of the usual bearer.
  return corrected && field ? options : [slug, ...options];
}

function describe(id: string, cluster: NamedCluster): Identity {
  const { type, name, serial, place, field, corrected, members } = cluster;
  const entities = members.map(({ entity }) => entity);
  // A speaker that the user both set and joined may go by a stand-in.
  const spelt = entities.filter(({ chosen }, i) => !chosen || members[i].reason !== JOINED_BY_USER);
  const spellings = unique(spelt.flatMap((entity) => [entity.name, ...entity.aliases]));
  const ownField = corrected ? undefined : fieldOf(cluster);
  const source = type === "unnamed" && {
    unnamedKind: entities[0].unnamedKind ?? "withheld",
    ...(entities.some(({ anonymous }) => anonymous) && { anonymous: true as const }),
    path: members[0].article.path,
  };
  return {
    id,
    type,
    name,
    ...(serial && { serial }),
    ...(ownField && (field ? { field } : { usualField: ownField })),
    aliases: spellings.filter((spelling) => spelling !== name),
    titles: countsAmong(members, ({ entity }) => entity.titles).map(([title]) => title),
    corrected: !!corrected,
    place,
    ...source,
  };
}

/**
 * Names and ids depend on the texts alone, and not on the articles' order or paths. Of namesakes,
 * the one in most articles has the plain id. The largest come first.
 */
export function identify(clusters: readonly NamedCluster[]): Linked[] {
  for (const { members, corrected } of clusters) if (corrected) members.sort(inTextOrder);
  /** How many clusters have asked for each id. */
  const taken = new Map<string, number>();
  const take = (options: readonly string[]): string => {
    const wanted = options.find((option) => !taken.has(option)) ?? options[options.length - 1];
    const turn = (taken.get(wanted) ?? 0) + 1;
    taken.set(wanted, turn);
    return turn > 1 ? `${wanted}-${turn}` : wanted;
  };
  return clusters
    .toSorted((a, b) => inTextOrder(a.members[0], b.members[0]))
    .sort(
      (a, b) => sizeOf(b.members) - sizeOf(a.members) || compareText(a.field ?? "", b.field ?? ""),
    )
    .map((cluster) => {
      const options = idsFor(cluster);
      const id = take(options);
      const isByText = id.startsWith(options[options.length - 1]);
      const byPath = isByText && { idByPath: take([idByPath(cluster)]) };
      return { identity: { ...describe(id, cluster), ...byPath }, members: cluster.members };
    });
}
