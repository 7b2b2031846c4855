import { append, unique } from "../engine/collections";
import { hash, wordKeys } from "../engine/text/words";
import type { Article } from "./article";
import { sharedKeys } from "./sharedKeys";
import type { Identity } from "./identities";
import type { Citation, Library } from "./library";
import { breathe } from "./pace";
import { findReprints } from "./reprints";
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

const wordings = new WeakMap<object, Wording>();

function entryFor(citation: Citation): Entry {
  const wording = wordings.get(citation.quote) ?? wordingFor(citation.quote);
  wordings.set(citation.quote, wording);
  return { citation, wording };
}

/** Any three words, or two in marks from the same speaker. */
function keysOf({ citation: { speaker }, wording }: Entry): number[] {
  return [...shingles(wording.all, 3), ...(speaker ? wording.marked.flatMap((part) => shingles(part, 2, hash(speaker.id))) : [])];
}

/** Whether two articles name enough of the same people, places and bodies to be about one story. */
function sameStory(library: Library, a: Article, b: Article): boolean {
  const [left, right] = [a, b].map(({ path }) => library.identitiesIn(path).filter(({ type }) => type !== "unnamed"));
  const others = new Set(right);
  const common = left.filter((identity) => others.has(identity)).length;
  return common >= Math.max(2, 0.3 * Math.min(left.length, right.length));
}

/** The fewer the words that two quotes share, the more else must agree. */
function isEcho(library: Library, short: Entry, long: Entry): boolean {
  const { count, run } = sharedWords(short.wording.all, long.wording.all);
  const share = count / short.wording.all.length;
  const fragment = (a: Entry, b: Entry): number =>
    Math.max(
      0,
      ...a.wording.marked.filter((part) => sharedWords(part, b.wording.all).count >= part.length * 0.8).map(({ length }) => length),
    );
  const marked = Math.max(fragment(short, long), fragment(long, short));
  if (run >= 10 || (count >= 8 && share >= 0.75)) return true;
  const [a, b] = [short.citation.speaker, long.citation.speaker];
  const sameSpeaker = !!a && a === b;
  const substantial = (count >= 5 && run >= 4 && share >= 0.6) || marked >= 5;
  if (substantial && sameSpeaker) return true;
  const differentPeople = a?.type === "person" && b?.type === "person" && !sameSpeaker;
  const slight = sameSpeaker ? marked >= 2 || (run >= 4 && share >= 0.6) : marked >= 3 && !differentPeople;
  return (substantial || slight) && sameStory(library, short.citation.article, long.citation.article);
}

function describe(versions: readonly Citation[], originalOf: ReadonlyMap<Article, Article>): Echo {
  const speakers = unique(versions.flatMap(({ speaker }) => speaker ?? []));
  const people = speakers.filter(({ type }) => type === "person");
  const unnamed = speakers.find(({ type }) => type === "unnamed");
  // "Diaz" in one article and "Rosa Diaz" in another is no dispute.
  const distinct = people.filter(
    (person) =>
      !people.some(
        (other) => other.name.length > person.name.length && wordKeys(person.name).every((word) => wordKeys(other.name).includes(word)),
      ),
  );
  return {
    versions,
    sources: unique(versions.map(({ article }) => originalOf.get(article) ?? article)).length,
    disputed: unique(distinct.map(({ name }) => name)).length > 1,
    suggestion: unnamed && people.length === 1 ? { unnamed, named: people[0] } : undefined,
    wordingDiffers: unique(versions.map(({ quote }) => wordKeys(quote.spans.map(({ text }) => text).join(" ")).join(" "))).length > 1,
  };
}

export async function findEchoes(library: Library): Promise<Echoes> {
  const byLength: Entry[][] = [];
  for (const { path } of library.articles) {
    for (const entry of library
      .citationsIn(path)
      .filter(({ quote }) => !quote.furniture)
      .map(entryFor))
      (byLength[entry.wording.all.length] ??= []).push(entry);
    await breathe();
  }
  const entries = byLength.reverse().flat();
  const longerPeers = await sharedKeys(entries, keysOf);

  // Each quote joins a fuller one that it matches itself, so no chain of near matches drifts from one statement to another.
  const groups = new Map<Entry, Citation[]>();
  const headOf = new Map<Entry, Entry>();
  for (const entry of entries) {
    const heads = unique(longerPeers(entry).map((peer) => headOf.get(peer) ?? peer));
    const head = heads.find((one) => one.citation.article !== entry.citation.article && isEcho(library, entry, one));
    if (head) {
      headOf.set(entry, head);
      append(groups, head, entry.citation);
    }
    await breathe();
  }
  const originalOf = await findReprints(library.articles);
  const echoes = { all: [] as Echo[], of: new Map<Citation, Echo>(), originalOf };
  for (const [head, others] of groups) {
    const echo = describe([head.citation, ...others], originalOf);
    echoes.all.push(echo);
    for (const version of echo.versions) echoes.of.set(version, echo);
    await breathe();
  }
  return echoes;
}
