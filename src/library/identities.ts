import type { Entity, EntityType, UnnamedKind } from "../engine/analysis";
import { byFrequency, compareText, unique } from "../engine/collections";
import type { Place } from "../engine/places/gazetteer";
import { hash, wordKeys } from "../engine/text/words";
import type { Alias } from "./aliases";
import type { Article } from "./article";
import { linkBodies } from "./linkage/bodies";
import { Company } from "./linkage/company";
import type { NearMiss } from "./linkage/fullNames";
import { type Cluster, entityOf, type Member } from "./linkage/member";
import { linkPeople } from "./linkage/people";
import { linkPlaces } from "./linkage/places";
import { applyAliases, type NamedCluster } from "./linkage/renaming";
import { each, grouped, mapped, sorted } from "./pace";

/** One real person, place or body across all the articles. */
export class Identity {
  private spellings?: readonly string[];
  private rankedTitles?: readonly string[];

  constructor(
    readonly id: string,
    readonly type: EntityType,
    readonly name: string,
    readonly place: Place | undefined,
    /** Whether the user renamed, merged or split it. */
    readonly corrected: boolean,
    /** In path order. */
    readonly members: readonly Member[],
  ) {}

  get aliases(): readonly string[] {
    this.spellings ??= unique(
      this.members.map(entityOf).flatMap(({ name, aliases }) => [name, ...aliases]),
    ).filter((one) => one !== this.name);
    return this.spellings;
  }

  get titles(): readonly string[] {
    return (this.rankedTitles ??= byFrequency(
      this.members.flatMap((member) => entityOf(member).titles),
    ));
  }

  get unnamedKind(): UnnamedKind | undefined {
    return this.type === "unnamed"
      ? (entityOf(this.members[0]).unnamedKind ?? "withheld")
      : undefined;
  }

  /** The same identity in newer versions of some of its articles. */
  movedTo(successors: ReadonlyMap<Article, Article>): Identity {
    const members = this.members.map((member) => ({
      ...member,
      article: successors.get(member.article) ?? member.article,
    }));
    return new Identity(this.id, this.type, this.name, this.place, this.corrected, members);
  }
}

/** The most used of the spellings, a full name going before a surname or an acronym. */
function bestName(entities: readonly Entity[]): string {
  const names = byFrequency(entities.map(({ name }) => name));
  const isFull = (name: string): boolean =>
    /\p{Ll}/u.test(name) && name.includes(" ") && !/^\p{Lu}\.? \S+$/u.test(name);
  const name = names.find(isFull) ?? names.find((one) => one.includes(" ")) ?? names[0];
  return entities[0].country ? `${name} (${entities[0].country})` : name;
}

const inTextOrder = (a: Member, b: Member): number =>
  compareText(a.article.path, b.article.path) || a.entity - b.entity;

function withName(cluster: Cluster): NamedCluster {
  const entities = cluster.members.sort(inTextOrder).map(entityOf);
  return { ...cluster, type: entities[0].type, name: cluster.place?.name ?? bestName(entities) };
}

/**
 * An id is made of the name. What only an article can identify, a description or a lone name, also carries a digest of its path.
 * Of namesakes, the one in most articles has the plain id, and the others add their field or region. None depends on other people.
 */
async function withIds(clusters: readonly NamedCluster[]): Promise<Map<NamedCluster, string>> {
  const ids = new Map<NamedCluster, string>();
  const taken = new Set<string>();
  const largestFirst = await sorted(
    clusters,
    (a, b) => b.members.length - a.members.length || compareText(a.field ?? "", b.field ?? ""),
  );
  await each(largestFirst, (cluster) => {
    const { type, name, members, place, field, corrected } = cluster;
    const slug = `${type}:${wordKeys(`${name} ${place?.countryCode ?? ""}`).join("-")}`;
    const local = `${slug}~${hash(members[0].article.path).toString(36)}`;
    const isLocal = type === "unnamed" || (type === "person" && !corrected && !name.includes(" "));
    const detail = wordKeys(field ?? (place ? `${place.region} ${place.kind}` : "")).join("-");
    const options = isLocal ? [local] : [slug, ...(detail ? [`${slug}~${detail}`] : []), local];
    const id = options.find((option) => !taken.has(option)) ?? `${local}-${members[0].entity}`;
    taken.add(id);
    ids.set(cluster, id);
  });
  return ids;
}

/** The articles must be in path order, which fixes the names and ids. */
export async function findIdentities(
  articles: readonly Article[],
  aliases: readonly Alias[],
): Promise<{ identities: Identity[]; nearMisses: NearMiss[] }> {
  const members: Record<EntityType, Member[]> = {
    person: [],
    place: [],
    organization: [],
    unnamed: [],
  };
  await each(articles, (article) =>
    article.analysis.entities.forEach(({ type }, entity) =>
      members[type].push({ article, entity }),
    ),
  );
  const company = await Company.of(articles);
  const people = await linkPeople(members.person, company);
  const unnamed = await grouped(
    members.unnamed,
    (member) => `${entityOf(member).name}@${member.article.path}`,
  );
  const found = [
    ...people.clusters,
    ...(await linkPlaces(members.place, company)),
    ...(await linkBodies(members.organization)),
    ...[...unnamed.values()].map((own) => ({ members: own })),
  ];
  const renamed = await applyAliases(await mapped(found, withName), aliases);
  await each(renamed, (cluster) => cluster.corrected && cluster.members.sort(inTextOrder));
  const clusters = await sorted(renamed, (a, b) => inTextOrder(a.members[0], b.members[0]));
  const ids = await withIds(clusters);
  const identities = await mapped(
    clusters,
    (cluster) =>
      new Identity(
        ids.get(cluster) ?? "",
        cluster.type,
        cluster.name,
        cluster.place,
        !!cluster.corrected,
        cluster.members,
      ),
  );
  return { identities, nearMisses: people.nearMisses };
}
