/** Decides whom a lone name means, where its article never gives the rest. */
import { append, groupBy, sum, unique } from "../../engine/collections";
import type { PersonName } from "../../engine/names/personName";
import { wordKeys } from "../../engine/text/words";
import type { Company } from "./company";
import type { NearMiss } from "./fullNames";
import { type Cluster, entityOf, type Member } from "./member";
import { describeEvidence, Profile, traitsOf } from "./profile";

/**
 * As log odds: what a candidate needs, by how much it must lead, and what makes it worth the user's
 * look.
 */
const [ENOUGH, LEAD, WORTH_ASKING] = [0.8, 1, -1];
/**
 * What an article adds to a person's claim on a name, where it gives the full name but never uses
 * that word alone.
 */
const [AS_SURNAME, AS_GIVEN_NAME] = [0.4, 0.05];
/** Where the article itself names the candidate in full, and does not rule them out. */
const IN_SAME_ARTICLE = 2.5;
const AS_RELATIVE = -1.5;

/** These keep the work linear where thousands of articles share a name. */
const [MOST_CANDIDATES, MOST_PROFILED] = [200, 50];

interface Candidate {
  readonly cluster: Cluster;
  profile: Profile;
  /** Roughly, in how many articles the person goes by this name. */
  claim: number;
  /** False for a person whom no article names in full. */
  readonly isNamed: boolean;
}

function claimOn(word: string, member: Member, { words }: PersonName): number {
  if (![words[0], ...words.slice(-2)].includes(word)) return 0;
  if (entityOf(member).aliases.some((alias) => wordKeys(alias).join("") === word)) return 1;
  return word === words.at(-1) ? AS_SURNAME : AS_GIVEN_NAME;
}

function weigh(
  member: Member,
  { cluster, profile, claim, isNamed }: Candidate,
): { score: number; reason: string } {
  const { isNot, roles } = traitsOf(member);
  const beside = cluster.members.find(({ article }) => article === member.article);
  // One article's two bearers of a lone name are two people.
  if (beside && (!isNamed || isNot.includes(entityOf(beside).name)))
    return { score: -Infinity, reason: "" };
  const evidence = profile.evidenceFor(member);
  const isUnlikelyRelative = profile.isRelative && !roles.includes(profile.roles[0]);
  // An article keeps its own company, which is therefore no evidence.
  const nearness = beside ? IN_SAME_ARTICLE - Math.max(0, profile.affinity(member).score) : 0;
  const score =
    evidence.score + Math.log(claim) + nearness + (isUnlikelyRelative ? AS_RELATIVE : 0);
  const reasons = beside ? ["named in full in the same article"] : describeEvidence(evidence);
  if (claim >= 3) reasons.push("the usual bearer of that name in these articles");
  return { score, reason: reasons.join("; ") || "the same surname" };
}

/**
 * How much there is to go on. The best described go first, so that they can stand for a person whom
 * no article names in full.
 */
function detail(member: Member): number {
  const { roles, gender, isNot } = traitsOf(member);
  return 2 * Math.sign(roles.length) + Number(!!gender) + Math.sign(isNot.length);
}

/**
 * Adds each lone name to the one of the `people` whom it means, and returns the clusters of those
 * that are left.
 */
export function linkLoneNames(
  members: readonly Member[],
  people: readonly Cluster[],
  nameOf: (member: Member) => PersonName,
  company: Company,
): { clusters: Cluster[]; nearMisses: NearMiss[] } {
  const blocks = groupBy(members, (member) => nameOf(member).key);
  const bearers = new Map<string, Candidate[]>();
  for (const cluster of people) {
    // A son is never meant by the surname alone.
    const named = cluster.members.filter(
      (member) => !nameOf(member).junior && !entityOf(member).chosen,
    );
    const words = unique(named.flatMap((member) => nameOf(member).words)).filter((word) =>
      blocks.has(word),
    );
    if (!words.length) continue;
    const profile = new Profile(named, company);
    for (const word of words)
      append(bearers, word, {
        cluster,
        profile,
        isNamed: true,
        claim: sum(named.map((member) => claimOn(word, member, nameOf(member)))),
      });
  }

  const clusters: Cluster[] = [];
  const nearMisses: NearMiss[] = [];
  for (const [word, block] of blocks) {
    const candidates = bearers.get(word) ?? [];
    const order = (member: Member): number => (entityOf(member).chosen ? -1 : detail(member));
    for (const member of block.sort((a, b) => order(b) - order(a))) {
      // A speaker whom the user named by a lone name is never taken for someone with more of a
      // name.
      const { chosen } = entityOf(member);
      const ranked = candidates
        .filter(({ isNamed }) => !chosen || !isNamed)
        .map((candidate) => ({ candidate, ...weigh(member, candidate) }))
        .sort((a, b) => b.score - a.score);
      const best = ranked.at(0);
      const runnerUp =
        ranked.slice(1).find(({ candidate }) => candidate.isNamed)?.score ?? -Infinity;
      if (best && (chosen ?? (best.score >= ENOUGH && best.score - runnerUp >= LEAD))) {
        join({ ...member, reason: best.reason }, best.candidate, company);
        continue;
      }
      if (best && best.score >= WORTH_ASKING)
        nearMisses.push({
          member,
          other: best.candidate.cluster.members[0],
          reason: best.reason,
        });
      const cluster = { members: [member] };
      clusters.push(cluster);
      if (candidates.length < MOST_CANDIDATES)
        candidates.push({
          cluster,
          profile: new Profile([member], company),
          claim: 1,
          isNamed: false,
        });
    }
  }
  return { clusters, nearMisses };
}

/**
 * A named person's profile rests on the articles that name them, so that one wrong link cannot draw
 * others after it.
 */
function join(member: Member, candidate: Candidate, company: Company): void {
  const { members } = candidate.cluster;
  members.push(member);
  if (candidate.isNamed) return;
  candidate.claim++;
  if (members.length <= MOST_PROFILED) candidate.profile = new Profile([...members], company);
}
