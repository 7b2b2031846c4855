import type { Mention, Quote } from "../engine/analysis";
import { append, compareText, groupBy, unique } from "../engine/collections";
import { oneLine } from "../engine/text/words";
import type { Article } from "./article";
import { type Echoes, findEchoes } from "./echoes";
import type { Alias } from "./aliases";
import { findIdentities, type Identity } from "./identities";
import type { NearMiss } from "./linkage/fullNames";
import { breathe, each, listed, mapped, sorted } from "./pace";

/** A quote in its place among all the articles. */
export class Citation {
  constructor(
    readonly article: Article,
    private readonly index: number,
    readonly speaker: Identity | undefined,
    /** The others in a joint statement. */
    readonly coSpeakers: readonly Identity[],
  ) {}

  get id(): string {
    return `${this.article.path}#${this.index + 1}`;
  }

  get quote(): Quote {
    return this.article.analysis.quotes[this.index];
  }
}

export interface LikelyMerge {
  readonly from: Identity;
  readonly into: Identity;
  readonly reason: string;
}

const sameData = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Many articles, seen together. It never changes: an edit makes a new one. */
export class Library {
  /** Each speaker's quotes, page furniture left out. Unknown speakers are under `undefined`. */
  readonly bySpeaker = new Map<Identity | undefined, Citation[]>();
  private readonly contents = new Map<
    string,
    { article: Article; identities: Identity[]; citations: Citation[] }
  >();
  private readonly identityById = new Map<string, Identity>();
  private foundEchoes?: Promise<Echoes>;

  private constructor(
    readonly articles: readonly Article[],
    private readonly aliases: readonly Alias[],
    readonly identities: readonly Identity[],
    private readonly nearMisses: readonly NearMiss[],
  ) {}

  static readonly empty = new Library([], [], [], []);

  /** The same articles give the same library, whatever their order. */
  static build(articles: Iterable<Article>, aliases: readonly Alias[] = []): Promise<Library> {
    return Library.empty.updated(articles, aliases);
  }

  /** What `build` gives, but sooner where the articles name what they did before. It is this very library if nothing has changed. */
  async updated(unsorted: Iterable<Article>, aliases: readonly Alias[]): Promise<Library> {
    const articles = await sorted([...unsorted], (a, b) => compareText(a.path, b.path));
    const successors = sameData(aliases, this.aliases)
      ? await this.successorsIn(articles)
      : undefined;
    if (successors?.size === 0) return this;
    if (!successors) {
      const { identities, nearMisses } = await findIdentities(articles, aliases);
      return new Library(articles, aliases, identities, nearMisses).fill();
    }
    const touched = new Set([...successors.keys()].flatMap(({ path }) => this.identitiesIn(path)));
    const identities = await mapped(this.identities, (identity) =>
      touched.has(identity) ? identity.movedTo(successors) : identity,
    );
    return new Library(articles, aliases, identities, this.nearMisses).fill();
  }

  article(path: string): Article | undefined {
    return this.contents.get(path)?.article;
  }

  identity(id: string): Identity | undefined {
    return this.identityById.get(id);
  }

  /** By the index of the article's entity. */
  identitiesIn(path: string): Identity[] {
    return this.contents.get(path)?.identities ?? [];
  }

  citationsIn(path: string): readonly Citation[] {
    return this.contents.get(path)?.citations ?? [];
  }

  quotesOf(speaker: Identity | undefined): readonly Citation[] {
    return this.bySpeaker.get(speaker) ?? [];
  }

  /** Quoted people who may be someone else in the library, and whom the user has not already dealt with. */
  likelyMerges(): LikelyMerge[] {
    const merges = this.nearMisses.map(({ member, other, reason }) => {
      const [from, into] = [member, other].map(
        ({ article, entity }) => this.identitiesIn(article.path)[entity],
      );
      return { from, into, reason };
    });
    const open = merges.filter(
      ({ from, into }) => from !== into && !from.corrected && this.bySpeaker.has(from),
    );
    return [...groupBy(open, ({ from }) => from).values()].map(([likeliest]) => likeliest);
  }

  /** Worked out on first need. */
  echoes(): Promise<Echoes> {
    return (this.foundEchoes ??= findEchoes(this));
  }

  /** Each changed article's new version. Undefined unless all have kept their paths and entities, which alone decide identities. */
  private async successorsIn(
    articles: readonly Article[],
  ): Promise<Map<Article, Article> | undefined> {
    if (articles.length !== this.articles.length) return undefined;
    const successors = new Map<Article, Article>();
    for (const [i, before] of this.articles.entries()) {
      const after = articles[i];
      if (after === before) continue;
      if (
        after.path !== before.path ||
        !sameData(after.analysis.entities, before.analysis.entities)
      )
        return undefined;
      successors.set(before, after);
      await breathe();
    }
    return successors;
  }

  private async fill(): Promise<this> {
    for (const article of this.articles)
      this.contents.set(article.path, {
        article,
        identities: new Array<Identity>(article.analysis.entities.length),
        citations: [],
      });
    await each(this.identities, (identity) => {
      this.identityById.set(identity.id, identity);
      for (const { article, entity } of identity.members)
        this.identitiesIn(article.path)[entity] = identity;
    });
    for (const { article, identities, citations } of this.contents.values()) {
      for (const quote of article.analysis.quotes) {
        const speaker = quote.speaker === null ? undefined : identities[quote.speaker];
        const others = unique(quote.coSpeakers?.map((entity) => identities[entity]) ?? []).filter(
          (other) => other !== speaker,
        );
        const citation = new Citation(article, citations.length, speaker, others);
        citations.push(citation);
        if (!quote.furniture)
          for (const one of [speaker, ...others]) append(this.bySpeaker, one, citation);
      }
      await breathe();
    }
    return this;
  }
}

/** An article at a time, since each may have to be unpacked. */
export function* mentionsOf({ members }: Identity): Generator<[Article, Mention[]]> {
  for (const [article, own] of groupBy(members, (member) => member.article)) {
    const mentions = article.analysis.mentions.filter(({ entity }) =>
      own.some((member) => member.entity === entity),
    );
    if (mentions.length) yield [article, mentions];
  }
}

export const articlesOf = (citations: readonly Citation[]): Article[] =>
  unique(citations.map(({ article }) => article));

/** The spans as they are, with an ellipsis between them. To show or copy a quote, use its `statement`. */
export const wordingOf = ({ spans }: Quote): string =>
  oneLine(spans.map(({ text }) => text).join(" … "));

export const speakerName = (speaker: Identity | undefined): string =>
  speaker?.name ?? "Unknown speaker";

/** All who said a quote. */
export const speakerNames = ({ speaker, coSpeakers }: Citation): string =>
  [speaker, ...coSpeakers].map(speakerName).join(" and ");

type Group<Speaker> = readonly [Speaker, readonly Citation[]];

const tier = (speaker: Identity | undefined): number =>
  !speaker ? 2 : Number(speaker.type === "unnamed");

/** Named speakers by their number of quotes, then unnamed sources, then unknown. */
export const rankSpeakers = async <Speaker extends Identity | undefined>(
  groups: Iterable<Group<Speaker>>,
): Promise<Group<Speaker>[]> =>
  sorted(
    await listed(groups),
    (a, b) =>
      tier(a[0]) - tier(b[0]) ||
      b[1].length - a[1].length ||
      compareText(a[0]?.id ?? "", b[0]?.id ?? ""),
  );
