import type { EntityType } from "../analysis";
import { sum } from "../collections";
import type { Actor } from "../names/actor";
import { genderOfWord, isRole, roleKey } from "../names/lexicon";
import type { Name } from "../names/mentions";
import type { Node } from "../resolver/nodes";
import { isName, isPhrase } from "../resolver/resolver";
import type { Run } from "../text/span";
import { isCapitalised } from "../text/tokens";
import { wordKeys } from "../text/words";
import type { Described } from "./described";
import { type Context, wordAt, wordsOf } from "./context";

/** The chance that each actor is meant. What they leave of 1 is the chance of nobody known. */
export type Chances = ReadonlyMap<Actor, number>;

/** Smaller chances are not followed up a chain. */
const NEGLIGIBLE = 0.002;
/** A given name does not always show who is "she" and who "he". */
const CLASH = 0.1;
/** What it adds to a person's odds of being "the judge" that the article gives them that role. */
const SAME_ROLE = 100;
/** What is left of their odds of being "an official". To guess a name there may unmask a source. */
const STRANGER = 0.01;
const INDEFINITE = /^(an?|one|another)$/;
/** Under these chances the speaker is unknown. Naming the wrong person does the most harm. */
const SURE_AT: Record<EntityType, number> = {
  person: 0.85,
  organization: 0.5,
  place: 0.5,
  unnamed: 0.4,
};
/** The share that a description keeps for itself where it is not surely anyone else. */
const UNRESOLVED = 0.6;

export const ranked = (chances: Chances): Actor[] =>
  [...chances].sort((a, b) => b[1] - a[1]).map(([actor]) => actor);

/** The name that a phrase is, but for an article, an owner, or a title before a person. */
export function nameIn({ page, cast }: Context, { from, to }: Run): Name | undefined {
  const name = cast.nameAt[to - 1];
  if (name?.to !== to) return undefined;
  if (name.from > from && wordAt(page, name.from - 1) === "'s") return name;
  const mayLead = name.type === "person" || wordAt(page, from) === "the";
  return name.from <= from + Number(mayLead) ? name : undefined;
}

/** The two people of a phrase such as "Ana Dov and Judge Bo Li", but not "Dov and aides to Li". */
export function pairIn({ page, cast }: Context, { from, to }: Run): Name[] {
  const [first, second] = [cast.nameAt[from], cast.nameAt[to - 1]];
  if (first?.type !== "person" || second?.type !== "person" || first === second) return [];
  const [link, ...title] = page.tokens.slice(first.to, second.from);
  const isPair = first.to < second.from && link.text === "and" && title.every(isCapitalised);
  return isPair ? [first, second] : [];
}

/** Whether "she" or "he" cannot be this actor. */
export function clashes(pronoun: string, { type, gender }: Actor): boolean {
  const wanted = genderOfWord(pronoun);
  return !!wanted && (type === "organization" || type === "place" || (gender ?? wanted) !== wanted);
}

/** The chances, with each actor's odds multiplied by a weight. */
function reweighed(chances: Chances, weightOf: (actor: Actor) => number): Chances {
  const weights = [...chances].map(([actor, chance]) => [actor, chance * weightOf(actor)] as const);
  const total = 1 - sum([...chances.values()]) + sum(weights.map(([, weight]) => weight));
  return new Map(weights.map(([actor, weight]) => [actor, weight / total]));
}

/** What a description's own words say for its meaning a named person. */
function oddsOfPerson({ page, posts }: Context, description: Run, person: Actor): number {
  const [article, noun = "", ...rest] = wordsOf(page, description);
  if (INDEFINITE.test(article)) return STRANGER;
  const hasRole = wordKeys(posts.get(person)?.role ?? "").some(
    (word) => roleKey(word) === roleKey(noun),
  );
  return article === "the" && !rest.length && hasRole ? SAME_ROLE : 1;
}

