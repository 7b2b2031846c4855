import { paragraphSpans } from "../../engine/text/paragraphs";
import { countLeading, type Span } from "../../engine/text/span";
import { extentOf, labelOf } from "../../library/article";
import type { Card } from "../../webview/reviewMessages";
import type { FullCitation } from "../targets";

/** Of a very long paragraph, only so many characters on each side of the quote are shown. */
const CONTEXT = 1500;

/** What a card asks about its quote. */
export type Question = Pick<Card, "standing" | "reason" | "evidence" | "choices" | "coding">;

/** A quote's card, and the paragraph before the quote, which the editor should show too. */
export function cardFor(
  citation: FullCitation,
  text: string,
  asked: Question & Pick<Card, "id" | "left">,
): { card: Card; lead: Span } {
  const { article, quote } = citation;
  const extent = extentOf(quote);
  const paragraphs = paragraphSpans(text);
  const [first, last] = [extent.start, extent.end - 1].map(
    (offset) => countLeading(paragraphs, ({ start }) => start <= offset) - 1,
  );
  const previous = paragraphs[first - 1] ?? {
    start: paragraphs[first].start,
    end: paragraphs[first].start,
  };
  const lead = { start: Math.max(previous.start, previous.end - CONTEXT), end: previous.end };
  const cuts = [
    Math.max(paragraphs[first].start, extent.start - CONTEXT),
    ...quote.spans.flatMap(({ start, end }) => [start, end]),
    Math.min(paragraphs[last].end, extent.end + CONTEXT),
  ];
  const unwrapped = (start: number, end: number): string =>
    text.slice(start, end).replace(/\s+/g, (gap) => (/\n\s*\n/.test(gap) ? "\n" : " "));
  const card = {
    ...asked,
    path: article.path,
    article: labelOf(article),
    previousParagraph: unwrapped(lead.start, lead.end),
    passage: cuts
      .slice(1)
      .map((end, i) => ({ text: unwrapped(cuts[i], end), isQuote: i % 2 === 1 })),
  };
  return { card, lead };
}
