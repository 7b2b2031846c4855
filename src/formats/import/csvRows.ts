/** A table's rows, one at a time, so that a damaged one costs no other. */
import { CsvError, type Info, parse } from "csv-parse/sync";

/** It has cells, or else a fault. */
export interface Row {
  readonly cells: readonly string[];
  readonly fault?: string;
}

interface Parsed {
  readonly cells: readonly string[];
  /** In bytes, with the line end. */
  readonly length: number;
}

const LONGEST_ROW = 10_000_000;
const [LINE_END, MARK] = [0x0a, 0x22];

/** The first row, or undefined where its quotation marks do not pair or it is too long. */
function firstRow(bytes: Buffer, delimiter: string, relax_quotes = false): Parsed | undefined {
  const options = { delimiter, relax_quotes, record_delimiter: "\n", max_record_size: LONGEST_ROW };
  try {
    const rows = parse(bytes, { ...options, to: 1, info: true }) as unknown as {
      record: string[];
      info: Info;
    }[];
    return rows.map(({ record, info }) => ({ cells: record, length: info.bytes })).at(0);
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

const firstLine = (bytes: Buffer): Buffer =>
  bytes.subarray(0, bytes.indexOf(LINE_END) + 1 || bytes.length);

/**
 * Stray marks are text, but only within a line: one left open would take in the lines that follow,
 * until some other mark happened to close it. So would one that leaves more cells than `width`.
 */
function soundRow(bytes: Buffer, delimiter: string, width: number): Parsed | undefined {
  const line = firstLine(bytes);
  const row = firstRow(line, delimiter, true) ?? firstRow(bytes, delimiter);
  const hasExtraCells = row?.cells.slice(width).some((cell) => cell.trim());
  return row && row.length > line.length && hasExtraCells ? undefined : row;
}

/** The last line of a damaged row may have all its cells too, but has a closing mark alone. */
function startsWholeRow(bytes: Buffer, delimiter: string, width: number): boolean {
  const row = soundRow(bytes, delimiter, width);
  const marks = bytes.subarray(0, row?.length ?? 0).filter((byte) => byte === MARK).length;
  return row?.cells.length === width && marks % 2 === 0;
}

/** How many lines a damaged row has, and their bytes. It ends where a row with all its cells starts. */
function damageAt(
  bytes: Buffer,
  delimiter: string,
  width: number,
): [lines: number, length: number] {
  let [lines, length] = [0, 0];
  do {
    length += firstLine(bytes.subarray(length)).length;
    lines++;
  } while (length < bytes.length && !startsWholeRow(bytes.subarray(length), delimiter, width));
  return [lines, length];
}

export const tableBytes = (text: string): Buffer => Buffer.from(text.replace(/\r\n?/g, "\n"));

/** `width` is the header's. Without it, a damaged row is taken to be one line. */
export function* rowsIn(table: Buffer, delimiter: string, width?: number): Generator<Row> {
  for (let rest = table; rest.length;) {
    const row = soundRow(rest, delimiter, width ?? Infinity);
    if (row) {
      yield { cells: row.cells };
      rest = rest.subarray(row.length);
      continue;
    }
    const line = firstLine(rest);
    const [lines, length] = width ? damageAt(rest, delimiter, width) : [1, line.length];
    const cause =
      line.length > LONGEST_ROW
        ? `it is longer than the limit of ${LONGEST_ROW / 1e6} MB`
        : "a quotation mark is left open";
    yield { cells: [], fault: lines > 1 ? `${cause}; its ${lines} lines are not imported` : cause };
    rest = rest.subarray(length);
  }
}
