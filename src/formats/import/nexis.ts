/**
 * Nexis's two kinds of download. Both give the publication and date, labelled lines, the text, and
 * labelled trailers.
 */
import { MONTH } from "../../engine/text/datelines";
import { oneLine } from "../../engine/text/words";
import { dayIn } from "./dates";
import { heldTo, splitAt, type Story, type StoryRecord } from "./record";

export interface WordParagraph {
  readonly text: string;
  readonly isHeading: boolean;
}

const DATE_LINE = new RegExp(
  String.raw`^(?:\w+day,? )?(?:\d\d? )?(?:${MONTH}|Spring|Summer|Autumn|Fall|Winter)[-/\w ,]{0,22}?\d{4}\b|^\d{4}$`,
  "i",
);
const UNI_END = "End of Document";
const UNI_LABEL = /^(Copyright|Section:|Length:|Byline:|Dateline:|Highlight:)/;
/**
 * A trailer's heading counts only this near the end, since a story may have such a subheading too.
 */
const LONGEST_TRAILER = 30;
const CLASSIC_START = /^\s*(\d+) of (\d+) DOCUMENTS?\s*$/;
const CLASSIC_LABEL = /^(BYLINE|SECTION|LENGTH|DATELINE|HIGHLIGHT|SOURCE|HEADLINE):/;
const CLASSIC_TRAILER =
  /^(LOAD-DATE|LANGUAGE|GRAPHIC|PUBLICATION-TYPE|DOCUMENT-TYPE|JOURNAL-CODE|URL|NOTES|SUBJECT|TYPE):/;

/** Some of its feeds write "&8220;" for a quotation mark. */
const withMarks = (text: string): string =>
  text.replace(/&#?(8\d{3});/g, (_, code: string) => String.fromCodePoint(Number(code)));

const bylineIn = (lines: readonly string[]): string | undefined =>
  lines.find((line) => /^byline:/i.test(line))?.replace(/^byline: ?(by )?/i, "");

/**
 * An aggregator puts its own name above the publication's, so the last one before the date is
 * meant.
 */
function masthead(lines: readonly string[]): Pick<Story, "outlet" | "date"> {
  const dated = lines.findIndex((line) => DATE_LINE.test(line));
  return dated < 0
    ? { outlet: lines.at(0) }
    : { outlet: lines[dated - 1], date: dayIn(lines[dated]) };
}

/** The first article follows the cover, which lists its headline as "1. …". */
function headlineAt(header: readonly WordParagraph[]): number {
  const styled = header.findLastIndex(({ isHeading }) => isHeading);
  if (styled >= 0) return styled;
  const listed = header.find(({ text }) => /^1\. /.test(text))?.text.slice(3, 43);
  const repeated = header.findLastIndex(({ text }) => listed && text.startsWith(listed));
  return repeated >= 0
    ? repeated
    : header.findLastIndex(({ text }) =>
        /^(Documents? \(\d+\)|Search Type:|Job Number:)/.test(text),
      ) + 1;
}

function uniStory(paragraphs: readonly WordParagraph[]): Story {
  const lines = paragraphs.map(({ text }) => text);
  const body = lines.indexOf("Body");
  if (body < 0) throw new Error("it has no 'Body'");
  const [title, ...header] = lines.slice(headlineAt(paragraphs.slice(0, body)), body).map(oneLine);
  const labelled = header.findIndex((line) => UNI_LABEL.test(line));
  const all = lines.slice(body + 1);
  const classified = all.findIndex((line) => /^(Classification$|Load-Date:)/.test(line));
  const text = classified < 0 ? all : all.slice(0, classified);
  const trailer = text.findIndex(
    (line, i) => /^(Graphic|Notes)$/.test(line) && text.length - i <= LONGEST_TRAILER && i > 0,
  );
  return {
    text: withMarks((trailer < 0 ? text : text.slice(0, trailer)).join("\n\n")),
    title: withMarks(title),
    ...masthead(labelled < 0 ? header : header.slice(0, labelled)),
    author: bylineIn(header),
  };
}

/** Undefined for any other Word file. */
export function nexisUniRecords(paragraphs: readonly WordParagraph[]): StoryRecord[] | undefined {
  if (![UNI_END, "Body"].every((mark) => paragraphs.some(({ text }) => text === mark)))
    return undefined;
  const articles = splitAt(paragraphs, ({ text }) => text === UNI_END).filter(
    ({ length }) => length,
  );
  const stated = articles[0]
    .flatMap(({ text }) => /^Documents? \((\d+)\)$/.exec(text)?.[1] ?? [])
    .at(0);
  const records = articles.map((article, i) => ({
    where: `article ${i + 1}`,
    read: () => uniStory(article),
  }));
  return heldTo(records, stated);
}

function classicStory(lines: readonly string[]): Story {
  const blocks = splitAt(lines, (line) => !line.trim()).filter(({ length }) => length);
  const paragraphs = blocks.map((block) => oneLine(block.join(" ")));
  const trailer = paragraphs.findIndex((paragraph) => CLASSIC_TRAILER.test(paragraph));
  const article = trailer < 0 ? paragraphs : paragraphs.slice(0, trailer);
  const firstLabel = article.findIndex((paragraph) => CLASSIC_LABEL.test(paragraph));
  if (firstLabel < 0) throw new Error("it has no 'LENGTH:' or other label above its text");
  const text = article.findIndex(
    (paragraph, i) => i > firstLabel && !CLASSIC_LABEL.test(paragraph),
  );
  const header = article.slice(0, firstLabel);
  const dated = header.findIndex((line) => DATE_LINE.test(line));
  // The lines about the publication are centred, and the headline is not.
  const title = header.findLast((_, i) => i > dated && !/^ {6}/.test(blocks[i][0]));
  return {
    text: text < 0 ? "" : article.slice(text).join("\n\n"),
    title,
    ...masthead(header),
    author: bylineIn(article.slice(0, text)),
  };
}

/**
 * Undefined for any other text. A download may be a range of the hits, so only its own numbering is
 * held to.
 */
export function nexisClassicRecords(text: string): StoryRecord[] | undefined {
  const lines = text.split(/\r\n?|\n/);
  const numbers = lines.flatMap((line) => CLASSIC_START.exec(line)?.[1] ?? []).map(Number);
  if (!numbers.length) return undefined;
  const articles = splitAt(lines, (line) => CLASSIC_START.test(line)).slice(1);
  return articles.map((article, i) => ({
    where: `document ${numbers[i]}`,
    read: () => classicStory(article),
  }));
}
