import { type CsvError, parse } from "csv-parse/sync";
import { maxBy } from "../../engine/collections";
import { type Columns, isTextColumn, storyFrom } from "./fields";
import { failing, type Story, type StoryRecord } from "./record";

interface Header {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** -1 where the file has none of its own. */
  readonly row: number;
}

/** It has the names that the file's first row gives, for the user to choose from. */
export class NoTextColumn extends Error {
  constructor(readonly names: readonly string[]) {
    super(
      "it has no column named text, maintext, body, " +
        "content or article; name the one that holds the text",
    );
  }
}

const DELIMITERS = [",", ";", "\t"];
const HEADER_ROWS = 20;
const LINE_ENDS = ["\r\n", "\n", "\r"];
const LONGEST_ROW = 10_000_000;
const LENIENT = {
  max_record_size: LONGEST_ROW,
  relax_column_count: true,
  relax_quotes: true,
  skip_records_with_error: true,
  record_delimiter: LINE_ENDS,
};
const LEFT_OPEN =
  "a quotation mark is left open, and takes in all the rows after it; none of them is imported";
const TOO_LONG =
  `it is longer than the limit of ${LONGEST_ROW / 1e6} MB, or a quotation mark is left open; ` +
  "neither it nor the rows after it are imported";
/** trafilatura writes no header. Its later releases add columns after these. */
const TRAFILATURA = `url id fingerprint hostname title image date text comments license
  pagetype author description sitename`.split(/\s+/);

function findHeader(text: string, columns: Columns): Header {
  const rows = DELIMITERS.flatMap((delimiter) =>
    parse(text, { ...LENIENT, delimiter, to: HEADER_ROWS }).map((names, row) => ({
      delimiter,
      names,
      row,
    })),
  );
  const widest = (among: readonly Header[]): Header | undefined =>
    maxBy(among, ({ names }) => names.length);
  const bare = rows.find(({ delimiter, row }) => delimiter === "\t" && row === 0)?.names ?? [];
  const isTrafilatura =
    bare.length >= 11 &&
    /^(https?:|null$)/.test(bare[0]) &&
    /^(\d{4}-\d\d-\d\d|null)$/.test(bare[6]);
  if (isTrafilatura)
    return { delimiter: "\t", names: bare.map((_, i) => TRAFILATURA[i] ?? ""), row: -1 };
  const header = widest(
    rows.filter(({ names }) => names.some((name) => isTextColumn(name, columns))),
  );
  if (!header) throw new NoTextColumn(widest(rows.filter(({ row }) => row === 0))?.names ?? []);
  return header;
}

/**
 * A quotation mark left open takes in the lines that follow, until some other mark happens to close
 * it.
 */
function isWellQuoted(raw: string, delimiter: string): boolean {
  try {
    parse(raw, { delimiter, record_delimiter: LINE_ENDS, relax_column_count: true });
    return true;
  } catch {
    return false;
  }
}

export function csvRecords(text: string, columns: Columns): StoryRecord[] {
  const { delimiter, names, row: headerRow } = findHeader(text, columns);
  let stoppedBy: string | undefined;
  const on_skip = (error?: CsvError): undefined => {
    stoppedBy ??= error?.code === "CSV_MAX_RECORD_SIZE" ? TOO_LONG : LEFT_OPEN;
  };
  const rows = parse(text, { ...LENIENT, delimiter, raw: true, on_skip }) as unknown as {
    record: string[];
    raw: string;
  }[];
  const records = rows.flatMap(({ record: cells, raw }, row): StoryRecord[] => {
    const read = (): Story => {
      const lines = raw.trim().split(/\r\n?|\n/).length;
      const hasExtraCells = cells.slice(names.length).some((cell) => cell.trim());
      if (lines > 1 && (hasExtraCells || !isWellQuoted(raw.trim(), delimiter)))
        throw new Error(
          `a quotation mark is left open, and takes in ${lines} lines; none of them is imported`,
        );
      if (hasExtraCells)
        throw new Error(
          `it has more cells than the header; put text that holds '${delimiter}' in quotes`,
        );
      return storyFrom(Object.fromEntries(names.map((name, i) => [name, cells[i]])), columns);
    };
    return row > headerRow && cells.some((cell) => cell.trim())
      ? [{ where: `row ${row + 1}`, read }]
      : [];
  });
  return stoppedBy ? [...records, failing(`row ${rows.length + 1}`, stoppedBy)] : records;
}
