import type { Entity, EntityType, UnnamedKind } from "../engine/analysis";
import { byFrequency, compareText, groupBy, unique } from "../engine/collections";
import type { Place } from "../engine/places/gazetteer";
import { hash, wordKeys } from "../engine/text/words";
import type { Alias, Naming } from "./aliases";
import { linkBodies } from "./linkage/bodies";
import { Company } from "./linkage/company";
import type { NearMiss } from "./linkage/fullNames";
import { type Cluster, entityOf, type Member } from "./linkage/member";
import { linkPeople } from "./linkage/people";
import { linkPlaces } from "./linkage/places";
import { applyAliases, JOINED_BY_USER, type NamedCluster } from "./linkage/renaming";
import type { Outline } from "./outline";

/** One real person, place or body across all the articles. */
export interface Identity {
  readonly id: string;
  readonly type: EntityType;
  readonly name: string;
  /** As in a `Naming`. */
  readonly serial?: number;
  readonly aliases: readonly string[];
  /** Commonest first. */
  readonly titles: readonly string[];
  /** Whether the user renamed, merged or split it. */
  readonly corrected: boolean;
  readonly place?: Place;
  readonly unnamedKind?: UnnamedKind;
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
const ranked = (texts: readonly string[]): string[] =>
  byFrequency(texts.toSorted((a, b) => b.length - a.length || compareText(a, b)));

/** The entities that the articles themselves name, if there are any. */
function inPrint(entities: readonly Entity[]): readonly Entity[] {
  const printed = entities.filter(({ chosen }) => !chosen);
  return printed.length ? printed : entities;
}

/** The most used of the spellings, a full name going before a surname or an acronym. */
function bestName(entities: readonly Entity[]): string {
  const names = ranked(entities.map(({ name }) => name));
  const isFull = (name: string): boolean =>
    /\p{Ll}/u.test(name) && name.includes(" ") && !/^\p{Lu}\.? \S+$/u.test(name);
  const spelledOut = entities.filter(({ name }) => name.includes(" ")).length;
  const isOutvoted =
    entities[0].type === "organization" && spelledOut === 1 && entities.length > OUTVOTING;
  const fullest = names.find(isFull) ?? names.find((one) => one.includes(" ")) ?? names[0];
  const name = isOutvoted ? names[0] : fullest;
  return entities[0].country ? `${name} (${entities[0].country})` : name;
}

/** An order that no rename of a file changes. Only copies of one article go by their paths. */
function byText(a: Outline, b: Outline): number {
  if (a === b) return 0;
  const differs = a.sketch.findIndex((value, i) => value !== b.sketch[i]);
  if (differs >= 0) return a.sketch[differs] - (b.sketch[differs] ?? -1);
  return (
    a.sketch.length - b.sketch.length ||
    compareText(JSON.stringify(a.entities), JSON.stringify(b.entities)) ||
    compareText(a.path, b.path)
  );
}

const inTextOrder = (a: Member, b: Member): number =>
  byText(a.article, b.article) || a.entity - b.entity;

function withName(cluster: Cluster): NamedCluster {
  const entities = cluster.members.sort(inTextOrder).map(entityOf);
  return {
    ...cluster,
    type: entities[0].type,
    name: cluster.place?.name ?? bestName(inPrint(entities)),
  };
}

export const slugOf = ({ type, name }: Naming): string => `${type}:${wordKeys(name).join("-")}`;

const slugFor = ({ type, name, place }: NamedCluster): string =>
  slugOf({ type, name: `${name} ${place?.countryCode ?? ""}` });

/** So many of a sketch's hashes tell articles apart, and few edits change them. */
const HASHES_IN_ID = 4;

function idByText(cluster: NamedCluster): string {
  const wording = cluster.members[0].article.sketch.slice(0, HASHES_IN_ID).join();
  return `${slugFor(cluster)}~${hash(wording).toString(36)}`;
}

/** The second is for another of the name in the same article. */
function idsByPath(cluster: NamedCluster): string[] {
  const [{ article, entity }] = cluster.members.toSorted((a, b) =>
    compareText(a.article.path, b.article.path),
  );
  const id = `${slugFor(cluster)}~${hash(article.path).toString(36)}`;
  return [id, `${id}-${entity}`];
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
  return [slug, ...(detail ? [`${slug}~${detail}`] : []), local];
}

function describe(id: string, cluster: NamedCluster): Identity {
  const { type, name, serial, place, corrected, members } = cluster;
  const entities = members.map(entityOf);
  // A speaker that the user both set and joined may go by a stand-in.
  const spelt = entities.filter(({ chosen }, i) => !chosen || members[i].reason !== JOINED_BY_USER);
  const spellings = unique(spelt.flatMap((entity) => [entity.name, ...entity.aliases]));
  const source = type === "unnamed" && {
    unnamedKind: entities[0].unnamedKind ?? "withheld",
    path: members[0].article.path,
  };
  return {
    id,
    type,
    name,
    ...(serial && { serial }),
    aliases: spellings.filter((spelling) => spelling !== name),
    titles: byFrequency(entities.flatMap(({ titles }) => titles)),
    corrected: !!corrected,
    place,
    ...source,
  };
}

/** Of namesakes, the one in most articles has the plain id. */
function identify(clusters: readonly NamedCluster[]): Linked[] {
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
      (a, b) => b.members.length - a.members.length || compareText(a.field ?? "", b.field ?? ""),
    )
    .map((cluster) => {
      const options = idsFor(cluster);
      const id = take(options);
      const isByText = id.startsWith(options[options.length - 1]);
      const byPath = isByText && { idByPath: take(idsByPath(cluster)) };
      return { identity: { ...describe(id, cluster), ...byPath }, members: cluster.members };
    });
}

/** What an entity is taken for until it has been set against the other articles. */
export function identityAlone(member: Member): Identity {
  const cluster = withName({ members: [member], place: entityOf(member).place });
  return describe(idsFor(cluster)[0], cluster);
}

/** The names and ids depend on the texts alone, and not on the articles' order or paths. */
export function findIdentities(
  unsorted: readonly Outline[],
  aliases: readonly Alias[],
): { linked: Linked[]; nearMisses: NearMiss[] } {
  const articles = unsorted.toSorted(byText);
  const members: Record<EntityType, Member[]> = {
    person: [],
    place: [],
    organization: [],
    unnamed: [],
  };
  for (const article of articles) {
    article.entities.forEach(({ type }, entity) => members[type].push({ article, entity }));
  }
  const company = new Company(articles);
  const people = linkPeople(members.person, company);
  const unnamed = groupBy(members.unnamed, (one) => `${entityOf(one).name}@${one.article.path}`);
  const found = [
    ...people.clusters,
    ...linkPlaces(members.place, company),
    ...linkBodies(members.organization),
    ...[...unnamed.values()].map((own) => ({ members: own })),
  ];
  const clusters = applyAliases(found.map(withName), aliases);
  for (const cluster of clusters) if (cluster.corrected) cluster.members.sort(inTextOrder);
  return { linked: identify(clusters), nearMisses: people.nearMisses };
}
