/** What passes between the review page and the extension. */
import type { Choice } from "./choices";

/** A value of a variable, with the key that picks it. */
export interface Value extends Pick<Choice, "label" | "description"> {
  readonly key: string;
  /** Empty to take a code back. */
  readonly value: string;
}

/** One quote to review or to code, with all that is needed to show it at once. */
export interface Card {
  /** The quote's place in the worklist. It outlasts edits and new analyses. */
  readonly id: number;
  readonly path: string;
  readonly article: string;
  /** The attribution that the card shows as current. A confirmation is of that alone. */
  readonly standing: string;
  readonly reason: string;
  readonly evidence: string;
  /** How many cards are left, this one included. */
  readonly left: number;
  readonly previousParagraph: string;
  /** The quote's own paragraphs, in pieces. */
  readonly passage: readonly { readonly text: string; readonly isQuote: boolean }[];
  /** Speakers; or for a card that asks for a code, its question and values. */
  readonly choices: readonly Choice[];
  readonly coding?: { readonly question: string; readonly values: readonly Value[] };
}

/** The next few cards as they now are, in place of all that were sent before. */
export interface Hand {
  readonly type: "cards";
  readonly cards: readonly Card[];
  readonly isLast: boolean;
  /** How many of the page's moves it allows for. */
  readonly moves: number;
  readonly skipped: number;
  /** What was done with the last card that was passed. */
  readonly last?: string;
}

export type ToPage =
  | Hand
  | { readonly type: "speakers"; readonly choices: readonly Choice[] }
  | { readonly type: "problem"; readonly message: string };

/** Without a choice, the card is skipped. */
export interface Pass extends Pick<Card, "id" | "standing"> {
  readonly type: "pass";
  readonly choice?: Choice | Value;
}

export type Move = Pass | { readonly type: "takeBack" };

export type FromPage =
  Move | { readonly type: "ready" | "close" } | { readonly type: "show"; readonly id: number };
