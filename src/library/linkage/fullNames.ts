/** Joins the spellings of full names, and then parts the namesakes among them. */
import { append, unique } from "../../engine/collections";
import { isRunTogether, middlesDiffer } from "../../engine/names/personName";
import { wordKeys } from "../../engine/text/words";
import type { Company } from "./company";
import { personName } from "./filing";
import { type Cluster, type Member, sizeOf } from "./member";
import { splitNamesakes } from "./namesakes";
import { describeEvidence, Profile } from "./profile";
import { differByJunior, type Relation, relationOf, type Spelling } from "./spellings";

/** Two members who may be one person, on evidence too weak to join them. */
export interface NearMiss {
  readonly member: Member;
  readonly other: Member;
  readonly reason: string;
}

interface Link {
  /** The spelling that fewer articles use. */
  readonly rare: Spelling;
  readonly usual: Spelling;
  readonly relation: Relation;
}

/** The evidence that names need which could be alike by chance. */
const ENOUGH = 0.5;
/** Below this, they are not even worth the user's look. */
const WORTH_ASKING = -2;

function spellingsOf(members: readonly Member[]): Map<string, Spelling> {
  const spellings = new Map<string, Spelling>();
  for (const member of members) {
    const name = personName(member.entity.name);
    const spelling = spellings.get(name.key) ?? { name, members: [], calledBy: new Set<string>() };
    spellings.set(name.key, spelling);
    spelling.members.push(member);
    const { entity } = member;
    for (const words of entity.aliases.map(wordKeys))
      if (words.length === 1 || words[0] !== wordKeys(entity.name)[0])
        spelling.calledBy.add(words[0]);
  }
  return spellings;
}

/**
 * Some papers add a "Jr." that others leave out. A father and son are named together, or have
 * different roles.
 */
function juniorRelation(rare: Spelling, usual: Spelling, company: Company): Relation | undefined {
  if (!differByJunior(rare.name, usual.name)) return undefined;
  const articles = new Set(usual.members.map(({ article }) => article));
  const together = rare.members.filter(({ article }) => articles.has(article)).length;
  const [role, usualRole] = [rare, usual].map(({ members }) =>
    new Profile(members, company).roles.at(0),
  );
  const hasMiddle = [rare, usual].some(({ name }) => name.junior && name.words.length > 2);
  const isSame = hasMiddle && role === usualRole && together < rare.members.length / 2;
  return isSame ? { reason: 'the name with or without "Jr."', isPlain: false } : undefined;
}

function findLinks(
  spellings: ReadonlyMap<string, Spelling>,
  isKnown: (key: string) => boolean,
  company: Company,
): Link[] {
  const byWord = new Map<string, Spelling[]>();
  const links: Link[] = [];
  const commonestFirst = [...spellings.values()].sort(
    (a, b) => sizeOf(b.members) - sizeOf(a.members),
  );
  for (const rare of commonestFirst) {
    // A name that only the user gave is taken as typed.
    if (rare.members.every((member) => member.entity.chosen)) continue;
    if (isRunTogether(rare.name, isKnown)) continue;
    const { words } = rare.name;
    const familyNames = unique([
      ...words.slice(words.length > 2 ? -2 : -1),
      ...words.filter((word) => rare.calledBy.has(word)),
    ]);
    for (const usual of unique(familyNames.flatMap((word) => byWord.get(word) ?? []))) {
      const relation = relationOf(rare, usual) ?? juniorRelation(rare, usual, company);
      if (relation) links.push({ rare, usual, relation });
    }
    for (const word of familyNames) if (word.length > 1) append(byWord, word, rare);
  }
  return links;
}

/**
 * The links of which one end plainly fits someone else too, who is not just one odd article's
 * doing.
 */
function contestedIn(links: readonly Link[]): Set<Link> {
  const partners = new Map<Spelling, Spelling[]>();
  for (const { rare, usual } of links.filter(({ relation }) => relation.isPlain)) {
    append(partners, rare, usual);
    append(partners, usual, rare);
  }
  const hasRival = (end: Spelling, partner: Spelling): boolean =>
    !!partners
      .get(end)
      ?.some(
        (rival) =>
          areIncompatible(rival, partner) && 3 * sizeOf(rival.members) > sizeOf(partner.members),
      );
  return new Set(links.filter(({ rare, usual }) => hasRival(rare, usual) || hasRival(usual, rare)));
}

/** Two middle names, or two given names that share no more than an initial. */
function areIncompatible(a: Spelling, b: Spelling): boolean {
  const [one, other] = [a.name.words[0], b.name.words[0]];
  const givenNamesDiffer =
    one !== other &&
    one[0] === other[0] &&
    Math.min(one.length, other.length) > 1 &&
    !relationOf(a, b);
  return middlesDiffer(a.name, b.name) || givenNamesDiffer;
}

/** `isKnown` says whether any article has the full name with a key. */
export function linkFullNames(
  members: readonly Member[],
  isKnown: (key: string) => boolean,
  company: Company,
): { clusters: Cluster[]; nearMisses: NearMiss[] } {
  const spellings = spellingsOf(members);
  const links = findLinks(spellings, isKnown, company);
  const contested = contestedIn(links);
  const profiles = new Map<Spelling, Profile>();
  const weighed = links.map((link) => {
    const profile = profiles.get(link.usual) ?? new Profile(link.usual.members, company);
    profiles.set(link.usual, profile);
    return {
      ...link,
      isPlain: link.relation.isPlain && !contested.has(link),
      evidence: profile.evidenceForAll(link.rare.members),
    };
  });
  weighed.sort(
    (a, b) => Number(b.isPlain) - Number(a.isPlain) || b.evidence.score - a.evidence.score,
  );

  const groupOf = new Map([...spellings.values()].map((spelling) => [spelling, [spelling]]));
  const nearMisses: NearMiss[] = [];
  for (const { rare, usual, relation, isPlain, evidence } of weighed) {
    const [ours, theirs] = [rare, usual].map((spelling) => groupOf.get(spelling) ?? []);
    if (ours === theirs) continue;
    const reason = [relation.reason, ...describeEvidence(evidence)].join("; ");
    if (
      (isPlain || evidence.score >= ENOUGH) &&
      !ours.some((a) => theirs.some((b) => areIncompatible(a, b)))
    ) {
      theirs.push(...ours);
      for (const spelling of ours) groupOf.set(spelling, theirs);
      for (const member of rare.members) member.reason ??= reason;
    } else if (evidence.score >= WORTH_ASKING) {
      nearMisses.push({ member: rare.members[0], other: usual.members[0], reason });
    }
  }
  const groups = unique(groupOf.values()).map((group) => group.flatMap(({ members }) => members));
  return { clusters: groups.flatMap((group) => splitNamesakes(group, company)), nearMisses };
}
