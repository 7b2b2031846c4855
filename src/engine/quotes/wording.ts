/**
 * A quote as a line to read. It goes by where the words stand, and never by what a verb means, so a
 * paraphrase keeps its whole sentence.
 */
import type { QuoteKind, Sentence } from "../analysis";
import { DATELINE } from "../text/datelines";
import { openingOf, type Page, proseOf } from "../text/page";
import { countLeading, type Run, type Span } from "../text/span";
import { isWord } from "../text/tokens";

/** Where a quote's parts are. */
export interface Parts {
  readonly runs: readonly Run[];
  readonly cue?: Run;
  readonly source?: Run;
}

/** In tokens. Only text without full stops has a sentence run on so far past a quote. */
const FARTHEST = 150;
const LONGEST_DATELINE = 100;

const holds = (run: Run | undefined, token: number): boolean =>
  !!run && run.from <= token && token < run.to;

const textAt = ({ tokens }: Page, index: number): string => tokens[index]?.text ?? "";

/** A run with the currency and minus signs that touch its first word. */
function withSigns(page: Page, run: Run): Run {
  const touchesNext = (i: number): boolean => page.tokens[i]?.end === page.tokens[i + 1].start;
  const isSign = (i: number): boolean =>
    touchesNext(i) && /^[\p{Sc}+−–-]$/u.test(proseOf(page, { from: i, to: i + 1 }));
  let { from } = run;
  while (isSign(from - 1)) from--;
  const isHyphen = touchesNext(from - 1) && isWord(page.tokens[from - 1]);
  return isHyphen ? run : { from, to: run.to };
}

/** A run with its signs, and the marks of the quotations at its edges. */
function withEdges(page: Page, run: Run): Run {
  const { from, to } = withSigns(page, run);
  const opens = page.tokens[from].quoted && textAt(page, from - 1) === "“";
  const closes = page.tokens[to - 1].quoted && textAt(page, to) === "”";
  return { from: from - Number(opens), to: to + Number(closes) };
}

/** Whether a sentence ends before a token. None ends within a quotation, short of a paragraph. */
function breaksBefore({ tokens }: Page, index: number): boolean {
  if (index <= 0 || index >= tokens.length) return true;
  const [before, token] = [tokens[index - 1], tokens[index]];
  if (before.paragraph !== token.paragraph) return true;
  return before.sentence !== token.sentence && !token.quoted;
}

/** The dateline of a token's paragraph, which may be empty. */
function dateline(page: Page, token: number): Run {
  const paragraph = page.paragraphs[page.tokens[token].paragraph];
  const words = DATELINE.exec(openingOf(page, paragraph, LONGEST_DATELINE))?.[0] ?? "";
  const end = paragraph.span.start + words.length;
  return { from: paragraph.from, to: countLeading(page.tokens, ({ start }) => start < end) };
}

function sentenceAround(page: Page, { runs, cue, source }: Parts): Run {
  const parts = cue ? [...runs, cue] : runs;
  const first = Math.min(...parts.map(({ from }) => from));
  const last = Math.max(...parts.map(({ to }) => to));
  // What holds the source only looks like a dateline: "NASA - which built it - said".
  const opening = dateline(page, first);
  const isDateline = !holds(opening, source?.from ?? -1);
  const earliest = Math.max(first - FARTHEST, isDateline ? opening.to : opening.from);
  let [from, to] = [first, last];
  while (from > earliest && !breaksBefore(page, from)) from--;
  while (to < last + FARTHEST && !breaksBefore(page, to)) to++;
  return { from, to };
}

/** A direct quote's own words, in their marks. */
export function directWording(page: Page, runs: readonly Run[]): string {
  const { tokens } = page;
  const parts = runs.map((run, i) => {
    const words = proseOf(page, withSigns(page, run));
    const next = runs.at(i + 1);
    const goesOn = next && tokens[next.from].sentence === tokens[run.to - 1].sentence;
    if (!words.endsWith(",") || goesOn) return words;
    // The comma stands for the speaker's full stop, where the words are a sentence.
    const isSentence = i > 0 || (!/^\p{Ll}/u.test(words) && run.to - run.from > 2);
    return words.slice(0, -1) + (isSentence ? "." : "");
  });
  // The paragraphs of one quotation have one pair of marks.
  const isOpen = (i: number): boolean => i < runs.length - 1 && runs[i + 1].from - runs[i].to <= 1;
  const jointAfter = (i: number): string => (isOpen(i) ? " " : "” “");
  return `“${parts.reduce((whole, part, i) => whole + jointAfter(i - 1) + part)}”`;
}

/** The cue, where a clause opens with the source and has no more than an aside between the two. */
function predicateOf(page: Page, { runs, cue, source }: Parts, sentence: Run): number {
  if (!cue || !source || source.from < sentence.from) return sentence.from;
  const isInOrder = source.to <= cue.from && cue.from <= runs[0].from;
  const opensClause = source.from === sentence.from || textAt(page, source.from - 1) === ",";
  const isAside = textAt(page, source.to) === "," && textAt(page, cue.from - 1) === ",";
  const isAdjacent = source.to === cue.from || isAside;
  return isInOrder && opensClause && isAdjacent ? cue.from : sentence.from;
}

/** Where some runs, in text order, are in their sentence's line. Each is measured from the last. */
function spansIn(page: Page, sentence: Run, runs: readonly Run[]): Span[] {
  const lengthOf = (from: number, to: number): number => proseOf(page, { from, to }).length;
  let [token, offset] = [sentence.from, 0];
  return runs.map(({ from, to }) => {
    const end = offset + lengthOf(token, to);
    [token, offset] = [to - 1, end - lengthOf(to - 1, to)];
    return { start: end - lengthOf(from, to), end };
  });
}

export function sentenceOf(page: Page, parts: Parts, kind: QuoteKind): Sentence {
  const sentence = sentenceAround(page, parts);
  const text = proseOf(page, sentence);
  if (kind === "direct") return { text, reported: [], predicate: 0 };
  const reported = parts.runs.map((run) => withEdges(page, run));
  const predicate = proseOf(page, { from: predicateOf(page, parts, sentence), to: sentence.to });
  return {
    text,
    reported: spansIn(page, sentence, reported),
    predicate: text.length - predicate.length,
  };
}
