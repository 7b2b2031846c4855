/** What an article says that its people do, and for whom. */
import { append, byFrequency, groupBy, maxBy } from "../collections";
import type { Node } from "../resolver/nodes";
import { type Resolver, SORTS } from "../resolver/resolver";
import { type Page, phraseOf } from "../text/page";
import type { RankOf } from "../text/pasted";
import type { Run } from "../text/span";
import { isCapitalised, isWord } from "../text/tokens";
import type { Actor, Cast } from "./actor";
import type { Name } from "./mentions";

export interface Post {
  readonly role?: string;
  readonly affiliation?: string;
  /** Each of the person's roles, with its employer where the two stand together; commonest first. */
  readonly titles: readonly string[];
}

/** A role or an employer that is somebody's. */
interface Held extends Node {
  /** The chance that it is theirs, and the one that best says who they are. */
  readonly weight: number;
}

const HELD_AT = 0.4;
/** The most tokens between a role and its employer in one title: "director for the". */
const LONGEST_LINK = 2;
/** How far before a role its holder's name may end: "Dov, the late". */
const LONGEST_LEAD = 4;
/** So many of the commonest words in English only link others. */
const LINKING_WORDS = 30;

const gap = (a: Run, b: Run): number => Math.max(a.from, b.from) - Math.min(a.to, b.to);

/** A role that follows its holder and stops at someone else's name takes that in: "aide to Gov. Li". */
function throughOthersName(page: Page, cast: Cast, node: Node, holder: Actor): Run | undefined {
  const personAt = (i: number): Name | undefined =>
    cast.nameAt[i]?.type === "person" ? cast.nameAt[i] : undefined;
  const other = personAt(node.to - 1) ?? personAt(node.to);
  if (node.kind !== "role" || !other || other.from <= node.from) return undefined;
  const isInSentence = page.tokens[other.from].sentence === page.tokens[node.from].sentence;
  const followsHolder = cast.nameAt
    .slice(Math.max(0, node.from - LONGEST_LEAD), node.from)
    .some((name) => name && cast.actorOf.get(name) === holder);
  const isOthers = isInSentence && followsHolder && cast.actorOf.get(other) !== holder;
  return isOthers ? { from: node.from, to: other.to } : undefined;
}

/** Without a person's name or loose ends: the "of" of "Mayor of", or the "4" of "4 Constable". */
function trimmed({ tokens }: Page, cast: Cast, { from, to }: Run, rankOf: RankOf): Run {
  const isLink = (i: number): boolean =>
    /^\p{Ll}/u.test(tokens[i].text) &&
    rankOf(tokens[i].text) < LINKING_WORDS &&
    tokens[i - 1]?.text !== "-";
  const isLooseEnd = (i: number): boolean =>
    (!isWord(tokens[i]) && tokens[i].text !== ")") || isLink(i);
  const isStrayNumber = (i: number): boolean =>
    /^\d+$/.test(tokens[i].text) && !cast.nameAt[i] && isCapitalised(tokens[i + 1]);
  while (from < to && cast.nameAt[to - 1]?.type === "person") to--;
  while (from < to && (!isWord(tokens[from]) || isStrayNumber(from))) from++;
  while (from < to && isLooseEnd(to - 1)) to--;
  return { from, to };
}

function heldBy(page: Page, cast: Cast, resolver: Resolver, rankOf: RankOf): Map<Actor, Held[]> {
  const held = new Map<Actor, Held[]>();
  let content: Run = { from: 0, to: 0 };
  for (const node of resolver.nodes.all) {
    if (node.kind === "content") content = node;
    if (node.kind !== "role" && node.kind !== "employer") continue;
    const chances = new Map<Actor, number>();
    for (const answer of resolver.answers(node, "referent")) {
      const name = answer.node && cast.nameAt[answer.node.from];
      const actor = name?.type === "person" && cast.actorOf.get(name);
      if (actor) chances.set(actor, (chances.get(actor) ?? 0) + answer.chance);
    }
    const [holder, chance = 0] = maxBy(chances, ([, one]) => one) ?? [];
    if (!holder || chance < HELD_AT) continue;
    const { none, main } = resolver.sortsOf(node, SORTS.post);
    const { from, to } =
      throughOthersName(page, cast, node, holder) ?? trimmed(page, cast, node, rankOf);
    // A role within reported words is that of someone whom those words name.
    const isOthers =
      from < content.to &&
      !cast.nameAt
        .slice(content.from, content.to)
        .some((name) => name && cast.actorOf.get(name) === holder);
    const isPlaceAlone =
      node.kind === "role" && cast.nameAt.slice(from, to).every((name) => name?.type === "place");
    if (from < to && !isOthers && !isPlaceAlone && none < 1 - HELD_AT)
      append(held, holder, { kind: node.kind, from, to, weight: chance * main });
  }
  return held;
}

function postFrom(page: Page, held: readonly Held[]): Post {
  const roles = held.filter(({ kind }) => kind === "role");
  const employers = held.filter(({ kind }) => kind === "employer");
  const sentenceOf = ({ from }: Run): number => page.tokens[from].sentence;
  const employersIn = groupBy(employers, sentenceOf);
  const employerOf = (role: Held): Held | undefined =>
    maxBy(employersIn.get(sentenceOf(role)) ?? [], (one) => -gap(one, role));
  const titleOf = (role: Held): string => {
    const employer = employerOf(role) ?? role;
    const [from, to] = [Math.min(role.from, employer.from), Math.max(role.to, employer.to)];
    const hasBracket = page.tokens.slice(from, to).some(({ text }) => text === "(");
    return phraseOf(page, gap(role, employer) <= LONGEST_LINK && !hasBracket ? { from, to } : role);
  };
  const role = maxBy(roles, ({ weight }) => weight);
  const employer = role ? employerOf(role) : maxBy(employers, ({ weight }) => weight);
  return {
    role: role && phraseOf(page, role),
    affiliation: employer && phraseOf(page, employer),
    titles: byFrequency(roles.map(titleOf)),
  };
}

export function findPosts(
  page: Page,
  cast: Cast,
  resolver: Resolver,
  rankOf: RankOf,
): Map<Actor, Post> {
  const held = [...heldBy(page, cast, resolver, rankOf)];
  return new Map(held.map(([actor, own]) => [actor, postFrom(page, own)]));
}
