/** Articles given as named fields: JSON and JSON Lines from trafilatura or news-please, and CSV. */
import { parse } from "csv-parse/sync";
import { maxBy } from "../../engine/collections";
import { oneLine } from "../../engine/text/words";
import { causeOf } from "../plainText";
import type { Story, StoryRecord } from "./record";

const TEXT = ["text", "maintext", "body", "content", "article", "fulltext", "articletext", "rawtext"];
const DELIMITERS = [",", ";", "\t"];
const HEADER_ROWS = 20;

/** Spreadsheets count days from the end of 1899. */
const DAYS_BEFORE_1970 = 25_569;

const isoDay = (ms: number): string => new Date(ms).toISOString().slice(0, 10);
const fieldKey = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

/** A date as written, but for a time after it, a spreadsheet's count of days and pandas' milliseconds since 1970. */
function dateFrom(written: string): string {
  const number = Number(written);
  if (/^\d{5}(\.\d+)?$/.test(written)) return isoDay((number - DAYS_BEFORE_1970) * 86_400_000);
  if (/^\d{13}$/.test(written)) return isoDay(number);
  return written.replace(/^(\d{4}-\d\d-\d\d)[T ].*/, "$1");
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(text.trim() ? `it is not valid JSON (${oneLine(causeOf(error))})` : "it is empty", { cause: error });
  }
}

function storyFrom(record: unknown): Story {
  if (!record || typeof record !== "object" || Array.isArray(record)) throw new Error("it is not an object");
  // news-please writes a missing value as "None".
  const asText = (value: unknown): string =>
    [value]
      .flat()
      .filter((part) => typeof part === "number" || (typeof part === "string" && part !== "None"))
      .join(", ");
  const fields = new Map(Object.entries(record).map(([name, value]) => [fieldKey(name), asText(value)]));
  const first = (...names: string[]): string | undefined => names.map((name) => fields.get(name)).find((value) => value?.trim());
  const text = first(...TEXT);
  if (!text) throw new Error("it has no text");
  const source = first("source");
  const sourceIsUrl = /^https?:/.test(source ?? "");
  return {
    text,
    title: first("title", "headline"),
    outlet: first(
      "outlet",
      "sourcehostname",
      "sitename",
      "publication",
      "publisher",
      ...(sourceIsUrl ? [] : ["source"]),
      "sourcedomain",
      "hostname",
    ),
    date: dateFrom(first("date", "datepublish", "published", "publishedat", "publishdate")?.trim() ?? ""),
    author: first("author", "authors", "byline"),
    url: first("url", "link") ?? (sourceIsUrl ? source : undefined),
  };
}

export function jsonLinesRecords(text: string): StoryRecord[] {
  if (/^\s*\[/.test(text)) return jsonRecords(text);
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, i) => (line.trim() ? [{ where: `line ${i + 1}`, read: () => storyFrom(parseJson(line)) }] : []));
}

export function jsonRecords(text: string): StoryRecord[] {
  // Scrapers often give JSON Lines the ending .json.
  if (/^\s*\{.*\}\s*[\r\n]\s*\{/.test(text)) return jsonLinesRecords(text);
  const parsed = parseJson(text);
  return Array.isArray(parsed)
    ? parsed.map((record, i) => ({ where: `record ${i + 1}`, read: () => storyFrom(record) }))
    : [{ read: () => storyFrom(parsed) }];
}

export function csvRecords(text: string): StoryRecord[] {
  const lenient = { relax_column_count: true, relax_quotes: true, skip_records_with_error: true, record_delimiter: ["\r\n", "\n", "\r"] };
  const headers = DELIMITERS.flatMap((delimiter) =>
    parse(text, { ...lenient, delimiter, to: HEADER_ROWS }).flatMap((names, row) =>
      names.some((name) => TEXT.includes(fieldKey(name))) ? [{ delimiter, names, row }] : [],
    ),
  );
  const header = maxBy(headers, ({ names }) => names.length);
  if (!header) throw new Error(`it has no column named ${TEXT.slice(0, 5).join(", ")}`);
  const broken: StoryRecord[] = [];
  const on_skip = (error: Error | undefined): undefined =>
    void broken.push({
      where: "the last rows",
      read: () => {
        throw new Error(error?.message);
      },
    });
  const records = parse(text, { ...lenient, delimiter: header.delimiter, on_skip }).flatMap((cells, row): StoryRecord[] => {
    const read = (): Story => {
      if (cells.slice(header.names.length).some((cell) => cell.trim())) {
        const lines = cells.join().split("\n").length;
        const hint =
          lines > 1
            ? `it takes in ${lines} lines, none of them imported: look for a quotation mark left open`
            : `put text that holds '${header.delimiter}' in quotes`;
        throw new Error(`it has more cells than the header; ${hint}`);
      }
      return storyFrom(Object.fromEntries(header.names.map((name, i) => [name, cells[i]])));
    };
    return row > header.row && cells.some((cell) => cell.trim()) ? [{ where: `row ${row + 1}`, read }] : [];
  });
  return [...records, ...broken];
}
