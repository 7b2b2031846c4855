import type { Actor } from "../names/actor";
import type { Discourse } from "./discourse";
import type { Reading, Statement } from "./reading";
import type { Source } from "./sources";

/** One statement whose speaker is wanted. */
export interface Inquiry {
  readonly reading: Reading;
  readonly discourse: Discourse;
  readonly statement: Statement;
  readonly source: Source;
  /** Who the source phrase would be if it pointed at nobody met so far. */
  readonly newcomer?: Actor;
  /** The named speaker of the next statement, if it has one. */
  readonly next?: { readonly statement: Statement; readonly speaker: Actor };
}

/** The token at which the reader needs to know who is speaking. */
export const focusOf = ({ source, runs }: Statement): number => (source ?? runs[0]).from;

/** Whether a source phrase and an actor are known to differ in gender. */
export const clashes = ({ gender }: Source, actor: Actor): boolean =>
  !!gender && !!actor.gender && gender !== actor.gender;
