/** What a transcript has beside its words: times, line numbers and page marks. */
import type { Span } from "./span";

export const CLOCK = String.raw`(?:\d\d?:)?\d{1,3}:\d\d?(?:[.,:]\d{1,3})?(?: ?[AaPp]\.?[Mm]\b\.?)?`;
const RANGE = String.raw`${CLOCK}(?: ?(?:-->|[-–—,]) ?${CLOCK})?`;

/** "10:30" within a sentence was spoken. These were not. */
const TIME_MARK = new RegExp(
  [
    String.raw`^[ \t]*(?:\d+[ \t]*\r?\n(?=${CLOCK} -->))?${RANGE}[ \t]*$`,
    String.raw`[[({]${RANGE}[\])}]`,
    String.raw`^[ \t]*\d\d?:\d\d:\d\d(?:[.,]\d+)?`,
  ].join("|"),
  "gm",
);
/** A court reporter's note that a witness takes the stand. */
export const SWORN =
  /\b(being|been|was) (first |previously )?(duly )?(sworn|affirmed)\b.*\btestified\b/i;
const PAGE_MARK = /\s*^[ \t]*\[\[Page \w+\]\]\s*/gm;
const LINE_NUMBER = /^[ \t\f]*(\d{1,4})(?:[ \t]+|$)/gm;
const FEWEST_NUMBERED_LINES = 8;

const spansOf = (matches: Iterable<RegExpExecArray>): Span[] =>
  Array.from(matches, ({ index, 0: found }) => ({ start: index, end: index + found.length }));

export const timeMarks = (text: string): Span[] => spansOf(text.matchAll(TIME_MARK));

export const pageMarks = (text: string): Span[] => spansOf(text.matchAll(PAGE_MARK));

/** The first time in some text. */
export const timeIn = (text: string): string | undefined => new RegExp(CLOCK).exec(text)?.[0];

/** The numbers that count the lines of a court's transcript, where most lines have one. */
export function lineNumbers(text: string): Span[] {
  const numbered = Array.from(text.matchAll(LINE_NUMBER));
  const numberAt = (i: number): number => Number(numbered[i]?.[1]);
  const counting = numbered.filter(
    (_, i) => numberAt(i - 1) + 1 === numberAt(i) || numberAt(i) + 1 === numberAt(i + 1),
  );
  if (counting.length < FEWEST_NUMBERED_LINES) return [];
  const lines = text.match(/^[^\S\r\n]*\S/gm)?.length ?? 0;
  return counting.length > 0.6 * lines ? spansOf(numbered) : [];
}

/** A line such as "13:55 GMT", which opens an entry of a live report. */
export const isTimeStamp = (line: string): boolean =>
  new RegExp(`^${CLOCK}( [A-Z]{2,4})?$`).test(line);
