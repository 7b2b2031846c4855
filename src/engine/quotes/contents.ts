/** The words that the tagger takes for reported speech, squared with the quotation marks. */
import type { Node } from "../resolver/nodes";
import { decode, meanChance } from "../tagger/decode";
import type { Page, Paragraph } from "../text/page";
import { countLeading, type Run } from "../text/span";
import { isCapitalised, isWord } from "../text/tokens";

/** As a node, it takes in its quotation marks. */
export interface Content extends Node {
  /** Words wholly in marks are given without them. */
  readonly words: Run;
  /** Its quotations that are speech. */
  readonly marked: readonly Run[];
  /** The chance that it begins and ends where it should. */
  readonly bounds: number;
}

const CONJUNCTION = /^(and|but|or)$/;
const SPEECH_AT = 0.6;
/** In tokens, how far around a paraphrase its bounds are weighed. */
const MARGIN = 8;

/** A quotation is in or out whole, and always in if it is speech. */
function squaredRuns(
  { tokens }: Page,
  chances: Float32Array,
  paragraph: Paragraph,
  spoken: ReadonlySet<Run>,
): Run[] {
  const tagged = decode(chances, paragraph, "words");
  const inside = new Uint8Array(paragraph.to - paragraph.from);
  const paint = ({ from, to }: Run, isIn: boolean): unknown =>
    inside.fill(Number(isIn), Math.max(0, from - paragraph.from), to - paragraph.from);
  for (const run of tagged) paint(run, true);
  for (const quotation of paragraph.quotations) {
    const isIn = spoken.has(quotation) || meanChance(chances, quotation, "content") > 0.5;
    paint({ from: quotation.from - 1, to: quotation.to + 1 }, isIn);
  }
  const opensSentence = (i: number): boolean => tokens[i].sentence !== tokens[i - 1]?.sentence;
  const starts = new Set([
    ...tagged.map(({ from }) => from).filter((i) => !tokens[i].quoted && opensSentence(i)),
    ...paragraph.quotations.filter(({ goesOn }) => goesOn).map(({ from }) => from - 1),
  ]);
  const runs: { from: number; to: number }[] = [];
  for (let i = paragraph.from; i < paragraph.to; i++) {
    if (!inside[i - paragraph.from]) continue;
    if (runs.at(-1)?.to === i && !starts.has(i)) runs[runs.length - 1].to++;
    else runs.push({ from: i, to: i + 1 });
  }
  return runs;
}

/** Without loose ends, or a "that" before a quoted sentence. */
function trimmed({ tokens }: Page, { from, to }: Run): Run {
  const belongs = (i: number, edges: string): boolean =>
    isWord(tokens[i]) || tokens[i].quoted || edges.includes(tokens[i].text);
  while (from < to && !belongs(from, "“")) from++;
  const dangles = (i: number): boolean => !tokens[i].quoted && CONJUNCTION.test(tokens[i].text);
  while (from < to && (!belongs(to - 1, "”%)") || dangles(to - 1))) to--;
  const introducesSentence =
    to - from > 2 &&
    tokens[from].text === "that" &&
    tokens[from + 1].text === "“" &&
    isCapitalised(tokens[from + 2]);
  return { from: from + Number(introducesSentence), to };
}

/** How little doubt there is about the tokens in and beside a run, for a run of its length. */
function boundsChance(page: Page, chances: Float32Array, run: Run, taken: Uint8Array): number {
  const { tokens } = page;
  const sentences = [tokens[run.from].sentence, tokens[run.to - 1].sentence];
  let doubt = 0;
  for (let i = run.from - MARGIN; i < run.to + MARGIN; i++) {
    const isInside = run.from <= i && i < run.to;
    const isBeside = !taken[i] && sentences.includes(tokens[i]?.sentence);
    if (!(isInside || isBeside) || tokens[i].quoted || !isWord(tokens[i])) continue;
    doubt += Math.abs(Number(isInside) - meanChance(chances, { from: i, to: i + 1 }, "content"));
  }
  return Math.exp(-doubt / (run.to - run.from));
}

/** The runs, from a list in text order, that lie within another. */
const within = <T extends Run>(runs: readonly T[], { from, to }: Run): T[] =>
  runs.slice(
    countLeading(runs, (run) => run.from < from),
    countLeading(runs, (run) => run.to <= to),
  );

export function findContents(page: Page, chances: Float32Array): Content[] {
  const taken = new Uint8Array(page.tokens.length);
  return page.paragraphs.flatMap((paragraph) => {
    const spoken = paragraph.quotations.filter(
      (quotation) => meanChance(chances, quotation, "speech") > SPEECH_AT,
    );
    const runs = squaredRuns(page, chances, paragraph, new Set(spoken));
    for (const { from, to } of runs) taken.fill(1, from, to);
    return runs.flatMap((run): Content[] => {
      const span = trimmed(page, run);
      const [quotations, marked] = [within(paragraph.quotations, span), within(spoken, span)];
      const hasBareWord = page.tokens
        .slice(span.from, span.to)
        .some((token) => isWord(token) && !token.quoted);
      if (!hasBareWord && !marked.length) return [];
      const { from, to } = !hasBareWord && quotations.length === 1 ? quotations[0] : span;
      const bounds = boundsChance(page, chances, { from, to }, taken);
      return [{ kind: "content", ...run, words: { from, to }, marked, bounds }];
    });
  });
}
