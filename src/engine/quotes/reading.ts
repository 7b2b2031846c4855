import type { Actor, Cast } from "../names/actor";
import type { Page } from "../text/page";
import { countLeading, type Run } from "../text/span";
import type { Ranker } from "./ranker";

/** What quotes are read from. */
export interface Reading {
  readonly page: Page;
  readonly chances: Float32Array;
  readonly cast: Cast;
  readonly rank: Ranker;
}

/**
 * A speaker that the layout gives, so that there is nothing to weigh. With neither a speaker nor a
 * description, it is unknown.
 */
export interface Signature {
  readonly speaker?: Actor;
  readonly description?: string;
  readonly evidence: string;
  readonly confidence: number;
}

/** Reported words, before anyone is named as their speaker. */
export interface Statement {
  runs: Run[];
  /**
   * The parts that are the speaker's own words: quotations that are speech, or all of a
   * transcript's turn.
   */
  marked: Run[];
  cue?: Run;
  source?: Run;
  /** Who passed the words on, where they stand within that source's own statement. */
  relay?: Run;
  /** The chance that the cue and source belong to these words. */
  link: number;
  signature?: Signature;
  /** A transcript turn's time, as written. */
  time?: string;
}

export const wordAt = (page: Page, index: number): string =>
  page.tokens[index]?.text.toLowerCase() ?? "";

export const wordsOf = (page: Page, { from, to }: Run): string[] =>
  page.tokens.slice(from, to).map(({ text }) => text.toLowerCase());

/**
 * A token as a feature: punctuation and short words as they are, others by their look, and "¶"
 * beyond `anchor`'s paragraph.
 */
export function lookOf(page: Page, index: number, anchor: number): string {
  if (page.tokens[index]?.paragraph !== page.tokens[anchor].paragraph) return "¶";
  const { text } = page.tokens[index];
  if (/^\p{Lu}/u.test(text)) return "X";
  return text.length <= 4 ? text : (/(ed|ing)$/.exec(text)?.[0] ?? "x");
}

/** The few items on each side of a token, from a list in text order. */
export function around<T extends Run>(items: readonly T[], token: number, count: number): T[] {
  const index = countLeading(items, ({ from }) => from < token);
  return items.slice(Math.max(0, index - count), index + count);
}
