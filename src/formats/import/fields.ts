/** Articles given as named fields: JSON and JSON Lines from trafilatura or news-please, and CSV. */
import { parse } from "csv-parse/sync";
import { maxBy } from "../../engine/collections";
import type { Story, StoryRecord } from "./record";

const TEXT = ["text", "maintext", "body", "content", "article", "fulltext", "articletext", "rawtext"];
const DELIMITERS = [",", ";", "\t"];
const HEADER_ROWS = 20;

const fieldKey = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");

function storyFrom(record: unknown): Story {
  if (!record || typeof record !== "object" || Array.isArray(record)) throw new Error("it is not an object");
  // news-please writes a missing value as "None".
  const asText = (value: unknown): string =>
    [value]
      .flat()
      .filter((part) => typeof part === "string" && part !== "None")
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
    date: first("date", "datepublish", "published", "publishedat", "publishdate")?.replace(/^(\d{4}-\d\d-\d\d)[T ].*/, "$1"),
    author: first("author", "authors", "byline"),
    url: first("url", "link") ?? (sourceIsUrl ? source : undefined),
  };
}

export function jsonLinesRecords(text: string): StoryRecord[] {
  return text
    .split(/\r\n?|\n/)
    .flatMap((line, i) => (line.trim() ? [{ where: `line ${i + 1}`, read: () => storyFrom(JSON.parse(line)) }] : []));
}

export function jsonRecords(text: string): StoryRecord[] {
  // Scrapers often give JSON Lines the ending .json.
  if (/^\s*\{.*\}\s*[\r\n]\s*\{/.test(text)) return jsonLinesRecords(text);
  const parsed = JSON.parse(text) as unknown;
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
