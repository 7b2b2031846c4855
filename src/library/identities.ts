import type { Entity, EntityType } from "../engine/analysis";
import { append, byFrequency, maxBy, memoize, unique } from "../engine/collections";
import type { Place } from "../engine/places/gazetteer";
import { wordKeys } from "../engine/text/words";
import { type Alias, type Naming, namingKey } from "./aliases";
import type { Article } from "./article";
import { type Key, Keys } from "./keys";
import { breathe, mapped } from "./pace";

export interface Member {
  readonly article: Article;
  /** An index into the article's entities. */
  readonly entity: number;
}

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
    readonly members: readonly Member[],
  ) {}

  get aliases(): readonly string[] {
    this.spellings ??= unique(this.members.map(entityOf).flatMap(({ name, aliases }) => [name, ...aliases])).filter(
      (one) => one !== this.name,
    );
    return this.spellings;
  }

  get titles(): readonly string[] {
    return (this.rankedTitles ??= byFrequency(this.members.flatMap((member) => entityOf(member).titles)));
  }

  /** The same identity in newer versions of some of its articles. */
  movedTo(successors: ReadonlyMap<Article, Article>): Identity {
    const members = this.members.map(({ article, entity }) => ({ article: successors.get(article) ?? article, entity }));
    return new Identity(this.id, this.type, this.name, this.place, this.corrected, members);
  }
}

export const entityOf = ({ article, entity }: Member): Entity => article.analysis.entities[entity];

/** The most used of the spellings, a full name going before a surname or an acronym. */
function bestName(entities: readonly Entity[]): string {
  const names = byFrequency(entities.map(({ name }) => name));
  const name = names.find((one) => /\p{Ll}/u.test(one) && one.includes(" ") && !/^\p{Lu}\.? \S+$/u.test(one)) ?? names[0];
  return entities[0].country ? `${name} (${entities[0].country})` : name;
}

interface Cluster extends Naming {
  readonly members: Member[];
  readonly corrected: boolean;
}

/** Moves members to the names that the user gave. */
async function applyAliases(found: readonly Cluster[], aliases: readonly Alias[]): Promise<readonly Cluster[]> {
  if (!aliases.length) return found;
  const wordsOf = memoize(wordKeys);
  // Most clusters share no last word with an alias, and that is far cheaper to see than their keys.
  const lastWords = new Set(aliases.flatMap(({ from, to }) => [from, to]).map(({ name }) => wordsOf(name).at(-1)));
  const isNear = ({ name }: Naming): boolean => lastWords.has(wordsOf(name).at(-1));
  const targets = new Map(aliases.map(({ from, to, article }) => [`${namingKey(from)}@${article ?? ""}`, to]));
  const everywhere = (naming: Naming): Naming | undefined => targets.get(`${namingKey(naming)}@`);
  const follow = (naming: Naming, seen = new Set<Naming>()): Naming => {
    const next = everywhere(naming);
    return next && !seen.has(next) ? follow(next, seen.add(next)) : naming;
  };
  const wanted = new Set(aliases.map(({ to }) => namingKey(follow(to))));
  const locally = (member: Member): Naming | undefined => targets.get(`${namingKey(entityOf(member))}@${member.article.path}`);
  const bearers = new Map<string, Cluster[]>();
  for (const cluster of found) {
    if (isNear(cluster) && wanted.has(namingKey(cluster))) append(bearers, namingKey(cluster), cluster);
    await breathe();
  }
  const clusters = new Map<unknown, Cluster>();
  for (const cluster of found) {
    await breathe();
    if (!isNear(cluster) && !cluster.members.map(entityOf).some(isNear)) {
      clusters.set(cluster, cluster);
      continue;
    }
    const spellings = cluster.members
      .filter((member) => !locally(member))
      .map(entityOf)
      .filter(({ name, country }) => name.includes(" ") && !country);
    const namings = [cluster, ...spellings];
    // A target finds its cluster by any full spelling. One that namesakes share finds none of them.
    const isTarget = (naming: Naming): boolean => wanted.has(namingKey(naming)) && (bearers.get(namingKey(naming))?.length ?? 0) < 2;
    const whole = namings.map(everywhere).find(Boolean) ?? (cluster.type === "unnamed" ? undefined : namings.find(isTarget));
    for (const member of cluster.members) {
      const target = locally(member) ?? whole;
      const { type, name } = target ? follow(target) : cluster;
      const key = target ? `${namingKey({ type, name })}@${type === "unnamed" ? member.article.path : ""}` : cluster;
      if (!clusters.get(key)?.members.push(member)) clusters.set(key, { type, name, members: [member], corrected: !!target });
    }
  }
  return [...clusters.values()];
}

/** The articles must be in path order, which fixes the names and ids. */
export async function findIdentities(articles: readonly Article[], aliases: readonly Alias[]): Promise<Identity[]> {
  const keys = await Keys.of(articles.map(({ analysis }) => analysis.entities));
  const byKey = new Map<Key, Member[]>();
  for (const article of articles) {
    article.analysis.entities.forEach((entity, index) => append(byKey, keys.keyOf(entity, article.path), { article, entity: index }));
    await breathe();
  }
  const found = await mapped(byKey.values(), (members): Cluster => {
    const entities = members.map(entityOf);
    return { type: entities[0].type, name: bestName(entities), members, corrected: false };
  });
  const used = new Map<string, number>();
  return mapped(await applyAliases(found, aliases), ({ type, name, members, corrected }) => {
    const fit = (entity: Entity): number => Number(!!entity.place) + Number(entity.name === name);
    const place = type === "place" ? maxBy(members.map(entityOf), fit)?.place : undefined;
    const slug = `${type}:${wordKeys(`${name} ${place?.countryCode ?? ""}`).join("-")}`;
    const count = (used.get(slug) ?? 0) + 1;
    used.set(slug, count);
    return new Identity(count > 1 ? `${slug}~${count}` : slug, type, name, place, corrected, members);
  });
}
