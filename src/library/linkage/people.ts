/**
 * Decides which articles' people are one, as record linkage: full names first, then namesakes among
 * them, then lone names.
 */
import { groupBy, memoize } from "../../engine/collections";
import { parsePersonName, type PersonName } from "../../engine/names/personName";
import type { Company } from "./company";
import { linkFullNames, type NearMiss } from "./fullNames";
import { linkLoneNames } from "./loneNames";
import { type Cluster, entityOf, type Member } from "./member";
import { splitNamesakes } from "./namesakes";

export function linkPeople(
  members: readonly Member[],
  company: Company,
): { clusters: Cluster[]; nearMisses: NearMiss[] } {
  const parse = memoize(parsePersonName);
  const nameOf = (member: Member): PersonName => parse(entityOf(member).name);
  const byLength = groupBy(members, (member) =>
    nameOf(member).words.length > 1 ? "full" : "lone",
  );
  const full = linkFullNames(byLength.get("full") ?? [], nameOf, company);
  const people = full.groups
    .map((group) => (group.length > 1 ? splitNamesakes(group, company) : [{ members: group }]))
    .flat();
  const lone = linkLoneNames(byLength.get("lone") ?? [], people, nameOf, company);
  return {
    clusters: [...people, ...lone.clusters],
    nearMisses: [...full.nearMisses, ...lone.nearMisses],
  };
}
