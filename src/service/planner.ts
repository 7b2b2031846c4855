/**
 * Works out the aliases that make the library show what the user has just asked for, whatever was
 * asked before. An alias leads on from a name for good, so a name that comes back into use for
 * someone else gets a serial.
 */
import type { Entity } from "../engine/analysis";
import { groupBy, sum } from "../engine/collections";
import type { Speaker } from "../engine/corrections/placement";
import { bodyKey } from "../engine/names/bodyName";
import { parsePersonName } from "../engine/names/personName";
import { hash, wordKeys } from "../engine/text/words";
import type { Appearance } from "../index/identityQueries";
import type { Library } from "../index/library";
import {
  type Alias,
  aliasKey,
  byAliasKey,
  chainFrom,
  type Naming,
  namingKey,
  namingOf,
} from "../library/aliases";
import type { Plan } from "../library/corrections/plans";
import { speakerFor } from "../library/corrections/speakerChoice";
import type { Identity } from "../library/identities";
import { bearerIn } from "../library/linkage/fields";

/** Identities go by their ids. */
export type Request =
  | { readonly rename: string; readonly name: string }
  | { readonly merge: string; readonly into: string }
  | { readonly split: string; readonly paths: readonly string[]; readonly name: string };

/** What aliases must lead to in order to reach someone, and the aliases that make it so. */
interface Target {
  readonly to: Naming;
  readonly pins: readonly Alias[];
}

/** Where no fields part its bearers, a name goes with one in this many times the others' articles. */
const USUAL_LEAD = 5;

const isSame = (a: Naming, b: Naming): boolean => namingKey(a) === namingKey(b);
const isSpelledAs = ({ type, name }: Naming, other: Naming): boolean =>
  isSame({ type, name }, { type: other.type, name: other.name });
const isLone = ({ type, name }: Naming): boolean => type === "person" && !name.includes(" ");
const pathsOf = (members: readonly Appearance[]): string[] =>
  members.map(({ article }) => article.path);

const inArticles = (members: readonly Appearance[], to: Naming): Alias[] =>
  members.map((member) => ({ from: namingOf(member), to, article: member.article.path }));

/** What a namesake's later articles go by. */
const inField = (identity: Identity, to: Naming): Alias[] =>
  identity.field ? [{ from: bearerIn(identity.field, identity), to }] : [];

/** Of the aliases from one name in one place, the first. */
const distinct = (aliases: readonly Alias[]): Alias[] =>
  [...groupBy(aliases, ({ from, article }) => aliasKey(from, article)).values()].map(
    ([first]) => first,
  );

/** Whether an article would take two names for one. */
function clash(a: Naming, b: Naming): boolean {
  const keyOf = ({ type, name }: Naming): string =>
    type === "person" ? parsePersonName(name).key : bodyKey(name);
  return a.type === b.type && keyOf(a) === keyOf(b);
}

/** The plans of one planner can be stored together. */
export class Planner {
  private readonly byKey: ReadonlyMap<string, Alias>;
  /** The ids of those whom its plans have made someone else. */
  private readonly redirected = new Set<string>();

  constructor(
    private readonly library: Library,
    private readonly aliases: readonly Alias[],
  ) {
    this.byKey = byAliasKey(aliases);
  }

  plan(request: Request): Plan {
    if ("rename" in request) return this.rename(this.identity(request.rename), request.name);
    if ("split" in request)
      return this.split(this.identity(request.split), request.paths, request.name);
    return this.redirect(this.identity(request.merge), this.targetOf(this.identity(request.into)));
  }

  /**
   * What to store for a quote's speaker, who has this `id` or was typed. Where the name alone would
   * reach someone else from this article, an alias leads from it, or from a stand-in for it.
   */
  choose(path: string, speaker: Speaker, id = ""): { speaker: Speaker; plan: Plan } {
    const { identities = [], analysis } = this.library.article(path) ?? {};
    const entities = analysis?.entities ?? [];
    const identity = this.library.identity(id) ?? this.soleBearer(speaker);
    const own = identities.findIndex((one) => one.id === identity?.id);
    const plan = { added: [], paths: [path] };
    if (identity && own >= 0) return { speaker: speakerFor(identity, entities[own]), plan };

    const { type, name } = identity ?? speaker;
    const isReached = identity
      ? this.isReachedByName(identity) && this.isFree({ type, name }, path, entities)
      : !this.byKey.has(aliasKey(speaker)) && !this.byKey.has(aliasKey(speaker, path));
    if (isReached) return { speaker: identity ? speakerFor(identity) : speaker, plan };

    const { to, pins } = identity ? this.targetOf(identity) : this.newcomer({ type, name });
    let from = { type, name };
    for (let turn = 1; !this.isFree(from, path, entities); turn++)
      from = { type, name: `${name} (elsewhere${turn > 1 ? ` ${turn}` : ""})` };
    return {
      speaker: { ...from, written: from.name },
      plan: { ...plan, added: [{ from, to, article: path }, ...pins] },
    };
  }

