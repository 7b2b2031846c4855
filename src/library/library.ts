import type { Mention, Quote } from "../engine/analysis";
import { append, compareText, unique } from "../engine/collections";
import { oneLine } from "../engine/text/words";
import type { Article } from "./article";
import { type Echoes, findEchoes } from "./echoes";
import { type Alias, findIdentities, type Identity } from "./identities";
import { breathe } from "./pace";

/** A quote in its place among all the articles. */
export interface Citation {
  readonly id: string;
  readonly article: Article;
  readonly quote: Quote;
  readonly speaker?: Identity;
}

/** Many articles, seen together. It never changes: an edit makes a new one. */
export class Library {
  /** Each speaker's quotes, page furniture left out. Unknown speakers are under `undefined`. */
  readonly bySpeaker = new Map<Identity | undefined, Citation[]>();
  private readonly identityById = new Map<string, Identity>();
  private readonly contents = new Map<string, { article: Article; identities: Identity[]; citations: Citation[] }>();
  private foundEchoes?: Promise<Echoes>;

  private constructor(
    readonly articles: readonly Article[],
    readonly identities: readonly Identity[],
  ) {}

  static readonly empty = new Library([], []);

  /** The same articles give the same library, whatever their order. */
  static async build(unsorted: Iterable<Article>, aliases: readonly Alias[] = []): Promise<Library> {
    const articles = [...unsorted].sort((a, b) => compareText(a.path, b.path));
    const library = new Library(articles, await findIdentities(articles, aliases));
    for (const article of articles) library.contents.set(article.path, { article, identities: [], citations: [] });
    for (const identity of library.identities) {
      library.identityById.set(identity.id, identity);
      for (const { article, entity } of identity.members) library.identitiesIn(article.path)[entity] = identity;
      await breathe();
    }
    for (const { article, identities, citations } of library.contents.values()) {
      for (const quote of article.analysis.quotes) {
        const citation = {
          id: `${article.path}#${citations.length + 1}`,
          article,
          quote,
          speaker: quote.speaker === null ? undefined : identities[quote.speaker],
        };
        citations.push(citation);
        if (!quote.furniture) append(library.bySpeaker, citation.speaker, citation);
      }
      await breathe();
    }
    return library;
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

  citation(id: string): Citation | undefined {
    const hash = id.lastIndexOf("#");
    return this.citationsIn(id.slice(0, hash))[Number(id.slice(hash + 1)) - 1];
  }

  quotesOf(speaker: Identity | undefined): readonly Citation[] {
    return this.bySpeaker.get(speaker) ?? [];
  }

  /** Worked out on first need. */
  echoes(): Promise<Echoes> {
    return (this.foundEchoes ??= findEchoes(this));
  }
}

export function mentionsOf({ members }: Identity): Map<Article, Mention[]> {
  const found = new Map<Article, Mention[]>();
  for (const { article, entity } of members)
    for (const mention of article.analysis.mentions) if (mention.entity === entity) append(found, article, mention);
  return found;
}

export const articlesOf = (citations: readonly Citation[]): Article[] => unique(citations.map(({ article }) => article));

export const wordingOf = ({ spans }: Quote): string => oneLine(spans.map(({ text }) => text).join(" … "));

/** The wording as it may be repeated: in marks only where every word was in marks. */
export const displayOf = (quote: Quote): string =>
  quote.kind === "direct" ? `“${wordingOf(quote)}”` : wordingOf(quote).replace(/^that (?!(is|was|will|would|has|had)\b)/, "");

export const speakerName = (speaker: Identity | undefined): string => speaker?.name ?? "Unknown speaker";

/** Named speakers by their number of quotes, then unnamed sources, then unknown. */
export function rankSpeakers<Key extends Identity | undefined, Quotes extends readonly unknown[]>(
  groups: Iterable<readonly [Key, Quotes]>,
): (readonly [Key, Quotes])[] {
  const tier = (speaker: Identity | undefined): number => (!speaker ? 2 : Number(speaker.type === "unnamed"));
  return [...groups].sort(([a, as], [b, bs]) => tier(a) - tier(b) || bs.length - as.length || compareText(a?.id ?? "", b?.id ?? ""));
}
