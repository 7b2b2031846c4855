import { byFrequency, groupBy, maxBy } from "../../engine/collections";
import type { Company } from "./company";
import { fieldsAgree, fieldsOf } from "./fields";
import { type Cluster, countsAmong, type Member, sizeOf } from "./member";
import { Profile, traitsOf } from "./profile";

/**
 * Articles that keep this much of the same company are about one person, whatever they call them.
 */
const SAME_COMPANY = 0;
const CROWD = 5;

/** A person whose namesakes are not among the articles is in the field that most articles give. */
export function fieldOf({ field, members }: Cluster): string | undefined {
  if (field || members[0].entity.type !== "person") return field;
  const counts = countsAmong(members, ({ entity }) => fieldsOf(traitsOf(entity).roles));
  return counts.find(([, count]) => count > sizeOf(members) / 2)?.[0];
}

/**
 * Parts the bearers of one name who are in walks of life that do not go together, and who keep
 * different company.
 */
export function splitNamesakes(members: readonly Member[], company: Company): Cluster[] {
  const byFields = groupBy(members, (member) =>
    fieldsOf(traitsOf(member.entity).roles).sort().join(),
  );
  const untitled = byFields.get("") ?? [];
  byFields.delete("");
  // Where many articles give no walk of life, most of them are about the best-known bearer.
  const crowd = sizeOf(untitled) >= CROWD ? untitled : [];
  const people: { fields: string[]; members: Member[] }[] = [];
  for (const [key, own] of [...byFields].sort((a, b) => sizeOf(b[1]) - sizeOf(a[1]))) {
    const fields = key.split(",");
    const keepsCompany = ({ members: theirs }: Cluster): boolean => {
      const profile = new Profile(
        theirs === people[0].members ? [...theirs, ...crowd] : theirs,
        company,
      );
      const isAlike = (member: Member): boolean =>
        profile.affinity(member) > SAME_COMPANY ||
        traitsOf(member.entity).roles.includes(profile.roles[0]);
      return sizeOf(own.filter(isAlike)) > sizeOf(own) / 2;
    };
    const same =
      people.find((person) => fieldsAgree(person.fields, fields)) ?? people.find(keepsCompany);
    if (same) same.members.push(...own);
    else people.push({ fields, members: own });
  }
  if (people.length < 2) return [{ members: [...members] }];

  const profiles = people.map((person) => ({
    person,
    profile: new Profile([...person.members], company),
    size: sizeOf(person.members),
  }));
  const crowdSize = sizeOf(crowd);
  const likeliest = (member: Member, bestKnown?: Cluster): Cluster | undefined =>
    maxBy(profiles, ({ person, profile, size }) => {
      const fame = person === bestKnown ? Math.log(crowdSize) : 0;
      return profile.evidenceFor(member).score + Math.log(size) / 2 + fame;
    })?.person;
  const bestKnown = byFrequency(crowd.map((member) => likeliest(member))).at(0);
  for (const member of untitled) likeliest(member, bestKnown)?.members.push(member);
  return people.map(({ fields, members: own }) => ({ members: own, field: fields[0] }));
}
