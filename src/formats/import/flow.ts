/** A word processor's text, be it from a Word file or from RTF. */
import { oneLine } from "../../engine/text/words";
import { nexisUniRecords, type WordParagraph } from "./nexis";
import { raised, withNotes, withoutNoteMarks } from "./notes";
import { type StoryRecord, titled } from "./record";
import { transcriptOfTable } from "./transcript";

/** What matters of a run's formatting. */
export interface Look {
  isHidden?: boolean;
  isStruck?: boolean;
  isRaised?: boolean;
}

export type Cell = readonly WordParagraph[];

const LONGEST_LABEL = 60;

/** What a reader takes the run to say. */
export function shown(text: string, { isHidden, isStruck, isRaised }: Look): string {
  if (isHidden || isStruck) return "";
  return isRaised ? raised(text) : text;
}

/** A tab stays, since it may be all that sets a speaker's name apart. */
export const tidyLine = (line: string): string =>
  line.split("\t").map(oneLine).filter(Boolean).join("\t");

export const tidied = (paragraphs: readonly WordParagraph[]): WordParagraph[] =>
  paragraphs.flatMap(({ text, isHeading }) => {
    const lines = withoutNoteMarks(text).split("\n").map(tidyLine).filter(Boolean);
    return lines.length ? { text: lines.join("\n"), isHeading } : [];
  });

const textIn = (cell: Cell): string => oneLine(cell.map(({ text }) => text).join(" "));

/** Short cells, such as a time and a name, open the paragraph of the cell beside them. */
function rowParagraphs(row: readonly Cell[]): WordParagraph[] {
  const cells = row.filter(({ length }) => length);
  const wordy = cells.findIndex(
    (cell, i) => i === cells.length - 1 || textIn(cell).length > LONGEST_LABEL,
  );
  const labels = cells.slice(0, wordy).map(textIn);
  return cells
    .slice(wordy)
    .flat()
    .map((one, i) => (i ? one : { ...one, text: [...labels, one.text].join("\t") }));
}

export function tableParagraphs(table: readonly (readonly Cell[])[]): WordParagraph[] {
  const rows = table.map((row) => row.map(tidied));
  const transcript = transcriptOfTable(rows.map((row) => row.map(textIn)));
  return transcript
    ? transcript.split("\n\n").map((text) => ({ text, isHeading: false }))
    : rows.flatMap(rowParagraphs);
}

/** Each article of a Nexis Uni download, or else the whole as one story. */
export function flowRecords(
  body: readonly WordParagraph[],
  notes: readonly WordParagraph[],
): StoryRecord[] {
  const untabbed = body.map((one) => ({ ...one, text: one.text.replaceAll("\t", " ") }));
  const [texts, noteTexts] = [body, notes].map((part) => part.map(({ text }) => text));
  return nexisUniRecords(untabbed) ?? [{ read: () => titled(withNotes(texts, noteTexts)) }];
}
