/** A column of labels, such as speakers' names, beside a column of passages. */
import { countLeading } from "../../engine/text/span";
import { asOneLine, endsSentence, type Line, rowsOf, runsOn, widthOf } from "./pdfLines";
import { NOBODY } from "./transcript";

/** In font sizes: the widest label, and the longest step to a line's next. */
const [WIDEST_LABEL, NEXT_LINE] = [14, 1.5];
const TIME = /^[[(]?\d+:[\d:.]+[\])]?$/;
const MOST_LOWER_CASE_WORDS = 4;

interface Label {
  text: string;
  readonly first: Line;
  last: Line;
}

/** The index of the last line that is level with a label's, or above it. */
const indexBeside = (lines: readonly Line[], { y, size }: Line): number =>
  countLeading(lines, (line) => line.y < y + size / 2) - 1;

function indexNearest(lines: readonly Line[], { first, last }: Label): number {
  const middle = (first.y + last.y) / 2;
  const below = Math.min(
    countLeading(lines, ({ y }) => y < middle),
    lines.length - 1,
  );
  return below > 0 && middle - lines[below - 1].y < lines[below].y - middle ? below - 1 : below;
}

const isLevel = (line: Line | undefined, { y, size }: Line): line is Line =>
  !!line && Math.abs(line.y - y) < size / 2;

/** A long name, or a name and a time, takes several lines. */
function continues({ last }: Label, row: Line, words: readonly Line[]): boolean {
  if (row.y - last.y > NEXT_LINE * row.size) return false;
  if (TIME.test(row.text)) return true;
  if (last.text.endsWith(":")) return false;
  const at = indexBeside(words, row);
  const isBesideStart = isLevel(words[at], row) && (at === 0 || endsSentence(words[at - 1]));
  return row.text.endsWith(":") || !isBesideStart;
}

function labelsIn(column: readonly Line[], words: readonly Line[]): Label[] {
  const labels: Label[] = [];
  for (const row of rowsOf(column).map(asOneLine)) {
    const label = labels.at(-1);
    if (label && continues(label, row, words))
      Object.assign(label, { text: `${label.text} ${row.text}`, last: row });
    else labels.push({ text: row.text, first: row, last: row });
  }
  return labels;
}

const isProse = ({ text }: Label): boolean =>
  (text.match(/(^|\s)\p{Ll}/gu)?.length ?? 0) > MOST_LOWER_CASE_WORDS;

/** For each line, where its block starts. Blocks have more space between them than within. */
function blockStarts(words: readonly Line[]): number[] {
  const steps = words.map(({ y }, i) => (i ? y - words[i - 1].y : Infinity));
  const closest = steps.reduce((least, step) => Math.min(least, step));
  const starts: number[] = [];
  steps.forEach((step, i) => starts.push(i && step < 1.15 * closest ? starts[i - 1] : i));
  return starts;
}

/**
 * The index of the line that each label opens. A table may set its labels at the top of their
 * passages, or at the middle or the foot.
 */
function openingsOf(labels: readonly Label[], words: readonly Line[]): number[] {
  const starts = blockStarts(words);
  const beside = labels.map(({ first }) => Math.max(0, indexBeside(words, first)));
  const mayOpen = (at: number, i: number): boolean =>
    isLevel(words[at], labels[i].first) && (starts[at] === at || !runsOn(words[at - 1], words[at]));
  return beside.every(mayOpen) ? beside : labels.map((label) => starts[indexNearest(words, label)]);
}

const withLabel = (line: Line, label?: string): Line =>
  label ? { ...line, text: `${label}\t${line.text}`, isLabelled: true } : line;

/** The passages' lines with their labels; undefined for columns that are read one after the other. */
export function labelled(column: readonly Line[], passages: readonly Line[]): Line[] | undefined {
  if (column.some((line) => widthOf(line) > WIDEST_LABEL * line.size)) return undefined;
  const words = rowsOf(passages).map(asOneLine);
  const labels = labelsIn(column, words);
  const byOpening = new Map(openingsOf(labels, words).map((at, i) => [at, labels[i].text]));
  const isBeside = ({ first, last }: Label): boolean =>
    last.y > words[0].y - last.size && first.y < words[words.length - 1].y + first.size;
  if (labels.some(isProse)) return undefined;
  if (byOpening.size === labels.length && labels.every(isBeside))
    return words.map((line, at) => withLabel(line, byOpening.get(at)));
  // Read one column after the other, all the words would go to the last name.
  const areSpeakers =
    labels.filter(({ text }) => text.endsWith(":")).length > Math.max(1, labels.length / 2);
  return areSpeakers
    ? [...column, withLabel(words[0], `${NOBODY}:`), ...words.slice(1)]
    : undefined;
}
