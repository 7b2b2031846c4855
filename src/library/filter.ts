/**
 * Which quotes are wanted. The panel, the report, the exports and the command line all mean this.
 */
import type { QuoteKind, Status } from "../engine/analysis";
import { wordKeys } from "../engine/text/words";
import type { Identity } from "./identities";

export const QUOTE_KINDS: readonly QuoteKind[] = ["direct", "mixed", "indirect"];

export const NAMED_KINDS = ["named", "institutional"] as const;
export const UNNAMED_KINDS = ["withheld", "group", "document", "unresolved"] as const;
export const SOURCE_KINDS = [...NAMED_KINDS, ...UNNAMED_KINDS, "unknown"] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** Stands for the unknown speaker among identities' ids. */
export const UNKNOWN = "unknown";

/** A quote passes if it meets every condition. */
export interface Filter {
  /** Identities' ids. */
  readonly speakers?: readonly string[];
  /** Each word starts a word of the statement or of its speaker's name. Marks make a phrase. */
  readonly words?: string;
  readonly kinds?: readonly QuoteKind[];
  /** A publisher's name; empty for articles that state none. */
  readonly outlet?: string;
  /** A year, month or day in ISO form. An article must be dated surely within both. */
  readonly since?: string;
  readonly until?: string;
  /** "unchecked" is what Review goes through. */
  readonly status?: Status | "unchecked";
  readonly sourceKinds?: readonly SourceKind[];
  /** The first speaker was granted anonymity. */
  readonly anonymous?: true;
  /** Whether the article is a reprint. */
  readonly reprints?: boolean;
  /** An empty value stands for speakers who have none. */
  readonly category?: { readonly name: string; readonly value: string };
  /** An empty value stands for quotes that have none. With a coder, that one's answers alone. */
  readonly code?: { readonly name: string; readonly value: string; readonly coder?: string };
  readonly sample?: Sample;
  readonly path?: string;
  /** The paths of articles to leave out. */
  readonly except?: readonly string[];
  readonly echo?: string;
  /** The quotes in captions, teasers and other page furniture, which otherwise never pass. */
  readonly furniture?: true;
}

/** So many quotes drawn at random. Conditions beside it narrow it, and draw no others. */
export interface Sample {
  readonly size: number;
  readonly seed: string;
  /** The quotes that it is drawn from. The default is all. */
  readonly frame?: Filter;
}

/** Has a filter's sample drawn from the quotes that pass its other conditions. */
export function framed(filter: Filter): Filter {
  const { sample, ...frame } = filter;
  return sample ? { ...frame, sample: { ...sample, frame: definedIn(frame) } } : filter;
}

export const QUOTE_ORDERS = ["article", "newest", "oldest", "outlet", "sources", "doubt"] as const;
export type QuoteOrder = (typeof QUOTE_ORDERS)[number];

export const isFiltered = (filter: Filter): boolean =>
  Object.values(filter).some((condition) => condition !== undefined);

export const definedIn = (filter: Filter): Filter =>
  Object.fromEntries(Object.entries(filter).filter(([, value]) => value !== undefined));

/** A filter less the conditions that pass a test. */
export const without = (filter: Filter, test: (key: keyof Filter) => boolean): Filter =>
  Object.fromEntries(Object.entries(filter).filter(([key]) => !test(key as keyof Filter)));

export function sourceKindOf({ type, unnamedKind }: Identity): SourceKind {
  return unnamedKind ?? (type === "person" ? "named" : "institutional");
}

/** Letters that have no accent to take off, as an English keyboard types them. */
const PLAIN: Partial<Record<string, string>> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
  ʼ: "'",
  ".": "",
};

export const searchWords = (text: string): string[] =>
  wordKeys(text.toLowerCase().replace(/[øłđðıßæœþʼ.]/g, (letter) => PLAIN[letter] ?? letter));

/** Whether every word of a query starts a word of a name, case and accents aside. */
export function fitsName(query: string, name: string): boolean {
  const words = searchWords(name);
  return searchWords(query).every((start) => words.some((word) => word.startsWith(start)));
}

export const namesOf = ({ name, aliases }: Identity): string[] => [name, ...aliases];
