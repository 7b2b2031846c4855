/** Decides which articles' people are one, as record linkage: full names first, then namesakes among them, then lone names. */
import { memoize } from "../../engine/collections";
import { parsePersonName, type PersonName } from "../../engine/names/personName";
import { grouped, mapped } from "../pace";
import type { Company } from "./company";
import { linkFullNames, type NearMiss } from "./fullNames";
import { linkLoneNames } from "./loneNames";
import { type Cluster, entityOf, type Member } from "./member";
import { splitNamesakes } from "./namesakes";

export async function linkPeople(
  members: readonly Member[],
  company: Company,
): Promise<{ clusters: Cluster[]; nearMisses: NearMiss[] }> {
  const parse = memoize(parsePersonName);
  const nameOf = (member: Member): PersonName => parse(entityOf(member).name);
  const byLength = await grouped(members, (member) =>
    nameOf(member).words.length > 1 ? "full" : "lone",
  );
  const full = await linkFullNames(byLength.get("full") ?? [], nameOf, company);
  const people = (
    await mapped(full.groups, (group) =>
      group.length > 1 ? splitNamesakes(group, company) : [{ members: group }],
    )
  ).flat();
  const lone = await linkLoneNames(byLength.get("lone") ?? [], people, nameOf, company);
  return {
    clusters: [...people, ...lone.clusters],
    nearMisses: [...full.nearMisses, ...lone.nearMisses],
  };
}
