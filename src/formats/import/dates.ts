import { FULL_DATE } from "../../engine/text/datelines";
import { isoDate } from "../../engine/text/metadata";
import { type DateOrder, isInFigures, readDate, usualOrder } from "../../library/dates";
import type { StoryRecord } from "./record";

/** Spreadsheets count days from the end of 1899. */
const DAYS_BEFORE_1970 = 25_569;

const isoDay = (ms: number): string => new Date(ms).toISOString().slice(0, 10);

/**
 * A date as written, but for a time after it, a spreadsheet's count of days, and seconds or
 * milliseconds since 1970.
 */
export function dateFrom(written: string): string {
  const number = Number(written);
  if (/^\d{5}(\.\d+)?$/.test(written)) return isoDay((number - DAYS_BEFORE_1970) * 86_400_000);
  if (/^\d{10}$/.test(written)) return isoDay(number * 1000);
  if (/^\d{13}$/.test(written)) return isoDay(number);
  return written.replace(/^(\d{4}-\d\d-\d\d)[T ].*/, "$1");
}

/** The day that a line names, in ISO form; or else the line. */
export function dayIn(line: string): string {
  const day = new RegExp(FULL_DATE, "i").exec(line)?.[0];
  return day ? isoDate(day) : dateFrom(line);
}

function dateOf(record: StoryRecord): string {
  try {
    return record.read().date ?? "";
  } catch {
    // The import names the fault when it comes to this record.
    return "";
  }
}

/**
 * Puts a date in figures into ISO form, where it or the rest of its file shows which is the day.
 * Left as written, it would be taken for evidence about other files' dates.
 */
export function dateSettler(records: readonly StoryRecord[]): (written: string) => string {
  let file: { readonly order: DateOrder | undefined } | undefined;
  return (written) => {
    if (!isInFigures(written)) return written;
    file ??= { order: usualOrder(records.map(dateOf), 1) };
    const day = readDate(written, file.order);
    return day?.length === 10 ? day : written;
  };
}
