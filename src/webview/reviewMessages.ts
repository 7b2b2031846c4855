/** What passes between the review page and the extension. */
import type { Decision } from "../library/corrections/speakerChoice";
import type { Choice } from "./choices";

/** One quote to review, with all that is needed to show it at once. */
export interface Card {
  /** The quote's place in the agenda. It outlasts edits and new analyses. */
  readonly id: number;
  readonly path: string;
  readonly article: string;
  /** The attribution that the card shows as current. A confirmation is of that alone. */
  readonly standing: string;
  readonly reason: string;
  readonly evidence: string;
  /** How many quotes are left, this one included. */
  readonly left: number;
  readonly previousParagraph: string;
  /** The quote's own paragraphs, in pieces. */
  readonly passage: readonly { readonly text: string; readonly isQuote: boolean }[];
  readonly choices: readonly Choice[];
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
  readonly choice?: { readonly label: string; readonly decision: Decision };
}

export type Move = Pass | { readonly type: "takeBack" };

export type FromPage =
  Move | { readonly type: "ready" | "close" } | { readonly type: "show"; readonly id: number };
