/** What a transcript has beside its words: times, line numbers and page marks. */
import type { Span } from "./span";

export const CLOCK = String.raw`(?:\d\d?[:;])?\d{1,3}[:;]\d\d?(?:[.,:;]\d{1,3})?(?: ?[AaPp]\.?[Mm]\b\.?)?`;
const RANGE = String.raw`${CLOCK}(?: ?(?:-->|[-–—,]) ?${CLOCK})?`;

/** "10:30" within a sentence was spoken. These were not. */
const TIME_MARK = [
  String.raw`^[ \t]*(?:(?=\S{0,80}\d)[\w/-]{1,80}[ \t]*\r?\n(?=${CLOCK} -->))?${RANGE}[ \t]*$`,
  String.raw`[[({]${RANGE}[\])}]`,
  String.raw`^[ \t]*\d\d?:\d\d:\d\d(?:[.,]\d+)?`,
].join("|");
const OPENING_TIME = String.raw`^[ \t]*${RANGE}`;
/** The Congressional Record's "[[Page S12]]", and the end of a voice in WebVTT. */
const BREAK_MARK = /(?<!\s)\s*^[ \t]*\[\[Page \w+\]\]\s*|<\/v>/gm;
/** The time of a video may stand before it. */
const LINE_NUMBER = /^[ \t\f]*(?:\d\d:\d\d(?::\d\d)?[ \t]+)?(\d{1,4})(?:[ \t]+|$)/gm;
const FEWEST_IN_MARGIN = 8;
const LONGEST_PAGE_HEAD = 300;

const spansOf = (matches: Iterable<RegExpExecArray>): Span[] =>
  Array.from(matches, ({ index, 0: found }) => ({ start: index, end: index + found.length }));

/** What starts most lines is in the margin. */
const isInMargin = (text: string, count: number): boolean =>
  count >= FEWEST_IN_MARGIN && count > 0.6 * (text.match(/^[^\S\r\n]*\S/gm)?.length ?? 0);

export function timeMarks(text: string): Span[] {
  const opening = text.match(new RegExp(OPENING_TIME, "gm")) ?? [];
  const pattern = isInMargin(text, opening.length) ? `${TIME_MARK}|${OPENING_TIME}` : TIME_MARK;
  return spansOf(text.matchAll(new RegExp(pattern, "gm")));
}

export const breakMarks = (text: string): Span[] => spansOf(text.matchAll(BREAK_MARK));

/** The first time in some text. */
export const timeIn = (text: string): string | undefined => new RegExp(CLOCK).exec(text)?.[0];

/** Reads "1:02:03.5", "02:03,500" and "0:4:7.5". */
export const secondsOf = (time: string): number =>
  time.split(":").reduce((total, part) => total * 60 + parseFloat(part.replace(",", ".")), 0);

/** The numbers that count a court's lines, and what stands between one page's and the next's. */
export function lineNumbers(text: string): Span[] {
  const numbered = Array.from(text.matchAll(LINE_NUMBER));
  const numberAt = (i: number): number => Number(numbered[i]?.[1]);
  const counting = numbered.filter(
    (_, i) => numberAt(i - 1) + 1 === numberAt(i) || numberAt(i) + 1 === numberAt(i + 1),
  );
  if (!isInMargin(text, counting.length)) return [];
  return spansOf(counting).map(({ start, end }, i, all) => {
    if (!i || Number(counting[i][1]) !== 1) return { start, end };
    const pageHead = /[\r\n]+([^]*)$/.exec(text.slice(all[i - 1].end, start))?.[1] ?? "";
    const isShort = pageHead.replace(/\s+/g, " ").length < LONGEST_PAGE_HEAD;
    return { start: isShort ? start - pageHead.length : start, end };
  });
}

/** A line such as "13:55 GMT", which opens an entry of a live report. */
export const isTimeStamp = (line: string): boolean =>
  new RegExp(`^${CLOCK}( [A-Z]{2,4})?$`).test(line);
