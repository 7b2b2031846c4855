import type { Actor, Cast } from "../names/actor";
import type { Post } from "../names/posts";
import type { Node } from "../resolver/nodes";
import type { Resolver } from "../resolver/resolver";
import type { Page, PageOptions } from "../text/page";
import type { Run } from "../text/span";

/** What quotes are read from. */
export interface Context {
  readonly page: Page;
  readonly cast: Cast;
  readonly resolver: Resolver;
  readonly posts: ReadonlyMap<Actor, Post>;
  readonly usualForm: PageOptions["usualForm"];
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
  /** Who passed the words on. */
  relay?: Run;
  /** The span whose referent is the speaker. */
  asker?: Node;
  /** The chance that these words are a statement, and the whole of it. */
  chance: number;
  signature?: Signature;
  /** A transcript turn's time, as written. */
  time?: string;
}

export const wordAt = (page: Page, index: number): string =>
  page.tokens[index]?.text.toLowerCase() ?? "";

export const wordsOf = (page: Page, { from, to }: Run): string[] =>
  page.tokens.slice(from, to).map(({ text }) => text.toLowerCase());
