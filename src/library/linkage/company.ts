/** The company that a name keeps: the other people, places and bodies in its articles. */
import type { Entity } from "../../engine/analysis";
import { sum } from "../../engine/collections";
import { wordKeys } from "../../engine/text/words";
import type { Outline } from "../outline";
import { entityOf, type Member } from "./member";

/**
 * In a small folder every name looks common, so it is counted as if there were this many more
 * articles.
 */
const UNSEEN_ARTICLES = 30;

const namesByArticle = new WeakMap<readonly Entity[], ReadonlyMap<string, string>>();

/** People go by their last word, which holds whether or not they are named in full. */
const keyOf = ({ type, name }: Entity): string =>
  type === "person" ? (wordKeys(name).at(-1) ?? "") : wordKeys(name).join(" ");

/** An article's names, by key. What the user added is no evidence. */
function namesIn({ entities }: Outline): ReadonlyMap<string, string> {
  const known = namesByArticle.get(entities);
  if (known) return known;
  const names = new Map(
    entities
      .filter(({ type, chosen }) => type !== "unnamed" && !chosen)
      .map((entity) => [keyOf(entity), entity.name]),
  );
  namesByArticle.set(entities, names);
  return names;
}

/** How many of some members' articles have each name. */
export interface Circle {
  readonly articles: number;
  readonly counts: ReadonlyMap<string, number>;
}

export interface Affinity {
  /**
   * Roughly, the log of the odds that the member is of this circle, and not of the library at
   * large.
   */
  readonly score: number;
  /** The names that they share, most telling first. */
  readonly shared: readonly string[];
}

function countNames(article: Outline, counts: Map<string, number>): void {
  for (const key of namesIn(article).keys()) counts.set(key, (counts.get(key) ?? 0) + 1);
}

export function circleOf(members: readonly Member[]): Circle {
  const articles = new Set(members.map(({ article }) => article));
  const counts = new Map<string, number>();
  for (const article of articles) countNames(article, counts);
  return { articles: articles.size, counts };
}

export class Company {
  private readonly library: Circle;

  constructor(articles: readonly Outline[]) {
    const counts = new Map<string, number>();
    for (const article of articles) countNames(article, counts);
    this.library = { articles: articles.length, counts };
  }

  /** Naive Bayes over the names in the member's article, damped because names come in packs. */
  affinity(member: Member, circle: Circle): Affinity {
    const trust = circle.articles / (2 * circle.articles + 2);
    const own = keyOf(entityOf(member));
    const weighed = [...namesIn(member.article)]
      .filter(([key]) => key !== own)
      .map(([key, name]) => {
        const usual =
          ((this.library.counts.get(key) ?? 0) + 1) / (this.library.articles + UNSEEN_ARTICLES);
        const inCircle = (circle.counts.get(key) ?? 0) / circle.articles;
        return { name, weight: Math.log((trust * inCircle) / usual + 1 - trust) };
      });
    const telling = weighed
      .filter(({ weight }) => weight > 0.3)
      .sort((a, b) => b.weight - a.weight);
    return {
      score: sum(weighed.map(({ weight }) => weight)) / Math.sqrt(weighed.length || 1),
      shared: telling.map(({ name }) => name),
    };
  }
}