  private rename(identity: Identity, name: string): Plan {
    const naming = { type: identity.type, name };
    const other = this.bearerMeant(naming, identity);
    if (other && other.id !== identity.id) return this.redirect(identity, this.targetOf(other));
    if (isSpelledAs(naming, identity)) {
      const respelt = { ...namingOf(identity), name };
      if (!this.isLocal(identity)) return this.redirect(identity, { to: respelt, pins: [] });
    }
    const last = chainFrom(naming, this.byKey).at(-1);
    const isFormer = !!last && !!identity.corrected && isSame(last.to, identity);
    const isOthers = this.spelledSo(naming).some(({ id }) => id !== identity.id);
    const isPlain = !isOthers && (!last || isFormer);
    return this.redirect(identity, isPlain ? { to: naming, pins: [] } : this.newBearer(naming));
  }

  private split(identity: Identity, paths: readonly string[], name: string): Plan {
    const all = this.membersOf(identity);
    const chosen = new Set(paths);
    const there = all.filter(({ article }) => chosen.has(article.path));
    // Of two whom one article names and the user merged, only the one of this name leaves.
    const called = there.filter((member) => isSame(member, { type: member.type, name }));
    const withCalled = new Set(pathsOf(called));
    const leaving = new Set([
      ...called,
      ...there.filter((one) => !withCalled.has(one.article.path)),
    ]);
    const naming = { type: called.at(0)?.type ?? identity.type, name };
    if (isSpelledAs(naming, identity))
      throw new Error(`Make the name differ, as in “${name} (coach)”.`);

    const other = this.bearerMeant(naming, identity);
    const staying = all.filter((member) => !leaving.has(member));
    const isOthers = this.spelledSo(naming).some(
      ({ id }) => id !== identity.id && id !== other?.id,
    );
    const merge = isOthers ? undefined : this.spentMerge(naming, identity, staying);
    if (merge && !other)
      return { added: inArticles([...leaving], naming), withdrawn: [merge], paths };
    const { to, pins } = other ? this.targetOf(other) : this.newcomer(naming);
    const turned = merge ? [{ from: naming, to }] : [];
    return { added: [...inArticles([...leaving], to), ...turned, ...pins], paths };
  }

  /** The merge of a name into an identity, where a split takes back all that it brought. */
  private spentMerge(
    naming: Naming,
    identity: Identity,
    staying: readonly Appearance[],
  ): Alias | undefined {
    const chain = chainFrom(naming, this.byKey);
    const words = wordKeys(naming.name);
    const isNeeded =
      this.aliases.some(({ to }) => isSame(to, naming)) ||
      staying.some(({ name }) => wordKeys(name).some((word) => words.includes(word)));
    const isIntoIt = chain.length === 1 && isSame(chain[0].to, identity);
    return isIntoIt && !isNeeded ? chain[0] : undefined;
  }

  /** Makes a whole identity someone else. */
  private redirect(identity: Identity, { to, pins }: Target): Plan {
    this.redirected.add(identity.id);
    const paths = this.library.pathsNaming(identity.id);
    const byName = { from: namingOf(identity), to };
    if (!this.isLocal(identity)) return { added: [byName, ...pins], paths };
    if (this.isUsualBearer(identity))
      return { added: distinct([byName, ...pins, ...this.namesakesSetApart(identity)]), paths };

    const inward = this.aliases.filter(
      (alias) => identity.corrected && alias.article === undefined && isSame(alias.to, identity),
    );
    const comesByName = (member: Appearance): boolean =>
      isLone(identity) && !this.isPlaced(member) && inward.some(({ from }) => isSame(from, member));
    const others = this.membersOf(identity).filter((member) => !comesByName(member));
    const onward = inward.filter(({ from }) => !isSame(from, to)).map(({ from }) => ({ from, to }));
    return {
      added: distinct([...onward, ...inArticles(others, to), ...inField(identity, to), ...pins]),
      withdrawn: inward.filter(({ from }) => isSame(from, to)),
      paths,
    };
  }

  private targetOf(identity: Identity): Target {
    const naming = namingOf(identity);
    if (identity.corrected || !this.isLocal(identity)) return { to: naming, pins: [] };
    const { to } = this.hasNamesake(identity)
      ? this.newBearer(naming, identity.id)
      : { to: naming };
    const pins = this.isUsualBearer(identity)
      ? [{ from: naming, to }, ...this.namesakesSetApart(identity)]
      : this.pinned(identity, to);
    return { to, pins };
  }

