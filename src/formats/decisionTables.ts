/** The tables in which users give outlets, dates and categories. Each reader throws on a fault. */
import { parse } from "csv-parse/sync";
import { typedDate, usualOrder } from "../library/dates";
import type { Details } from "../library/provenance";
import { CATEGORY_COLUMN } from "./export/speakers";
import { causeOf } from "./plainText";

export interface CategoryRow {
  readonly name: string;
  readonly id?: string;
  /** As exported. */
  readonly roles?: string;
  readonly values: readonly (readonly [category: string, value: string])[];
}

export interface Table {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** The first column with one of these names, or -1. */
  column(...names: string[]): number;
}

/** With its empty rows, the rest keep the numbers that a spreadsheet shows. */
export function readTable(text: string, keepsEmptyRows = false): Table {
  const delimiter = /[,;\t]/.exec(text)?.[0] ?? ",";
  const [header = [], ...rows] = parse(text, {
    delimiter,
    bom: true,
    trim: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_empty_values: !keepsEmptyRows,
    skip_empty_lines: !keepsEmptyRows,
    record_delimiter: ["\r\n", "\n", "\r"],
  });
  return {
    header,
    rows,
    column: (...names) => header.findIndex((name) => names.includes(name.toLowerCase())),
  };
}

export function readDetailsTable(text: string): Details[] {
  const table = readTable(text);
  const [path, outlet, date] = [
    table.column("path", "file", "filename"),
    table.column("outlet", "publisher", "source"),
    table.column("date", "published"),
  ];
  if (path < 0 || Math.max(outlet, date) < 0)
    throw new Error("its first row must name a 'path' column, and an 'outlet' or a 'date' column");
  const order = usualOrder(
    table.rows.map((row) => row[date] ?? ""),
    1,
  );
  return table.rows.map((row, i) => {
    try {
      if (!row[path]) throw new Error("it has no path");
      return {
        path: row[path].replaceAll("\\", "/").replace(/^\.\//, ""),
        outlet: row[outlet] || undefined,
        date: row[date] ? typedDate(row[date], order) : undefined,
      };
    } catch (error) {
      throw new Error(`row ${i + 2}: ${causeOf(error)}`, { cause: error });
    }
  });
}

/** Every other column is a category; in an export of speakers, only those that are marked so. */
export function readCategoryTable(text: string): CategoryRow[] {
  const table = readTable(text);
  const [name, id] = [table.column("name", "speaker"), table.column("id", "speaker_id")];
  const isExport = table.column("source_kind") >= 0;
  const categories = [...table.header.entries()]
    .filter(
      ([i, heading]) =>
        i !== name && i !== id && heading && (!isExport || heading.startsWith(CATEGORY_COLUMN)),
    )
    .map(([i, heading]) => [i, heading.replace(CATEGORY_COLUMN, "").trim()] as const);
  if (name < 0 || !categories.length) {
    throw new Error(
      "its first row must name a 'name' column, and one for each category, " +
        `such as '${isExport ? CATEGORY_COLUMN : ""}sector'`,
    );
  }
  return table.rows.map((row) => ({
    name: row[name] ?? "",
    id: row[id] || undefined,
    ...(isExport && { roles: row[table.column("roles")] }),
    values: categories.filter(([i]) => row[i]).map(([i, category]) => [category, row[i]]),
  }));
}
