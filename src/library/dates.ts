/** Dates as articles write them, in ISO 8601 and no more exact than they are written. */
import { MONTH } from "../engine/text/datelines";

export const DATE_ORDERS = ["day-first", "month-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const YEAR = String.raw`(?<year>(?:1[5-9]|20)\d\d)`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const FORMS = [
  String.raw`${YEAR}[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)`,
  String.raw`${YEAR}(?<month>\d\d)(?<day>\d\d)`,
  String.raw`\b(?<month>${MONTH})[- ]${DAY},?[- ]${YEAR}`,
  String.raw`${DAY}(?: of)?[-/ ]?(?<month>${MONTH}),?[-/ ]?${YEAR}`,
  String.raw`\b(?<month>${MONTH}),? ${YEAR}`,
  String.raw`${YEAR}[-/](?<month>\d\d)`,
  YEAR,
].map((form) => new RegExp(String.raw`(?<!\d)${form}(?!\d)`, "i"));
const IN_FIGURES = new RegExp(String.raw`(?<!\d)(\d\d?)[-/.](\d\d?)[-/.]${YEAR}(?!\d)`);
/** All of a date up to its year of two figures. Further on in a line, "10.30.15" is a time. */
const BEFORE_SHORT_YEAR = new RegExp(
  String.raw`^\s*(?:[a-z]+,? )?(?:\d\d?([-/.])\d\d?\1|\d\d?[-/ ]?(?:${MONTH})[-/ ]?|(?:${MONTH})[- ]\d\d?,?[- ])(?=(?<year>\d\d)(?![\d:]|[-/.]\d))`,
  "i",
);
/** Some countries' spreadsheets write 2021-03-14 as "21-03-14". */
const MAY_BE_YEAR_FIRST = /^\s*\d\d-(0\d|1[0-2])-([0-2]\d|3[01])(?!\d)/;
const FIRST_SHORT_YEAR = 1950;

function withCentury(written: string): string {
  const match = BEFORE_SHORT_YEAR.exec(written);
  if (!match) return written;
  const century = Number(`19${match.groups?.year}`) < FIRST_SHORT_YEAR ? "20" : "19";
  return match[0] + century + written.slice(match[0].length);
}

const twoDigits = (number: number): string => String(number).padStart(2, "0");

/** Undefined for a day that the calendar does not have. */
function inIso(year: string, month?: number, day?: number): string | undefined {
  const date = new Date(Date.UTC(Number(year), (month ?? 1) - 1, day ?? 1));
  if (date.getUTCMonth() !== (month ?? 1) - 1 || date.getUTCDate() !== (day ?? 1)) return undefined;
  return [year, ...[month, day].filter((part) => part !== undefined).map(twoDigits)].join("-");
}

/** What a date in figures shows of its own order: "25/03/2021" can only be day first. */
export function orderShownBy(written: string): DateOrder | undefined {
  if (MAY_BE_YEAR_FIRST.test(written)) return undefined;
  const [, first, second] = IN_FIGURES.exec(withCentury(written)) ?? [];
  if (Number(first) > 12) return "day-first";
  return Number(second) > 12 ? "month-first" : undefined;
}

/**
 * The order that some dates in figures show, if enough do and none disagrees. In a table's column
 * one witness is enough; among articles, one could be another paper's habit.
 */
export function usualOrder(dates: readonly string[], witnesses: number): DateOrder | undefined {
  const shown = dates.flatMap((date) => orderShownBy(date) ?? []);
  return shown.length >= witnesses && new Set(shown).size === 1 ? shown[0] : undefined;
}

/** Whether a date gives both its day and its month as numbers, before its year. */
export const isInFigures = (written: string): boolean => IN_FIGURES.test(withCentury(written));

/** Whether a date could be more than one day. */
export const isAmbiguous = (written: string, order?: DateOrder): boolean =>
  isInFigures(written) && readDate(written, order)?.length !== 10 && canBeRead(written);

const canBeRead = (written: string): boolean =>
  DATE_ORDERS.some((order) => readDate(written, order));

/** Without an `order`, "06/03/21" is only known to be in 2021, and "06-03-21" not even that. */
export function readDate(written: string, order?: DateOrder): string | undefined {
  if (!order && MAY_BE_YEAR_FIRST.test(written)) return undefined;
  return readDateInFull(withCentury(written), order);
}

/** Only a date whose year has all four figures. */
export function readDateInFull(written: string, order?: DateOrder): string | undefined {
  const figures = IN_FIGURES.exec(written);
  if (figures) {
    const [first, second, year] = [Number(figures[1]), Number(figures[2]), figures[3]];
    const known = first === second ? "day-first" : (orderShownBy(written) ?? order);
    if (!known) return year;
    return known === "day-first" ? inIso(year, second, first) : inIso(year, first, second);
  }
  const parts = FORMS.map((form) => form.exec(written)?.groups).find(Boolean);
  if (!parts) return undefined;
  const { year, month, day } = parts as { year: string; month?: string; day?: string };
  if (!month) return year;
  const monthNumber = MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1 || Number(month);
  return inIso(year, monthNumber, day ? Number(day) : undefined);
}

/** A date that the user typed. It throws where it is no date, or could be two. */
export function typedDate(typed: string, order?: DateOrder): string {
  const date = readDate(typed, order);
  const hasStrayFigures = date?.length === 4 && typed.trim() !== date;
  if (date && !hasStrayFigures) return date;
  const cause = isAmbiguous(typed, order) ? "could be day first or month first" : "is not a date";
  throw new Error(`'${typed}' ${cause}; write it as 2021-03-09, 2021-03 or 2021`);
}

/** Bounds that compare rightly with any day, though the last may not be in the calendar. */
export const firstDayOf = (date: string): string => date + "0000-01-01".slice(date.length);
export const lastDayOf = (date: string): string => date + "0000-12-31".slice(date.length);

/** Whether one date is surely before another. "2021" is neither before nor after "2021-03-09". */
export const isBefore = (one: string | undefined, other: string | undefined): boolean =>
  !!one && !!other && lastDayOf(one) < firstDayOf(other);

/** Whether each date is surely before the next. */
export const areInOrder = (dates: readonly (string | undefined)[]): boolean =>
  dates.slice(1).every((date, i) => isBefore(dates[i], date));
