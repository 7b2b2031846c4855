/** The index's articles as sources for a check or a search. */
import { LRUCache } from "lru-cache";
import { unique } from "../engine/collections";
import { positionAt } from "../engine/text/offsets";
import type { Article, Citation } from "../library/article";
import { type Carrier, findQuotations, type Quotation } from "../library/check/find";
import { isCalledDraft, OwnWork } from "../library/check/ownWork";
import { type Sources, SourceText } from "../library/check/sourceText";
import { indexedWords, isIndexed, isTelling, type SpokenWord } from "../library/check/spoken";
import type { Library } from "./library";

export interface SourceChoice {
  /** Files, and folders whose paths end in a slash. The default is all. */
  readonly within?: readonly string[];
  /** Whether an article may be a source. The default is that all may. */
  readonly admits?: (path: string, source: SourceText) => boolean;
  /** How many articles are read for each quote, beyond those that have its exact words. */
  readonly breadth?: number;
  /** Whether to read those even where some articles have the exact words. */
  readonly wantsVariants?: boolean;
}

/** How many articles a search for a quotation reads. */
const SEARCH_BREADTH = 20;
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

const anyTelling = (words: readonly SpokenWord[]): string =>
  anyOf(words.filter(isTelling).map(({ key }) => phrase([key])));

/** The query, where the speaker's surname is there too. */
function naming(query: string, speaker: string): string {
  const surname = indexedWords(speaker).slice(-1);
  return surname.length ? `${query} AND ${phrase(surname)}` : query;
}

const sourceAt = (library: Library, path: string): SourceText =>
  new SourceText(library.text(path) ?? "", () => library.article(path) as Article);

export function sourcesIn(
  library: Library,
  { within, admits = () => true, breadth = 4, wantsVariants }: SourceChoice = {},
): Sources {
  const read = new LRUCache<string, SourceText>({
    maxSize: KEPT_READ,
    sizeCalculation: ({ text }) => text.length + 1,
    memoMethod: (path) => sourceAt(library, path),
  });
  /** It asks for more where some are turned away. */
  const matching = (query: string, limit: number, asked = limit): string[] => {
    const paths = query ? library.pathsMatching(query, asked, within) : [];
    const admitted = paths.filter((path) => admits(path, read.memo(path)));
    const isAll = paths.length < asked || admitted.length >= limit;
    return isAll ? admitted.slice(0, limit) : matching(query, limit, 2 * asked);
  };
  return {
    onTopic(words, speaker = "") {
      const topic = anyTelling(words);
      const own = matching(topic && naming(`(${topic})`, speaker), breadth);
      return unique([...own, ...matching(topic, breadth)]).map((path) => read.memo(path));
    },
    likeliest(all, speaker = "") {
      const words = all.filter(isIndexed);
      if (!words.length) return [];
      const exact = phrase(words.map(({ key }) => key));
      const paths = matching(naming(exact, speaker), Math.max(MOST_EXACT, breadth));
      if (paths.length && !wantsVariants) return paths.map((path) => read.memo(path));
      paths.push(...matching(anyOf(pairsOf(words)), breadth));
      const isScarce = paths.length < breadth;
      if (isScarce) paths.push(...matching(anyTelling(words), Math.ceil(breadth / 2)));
      return unique(paths).map((path) => read.memo(path));
    },
  };
}

export const joinSources = (all: readonly Sources[]): Sources => ({
  onTopic: (...query) => all.flatMap((sources) => sources.onTopic(...query)),
  likeliest: (...query) => all.flatMap((sources) => sources.likeliest(...query)),
});

/** Tells the drafts with these paths, their versions, what is called a draft, and results pages. */
export function unprintedIn(library: Library, drafts: readonly string[]): OwnWork {
  const writings = drafts.flatMap((path) => {
    const article = library.article(path);
    return article ? { path, text: library.text(path) ?? "", analysis: article.analysis } : [];
  });
  return new OwnWork(
    writings,
    (path, source) => drafts.includes(path) || isCalledDraft(path, source),
  );
}

/** The other versions of a quote, as the articles that carried it. */
function carriersOf(library: Library, { echo }: Citation): Carrier[] {
  return (echo ? library.versions(echo.id).items : []).map(({ article, quote, speaker }) => {
    const [{ start }, { end }] = [quote.spans[0], quote.spans[quote.spans.length - 1]];
    const from = positionAt(library.layoutOf(article.path), start);
    return { article, start, end, from, speaker: speaker?.name, text: quote.statement };
  });
}

/**
 * `drafts` are the paths of the files that are checked as drafts. Nobody printed those.
 * The articles in `except` are left out too.
 */
export function find(
  library: Library,
  words: string,
  drafts: readonly string[] = [],
  except: readonly string[] = [],
): Quotation[] {
  const unprinted = unprintedIn(library, drafts);
  const admits: OwnWork["admits"] = (path, source) =>
    !except.includes(path) && unprinted.admits(path, source);
  const isPrinted = ({ article: { path } }: Carrier): boolean =>
    admits(path, sourceAt(library, path));
  return findQuotations(
    words,
    sourcesIn(library, { admits, breadth: SEARCH_BREADTH, wantsVariants: true }),
    (citation) => carriersOf(library, citation).filter(isPrinted),
  );
}
