/** What a study stores about quotes. The engine never sees it, so it costs no new reading. */
import type { Quote } from "../../engine/analysis";
import { maxBy, sum } from "../../engine/collections";
import type { Anchor, AnchorText } from "../../engine/corrections/anchors";
import { type Span, totalLength } from "../../engine/text/span";
import type { Sampled } from "./accuracy";
import type { Code, Codebook } from "./codes";

export type StudyEntry = (Code | Sampled) & { readonly id: string; readonly made: string };

export interface Study {
  readonly codebook: Codebook;
  /** In the order made. */
  readonly byPath: ReadonlyMap<string, readonly StudyEntry[]>;
}

export const NO_STUDY: Study = { codebook: [], byPath: new Map() };

export interface Placed {
  readonly entry: StudyEntry;
  /** None where its words are gone. */
  readonly spans: readonly Span[];
  /** An index into the article's quotes; absent where the words are no quote now. */
  readonly number?: number;
}

/**
 * How much of an entry's words a quote must hold. A code stays with a quote whose bounds a new
 * model has moved. A reviewed quote has the bounds that its correction gave it.
 */
const LEAST_SHARE = { code: 1 / 3, sampled: 0.9 };

const sharedLength = (as: readonly Span[], bs: readonly Span[]): number =>
  sum(
    as.flatMap((a) =>
      bs.map((b) => Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start))),
    ),
  );

/** The index of the quote that is most like some spans, among those that hold a share of them. */
export function quoteLike(
  spans: readonly Span[],
  quotes: readonly Quote[],
  leastShare = LEAST_SHARE.code,
): number | undefined {
  const length = totalLength(spans);
  const likenesses = quotes.map((quote, number) => {
    const shared = sharedLength(spans, quote.spans);
    return { number, shared, likeness: shared / (length + totalLength(quote.spans) - shared) };
  });
  const holders = likenesses.filter(({ shared }) => shared > 0 && shared >= leastShare * length);
  return maxBy(holders, ({ likeness }) => likeness)?.number;
}

export function place(entry: StudyEntry, text: AnchorText, quotes: readonly Quote[]): Placed {
  const spans = entry.anchors.flatMap((anchor) => text.find(anchor) ?? []);
  return { entry, spans, number: quoteLike(spans, quotes, LEAST_SHARE[entry.kind]) };
}

export function anchorsOf({ spans }: Quote, text: AnchorText): Anchor[] {
  const anchors = spans.flatMap((span) => text.anchor(span) ?? []);
  if (!anchors.length) throw new Error("The article repeats this passage exactly.");
  return anchors;
}