/** Whether a short name has the title of a person's full name: "Sgt Dov" and "Sergeant Ana Dov". */
function sharesTitle({ page }: Context, name: Name, { mentions }: Actor): boolean {
  const titleOf = ({ from }: Name): string => roleKey(wordAt(page, from - 1));
  const full = mentions.filter(({ from, to }) => to - from > name.to - name.from);
  return isRole(titleOf(name)) && full.some((other) => titleOf(other) === titleOf(name));
}

/** Whether a chance is enough to give words to an actor. */
export const isSure = (chances: Chances, actor: Actor | undefined): actor is Actor =>
  !!actor && (chances.get(actor) ?? 0) >= SURE_AT[actor.type];

/** Follows the resolver's answers from any span to the people and bodies of the article. */
export class Referents {
  private readonly bodies = new Map<Name, Actor>();
  private readonly phrases = new Map<Node, Chances>();

  constructor(
    private readonly context: Context,
    private readonly described: Described,
  ) {
    // A phrase rests on earlier ones, so in text order no chain is ever followed twice.
    for (const node of context.resolver.nodes.all.filter(isPhrase))
      this.phrases.set(node, this.ofPhrase(node));
  }

  of(node: Node): Chances {
    const name = isName(node) ? this.context.cast.nameAt[node.from] : undefined;
    return name ? this.ofName(name) : (this.phrases.get(node) ?? this.follow(node));
  }

  private ofName(name: Name): Chances {
    const { bearers, actorOf } = this.context.cast;
    return (
      bearers.get(name) ?? new Map([[this.bodies.get(name) ?? (actorOf.get(name) as Actor), 1]])
    );
  }

  /** A phrase that is a name means one of that name's bearers, whatever else the resolver thinks. */
  private ofPhrase(node: Node): Chances {
    const name = nameIn(this.context, node) ?? pairIn(this.context, node).at(0);
    if (!name) return this.ofDescription(node);
    const bearers = this.ofName(name);
    if (bearers.size === 1) return bearers;
    const found = this.follow(node);
    const weightOf = (actor: Actor): number =>
      ((found.get(actor) ?? 0) + NEGLIGIBLE) *
      (sharesTitle(this.context, name, actor) ? SAME_ROLE : 1);
    const weights = [...bearers.keys()].map(weightOf);
    return new Map([...bearers.keys()].map((actor, i) => [actor, weights[i] / sum(weights)]));
  }

  private ofDescription(node: Node): Chances {
    const { page, cast } = this.context;
    const [newcomer, head] = [this.described.by(node), wordAt(page, node.to - 1)];
    if (!newcomer)
      return reweighed(this.follow(node), (actor) => (clashes(head, actor) ? CLASH : 1));

    // "Leeds council" is a body, and the place in its name stands for that body too.
    const names = cast.nameAt.slice(node.from, node.to).flatMap((name) => name ?? []);
    if (newcomer.type === "organization" && names.every(({ type }) => type === "place"))
      for (const name of names) this.bodies.set(name, newcomer);

    const chances = reweighed(this.follow(node, newcomer), (actor) =>
      actor.type === "person" ? oddsOfPerson(this.context, node, actor) : 1,
    );
    if (isSure(chances, ranked(chances).at(0))) return chances;
    // Whoever a description means, it is true of the speaker, and of the "he" or "it" that follows.
    const doubts = new Map(
      [...chances].map(([actor, chance]) => [actor, chance * (1 - UNRESOLVED)]),
    );
    return doubts.set(newcomer, UNRESOLVED + (doubts.get(newcomer) ?? 0));
  }

  /** `newcomer` is who is meant if nobody else is. */
  private follow(asker: Node, newcomer?: Actor): Chances {
    const totals = new Map<Actor, number>();
    const add = (actor: Actor, chance: number): unknown =>
      totals.set(actor, (totals.get(actor) ?? 0) + chance);
    for (const { node, chance } of this.context.resolver.answers(asker, "referent")) {
      if (chance < NEGLIGIBLE) break;
      if (!node && newcomer) add(newcomer, chance);
      for (const [actor, share] of node ? this.of(node) : [])
        if (chance * share >= NEGLIGIBLE) add(actor, chance * share);
    }
    return totals;
  }
}
