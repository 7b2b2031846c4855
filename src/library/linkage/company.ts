/** The company that a name keeps: the other people, places and bodies in its articles. */
import type { Entity } from "../../engine/analysis";
import { memoizeRecent, unique } from "../../engine/collections";
import { wordKeys } from "../../engine/text/words";
import type { Member } from "./member";

/**
 * In a small folder every name looks common, so it is counted as if there were this many more
 * articles.
 */
const UNSEEN_ARTICLES = 30;
/** No name counts as rarer than this, so in a large library most counts do not matter at all. */
const RAREST = 1 / 1000;
/** Counts double in so many steps in a large library. A smaller one, quickly linked, has more. */
const [STEPS_TO_DOUBLE, LARGE_LIBRARY] = [4, 2 ** 13];

/** A name in an article. */
export interface Named {
  readonly key: string;
  readonly name: string;
}

/** The names in an article, as written. What the user added is no evidence. */
export type NameLists = readonly [people: readonly string[], others: readonly string[]];

export interface Names {
  readonly people: readonly string[];
  /** One for each key. */
  readonly all: readonly Named[];
}

/** People go by their last word, which holds whether or not they are named in full. */
const person = memoizeRecent((name): Named => ({ name, key: wordKeys(name).at(-1) ?? "" }));
const other = memoizeRecent((name): Named => ({ name, key: wordKeys(name).join(" ") }));

export const companyKey = ({ type, name }: Entity): string =>
  (type === "person" ? person : other)(name).key;

export function nameListsOf(entities: readonly Entity[]): NameLists {
  const printed = entities.filter(({ type, chosen }) => type !== "unnamed" && !chosen);
  const namesOf = (arePeople: boolean): string[] =>
    unique(printed.filter(({ type }) => (type === "person") === arePeople).map(({ name }) => name));
  return [namesOf(true).sort(), namesOf(false).sort()];
}

export function namesFrom([people, others]: NameLists): Names {
  const all = [...others.map(other), ...people.map(person)];
  return { people, all: [...new Map(all.map((named) => [named.key, named])).values()] };
}

/** A library's size, and the steps in which its counts are known. */
export interface Scale {
  readonly size: number;
  readonly steps: number;
}

/** Counts move in steps, so that one more article seldom changes the evidence of any block. */
const stepped = (count: number, steps: number): number =>
  2 ** (Math.round(Math.log2(count) * steps) / steps);

export function scaleOf(articles: number): Scale {
  const size = articles + UNSEEN_ARTICLES;
  const steps = STEPS_TO_DOUBLE * Math.max(1, LARGE_LIBRARY / 2 ** Math.ceil(Math.log2(size)));
  return { size: stepped(size, steps), steps };
}

/** The share of a library's articles that have a name, where `count` of them do. */
export const usualShare = (count: number, { size, steps }: Scale): number =>
  Math.max(RAREST, stepped(count + 1, steps) / size);

/** So many articles show what company a name keeps. */
const LARGEST_CIRCLE = 200;

const TELLING = 0.3;

/** Gives the `usualShare` of a name, by its key. */
export type Company = (key: string) => number;

/** The names in some members' articles. */
export class Circle {
  readonly articles: number;
  /** How many of the articles have each name, and its weight once that has been asked for. */
  private readonly names = new Map<string, { count: number; weight?: number }>();
  private readonly trust: number;
  /** The weight of a name that none of them has. */
  private readonly unshared: number;

  constructor(
    members: readonly Member[],
    private readonly shareOf: Company,
  ) {
    const articles = unique(members.map(({ article }) => article))
      .sort((a, b) => a.lot - b.lot)
      .slice(0, LARGEST_CIRCLE);
    for (const article of articles) {
      for (const { key } of article.names().all) {
        const known = this.names.get(key);
        if (known) known.count++;
        else this.names.set(key, { count: 1, weight: undefined });
      }
    }
    this.articles = articles.length;
    this.trust = this.articles / (2 * this.articles + 2);
    this.unshared = Math.log(1 - this.trust);
  }

  /**
   * Roughly, the log of the odds that a member is of this circle, and not of the library at large.
   * It is naive Bayes over the names in the member's article, damped because names come in packs.
   */
  affinity(member: Member): number {
    const names = namesBeside(member);
    let total = 0;
    for (const { key } of names) total += this.weightOf(key);
    return total / Math.sqrt(names.length || 1);
  }

  /** The names that a member's article shares with the circle, most telling first. */
  sharedWith(member: Member): string[] {
    return namesBeside(member)
      .filter(({ key }) => this.weightOf(key) > TELLING)
      .sort((a, b) => this.weightOf(b.key) - this.weightOf(a.key))
      .map(({ name }) => name);
  }

  private weightOf(key: string): number {
    const { trust, articles } = this;
    const name = this.names.get(key);
    if (!name) return this.unshared;
    name.weight ??= Math.log((trust * (name.count / articles)) / this.shareOf(key) + 1 - trust);
    return name.weight;
  }
}

const beside = new WeakMap<Member, readonly Named[]>();

/** A member is set against many circles. */
function namesBeside(member: Member): readonly Named[] {
  let names = beside.get(member);
  if (!names) {
    const own = companyKey(member.entity);
    names = member.article.names().all.filter(({ key }) => key !== own);
    beside.set(member, names);
  }
  return names;
}
