/** What passes between the Quotes pane and the extension. */
import type { Spot } from "../library/article";
import type { Filter, QuoteOrder } from "../library/filter";
import type { Stretch } from "../library/sentences";

export type Action =
  "open" | "confirmQuote" | "setSpeaker" | "copyQuote" | "compareVersions" | "codeQuotes";

/** One quote, in words that are ready to show. */
export interface Entry {
  readonly id: string;
  readonly spot: Spot;
  readonly line: readonly Stretch[];
  readonly canBeCutShort: boolean;
  readonly speaker: string;
  /** Who said it, where and when, and what a reader must know before repeating it. */
  readonly byline: string;
  readonly doubts: string;
  /** Lines that show once the quote is opened. */
  readonly details: readonly string[];
  readonly note?: string;
  readonly codes: string;
  readonly evidence: string;
  readonly hasVersions: boolean;
  readonly isConfirmed: boolean;
}

export type Named = readonly (readonly [name: string, values: readonly string[]])[];

export interface Listing {
  readonly type: "listing";
  /** It differs between two lists, and not between two pages or states of one. */
  readonly list: string;
  readonly filter: Filter;
  readonly order: QuoteOrder;
  readonly outlets: readonly string[];
  /** The user's own, each with its values. */
  readonly categories: Named;
  readonly variables: Named;
  readonly conditions: readonly { readonly key: keyof Filter; readonly label: string }[];
  readonly summary: string;
  /** How many more would pass but for being page furniture, in words; empty for none. */
  readonly leftOut: string;
  readonly total: number;
  /** Where the entries go. At 0 they replace all that are shown. */
  readonly offset: number;
  readonly entries: readonly Entry[];
}

export type ToPane =
  | Listing
  | { readonly type: "current"; readonly id: string }
  | { readonly type: "problem"; readonly message: string };

export type FromPane =
  | { readonly type: "ready" | "more" | "showLeftOut" }
  | { readonly type: "act"; readonly action: Action; readonly spot: Spot }
  | { readonly type: "sort"; readonly order: QuoteOrder }
  /** An empty size drops the sample. */
  | { readonly type: "draw"; readonly size: string; readonly seed: string }
  /** A null value drops the condition. */
  | { readonly type: "narrow"; readonly key: keyof Filter; readonly value: string | null };
