/** The index's articles as sources for a check or a search. */
import { LRUCache } from "lru-cache";
import { unique } from "../engine/collections";
import { positionAt } from "../engine/text/offsets";
import type { Article, Citation } from "../library/article";
import type { Carrier } from "../library/check/find";
import { type Sources, SourceText } from "../library/check/sourceText";
import { indexedWords, isIndexed, isTelling, type SpokenWord } from "../library/check/spoken";
import type { Library } from "./library";

export interface SourceChoice {
  /** Files, and folders whose paths end in a slash. The default is all. */
  readonly within?: readonly string[];
  /** A draft, which is never its own source: by its path, and by its text for a copy of it. */
  readonly except?: Pick<Article, "path" | "version">;
  /** How many articles are read for each quote, beyond those that have its exact words. */
  readonly breadth?: number;
  /** Whether to read those even where some articles have the exact words. */
  readonly wantsVariants?: boolean;
}

const MOST_EXACT = 12;
const MOST_TERMS = 24;
/** In characters. */
const KEPT_READ = 4_000_000;

const phrase = (keys: readonly string[]): string => `"${keys.join(" ")}"`;

/** Any of the longest few, which are mostly the rarest. */
const anyOf = (terms: readonly string[]): string =>
  unique(terms)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_TERMS)
    .join(" OR ");

function pairsOf(words: readonly SpokenWord[]): string[] {
  const pairs = words.slice(1).map((word, i) => [words[i], word]);
  const telling = pairs.filter((pair) => pair.some(isTelling));
  return (telling.length ? telling : pairs).map((pair) => phrase(pair.map(({ key }) => key)));
}

export function sourcesIn(
  library: Library,
  { within, except, breadth = 4, wantsVariants }: SourceChoice = {},
): Sources {
  const read = new LRUCache<string, SourceText>({
    maxSize: KEPT_READ,
    sizeCalculation: ({ text }) => text.length + 1,
    memoMethod: (path) =>
      new SourceText(library.text(path) ?? "", () => library.article(path) as Article),
  });
  const matching = (query: string, limit: number): string[] =>
    query ? library.pathsMatching(query, limit, within, except) : [];
  return {
    likeliest(all, speaker = "") {
      const words = all.filter(isIndexed);
      if (!words.length) return [];
      const exact = phrase(words.map(({ key }) => key));
      const surname = indexedWords(speaker).slice(-1);
      const query = surname.length ? `${exact} AND ${phrase(surname)}` : exact;
      const paths = matching(query, Math.max(MOST_EXACT, breadth));
      if (paths.length && !wantsVariants) return paths.map((path) => read.memo(path));
      paths.push(...matching(anyOf(pairsOf(words)), breadth));
      const isScarce = paths.length < breadth;
      if (isScarce)
        paths.push(
          ...matching(anyOf(words.filter(isTelling).map(({ key }) => phrase([key]))), breadth / 2),
        );
      return unique(paths).map((path) => read.memo(path));
    },
  };
}

export const joinSources = (all: readonly Sources[]): Sources => ({
  likeliest: (...query) => all.flatMap((sources) => sources.likeliest(...query)),
});

/** The other versions of a quote, as the articles that carried it. */
export function carriersOf(library: Library, { echo }: Citation): Carrier[] {
  return (echo ? library.versions(echo.id).items : []).map(({ article, quote, speaker }) => {
    const [{ start }, { end }] = [quote.spans[0], quote.spans[quote.spans.length - 1]];
    const from = positionAt(library.layoutOf(article.path), start);
    return { article, start, end, from, speaker: speaker?.name, text: quote.statement };
  });
}
