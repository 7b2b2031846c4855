/** Applies the user's renames, merges and splits to what the linkage found. */
import { append, maxBy } from "../../engine/collections";
import {
  type Alias,
  aliasKey,
  byAliasKey,
  chainFrom,
  formsOf,
  type Naming,
  namingKey,
  namingOf,
  slugOf,
} from "../aliases";
import { bearerIn } from "./fields";
import { type Cluster, type Member, sizeOf } from "./member";
import { fieldOf } from "./namesakes";

export interface NamedCluster extends Cluster, Naming {
  /** Whether the user renamed, merged or split it. */
  readonly corrected?: boolean;
}

export const JOINED_BY_USER = "joined by you";

/** The names that a cluster answers to: its own, and its members' full names. */
export function namingsOf(
  cluster: NamedCluster,
  members: readonly Member[] = cluster.members,
): Naming[] {
  const inFull = members
    .map(({ entity }) => entity)
    .filter(({ name, country }) => name.includes(" ") && !country);
  const distinct = new Map(inFull.map((entity) => [`${entity.type} ${entity.name}`, entity]));
  return [cluster, ...distinct.values()];
}

/**
 * An earlier model could take a tag or an epithet for part of a name, and gave each lone surname a
 * row of its own. This gives the aliases of that time the names that those people have now.
 */
function modernise(aliases: readonly Alias[], clusters: readonly NamedCluster[]): readonly Alias[] {
  if (!aliases.some(({ forms }) => forms)) return aliases;
  const people = clusters.filter(({ type }) => type === "person");
  const clusterOf = new Map<string, NamedCluster>();
  for (const cluster of people) {
    for (const member of cluster.members)
      clusterOf.set(aliasKey(member.entity, member.article.path), cluster);
    for (const naming of namingsOf(cluster)) clusterOf.set(aliasKey(naming), cluster);
  }
  const present = (alias: Alias, side: "from" | "to", article?: string): Naming =>
    formsOf(alias, side).find((one) => clusterOf.has(aliasKey(one, article))) ?? alias[side];
  // A merge into a lone surname's row also tied that row to its own name.
  const tied = aliases.filter(
    ({ from, to, article }) =>
      article && namingKey(from) === namingKey(to) && !to.name.includes(" "),
  );
  const bearerOf = new Map(
    tied.map(({ from, article }) => [namingKey(from), clusterOf.get(aliasKey(from, article))]),
  );
  return aliases.map((alias) => {
    if (!alias.forms) return alias;
    const from = present(alias, "from", alias.article);
    const bearer = bearerOf.get(namingKey(alias.to));
    const to = bearer ? { type: bearer.type, name: bearer.name } : present(alias, "to");
    // "Ana Dov of Ohio" for "Ana Dov" is the user's own wording, and may be meant to set her apart.
    const isUsersOwn =
      !bearer && namingKey(to) === namingKey(alias.from) && !alias.to.name.match(/\([^)]*$/);
    return { ...alias, from, to: isUsersOwn ? alias.to : to };
  });
}

/** Where some aliases send each of the clusters that they bear on, and each member. */
class Destinations {
  private readonly byKey: ReadonlyMap<string, Alias>;
  private readonly ends: ReadonlyMap<Naming, Naming>;
  private readonly articles: ReadonlySet<string | undefined>;
  private readonly chosen: ReadonlyMap<Member, Naming>;
  private readonly bearers = new Map<string, NamedCluster[]>();
  /** The names of each cluster's members who have no alias of their own. */
  private readonly answersTo: ReadonlyMap<NamedCluster, readonly Naming[]>;
  /** Where each cluster goes as a namesake, if it does. */
  readonly namesakes: ReadonlyMap<NamedCluster, Naming | undefined>;
  /** The clusters that stay who they are, and that others are merged into. */
  readonly drawn: ReadonlyMap<NamedCluster, Naming>;

  constructor(found: readonly NamedCluster[], aliases: readonly Alias[]) {
    this.byKey = byAliasKey(aliases);
    this.ends = new Map(aliases.map(({ to }) => [to, chainFrom(to, this.byKey).at(-1)?.to ?? to]));
    this.articles = new Set(aliases.map(({ article }) => article));
    this.chosen = this.chosenAmong(found);
    for (const cluster of found)
      for (const key of new Set(namingsOf(cluster).map(namingKey)))
        append(this.bearers, key, cluster);
    this.answersTo = new Map(
      found.map((cluster) => {
        const unmoved = cluster.members.filter((member) => !this.ofMember(member));
        return [cluster, unmoved.length ? namingsOf(cluster, unmoved) : []];
      }),
    );
    this.namesakes = new Map(found.map((cluster) => [cluster, this.ofNamesake(cluster)]));
    this.drawn = this.drawnBy(aliases, found);
  }

