/** CSV as Excel reads it: a byte-order mark, Windows line ends, and no cell that is a formula. */
import { stringify } from "csv-stringify/sync";

export type Cell = string | number | undefined;

/** Excel's cells hold 32,767 characters. */
const LONGEST_CELL = 32_000;

const fitted = (value: string): string =>
  value.length > LONGEST_CELL ? `${value.slice(0, LONGEST_CELL).toWellFormed()}…` : value;

const OPTIONS = {
  escape_formulas: true,
  record_delimiter: "windows",
  quoted_match: /[\r\n;]/,
  cast: { string: fitted },
};

export function* table<Row>(
  columns: Readonly<Record<string, (row: Row) => Cell>>,
  rows: Iterable<Row>,
): Generator<string> {
  yield stringify([Object.keys(columns)], { ...OPTIONS, bom: true });
  const cells = Object.values(columns);
  for (const row of rows) yield stringify([cells.map((cell) => cell(row))], OPTIONS);
}
