import type { Entity } from "../engine/analysis";
import { unique } from "../engine/collections";
import { hash, wordKeys } from "../engine/text/words";
import type { Identity } from "./identities";
import { companyKey } from "./linkage/company";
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

/** Who is who around a quote. Identities are equal if their rows are. */
export interface Cast {
  readonly speaker?: { readonly row: number; readonly type: string };
  /** A number for each of those whom the article names, as the texts alone tell them apart. */
  named(): readonly number[];
}

export interface Version {
  readonly wording: Wording;
  /** It is asked for only where the words leave a doubt. */
  cast(): Cast;
}

/** So many telling words, ending one quote and starting another, make them two cuts of one. */
const SHARED_END = 4;
/** Anyone may say "very quickly" twice, so two words in marks need sentences that share this many. */
const AROUND_PAIR = 4;

/** What echoes of a quote may share: any three words, or two in marks under one of its `voices`. */
export function runsOf(wording: Wording, voices: readonly number[]): number[] {
  const pairs = voices.flatMap((voice) => wording.marked.map((part) => shingles(part, 2, voice)));
  return unique(shingles(wording.all, 3).concat(...pairs));
}

/** Hashes of what a named speaker may go by in another article. */
export function voicesOf(speaker?: Entity): number[] {
  if (!speaker || speaker.type === "unnamed") return [];
  const shortForms = speaker.aliases.map(wordKeys).filter(({ length }) => length === 1);
  return unique([companyKey(speaker), ...shortForms.flat()]).map((key) => hash(key) | 0);
}

/** Whether two articles name enough of the same people, places and bodies to be about one story. */
function isSameStory(one: Cast, other: Cast): boolean {
  const [a, b] = [one.named(), other.named()];
  const others = new Set(b);
  const common = a.filter((identity) => others.has(identity)).length;
  return common >= Math.max(2, 0.3 * Math.min(a.length, b.length));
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
export function isEcho(short: Version, long: Version): boolean {
  const { count, run } = sharedWords(short.wording.all, long.wording.all);
  const share = count / short.wording.all.length;
  if (run >= 10 || (count >= 8 && share >= 0.75)) return true;

  const marked = Math.max(longestMarkedIn(short, long), longestMarkedIn(long, short));
  const isSubstantial = (count >= 5 && run >= 4 && share >= 0.6) || marked >= 5;
  const isCut = overlapAtEnds(short.wording.all, long.wording.all) >= SHARED_END;
  const isPhrase =
    marked >= 3 ||
    (marked === 2 && wordsInCommon(short, long) >= AROUND_PAIR) ||
    (run >= 4 && share >= 0.6);
  if (!isSubstantial && !isCut && !isPhrase) return false;

  const [a, b] = [short.cast(), long.cast()];
  if (a.speaker && a.speaker.row === b.speaker?.row)
    return isSubstantial || isCut || isSameStory(a, b);
  const areTwoPeople = a.speaker?.type === "person" && b.speaker?.type === "person";
  return (isSubstantial || (marked >= 3 && !areTwoPeople)) && isSameStory(a, b);
}

/** "Diaz" in one article and "Rosa Diaz" in another is no dispute. */
function areDifferentPeople(people: readonly Named[]): boolean {
  const names = unique(people.map(({ name }) => name));
  const isShortFor = (name: string, other: string): boolean =>
    other.length > name.length && wordKeys(name).every((word) => wordKeys(other).includes(word));
  return names.filter((name) => !names.some((other) => isShortFor(name, other))).length > 1;
}

/** A version, as its echo is described. */
export interface Printed {
  readonly path: string;
  readonly number: number;
  /** Equal for the reprints of one story. */
  readonly story: number;
  /** As in a `Wording`. */
  readonly exact: number;
}

/** The fullest version is first. `speakers` are the distinct ones, in the same order. */
export function describeEcho(
  versions: readonly Printed[],
  speakers: readonly Pick<Identity, "id" | "name" | "type">[],
): Echo {
  const [fullest] = versions;
  const people = speakers.filter(({ type }) => type === "person");
  const unnamed = speakers.find(({ type }) => type === "unnamed");
  const named = ({ id, name }: Named): Named => ({ id, name });
  return {
    id: `echo:${fullest.path}#${fullest.number + 1}`,
    size: versions.length,
    articles: unique(versions.map(({ path }) => path)).length,
    sources: unique(versions.map(({ story }) => story)).length,
    disputed: areDifferentPeople(people),
    suggestion:
      unnamed && people.length === 1
        ? { unnamed: named(unnamed), named: named(people[0]) }
        : undefined,
    wordingDiffers: versions.some(({ exact }) => exact !== fullest.exact),
  };
}
