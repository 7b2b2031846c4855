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
} from "../aliases";
import { type Cluster, type Member, sizeOf } from "./member";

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

export function applyAliases(
  found: readonly NamedCluster[],
  given: readonly Alias[],
): readonly NamedCluster[] {
  if (!given.length) return found;
  const aliases = modernise(given, found);
  const byKey = byAliasKey(aliases);
  const ends = new Map(aliases.map(({ to }) => [to, chainFrom(to, byKey).at(-1)?.to ?? to]));
  const follow = (target: Naming): Naming => ends.get(target) ?? target;
  const articles = new Set(aliases.map(({ article }) => article));
  const locally = ({ entity, article: { path } }: Member): Naming | undefined =>
    articles.has(path) ? byKey.get(aliasKey(entity, path))?.to : undefined;

  const answersTo = new Map(
    found.map((cluster) => {
      const unmoved = cluster.members.filter((member) => !locally(member));
      return [cluster, unmoved.length ? namingsOf(cluster, unmoved) : []];
    }),
  );

  // A target draws in the largest cluster of its name, unless the user has said which of several
  // namesakes it is.
  const pinned = new Set(
    aliases
      .filter(({ from, to, article }) => article && namingKey(from) === namingKey(to))
      .map(({ to }) => namingKey(to)),
  );
  const bearers = new Map<string, NamedCluster[]>();
  for (const cluster of found)
    for (const key of new Set(namingsOf(cluster).map(namingKey))) append(bearers, key, cluster);
  const drawnTo = new Map<NamedCluster, Naming>();
  for (const target of aliases
    .map(({ to }) => follow(to))
    .filter(({ type }) => type !== "unnamed")) {
    const key = namingKey(target);
    const all = bearers.get(key) ?? [];
    const free = all.filter((cluster) =>
      answersTo.get(cluster)?.some((naming) => namingKey(naming) === key),
    );
    const largest = maxBy(free, ({ members }) => sizeOf(members));
    if (largest && (all.length === 1 || !pinned.has(key))) drawnTo.set(largest, target);
  }

  const clusters = new Map<unknown, NamedCluster>();
  for (const [cluster, namings] of answersTo) {
    const whole =
      namings.map((naming) => byKey.get(aliasKey(naming))?.to).find(Boolean) ??
      drawnTo.get(cluster);
    for (const member of cluster.members) {
      const target = locally(member) ?? whole;
      const naming = namingOf(target ? follow(target) : cluster);
      const { type } = naming;
      const key = target
        ? aliasKey(naming, type === "unnamed" ? member.article.path : "")
        : cluster;
      const own =
        clusters.get(key) ??
        (target ? { ...naming, members: [], corrected: true } : { ...cluster, members: [] });
      // A place that is renamed stays where it is, and one that is merged goes where its target is.
      const locates =
        target && type === "place" && cluster.place && (!own.place || drawnTo.has(cluster));
      clusters.set(key, locates ? { ...own, place: cluster.place } : own);
      own.members.push(member);
      if (locally(member)) member.reason = JOINED_BY_USER;
    }
  }
  return [...clusters.values()];
}
