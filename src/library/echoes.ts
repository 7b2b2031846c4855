import { append, unique } from "../engine/collections";
import { hash, wordKeys } from "../engine/text/words";
import type { Article } from "./article";
import type { Identity } from "./identities";
import type { Citation, Library } from "./library";
import { breathe, each } from "./pace";
import { findReprints } from "./reprints";
import { SharedKeys } from "./sharedKeys";
import { sharedWords, shingles, type Wording, wordingFor } from "./wording";

/** The same words in two or more articles. */
export interface Echo {
  /** The fullest version first. */
  readonly versions: readonly Citation[];
  /** Reprints of one story count once. */
  readonly sources: number;
  /** The words are given to different named people. */
  readonly disputed: boolean;
  /** Where one version names a person and another does not: a merge for the user to consider. */
  readonly suggestion?: { readonly unnamed: Identity; readonly named: Identity };
  readonly wordingDiffers: boolean;
}

export interface Echoes {
  readonly all: readonly Echo[];
  readonly of: ReadonlyMap<Citation, Echo>;
  /** For each reprint, the first article with its text. */
  readonly originalOf: ReadonlyMap<Article, Article>;
}

interface Entry {
  readonly citation: Citation;
  readonly wording: Wording;
}

const wordings = new WeakMap<Article, Wording[]>();

function entriesIn(library: Library, article: Article): Entry[] {
  const own = wordings.get(article) ?? article.analysis.quotes.map(wordingFor);
  wordings.set(article, own);
  return library
    .citationsIn(article.path)
    .flatMap((citation, i) => (citation.quote.furniture ? [] : [{ citation, wording: own[i] }]));
}

/** Any three words, or two in marks from the same speaker. */
function keysOf({ citation: { speaker }, wording }: Entry): number[] {
  return shingles(wording.all, 3).concat(
    ...(speaker ? wording.marked.map((part) => shingles(part, 2, hash(speaker.id))) : []),
  );
}

/** Whether two articles name enough of the same people, places and bodies to be about one story. */
function sameStory(library: Library, a: Article, b: Article): boolean {
  const [left, right] = [a, b].map(({ path }) =>
    library.identitiesIn(path).filter(({ type }) => type !== "unnamed"),
  );
  const others = new Set(right);
  const common = left.filter((identity) => others.has(identity)).length;
  return common >= Math.max(2, 0.3 * Math.min(left.length, right.length));
}

/** The fewer the words that two quotes share, the more else must agree. */
function isEcho(library: Library, short: Entry, long: Entry): boolean {
  const { count, run } = sharedWords(short.wording.all, long.wording.all);
  const share = count / short.wording.all.length;
  const fragment = (a: Entry, b: Entry): number =>
    a.wording.marked.reduce(
      (most, part) =>
        sharedWords(part, b.wording.all).count >= part.length * 0.8
          ? Math.max(most, part.length)
          : most,
      0,
    );
  const marked = Math.max(fragment(short, long), fragment(long, short));
  if (run >= 10 || (count >= 8 && share >= 0.75)) return true;
  const [a, b] = [short.citation.speaker, long.citation.speaker];
  const sameSpeaker = !!a && a === b;
  const substantial = (count >= 5 && run >= 4 && share >= 0.6) || marked >= 5;
  if (substantial && sameSpeaker) return true;
  const differentPeople = a?.type === "person" && b?.type === "person" && !sameSpeaker;
  const slight = sameSpeaker
    ? marked >= 2 || (run >= 4 && share >= 0.6)
    : marked >= 3 && !differentPeople;
  return (
    (substantial || slight) && sameStory(library, short.citation.article, long.citation.article)
  );
}

function describe(entries: readonly Entry[], originalOf: ReadonlyMap<Article, Article>): Echo {
  const versions = entries.map(({ citation }) => citation);
  const speakers = unique(versions.flatMap(({ speaker }) => speaker ?? []));
  const people = speakers.filter(({ type }) => type === "person");
  const unnamed = speakers.find(({ type }) => type === "unnamed");
  // "Diaz" in one article and "Rosa Diaz" in another is no dispute.
  const distinct = people.filter(
    (person) =>
      !people.some(
        (other) =>
          other.name.length > person.name.length &&
          wordKeys(person.name).every((word) => wordKeys(other.name).includes(word)),
      ),
  );
  return {
    versions,
    sources: unique(versions.map(({ article }) => originalOf.get(article) ?? article)).length,
    disputed: unique(distinct.map(({ name }) => name)).length > 1,
    suggestion: unnamed && people.length === 1 ? { unnamed, named: people[0] } : undefined,
    wordingDiffers: entries.some(({ wording }) => wording.exact !== entries[0].wording.exact),
  };
}

export async function findEchoes(library: Library): Promise<Echoes> {
  const byLength: Entry[][] = [];
  let words = 0;
  for (const article of library.articles) {
    for (const entry of entriesIn(library, article)) {
      (byLength[entry.wording.all.length] ??= []).push(entry);
      words += entry.wording.marked.reduce(
        (total, { length }) => total + length,
        entry.wording.all.length,
      );
    }
    await breathe();
  }

  // Each quote joins a fuller one that it matches itself, so no chain of near matches drifts from one statement to another.
  const index = new SharedKeys<Entry>(words);
  const groups = new Map<Entry, Entry[]>();
  const headOf = new Map<Entry, Entry>();
  const join = (entry: Entry): void => {
    const heads = unique(index.add(entry, keysOf(entry)).map((peer) => headOf.get(peer) ?? peer));
    const head = heads.find(
      (one) => one.citation.article !== entry.citation.article && isEcho(library, entry, one),
    );
    if (!head) return;
    headOf.set(entry, head);
    append(groups, head, entry);
  };
  for (const entries of byLength.filter(Boolean).reverse()) await each(entries, join);
  const originalOf = await findReprints(library.articles);
  const echoes = { all: [] as Echo[], of: new Map<Citation, Echo>(), originalOf };
  for (const [head, others] of groups) {
    const echo = describe([head, ...others], originalOf);
    echoes.all.push(echo);
    for (const version of echo.versions) echoes.of.set(version, echo);
    await breathe();
  }
  return echoes;
}
