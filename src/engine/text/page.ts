import { restoreCase } from "./casing";
import { type Metadata, readFrontMatter } from "./frontMatter";
import { type FurnitureKind, furnitureKind } from "./furniture";
import { blank, JOINER, markdownProse } from "./markdown";
import { pairMarks, type Quotation } from "./marks";
import { hasDateline, isDateLine } from "./metadata";
import { paragraphSpans } from "./paragraphs";
import { countLeading, type Run, type Span } from "./span";
import { numberSentences, type Token, tokenize } from "./tokens";
import { oneLine } from "./words";

export interface Paragraph extends Run {
  readonly span: Span;
  readonly role: "headline" | "body" | FurnitureKind;
  readonly quotations: readonly Quotation[];
}

/** An article as read before any model sees it. */
export interface Page {
  readonly text: string;
  /** The text with front matter and Markdown syntax hidden, at the same offsets. */
  readonly prose: string;
  readonly frontMatter: Metadata;
  readonly tokens: readonly Token[];
  readonly paragraphs: readonly Paragraph[];
}

export interface PageOptions {
  readonly markdown?: boolean;
  readonly usualForm: (word: string) => string;
}

const LONGEST_HEADLINE = 200;
const LONGEST_FURNITURE = 600;

function roleOf(text: string, mayBeHeadline: boolean): Paragraph["role"] {
  if (text.length > LONGEST_FURNITURE) return "body";
  const line = oneLine(text.replaceAll(JOINER, ""));
  const furniture = furnitureKind(line);
  if (furniture) return furniture;
  const unfinished = !/(?<!\p{Lu})[.:,]["'”’)]*$/u.test(line) && line.includes(" ");
  return mayBeHeadline && line.length <= LONGEST_HEADLINE && unfinished && !hasDateline(line) && !isDateLine(line) ? "headline" : "body";
}

/** Makes tokens on both sides of hidden syntax touch while their marks are paired, as they do for the reader. */
function asRead(prose: string, tokens: readonly Token[]): Token[] {
  let hidden = 0;
  return tokens.map((token, i) => {
    hidden += prose.slice(tokens[i - 1]?.end ?? token.start, token.start).split(JOINER).length - 1;
    return { ...token, start: token.start - hidden, end: token.end - hidden };
  });
}

export function readPage(text: string, { markdown, usualForm }: PageOptions): Page {
  const { metadata, end } = readFrontMatter(text);
  const prose = blank(text.slice(0, end)) + (markdown ? markdownProse(text.slice(end)) : text.slice(end));
  const tokens: Token[] = [];
  const paragraphs: Paragraph[] = [];
  let [sentence, storyBegun] = [0, false];
  for (const span of paragraphSpans(prose)) {
    const own = tokenize(prose, span, paragraphs.length);
    if (!own.length) continue;
    const read = markdown ? asRead(prose, own) : own;
    const from = tokens.length;
    const quotations = pairMarks(read, paragraphs.at(-1)?.quotations.at(-1)?.closed === false);
    sentence = numberSentences(read, sentence);
    read.forEach((token, i) => tokens.push(markdown ? { ...token, start: own[i].start, end: own[i].end } : token));
    const role = roleOf(prose.slice(span.start, span.end), !storyBegun);
    storyBegun ||= role === "body" || role === "headline";
    paragraphs.push({
      from,
      to: tokens.length,
      span,
      role,
      quotations: quotations.map((q) => ({ ...q, from: from + q.from, to: from + q.to })),
    });
  }
  restoreCase(tokens, paragraphs, usualForm);
  return { text, prose, frontMatter: metadata, tokens, paragraphs };
}

export const spanOf = (page: Page, run: Run): Span => ({ start: page.tokens[run.from].start, end: page.tokens[run.to - 1].end });

/** The tokens that a span overlaps; empty if it holds only white space. */
export const runOf = (page: Page, span: Span): Run => ({
  from: countLeading(page.tokens, (token) => token.end <= span.start),
  to: countLeading(page.tokens, (token) => token.start < span.end),
});

/** A run's words in their normal forms, spaced as in the text. */
export function phraseOf(page: Page, { from, to }: Run): string {
  let phrase = "";
  for (let i = from; i < to; i++) {
    const spaced = i > from && /\s/.test(page.prose.slice(page.tokens[i - 1].end, page.tokens[i].start));
    phrase += (spaced ? " " : "") + page.tokens[i].text;
  }
  return phrase;
}

export function furnitureAt(page: Page, token: number): FurnitureKind | undefined {
  const { role } = page.paragraphs[page.tokens[token].paragraph];
  return role === "body" || role === "headline" ? undefined : role;
}
