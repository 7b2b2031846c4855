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
import { applyAliases, type NamedCluster } from "./linkage/renaming";
import type { Outline } from "./outline";

/** One real person, place or body across all the articles. */
export interface Identity {
  readonly id: string;
  readonly type: EntityType;
  readonly name: string;
  readonly aliases: readonly string[];
  /** Commonest first. */
  readonly titles: readonly string[];
  /** Whether the user renamed, merged or split it. */
  readonly corrected: boolean;
  readonly place?: Place;
  readonly unnamedKind?: UnnamedKind;
  /** For an unnamed source, the path of its one article. */
  readonly path?: string;
  /** The user's own, by the category's name. */
  readonly categories?: Readonly<Record<string, string>>;
}

export interface Linked {
  readonly identity: Identity;
  /** In path order. */
  readonly members: readonly Member[];
}

/** So many articles that use an acronym alone outvote one article's long form, which may be a jibe. */
const OUTVOTING = 4;

/** The most used of the spellings, a full name going before a surname or an acronym. */
function bestName(entities: readonly Entity[]): string {
  const names = byFrequency(entities.map(({ name }) => name));
  const isFull = (name: string): boolean =>
    /\p{Ll}/u.test(name) && name.includes(" ") && !/^\p{Lu}\.? \S+$/u.test(name);
  const spelledOut = entities.filter(({ name }) => name.includes(" ")).length;
  const isOutvoted =
    entities[0].type === "organization" && spelledOut === 1 && entities.length > OUTVOTING;
  const fullest = names.find(isFull) ?? names.find((one) => one.includes(" ")) ?? names[0];
  const name = isOutvoted ? names[0] : fullest;
  return entities[0].country ? `${name} (${entities[0].country})` : name;
}

const inTextOrder = (a: Member, b: Member): number =>
  compareText(a.article.path, b.article.path) || a.entity - b.entity;

function withName(cluster: Cluster): NamedCluster {
  const entities = cluster.members.sort(inTextOrder).map(entityOf);
  return { ...cluster, type: entities[0].type, name: cluster.place?.name ?? bestName(entities) };
}

export const slugOf = ({ type, name }: Naming): string => `${type}:${wordKeys(name).join("-")}`;

/**
 * The ids that a cluster may have, best first. An id is made of the name, so it does not depend on
 * other people. What only an article can identify, a description or a lone name, also carries a
 * digest of its path. A namesake adds its field or region.
 */
function idsFor({ type, name, members, place, field, corrected }: NamedCluster): string[] {
  const slug = slugOf({ type, name: `${name} ${place?.countryCode ?? ""}` });
  const inArticle = `${slug}~${hash(members[0].article.path).toString(36)}`;
  const local = [inArticle, `${inArticle}-${members[0].entity}`];
  if (type === "unnamed" || (type === "person" && !corrected && !name.includes(" "))) return local;
  const detail = wordKeys(field ?? (place ? `${place.region} ${place.kind}` : "")).join("-");
  return [slug, ...(detail ? [`${slug}~${detail}`] : []), ...local];
}

function describe(id: string, { type, name, place, corrected, members }: NamedCluster): Identity {
  const entities = members.map(entityOf);
  const spellings = unique(entities.flatMap((entity) => [entity.name, ...entity.aliases]));
  const source = type === "unnamed" && {
    unnamedKind: entities[0].unnamedKind ?? "withheld",
    path: members[0].article.path,
  };
  return {
    id,
    type,
    name,
    aliases: spellings.filter((spelling) => spelling !== name),
    titles: byFrequency(entities.flatMap(({ titles }) => titles)),
    corrected: !!corrected,
    place,
    ...source,
  };
}

/** Of namesakes, the one in most articles has the plain id. */
function identify(clusters: readonly NamedCluster[]): Linked[] {
  const taken = new Set<string>();
  return clusters
    .toSorted((a, b) => inTextOrder(a.members[0], b.members[0]))
    .sort(
      (a, b) => b.members.length - a.members.length || compareText(a.field ?? "", b.field ?? ""),
    )
    .map((cluster) => {
      const options = idsFor(cluster);
      const id = options.find((option) => !taken.has(option)) ?? options[options.length - 1];
      taken.add(id);
      return { identity: describe(id, cluster), members: cluster.members };
    });
}

/** What an entity is taken for until it has been set against the other articles. */
export function identityAlone(member: Member): Identity {
  const cluster = withName({ members: [member], place: entityOf(member).place });
  return describe(idsFor(cluster)[0], cluster);
}

/** The articles must be in path order, which fixes the names and ids. */
export function findIdentities(
  articles: readonly Outline[],
  aliases: readonly Alias[],
): { linked: Linked[]; nearMisses: NearMiss[] } {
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
