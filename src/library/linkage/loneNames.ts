/** Decides whom a lone name means, where its article never gives the rest. */
import { maxBy, memoizeRecent, sum, unique } from "../../engine/collections";
import type { Company } from "./company";
import { CLAIM, claimOn, personName } from "./filing";
import type { NearMiss } from "./fullNames";
import { type Cluster, type Member, type Setting } from "./member";
import { describeEvidence, Profile, traitsOf } from "./profile";

/**
 * As log odds: what a candidate needs, by how much it must lead, and what makes it worth the user's
 * look.
 */
const [ENOUGH, LEAD, WORTH_ASKING] = [0.8, 1, -1];
/** Where the article itself names the candidate in full, and does not rule them out. */
const IN_SAME_ARTICLE = 2.5;
const AS_RELATIVE = -1.5;

/** These keep the work linear where thousands of articles share a name. */
const [MOST_STRANGERS, MOST_PROFILED] = [32, 50];

interface Candidate {
  /** One of the members that the profile rests on. */
  readonly first: Member;
  /** The full names that the person goes by. There are none where no article gives one. */
  readonly fullNames: readonly string[];
  /** The lone names that have been taken for the person. */
  readonly cluster: Cluster;
  /** For a person whom no article names in full, the articles of those lone names. */
  readonly articlesTaken: Set<Setting>;
  profile: Profile;
  /** The best-known bearer of the name, where this person is mostly named beside them. */
  eclipsedBy?: Candidate;
  /** Roughly, in how many articles the person goes by this name. */
  claim: number;
}

const isNamed = ({ fullNames }: Candidate): boolean => fullNames.length > 0;

function candidateFor(word: string, person: readonly Member[], company: Company): Candidate[] {
  // A son is never meant by the surname alone.
  const named = person.filter(({ entity }) => !personName(entity.name).junior && !entity.chosen);
  const claim = sum(named.map(({ entity, weight }) => weight * claimOn(word, entity)));
  if (!claim) return [];
  return [
    {
      first: person[0],
      fullNames: unique(person.map(({ entity }) => entity.name)),
      cluster: { members: [] },
      articlesTaken: new Set(),
      profile: new Profile(named, company),
      claim: claim / CLAIM.called,
    },
  ];
}

/** A senator's wife keeps the senator's company, but the surname alone seldom means her. */
function noteEclipsed(candidates: readonly Candidate[]): void {
  const bestKnown = maxBy(candidates, ({ claim }) => claim);
  const isBeside = ({ article }: Member): boolean =>
    article.names().people.some((name) => bestKnown?.fullNames.includes(name));
  for (const candidate of candidates) {
    const { members } = candidate.profile;
    const isLesser = 2 * candidate.claim <= (bestKnown?.claim ?? 0);
    if (isLesser && members.filter(isBeside).length > members.length / 2)
      candidate.eclipsedBy = bestKnown;
  }
}

/** How much of a candidate's affinity is more than that of the bearer whose company they keep. */
function borrowedAffinity(member: Member, { profile, eclipsedBy }: Candidate): number {
  if (!eclipsedBy) return 0;
  return Math.max(0, profile.affinity(member) - eclipsedBy.profile.affinity(member));
}

const wordsOf = memoizeRecent((name) => name.split(" "));

/** Whole, or word by word: an article may have "Ana" in one place and "Dov" in another. */
function isNamedIn(article: Setting, fullName: string): boolean {
  const { people } = article.names();
  return people.includes(fullName) || wordsOf(fullName).every((word) => people.includes(word));
}

/** A candidate for one member. */
interface Weighed {
  readonly candidate: Candidate;
  readonly score: number;
  /** Whether the member's article names the candidate in full. */
  readonly isBeside: boolean;
}

