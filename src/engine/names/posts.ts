/** What an article says that its people do, and for whom. */
import { append, byFrequency, maxBy } from "../collections";
import type { Node } from "../resolver/nodes";
import { type Resolver, SORTS } from "../resolver/resolver";
import { type Page, phraseOf } from "../text/page";
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import type { Actor, Cast } from "./actor";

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

const gap = (a: Run, b: Run): number => Math.max(a.from, b.from) - Math.min(a.to, b.to);

function heldBy(page: Page, cast: Cast, resolver: Resolver): Map<Actor, Held[]> {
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
    const { none, main } = resolver.sortsOf(node, SORTS.post);
    let { from, to } = node;
    while (from < to && cast.nameAt[to - 1]?.type === "person") to--;
    while (from < to && !isWord(page.tokens[from])) from++;
    while (from < to && !isWord(page.tokens[to - 1]) && page.tokens[to - 1].text !== ")") to--;
    // A role within reported words is that of someone whom those words name.
    const isOthers =
      from < content.to &&
      !cast.nameAt
        .slice(content.from, content.to)
        .some((name) => name && cast.actorOf.get(name) === holder);
    const isPlaceAlone =
      node.kind === "role" && cast.nameAt.slice(from, to).every((name) => name?.type === "place");
    if (
      holder &&
      from < to &&
      !isOthers &&
      !isPlaceAlone &&
      chance >= HELD_AT &&
      none < 1 - HELD_AT
    )
      append(held, holder, { kind: node.kind, from, to, weight: chance * main });
  }
  return held;
}

function postFrom(page: Page, held: readonly Held[]): Post {
  const roles = held.filter(({ kind }) => kind === "role");
  const employers = held.filter(({ kind }) => kind === "employer");
  const sentenceOf = ({ from }: Run): number => page.tokens[from].sentence;
  const employerOf = (role: Held): Held | undefined =>
    maxBy(
      employers.filter((one) => sentenceOf(one) === sentenceOf(role)),
      (one) => -gap(one, role),
    );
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

export function findPosts(page: Page, cast: Cast, resolver: Resolver): Map<Actor, Post> {
  const held = [...heldBy(page, cast, resolver)];
  return new Map(held.map(([actor, own]) => [actor, postFrom(page, own)]));
}
