/** The user's renames, merges and splits. */
import type { EntityType } from "../engine/analysis";
import { wordKeys } from "../engine/text/words";

export interface Naming {
  readonly type: EntityType;
  readonly name: string;
  /**
   * Sets one bearer of the name apart from whoever the articles, or an earlier rename, mean by it.
   * It is never shown.
   */
  readonly serial?: number;
  /** Whoever bears the name in this walk of life. An alias from it goes before the name's own. */
  readonly career?: string;
}

/** Whoever `from` names is `to`. With an `article`, in that article alone. */
export interface Alias {
  readonly from: Naming;
  readonly to: Naming;
  readonly article?: string;
  /** Where the two were named by an earlier model: what each may be called now, likeliest first. */
  readonly forms?: Readonly<Record<"from" | "to", readonly string[]>>;
}

export const formsOf = (alias: Alias, side: "from" | "to"): Naming[] =>
  alias.forms?.[side].map((name) => ({ ...alias[side], name })) ?? [alias[side]];

export const namingKey = ({ type, name, serial, career }: Naming): string =>
  `${type} ${wordKeys(name).join(" ")}${serial ? `#${serial}` : ""}${career ? `~${career}` : ""}`;

/** The start of an id. */
export const slugOf = ({ type, name }: Naming): string => `${type}:${wordKeys(name).join("-")}`;

/** Without whatever else the thing holds. */
export const namingOf = ({ type, name, serial, career }: Naming): Naming => ({
  type,
  name,
  ...(serial && { serial }),
  ...(career && { career }),
});

export const aliasKey = (from: Naming, article = ""): string => `${namingKey(from)}@${article}`;

/** The aliases that lead on from a name, in turn. Those of single articles lead on from nothing. */
export function chainFrom<T extends Alias>(start: Naming, byKey: ReadonlyMap<string, T>): T[] {
  const chain: T[] = [];
  for (
    let next = byKey.get(aliasKey(start));
    next && !chain.includes(next);
    next = byKey.get(aliasKey(next.to))
  )
    chain.push(next);
  return chain;
}

export const byAliasKey = <T extends Alias>(aliases: readonly T[]): Map<string, T> =>
  new Map(aliases.map((alias) => [aliasKey(alias.from, alias.article), alias]));

/**
 * The earlier aliases that cannot stand beside a new one: one from the same name, and one with
 * which it would close a circle.
 */
export function displacedBy<T extends Alias>(
  { from, to, article }: Alias,
  byKey: ReadonlyMap<string, T>,
): T[] {
  const onward =
    article === undefined && namingKey(from) !== namingKey(to) ? chainFrom(to, byKey) : [];
  const circle = onward.some((alias) => namingKey(alias.to) === namingKey(from))
    ? onward[0]
    : undefined;
  return [byKey.get(aliasKey(from, article)), circle].filter((alias) => alias !== undefined);
}

/** Takes aliases in the order made. Where two cannot both stand, the later does. */
export function settleAliases<T extends Alias>(
  aliases: readonly T[],
): { standing: T[]; overruled: { alias: T; by: T }[] } {
  const byKey = new Map<string, T>();
  const overruled: { alias: T; by: T }[] = [];
  for (const later of aliases) {
    for (const alias of displacedBy(later, byKey)) {
      byKey.delete(aliasKey(alias.from, alias.article));
      if (namingKey(alias.to) !== namingKey(later.to)) overruled.push({ alias, by: later });
    }
    byKey.set(aliasKey(later.from, later.article), later);
  }
  return { standing: [...byKey.values()], overruled };
}
