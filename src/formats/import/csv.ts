import { maxBy } from "../../engine/collections";
import { rowsIn, tableBytes } from "./csvRows";
import { type Columns, columnsAmong, isTextColumn, type Naming, storyFrom } from "./fields";
import { FIELDS, type Story, type StoryRecord } from "./record";
import { transcriptOfTable } from "./transcript";

interface Header {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** -1 where the file has none of its own. */
  readonly row: number;
}

const DELIMITERS = [",", ";", "\t"];
const HEADER_ROWS = 20;
const NO_TEXT =
  "it has no column named text, maintext, body, content or article; " +
  "name the one that holds the text";
/** trafilatura writes no header. Its later releases add columns after these. */
const TRAFILATURA = `url id fingerprint hostname title image date text comments license
  pagetype author description sitename`.split(/\s+/);
/** A row with so many cells is no title above the table. */
const FULL_ROW = 3;

const filled = ({ names }: Header): number => names.filter((name) => name.trim()).length;

function topRows(table: Buffer, delimiter: string): Header[] {
  const rows: Header[] = [];
  for (const { cells } of rowsIn(table, delimiter)) {
    rows.push({ delimiter, names: cells, row: rows.length });
    if (rows.length === HEADER_ROWS) break;
  }
  return rows;
}

/** The row that names a text column; or else the first of the fullest, for the user to explain. */
function findHeader(table: Buffer, columns: Columns): Header | undefined {
  const rows = DELIMITERS.flatMap((delimiter) => topRows(table, delimiter));
  const bare = rows.find(({ delimiter, row }) => delimiter === "\t" && row === 0)?.names ?? [];
  const isTrafilatura =
    bare.length >= 11 &&
    /^(https?:|null$)/.test(bare[0]) &&
    /^(\d{4}-\d\d-\d\d|null)$/.test(bare[6]);
  if (isTrafilatura)
    return { delimiter: "\t", names: bare.map((_, i) => TRAFILATURA[i] ?? ""), row: -1 };
  // Under a full row, a cell that says "Article" is a value.
  const upper = rows.filter((one) => !rows.some((other) => isHeaderOf(other, one)));
  const naming = upper.filter(({ names }) => names.some((name) => isTextColumn(name, columns)));
  const firsts = DELIMITERS.flatMap((delimiter) => {
    const own = rows.filter((row) => row.delimiter === delimiter && filled(row));
    const isTitled = own.length > 2 && own.slice(1).every((row) => filled(row) > 1);
    return (isTitled && filled(own[0]) === 1 ? own.at(1) : own.at(0)) ?? [];
  });
  return maxBy(naming.length ? naming : firsts, ({ names }) => names.length);
}

const isHeaderOf = (above: Header, below: Header): boolean =>
  above.delimiter === below.delimiter &&
  above.row < below.row &&
  filled(above) >= Math.max(FULL_ROW, filled(below));

export async function csvRecords(text: string, naming: Naming): Promise<StoryRecord[]> {
  const table = tableBytes(text);
  const header = findHeader(table, naming.columns ?? {});
  if (!header) throw new Error("it is empty");
  const { delimiter, names } = header;
  const rows = [...rowsIn(table, delimiter, names.length)];
  const mayBeTranscript = !naming.columns?.text && !rows.some(({ fault }) => fault);
  const body = rows.slice(header.row + 1).map(({ cells }) => cells);
  const transcript = mayBeTranscript && transcriptOfTable([names, ...body]);
  if (transcript) return [{ read: () => ({ text: transcript }) }];
  const columns = await columnsAmong(names, FIELDS, naming);
  if (!names.some((name) => isTextColumn(name, columns))) throw new Error(NO_TEXT);
  return rows.flatMap(({ cells, fault }, row) => {
    const read = (): Story => {
      if (fault) throw new Error(fault);
      if (cells.slice(names.length).some((cell) => cell.trim()))
        throw new Error(
          `it has more cells than the header; put text that holds '${delimiter}' in quotes`,
        );
      return storyFrom(Object.fromEntries(names.map((name, i) => [name, cells[i]])), columns);
    };
    const isBlank = !fault && !cells.some((cell) => cell.trim());
    return row > header.row && !isBlank ? { where: `row ${row + 1}`, read } : [];
  });
}
