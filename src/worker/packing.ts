/** A compact form of an analysis. A large workspace holds thousands, and at any time shows the words of only a few. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { LRUCache } from "lru-cache";
import type { Analysis, Quote } from "../engine/analysis";

/** What is needed only to show an article or a quote. All else stays at hand, for sorting and counting. */
const DETAILS = ["mentions", "furniture", "lineStarts", "surrogates"] as const;
const QUOTE_DETAILS = [
  "statement",
  "spans",
  "marked",
  "cue",
  "source",
  "candidates",
  "evidence",
  "hedge",
  "relay",
  "note",
  "role",
  "affiliation",
] as const;

/** Plain data. */
export interface Packed extends Omit<Analysis, (typeof DETAILS)[number] | "quotes"> {
  readonly quotes: readonly Omit<Quote, (typeof QUOTE_DETAILS)[number]>[];
  /** The details and the whole quotes, as deflated JSON in Base64. */
  readonly deflated: string;
}

const omit = <T extends object, K extends keyof T>(whole: T, fields: readonly K[]): Omit<T, K> =>
  Object.fromEntries(
    Object.entries(whole).filter(([field]) => !fields.includes(field as K)),
  ) as Omit<T, K>;

export const pack = (analysis: Analysis): Packed => ({
  ...omit(analysis, DETAILS),
  quotes: analysis.quotes.map((quote) => omit(quote, QUOTE_DETAILS)),
  deflated: deflateRawSync(JSON.stringify(omit(analysis, ["entities"]))).toString("base64"),
});

const inflated = new LRUCache<Packed, Omit<Analysis, "entities">>({
  max: 16,
  memoMethod: ({ deflated }) =>
    JSON.parse(inflateRawSync(Buffer.from(deflated, "base64")).toString()) as Omit<
      Analysis,
      "entities"
    >,
});

/** Makes objects that have some fields of their own, and read the others from `whole` each time they are asked. */
function deferring<Own extends object, Whole>(
  fields: readonly (keyof Whole)[],
  whole: (own: Own) => Whole,
): (own: Own) => Own & Whole {
  const prototype = {};
  for (const field of fields)
    Object.defineProperty(prototype, field, {
      get(this: Own) {
        return whole(this)[field];
      },
    });
  return (own) => Object.assign(Object.create(prototype) as Whole & object, own);
}

const deferredQuote = deferring(
  QUOTE_DETAILS,
  ({ packed, index }: { packed: Packed; index: number }) => inflated.memo(packed).quotes[index],
);
const deferredAnalysis = deferring(DETAILS, ({ packed }: Packed & { packed: Packed }) =>
  inflated.memo(packed),
);

/** It reads as the analysis that was packed, but must not be copied by spreading. Details are cheapest an article at a time. */
export const unpack = (packed: Packed): Analysis =>
  deferredAnalysis({
    ...packed,
    packed,
    quotes: packed.quotes.map((outline, index) =>
      Object.assign(deferredQuote({ packed, index }), outline),
    ),
  });
