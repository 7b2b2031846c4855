import { append, sum, unique } from "../engine/collections";
import { hash, wordKeys } from "../engine/text/words";
import type { Identity } from "./identities";
import type { Outline } from "./outline";
import { SharedKeys } from "./sharedKeys";
import { overlapAtEnds, sharedWords, shingles, type Wording } from "./wording";

type Named = Pick<Identity, "id" | "name">;

/** The same words in two or more articles. */
export interface Echo {
  readonly id: string;
  /** How many versions there are. */
  readonly size: number;
  readonly articles: number;
  /** Reprints of one story count once. */
  readonly sources: number;
  /** The words are given to different named people. */
  readonly disputed: boolean;
  /** Where one version names a person and another does not: a merge for the user to consider. */
  readonly suggestion?: { readonly unnamed: Named; readonly named: Named };
  readonly wordingDiffers: boolean;
}

/** A quote, by its article's path and its index there. */
export type QuotePlace = readonly [path: string, index: number];

export interface FoundEcho {
  readonly echo: Echo;
  /** The fullest first. */
  readonly versions: readonly QuotePlace[];
}

interface Version {
  readonly article: Outline;
  readonly index: number;
  readonly wording: Wording;
  readonly speaker?: Identity;
  /** All whom the article names. */
  readonly cast: readonly Identity[];
}

/** So many telling words, ending one quote and starting another, make them two cuts of one. */
const SHARED_END = 4;
/** Anyone may say "very quickly" twice, so two words in marks need sentences that share this many. */
const AROUND_PAIR = 4;

function versionsIn(article: Outline, identities: readonly Identity[]): Version[] {
  const cast = identities.filter(({ type }) => type !== "unnamed");
  return article.quotes.flatMap(({ speaker, wording }, index) => {
    if (!wording) return [];
    return {
      article,
      index,
      wording,
      cast,
      speaker: speaker === null ? undefined : identities[speaker],
    };
  });
}

/** Any three words, or two in marks from the same speaker. */
function keysOf({ speaker, wording }: Version): number[] {
  const pairs = speaker ? wording.marked.map((part) => shingles(part, 2, hash(speaker.id))) : [];
  return shingles(wording.all, 3).concat(...pairs);
}

/** Whether two articles name enough of the same people, places and bodies to be about one story. */
function isSameStory(a: Version, b: Version): boolean {
  const others = new Set(b.cast);
  const common = a.cast.filter((identity) => others.has(identity)).length;
  return common >= Math.max(2, 0.3 * Math.min(a.cast.length, b.cast.length));
}

/** The length of the longest part in marks that the other version has nearly whole. */
function longestMarkedIn({ wording }: Version, other: Version): number {
  return wording.marked
    .filter((part) => sharedWords(part, other.wording.all).count >= part.length * 0.8)
    .reduce((most, part) => Math.max(most, part.length), 0);
}

function wordsInCommon({ wording: a }: Version, { wording: b }: Version): number {
  const others = new Set(b.sentence ?? b.all);
  return unique(a.sentence ?? a.all).filter((word) => others.has(word)).length;
}

/** The fewer the words that two quotes share, the more else must agree. */
function isEcho(short: Version, long: Version): boolean {
  const { count, run } = sharedWords(short.wording.all, long.wording.all);
  const share = count / short.wording.all.length;
  if (run >= 10 || (count >= 8 && share >= 0.75)) return true;

  const marked = Math.max(longestMarkedIn(short, long), longestMarkedIn(long, short));
  const isSubstantial = (count >= 5 && run >= 4 && share >= 0.6) || marked >= 5;
  if (short.speaker && short.speaker === long.speaker) {
    if (isSubstantial || overlapAtEnds(short.wording.all, long.wording.all) >= SHARED_END)
      return true;
    const isPhrase = marked >= 3 || (marked === 2 && wordsInCommon(short, long) >= AROUND_PAIR);
    return (isPhrase || (run >= 4 && share >= 0.6)) && isSameStory(short, long);
  }
  const areTwoPeople = short.speaker?.type === "person" && long.speaker?.type === "person";
  return (isSubstantial || (marked >= 3 && !areTwoPeople)) && isSameStory(short, long);
}

/** "Diaz" in one article and "Rosa Diaz" in another is no dispute. */
function areDifferentPeople(people: readonly Identity[]): boolean {
  const names = unique(people.map(({ name }) => name));
  const isShortFor = (name: string, other: string): boolean =>
    other.length > name.length && wordKeys(name).every((word) => wordKeys(other).includes(word));
  return names.filter((name) => !names.some((other) => isShortFor(name, other))).length > 1;
}

function describe(
  versions: readonly Version[],
  originalOf: ReadonlyMap<Outline, Outline>,
): FoundEcho {
  const [fullest] = versions;
  const articles = unique(versions.map(({ article }) => article));
  const speakers = unique(versions.flatMap(({ speaker }) => speaker ?? []));
  const people = speakers.filter(({ type }) => type === "person");
  const unnamed = speakers.find(({ type }) => type === "unnamed");
  const named = ({ id, name }: Identity): Named => ({ id, name });
  const echo = {
    id: `echo:${fullest.article.path}#${fullest.index + 1}`,
    size: versions.length,
    articles: articles.length,
    sources: unique(articles.map((article) => originalOf.get(article) ?? article)).length,
    disputed: areDifferentPeople(people),
    suggestion:
      unnamed && people.length === 1
        ? { unnamed: named(unnamed), named: named(people[0]) }
        : undefined,
    wordingDiffers: versions.some(({ wording }) => wording.exact !== fullest.wording.exact),
  };
  return { echo, versions: versions.map(({ article, index }) => [article.path, index]) };
}

/** Each quote joins a fuller one that it matches itself, so no chain of near matches can drift. */
export function findEchoes(
  identitiesIn: ReadonlyMap<Outline, readonly Identity[]>,
  originalOf: ReadonlyMap<Outline, Outline>,
): FoundEcho[] {
  const longestFirst = [...identitiesIn]
    .flatMap(([article, identities]) => versionsIn(article, identities))
    .sort((a, b) => b.wording.all.length - a.wording.all.length);
  const mostKeys = ({ wording }: Version): number =>
    wording.all.length + sum(wording.marked.map(({ length }) => length));
  const index = new SharedKeys<Version>(sum(longestFirst.map(mostKeys)));
  const followers = new Map<Version, Version[]>();
  const fullestOf = new Map<Version, Version>();
  for (const version of longestFirst) {
    const peers = index.add(version, keysOf(version));
    const fullest = unique(peers.map((peer) => fullestOf.get(peer) ?? peer)).find(
      (other) => other.article !== version.article && isEcho(version, other),
    );
    if (!fullest) continue;
    fullestOf.set(version, fullest);
    append(followers, fullest, version);
  }
  return [...followers].map(([fullest, others]) => describe([fullest, ...others], originalOf));
}
