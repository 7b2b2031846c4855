/**
 * What the store holds. An entry is never rewritten: a later one names those that it supersedes.
 */
import { randomBytes } from "node:crypto";
import { compareText } from "../../engine/collections";
import type { NameCorrection, QuoteCorrection } from "../../engine/corrections/placement";
import type { Alias } from "../aliases";
import type { Sampled } from "../study/accuracy";
import type { Code } from "../study/codes";
import type { FolderDecision } from "./folderDecisions";

/** An article, described so that it can be found after a move. */
export interface ArticleRef {
  readonly path: string;
  readonly sketch: readonly number[];
  /** Other articles that were much like it then, and so are not it under a new name. */
  readonly lookalikes: readonly string[];
}

interface Stamp {
  readonly id: string;
  readonly made: string;
  readonly supersedes?: readonly string[];
}

export interface IdentityCorrection extends Pick<Alias, "from" | "to" | "forms"> {
  readonly kind: "identity";
  readonly article?: ArticleRef;
}

export type Correction = Stamp &
  (
    | ((NameCorrection | QuoteCorrection | Code | Sampled) & { readonly article: ArticleRef })
    | IdentityCorrection
    | (FolderDecision & { readonly article?: undefined })
  );

export interface Removal extends Stamp {
  readonly kind: "removal";
}

/** The article of some corrections, once at the path `from`, is now `article`. */
export interface Move extends Stamp {
  readonly kind: "move";
  readonly corrections: readonly string[];
  readonly from: string;
  readonly article: ArticleRef;
}

export type Entry = Correction | Removal | Move;

/** An entry before it is stamped. One that is brought back keeps its place, as `firstMade`. */
export type NewEntry<T = Entry> = T extends unknown
  ? Omit<T, "id" | "made"> & { readonly firstMade?: string }
  : never;

export const isCorrection = (entry: Entry): entry is Correction =>
  entry.kind !== "removal" && entry.kind !== "move";

export const isStudyEntry = (entry: Entry): entry is Correction & (Code | Sampled) =>
  entry.kind === "code" || entry.kind === "sampled";

export const isFolderDecision = (
  correction: Correction,
): correction is Correction & FolderDecision =>
  correction.kind !== "identity" && !correction.article;

/** For `JSON.stringify`, so that equal data gives equal text. */
export function sortKeys(_: string, value: unknown): unknown {
  if (!value || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => compareText(a, b)));
}

/** What a correction decides, apart from when and where it was stored. */
export function gistOf(correction: object): string {
  const stamps = ["id", "made", "supersedes", "forms", "article"];
  return JSON.stringify(
    Object.fromEntries(Object.entries(correction).filter(([key]) => !stamps.includes(key))),
    sortKeys,
  );
}

export const removalOf = (entries: readonly Entry[]): NewEntry => ({
  kind: "removal",
  supersedes: entries.map(({ id }) => id),
});

/**
 * Ids are random, so that two people's entries never share a file. Each entry is dated after all
 * that are `known`, so that a colleague's fast clock cannot outrank what was decided in answer.
 */
export function stamp(entries: readonly NewEntry[], known: readonly Entry[], now: number): Entry[] {
  const first = known.reduce((time, { made }) => Math.max(time, Date.parse(made) + 1), now);
  return entries.map(({ firstMade, ...entry }, i) => ({
    ...entry,
    id: `${entry.kind}-${randomBytes(6).toString("hex")}`,
    made: firstMade ?? new Date(first + i).toISOString(),
  }));
}