/** Nothing where the member's article rules the candidate out. */
function weigh(member: Member, candidate: Candidate): Weighed | undefined {
  const { isNot, roles } = traitsOf(member.entity);
  const { profile, claim, fullNames, articlesTaken } = candidate;
  const beside = fullNames.find((name) => isNamedIn(member.article, name));
  // One article's two bearers of a lone name are two people.
  const isTaken = articlesTaken.has(member.article);
  if (isTaken || (beside && isNot.includes(beside))) return undefined;
  const evidence = profile.evidenceFor(member);
  const isRelative = profile.isRelative || (!!candidate.eclipsedBy && !beside);
  const isUnlikelyRelative = isRelative && !roles.includes(profile.roles[0]);
  // An article keeps its own company, which is therefore no evidence.
  const nearness = beside
    ? IN_SAME_ARTICLE - Math.max(0, profile.affinity(member))
    : -borrowedAffinity(member, candidate);
  const score =
    evidence.score + Math.log(claim) + nearness + (isUnlikelyRelative ? AS_RELATIVE : 0);
  return { candidate, score, isBeside: !!beside };
}

function reasonFor(member: Member, { candidate, isBeside }: Weighed): string {
  const reasons = isBeside
    ? ["named in full in the same article"]
    : describeEvidence(candidate.profile.evidenceFor(member));
  if (candidate.claim >= 3) reasons.push("the usual bearer of that name in these articles");
  return reasons.join("; ") || "the same surname";
}

/**
 * How much there is to go on. The best described go first, so that they can stand for a person whom
 * no article names in full.
 */
function detail(member: Member): number {
  const { roles, gender, isNot } = traitsOf(member.entity);
  return 2 * Math.sign(roles.length) + Number(!!gender) + Math.sign(isNot.length);
}

const order = (member: Member): number => (member.entity.chosen ? -1 : detail(member));

/**
 * Decides whom each of the members that go by one `word` means: one of the `people`, who are named
 * in full, or someone else. The clusters are of the lone names alone: first one for each of the
 * people, which may be empty, and then those of the others.
 */
export function linkLoneNames(
  word: string,
  members: readonly Member[],
  people: readonly (readonly Member[])[],
  company: Company,
): { clusters: Cluster[]; nearMisses: NearMiss[] } {
  const named = people.map((person) => candidateFor(word, person, company));
  const clusters = named.map((own): Cluster => own.at(0)?.cluster ?? { members: [] });
  const candidates = named.flat();
  const mostCandidates = candidates.length + MOST_STRANGERS;
  noteEclipsed(candidates);
  const nearMisses: NearMiss[] = [];
  for (const member of members.toSorted((a, b) => order(b) - order(a))) {
    // A speaker whom the user named by a lone name is never taken for someone with more of a name.
    const { chosen } = member.entity;
    const weighed = candidates
      .filter((candidate) => !chosen || !isNamed(candidate))
      .map((candidate) => weigh(member, candidate))
      .filter((one) => one !== undefined);
    const best = maxBy(weighed, ({ score }) => score);
    const rivals = weighed.filter((one) => one !== best && isNamed(one.candidate));
    const runnerUp = Math.max(...rivals.map(({ score }) => score));
    if (best && (chosen ?? (best.score >= ENOUGH && best.score - runnerUp >= LEAD))) {
      member.reason = reasonFor(member, best);
      join(member, best.candidate, company);
      continue;
    }
    if (best && best.score >= WORTH_ASKING)
      nearMisses.push({ member, other: best.candidate.first, reason: reasonFor(member, best) });
    const stranger = strangerFor(member, company);
    clusters.push(stranger.cluster);
    if (candidates.length < mostCandidates) candidates.push(stranger);
  }
  return { clusters, nearMisses };
}

const strangerFor = (member: Member, company: Company): Candidate => ({
  first: member,
  fullNames: [],
  cluster: { members: [member] },
  articlesTaken: new Set([member.article]),
  profile: new Profile([member], company),
  claim: member.weight,
});

/**
 * A named person's profile rests on the articles that name them, so that one wrong link cannot draw
 * others after it.
 */
function join(member: Member, candidate: Candidate, company: Company): void {
  const { members } = candidate.cluster;
  members.push(member);
  if (isNamed(candidate)) return;
  candidate.claim += member.weight;
  candidate.articlesTaken.add(member.article);
  if (members.length <= MOST_PROFILED) candidate.profile = new Profile([...members], company);
}
