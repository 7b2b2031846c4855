/** How a quote is shown. A paraphrase is the article's own sentence, so that it cannot mislead. */
import type { Phrase, Quote } from "../engine/analysis";
import { type Sentence, sentenceOf } from "../engine/quotes/wording";
import { readPage, runOf } from "../engine/text/page";
import type { Run } from "../engine/text/span";
import { wordKeys } from "../engine/text/words";
import type { Citation } from "./article";

/** A stretch of a line. Together they are all of it. */
export interface Stretch {
  readonly text: string;
  /** Whether it is a paraphrase's reported words, which are emphasised. */
  readonly isReported: boolean;
}

/** The sentence of each of an article's quotes. */
export function sentencesIn(path: string, text: string, quotes: readonly Quote[]): Sentence[] {
  if (!quotes.length) return [];
  // The statements show which of the words that were broken at a line's end are compounds.
  const known = new Set(quotes.flatMap(({ statement }) => wordKeys(statement)));
  const page = readPage(text, {
    markdown: /\.(md|markdown)$/i.test(path),
    usualForm: (word) => word,
    rankOf: (word) => (known.has(word.toLowerCase()) ? 0 : Infinity),
  });
  const runsOf = (...phrases: (Phrase | null)[]): Run[] =>
    phrases.flatMap((phrase) => (phrase ? runOf(page, phrase) : [])).filter(isSome);
  return quotes.map(({ kind, statement, spans, cue, source }) => {
    const parts = { runs: runsOf(...spans), cue: runsOf(cue).at(0), source: runsOf(source).at(0) };
    if (!parts.runs.length) return { text: statement, reported: [], predicate: 0 };
    return sentenceOf(page, parts, kind);
  });
}

const isSome = ({ from, to }: Run): boolean => from < to;

type Shown = Pick<Citation, "quote" | "sentence">;

/** A direct quote's words in their marks, or a paraphrase's whole sentence. */
export function lineOf({ quote, sentence: { text, reported } }: Shown): Stretch[] {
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
export function canBeCutShort({ quote, sentence: { text, reported } }: Shown): boolean {
  return quote.kind === "direct" || !wordKeys(text.slice(reported[0]?.end)).length;
}

/** For a narrow row under its speaker's name. */
export const briefLineOf = ({ quote, sentence }: Shown): string =>
  sentence.predicate ? sentence.text.slice(sentence.predicate) : quote.statement;
