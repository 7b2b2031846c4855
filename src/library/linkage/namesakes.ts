import { byFrequency, groupBy, maxBy } from "../../engine/collections";
import type { Company } from "./company";
import { fieldsAgree, fieldsOf } from "./fields";
import type { Cluster, Member } from "./member";
import { Profile, traitsOf } from "./profile";

/**
 * Articles that keep this much of the same company are about one person, whatever they call them.
 */
const SAME_COMPANY = 0;
const CROWD = 5;

/**
 * Parts the bearers of one name who are in walks of life that do not go together, and who keep
 * different company.
 */
export function splitNamesakes(members: readonly Member[], company: Company): Cluster[] {
  const byFields = groupBy(members, (member) => fieldsOf(traitsOf(member).roles).sort().join());
  const untitled = byFields.get("") ?? [];
  byFields.delete("");
  // Where many articles give no walk of life, most of them are about the best-known bearer.
  const crowd = untitled.length >= CROWD ? untitled : [];
  const people: { fields: string[]; members: Member[] }[] = [];
  for (const [key, own] of [...byFields].sort((a, b) => b[1].length - a[1].length)) {
    const fields = key.split(",");
    const keepsCompany = ({ members: theirs }: Cluster): boolean => {
      const profile = new Profile(
        theirs === people[0].members ? [...theirs, ...crowd] : theirs,
        company,
      );
      const isAlike = (member: Member): boolean =>
        profile.affinity(member).score > SAME_COMPANY ||
        traitsOf(member).roles.includes(profile.roles[0]);
      return own.filter(isAlike).length > own.length / 2;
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
  }));
  const likeliest = (member: Member, bestKnown?: Cluster): Cluster | undefined =>
    maxBy(profiles, ({ person, profile }) => {
      const fame = person === bestKnown ? Math.log(crowd.length) : 0;
      return profile.evidenceFor(member).score + Math.log(profile.members.length) / 2 + fame;
    })?.person;
  const bestKnown = byFrequency(crowd.map((member) => likeliest(member))).at(0);
  for (const member of untitled) likeliest(member, bestKnown)?.members.push(member);
  return people.map(({ fields, members: own }) => ({ members: own, field: fields[0] }));
}
