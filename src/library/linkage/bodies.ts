/** Decides which articles' organizations are one. */
import { append, groupBy, memoize } from "../../engine/collections";
import { acronymOf, bodyKey, initialsOf } from "../../engine/names/bodyName";
import { type Cluster, entityOf, type Member } from "./member";

export function linkBodies(members: readonly Member[]): Cluster[] {
  const expansions = new Map<string, string[]>();
  const expand = (acronym: string, key: string): void => {
    if (!expansions.get(acronym)?.includes(key)) append(expansions, acronym, key);
  };
  const bodyOf = memoize((name) => {
    const body = { key: bodyKey(name), acronym: acronymOf(name) };
    // An acronym counts where it is too long to be chance, or where an article gives it.
    if (!body.acronym)
      for (const initials of initialsOf(name)) if (initials.length > 3) expand(initials, body.key);
    return body;
  });
  for (const member of members) {
    const { name, aliases } = entityOf(member);
    const { key, acronym } = bodyOf(name);
    if (!acronym) for (const given of aliases.map(acronymOf)) if (given) expand(given, key);
  }
  const groups = groupBy(members, (member) => {
    const { name, country = "" } = entityOf(member);
    const { key, acronym = "" } = bodyOf(name);
    const meanings = expansions.get(acronym) ?? [];
    return `${meanings.length === 1 ? meanings[0] : key}@${country}`;
  });
  return [...groups.values()].map((own) => ({ members: own }));
}
