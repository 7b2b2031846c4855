/** What passes between the review page and the extension. */
import type { Decision } from "../library/corrections/speakerChoice";
import type { Choice } from "./choices";

/** One quote to review, with all that is needed to show it at once. */
export interface Card {
  readonly article: string;
  readonly reason: string;
  readonly evidence: string;
  /** How many quotes are left, this one included. */
  readonly left: number;
  readonly previousParagraph: string;
  /** The quote's own paragraphs, in pieces. */
  readonly passage: readonly { readonly text: string; readonly isQuote: boolean }[];
  readonly choices: readonly Choice[];
}

export type ToPage =
  | { readonly type: "cards"; readonly cards: readonly Card[]; readonly isLast: boolean }
  | { readonly type: "speakers"; readonly choices: readonly Choice[] }
  | { readonly type: "problem"; readonly message: string };

/** Cards are numbered in the order in which they were sent. */
export type FromPage =
  | { readonly type: "ready" | "close" }
  | { readonly type: "show" | "takeBack"; readonly card: number }
  | { readonly type: "decide"; readonly card: number; readonly decision: Decision };
