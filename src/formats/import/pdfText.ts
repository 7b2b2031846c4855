/** A PDF's story, from its pages' lines. */
import { maxBy } from "../../engine/collections";
import { countLeading } from "../../engine/text/span";
import { tidyLine } from "./flow";
import { withNotes, withoutNoteMarks } from "./notes";
import { endsSentence, type Line, type PageText, runsOn, usualSize, widthOf } from "./pdfLines";
import { withoutLineNumbers, withoutRunningHeads } from "./pdfMargins";
import { inReadingOrder } from "./pdfOrder";
import { type Story, titled } from "./record";

/** In font sizes: a longer step down divides paragraphs, however wide the usual one is. */
const LONGEST_STEP = 2.4;
const OPENS_NOTE = /^([⁰¹²³⁴-⁹†‡]|(\*|\d{1,3}\.?\s)\s?["“]?\p{Lu}(\p{Ll}|\s))/u;
/** As in "Q.", "Ana Dov:" or "MR. DOV.". */
const MAY_BE_LABELLED = /^[QA]\b|^[^:\t]{1,50}[:\t](\s|\p{L}|$)|^\p{Lu}{2}/u;

/**
 * The small print at the foot of each column, from its first mark on; or all of it, where the note
 * before it broke off. Left in place, it would cut a sentence that runs over the page.
 */
function footnotesIn(pages: readonly (readonly Line[])[]): Set<Line> {
  const largest = usualSize(pages.flat()) - 0.75;
  const notes = new Set<Line>();
  let isBrokenOff = false;
  for (const lines of pages) {
    let small: Line[] = [];
    for (const [i, line] of lines.entries()) {
      if (line.size < largest) small.push(line);
      else small = [];
      const endsColumn = i === lines.length - 1 || lines[i + 1].y < line.y - line.size;
      if (!endsColumn) continue;
      const first = small.findIndex(({ text }) => isBrokenOff || OPENS_NOTE.test(text));
      const own: Line[] = first < 0 || small.length > i ? [] : small.slice(first);
      own.forEach((note) => notes.add(note));
      isBrokenOff = own.length > 0 && !endsSentence(line);
      small = [];
    }
  }
  return notes;
}

/** The step from a line to the next in its paragraph. */
function usualStep(lines: readonly Line[]): number {
  const steps = lines
    .slice(1)
    .map((line, i) => line.y - lines[i].y)
    .sort((a, b) => a - b);
  const firstDown = countLeading(steps, (step) => step <= 0);
  return steps[firstDown + Math.floor((steps.length - firstDown) / 4)] ?? 0;
}

/** A broken word keeps its line end, for the analysis to mend, and so does a possible turn. */
function paragraphsOf(lines: readonly Line[]): string[] {
  const fullWidth = lines.map(widthOf).sort((a, b) => a - b)[Math.floor(lines.length * 0.75)];
  const longStep = 1.3 * usualStep(lines);

  function between(above: Line, line: Line): string {
    const step = line.y - above.y;
    const isShort = widthOf(above) < 0.8 * fullWidth;
    const isIndented = step > 0 && line.left - above.left > line.size / 2;
    const isSpaced = step > Math.max(line.size * 1.4, Math.min(longStep, line.size * LONGEST_STEP));
    const isResized = Math.abs(above.size - line.size) > 1;
    if (line.isLabelled || isResized || (isSpaced && !runsOn(above, line))) return "\n\n";
    if (endsSentence(above) && (isShort || isIndented)) return "\n\n";
    const mayBeTurn =
      MAY_BE_LABELLED.test(line.text) || (endsSentence(above) && line.text.length < 40);
    return /\p{L}-$/u.test(above.text) || (mayBeTurn && !runsOn(above, line)) ? "\n" : " ";
  }

  const text = lines.map((line, i) => (i ? between(lines[i - 1], line) : "") + tidyLine(line.text));
  return withoutNoteMarks(text.join("")).split("\n\n").filter(Boolean);
}

/** Each page has its text in the main direction, and then any that stands sideways to it. */
export function pdfStory(pages: readonly (readonly PageText[])[]): Story {
  const main = pages.flatMap((texts) => texts.slice(0, 1));
  const sideways = pages.flatMap((texts) => texts.slice(1));
  const [read, asides] = [withoutLineNumbers(main), sideways].map((texts) =>
    withoutRunningHeads(texts).map((lines) => inReadingOrder(lines)),
  );
  const notes = footnotesIn(read);
  const lines = read.flat().filter((line) => !notes.has(line));
  if (!lines.length)
    throw new Error(
      "it is a scan, with no text in it; run it through character recognition (OCR) first",
    );
  const hasHeadline =
    maxBy(lines, ({ size }) => size) === lines[0] && lines[0].size > lines[lines.length >> 1].size;
  const paragraphs = withNotes(paragraphsOf(lines), [[...notes], ...asides].flatMap(paragraphsOf));
  return hasHeadline ? titled(paragraphs) : { text: paragraphs.join("\n\n") };
}
