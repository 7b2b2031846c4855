/** An exported CSV of quotes or of speakers, after someone has edited it in a spreadsheet. */
import { oneLine } from "../engine/text/words";
import { readTable } from "./decisionTables";
import { CODE_COLUMN } from "./export/csv";
import { CATEGORY_COLUMN } from "./export/speakers";
import { count, figure } from "./plainText";

type Pair = readonly [name: string, value: string];

export const LARGEST_TABLE = 100_000_000;
export const TABLE_REMEDY = 'save it again as UTF-8 (in Excel, "CSV UTF-8")';

const COLUMNS = [
  "path",
  "quote",
  "start",
  "context",
  "speaker",
  "speaker_id",
  "speaker_type",
  "status",
  "confidence",
  "evidence",
  "coded_by",
  "exported_codes",
  "exported_categories",
  "name",
  "id",
  "roles",
] as const;

/** A cell is undefined where the table lacks its column. */
export interface EditedRow extends Partial<Record<(typeof COLUMNS)[number], string>> {
  /** As a spreadsheet numbers it. */
  readonly row: number;
  /** These three leave out empty cells. */
  readonly codes: readonly Pair[];
  readonly categories: readonly Pair[];
  /** From the `categories` cell, but for those that have a column of their own. */
  readonly listedCategories: readonly Pair[];
}

export interface EditedTable {
  readonly of: "quotes" | "speakers";
  readonly rows: readonly EditedRow[];
}

/** The export puts an apostrophe before what would be a formula, and Excel keeps it. */
const plainCell = (cell = ""): string => oneLine(cell).replace(/^'(?=[=+\-@])/, "");

const pairsIn = (cell: string): Pair[] =>
  cell.split(";").flatMap((part) => {
    const [, name, value] = /^\s*([^:]*[^:\s])\s*:\s*(.*\S)/.exec(part) ?? [];
    return name ? [[name, value] as const] : [];
  });

export function readEditedTable(text: string): EditedTable {
  const table = readTable(text, true);
  const has = (name: string): boolean => table.column(name) >= 0;
  const isOfQuotes = has("path") && has("quote");
  if (!isOfQuotes && (has("quote") || !has("name")))
    throw new Error(
      "its first row must name the columns 'path' and 'quote', as in a CSV of quotes, " +
        "or 'name', as in a CSV of speakers",
    );
  const columnsOf = (prefix: string): [name: string, index: number][] =>
    table.header.flatMap((heading, i) =>
      heading.toLowerCase().startsWith(prefix) ? [[oneLine(heading.slice(prefix.length)), i]] : [],
    );
  const [codeColumns, categoryColumns] = [CODE_COLUMN, CATEGORY_COLUMN].map(columnsOf);
  const plainColumns = COLUMNS.filter(has).map((name) => [name, table.column(name)] as const);
  const listColumn = table.column("categories");
  const rowOf = (cells: readonly string[], i: number): EditedRow => {
    const pairs = (columns: readonly (readonly [string, number])[]): Pair[] =>
      columns.map(([name, index]) => [name, plainCell(cells[index])]);
    const isFilled = ([name, value]: Pair): boolean => !!name && !!value;
    return {
      ...Object.fromEntries(pairs(plainColumns)),
      row: i + 2,
      codes: pairs(codeColumns).filter(isFilled),
      categories: pairs(categoryColumns).filter(isFilled),
      listedCategories: pairsIn(plainCell(cells[listColumn])).filter(
        ([name]) => !has(CATEGORY_COLUMN + name.toLowerCase()),
      ),
    };
  };
  const rows = table.rows.flatMap((cells, i) => (cells.some(Boolean) ? rowOf(cells, i) : []));
  return { of: isOfQuotes ? "quotes" : "speakers", rows };
}

/** So many speakers, categories and codes. */
export function describeChanged(changed: readonly { readonly kind: string }[]): string {
  const times = (wanted: string): number => changed.filter(({ kind }) => kind === wanted).length;
  const categories = `${figure(times("category"))} ${times("category") === 1 ? "category" : "categories"}`;
  return `${count(times("speaker"), "speaker")}, ${categories} and ${count(times("code"), "code")}`;
}