  /** Whether an identity is better reached by its name, at the cost of setting its namesakes apart. */
  private isUsualBearer(identity: Identity): boolean {
    if (identity.type === "unnamed" || isLone(identity)) return false;
    const articlesOf = ({ id }: Identity): number => this.library.countsOf(id).articles;
    const others = this.othersSpelledAs(identity);
    if (others.some((other) => other.corrected && isSame(other, identity))) return false;
    if (identity.field)
      return (
        !identity.id.includes("~") && others.every((one) => articlesOf(one) <= articlesOf(identity))
      );
    return articlesOf(identity) >= USUAL_LEAD * sum(others.map(articlesOf));
  }

  /** Keeps an alias from an identity's name off the others who bear it. */
  private namesakesSetApart(identity: Identity): Alias[] {
    return this.othersSpelledAs(identity)
      .filter(({ id, corrected }) => !corrected && !this.redirected.has(id))
      .flatMap((other) => this.pinned(other, this.newBearer(other, other.id).to));
  }

  private pinned(identity: Identity, to: Naming): Alias[] {
    return [...inArticles(this.membersOf(identity), to), ...inField(identity, to)];
  }

  /** Someone who is not in the library yet. */
  private newcomer(naming: Naming): Target {
    const isUsed = this.byKey.has(aliasKey(naming)) || this.spelledSo(naming).length > 0;
    return isUsed ? this.newBearer(naming) : { to: naming, pins: [] };
  }

  /**
   * For the identity with an `id`, or for someone new. A serial is made of the id, so that colleagues
   * give it to the same bearer. An unnamed source needs none, since it is its article's alone.
   */
  private newBearer({ type, name }: Naming, id = ""): Target {
    if (type === "unnamed") return { to: { type, name }, pins: [] };
    const used = new Set(this.aliases.flatMap(({ from, to }) => [from.serial, to.serial]));
    let serial = id ? hash(id) : 1;
    while (used.has(serial)) serial++;
    return { to: { type, name, serial }, pins: [] };
  }

  /** Whether an article that gained a speaker of this identity's name would mean this identity. */
  private isReachedByName(identity: Identity): boolean {
    if (identity.serial) return false;
    if (!identity.corrected) return !(isLone(identity) && this.hasNamesake(identity));
    return !this.isLocal(identity) && !this.membersOf(identity).some((one) => this.isPlaced(one));
  }

  /** Whether a member has an alias of its own. */
  private isPlaced(member: Appearance): boolean {
    return this.byKey.has(aliasKey(member, member.article.path));
  }

  /** Whether a name means nobody in an article so far. */
  private isFree(naming: Naming, path: string, entities: readonly Entity[]): boolean {
    return !this.byKey.has(aliasKey(naming, path)) && !entities.some((one) => clash(one, naming));
  }

  /** A description, a lone surname or a shared name means its bearer in some articles alone. */
  private isLocal(identity: Identity): boolean {
    if (identity.type === "unnamed") return true;
    return !identity.serial && (isLone(identity) || this.hasNamesake(identity));
  }

  private hasNamesake(identity: Identity): boolean {
    return this.othersSpelledAs(identity).some((other) => other.field ?? isSame(other, identity));
  }

  private othersSpelledAs(identity: Identity): Identity[] {
    return this.spelledSo(identity).filter(({ id }) => id !== identity.id);
  }

  /** Who is meant by a name typed for an identity. Given back its own, it is not its namesake. */
  private bearerMeant(naming: Naming, identity: Identity): Identity | undefined {
    const sources = this.aliases
      .filter(({ from, article }) => article === undefined && isSpelledAs(from, naming))
      .map(({ from }) => from);
    const leadsToIt = (from: Naming): boolean =>
      chainFrom(from, this.byKey).some(({ to }) => isSame(to, identity));
    const isOwn = sources.some(({ career }) => career) && sources.some(leadsToIt);
    return isOwn ? undefined : this.soleBearer(naming);
  }

  private soleBearer(naming: Naming): Identity | undefined {
    const bearers = this.spelledSo(naming).filter((one) => isSpelledAs(one, naming));
    return bearers.length === 1 ? bearers[0] : undefined;
  }

  /** Those who have a name, or whom some article calls by it in full. */
  private spelledSo({ type, name }: Naming): Identity[] {
    if (type === "unnamed") return [];
    const { items } = this.library.identities({ types: [type], words: name.replace(/["“”]/g, "") });
    return items
      .map(({ identity }) => identity)
      .filter((one) =>
        [one.name, ...one.aliases.filter((alias) => alias.includes(" "))].some((own) =>
          isSame({ type, name: own }, { type, name }),
        ),
      );
  }

  private membersOf({ id }: Identity): readonly Appearance[] {
    return this.library.appearances(id).items;
  }

  private identity(id: string): Identity {
    const identity = this.library.identity(id);
    if (!identity) throw new Error("That name is no longer in the articles.");
    return identity;
  }
}