  /** By an alias of its own article, or by the name under which the user set it. */
  ofMember(member: Member): Naming | undefined {
    const { path } = member.article;
    const placed = this.articles.has(path) ? this.from(member.entity, path) : undefined;
    return placed ?? this.chosen.get(member);
  }

  ofCluster(cluster: NamedCluster): Naming | undefined {
    const moved = this.answersTo.get(cluster)?.find((naming) => this.from(naming));
    return moved ? this.from(moved) : this.drawn.get(cluster);
  }

  /** By an alias for the bearer of its name in its field, where that differs from the name's. */
  private ofNamesake(cluster: NamedCluster): Naming | undefined {
    const field = fieldOf(cluster);
    const [own, usual] = [field && this.from(bearerIn(field, cluster)), this.from(cluster)];
    return own && namingKey(own) !== (usual && namingKey(usual)) ? own : undefined;
  }

  /** The end of the aliases that lead on from a name. */
  private from(naming: Naming, article?: string): Naming | undefined {
    const alias = this.byKey.get(aliasKey(naming, article));
    return alias && this.ends.get(alias.to);
  }

  /**
   * A speaker who was set under a name of the user's making goes where that leads, and takes along
   * nobody whose printed name is merely like it.
   */
  private chosenAmong(found: readonly NamedCluster[]): Map<Member, Naming> {
    const targets = new Map([...this.ends].map(([to, end]) => [namingKey(to), end]));
    const chosen = new Map<Member, Naming>();
    for (const cluster of found) {
      const set = cluster.members.filter(
        ({ entity }) => entity.chosen && entity.name.includes(" "),
      );
      if (!set.length) continue;
      const printed = cluster.members.filter(({ entity }) => !entity.chosen);
      const own = new Set(namingsOf(cluster, printed).map(namingKey));
      for (const member of set) {
        const key = namingKey(member.entity);
        const end = this.from(member.entity) ?? targets.get(key);
        if (end && !own.has(key)) chosen.set(member, end);
      }
    }
    return chosen;
  }

  /**
   * A target draws in the largest cluster of its name, unless the user has said which of several
   * namesakes it is. Setting a quote's speaker to the target does not say that.
   */
  private drawnBy(
    aliases: readonly Alias[],
    found: readonly NamedCluster[],
  ): Map<NamedCluster, Naming> {
    const setByHand = new Set(
      found
        .flatMap(({ members }) => members.filter(({ entity }) => entity.chosen))
        .map(({ entity, article }) => aliasKey(entity, article.path)),
    );
    const pinned = new Set(
      aliases
        .filter(({ from, to, article }) => article && namingKey(from) === namingKey(to))
        .filter(({ from, article }) => !setByHand.has(aliasKey(from, article)))
        .map(({ to }) => namingKey(to)),
    );
    const targets = [...this.ends.values()].filter(({ type }) => type !== "unnamed");
    const drawn = new Map<NamedCluster, Naming>();
    for (const target of targets) {
      const key = namingKey(target);
      const all = this.bearers.get(key) ?? [];
      if (all.length > 1 && pinned.has(key)) continue;
      const isFree = (cluster: NamedCluster): boolean =>
        !this.namesakes.get(cluster) &&
        !!this.answersTo.get(cluster)?.some((naming) => namingKey(naming) === key);
      const largest = maxBy(all.filter(isFree), ({ members }) => sizeOf(members));
      if (largest) drawn.set(largest, target);
    }
    return drawn;
  }
}

export function applyAliases(
  found: readonly NamedCluster[],
  aliases: readonly Alias[],
): readonly NamedCluster[] {
  if (!aliases.length) return found;
  const destinations = new Destinations(found, modernise(aliases, found));
  const clusters = new Map<unknown, NamedCluster>();
  for (const cluster of found) {
    const namesake = destinations.namesakes.get(cluster);
    const whole = namesake ?? destinations.ofCluster(cluster);
    for (const member of cluster.members) {
      const local = destinations.ofMember(member);
      if (local) member.reason = JOINED_BY_USER;
      const target = local ?? whole;
      const key = target
        ? aliasKey(target, target.type === "unnamed" ? member.article.path : "")
        : cluster;
      const own =
        clusters.get(key) ??
        (target
          ? { ...namingOf(target), members: [], corrected: true }
          : { ...cluster, members: [] });
      own.members.push(member);
      // A place that is renamed stays where it is, and one that is merged goes where its target is.
      const locates =
        target?.type === "place" &&
        cluster.place &&
        (!own.place || destinations.drawn.has(cluster));
      clusters.set(key, locates ? { ...own, place: cluster.place } : own);
    }
    const apart =
      namesake?.serial && slugOf(namesake) === slugOf(cluster) && clusters.get(aliasKey(namesake));
    if (apart) clusters.set(aliasKey(namesake), { ...apart, field: fieldOf(cluster) });
  }
  return [...clusters.values()];
}
