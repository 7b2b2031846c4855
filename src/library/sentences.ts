/** How a quote is shown. A paraphrase is the article's own sentence, so that it cannot mislead. */
import { wordKeys } from "../engine/text/words";
import type { Citation } from "./article";

/** A stretch of a line. Together they are all of it. */
export interface Stretch {
  readonly text: string;
  /** Whether it is a paraphrase's reported words, which are emphasised. */
  readonly isReported: boolean;
}

type Shown = Pick<Citation, "quote">;

/** A direct quote's words in their marks, or a paraphrase's whole sentence. */
export function lineOf({ quote }: Shown): Stretch[] {
  const { text, reported } = quote.sentence;
  if (quote.kind === "direct") return [{ text: quote.statement, isReported: false }];
  const stretches: Stretch[] = [];
  let done = 0;
  for (const { start, end } of reported) {
    stretches.push({ text: text.slice(done, start), isReported: false });
    stretches.push({ text: text.slice(Math.max(done, start), end), isReported: true });
    done = end;
  }
  stretches.push({ text: text.slice(done), isReported: false });
  return stretches.filter((stretch) => stretch.text);
}

/** False where the reporter's words follow a paraphrase, as "…, a claim that she denied" does. */
export function canBeCutShort({ quote }: Shown): boolean {
  const { text, reported } = quote.sentence;
  return quote.kind === "direct" || !wordKeys(text.slice(reported[0]?.end)).length;
}

/** For a narrow row under its speaker's name. */
export const briefLineOf = ({ quote: { sentence, statement } }: Shown): string =>
  sentence.predicate ? sentence.text.slice(sentence.predicate) : statement;
