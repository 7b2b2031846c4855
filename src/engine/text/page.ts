import { restoreCase } from "./casing";
import type { Edited } from "./edited";
import { type Metadata, readFrontMatter } from "./frontMatter";
import { blank, markdownProse } from "./markdown";
import { pairMarks, type Quotation } from "./marks";
import { paragraphSpans } from "./paragraphs";
import { cleanPasted, type LabelInFile, type RankOf } from "./pasted";
import { countLeading, type Run, type Span } from "./span";
import { numberSentences, type Token, tokenize } from "./tokens";
import { oneLine } from "./words";

/** Paragraphs that belong to the page and not to the story. */
export type FurnitureKind = "byline" | "caption" | "credit" | "teaser" | "footer";

/** The start of a paragraph that is, or may be, a transcript's label. */
export interface Label extends Pick<LabelInFile, "time" | "form" | "isSure"> {
  readonly name: Run;
  /** The first token after the label. */
  readonly words: number;
  readonly isShouted: boolean;
}

export interface Paragraph extends Run {
  /** In the page's prose. */
  readonly span: Span;
  /** "body" until the page has been tagged. */
  readonly role: "headline" | "body" | FurnitureKind;
  readonly quotations: readonly Quotation[];
  readonly label?: Label;
  /** Set off by ">". */
  readonly isBlock: boolean;
}

/** An article as read before any model sees it. */
export interface Page {
  /** As in the file. */
  readonly text: string;
  /**
   * The text as a clean copy would have it. Tokens have their offsets in this, and `spanOf` gives
   * those in the file.
   */
  readonly prose: Edited;
  readonly frontMatter: Metadata;
  readonly tokens: readonly Token[];
  readonly paragraphs: readonly Paragraph[];
}

export interface PageOptions {
  readonly markdown?: boolean;
  readonly usualForm: (word: string) => string;
  readonly rankOf: RankOf;
}

/** `tokens` are the paragraph's own, and `from` is the index of the first. */
function labelOf(prose: Edited, found: LabelInFile, tokens: readonly Token[], from: number): Label {
  const tokenAt = (offset: number): number =>
    from + countLeading(tokens, ({ start }) => prose.startInFile(start) < offset);
  return {
    ...found,
    name: { from, to: tokenAt(found.name.end) },
    words: tokenAt(found.words),
    isShouted: found.form === "capitals",
  };
}

export function readPage(text: string, { markdown, usualForm, rankOf }: PageOptions): Page {
  const { metadata, end } = readFrontMatter(text);
  const { prose, labels } = cleanPasted(
    blank(text.slice(0, end)) + (markdown ? markdownProse(text.slice(end)) : text.slice(end)),
    rankOf,
  );
  const labelAt = new Map(labels.map((label) => [label.name.start, label]));
  const tokens: Token[] = [];
  const paragraphs: Paragraph[] = [];
  let sentence = 0;
  for (const span of paragraphSpans(prose.text)) {
    const own = tokenize(prose.text, span, paragraphs.length);
    if (!own.length) continue;
    const from = tokens.length;
    const quotations = pairMarks(own, paragraphs.at(-1)?.quotations.at(-1)?.closed === false);
    sentence = numberSentences(own, sentence);
    for (const token of own) tokens.push(token);
    const start = prose.startInFile(span.start);
    const found = labelAt.get(start);
    const label = found && labelOf(prose, found, own, from);
    paragraphs.push({
      from,
      to: tokens.length,
      span,
      role: "body",
      quotations: quotations.map((q) => ({ ...q, from: from + q.from, to: from + q.to })),
      label,
      isBlock: />[ \t]*$/.test(text.slice(Math.max(0, start - 4), start)),
    });
  }
  restoreCase(tokens, paragraphs, usualForm);
  return { text, prose, frontMatter: metadata, tokens, paragraphs };
}

/** Where a run is in the file. */
export const spanOf = ({ prose, tokens }: Page, run: Run): Span => ({
  start: prose.startInFile(tokens[run.from].start),
  end: prose.endInFile(tokens[run.to - 1].end),
});

/** The tokens that a span of the file overlaps; empty if it holds only white space. */
export const runOf = ({ prose, tokens }: Page, span: Span): Run => ({
  from: countLeading(tokens, (token) => prose.endInFile(token.end) <= span.start),
  to: countLeading(tokens, (token) => prose.startInFile(token.start) < span.end),
});

/** A run, cut where the file has a page's running head or a pop-up card within it. */
export function partsInFile({ text, prose, tokens }: Page, { from, to }: Run): Run[] {
  if (prose.text === text) return [{ from, to }];
  const starts = [from];
  for (let i = from + 1; i < to; i++) {
    const between = text.slice(
      prose.endInFile(tokens[i - 1].end),
      prose.startInFile(tokens[i].start),
    );
    if (/\f|[\r\n]\s*page \d/i.test(between) || /MORE\b/.test(between)) starts.push(i);
  }
  return starts.map((start, i) => ({ from: start, to: starts[i + 1] ?? to }));
}

/** A run as a clean copy has it, on one line. */
export const proseOf = ({ prose, tokens }: Page, { from, to }: Run): string =>
  oneLine(prose.text.slice(tokens[from].start, tokens[to - 1].end));

/** A paragraph's first characters, on one line. */
export const openingOf = ({ prose }: Page, { span }: Paragraph, length: number): string =>
  oneLine(prose.text.slice(span.start, Math.min(span.end, span.start + length)));

/** A run's words in their normal forms, spaced as in the text. */
export function phraseOf({ prose, tokens }: Page, { from, to }: Run): string {
  let phrase = "";
  for (let i = from; i < to; i++) {
    const spaced = i > from && /\s/.test(prose.text.slice(tokens[i - 1].end, tokens[i].start));
    phrase += (spaced ? " " : "") + tokens[i].text;
  }
  return phrase;
}

export function furnitureAt(page: Page, token: number): FurnitureKind | undefined {
  const { role } = page.paragraphs[page.tokens[token].paragraph];
  return role === "body" || role === "headline" ? undefined : role;
}
