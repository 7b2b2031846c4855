/** What a PDF prints around its text: line numbers, running heads and page numbers. */
import { groupBy, unique } from "../../engine/collections";
import { oneLine } from "../../engine/text/words";
import { type Line, type PageText, rowsOf, widthOf } from "./pdfLines";

/** The share of a page's height, at its top and bottom, where any repeated line is a running head. */
const MARGIN = 0.09;
/** Further in, it must be among this many outer rows, on most pages. */
const OUTER_ROWS = 2;
const NUMBER = /^\d{1,3}(?: |$)/;
const FEWEST_NUMBERED_LINES = 8;
const STAMP = /^(page )?0( ?(of|\/) ?0)?$|^[-–] ?0 ?[-–]$|^(https?|file):\S+$|^0\/0\/0, 0:0/i;

const numberOf = (line?: Line): number => parseInt(line?.text ?? "");

/** Those lines that open with a number, in upright stacks. */
function numberStacks(lines: readonly Line[]): Line[][] {
  const stacks: Line[][] = [];
  const numbered = lines.filter(({ text }) => NUMBER.test(text));
  for (const line of numbered.sort((a, b) => a.left - b.left)) {
    const stack = stacks.at(-1);
    if (stack && line.left - stack[0].left < line.size) stack.push(line);
    else stacks.push([line]);
  }
  return stacks.map((stack) => stack.sort((a, b) => a.y - b.y));
}

const countingBy = (step: number, stack: readonly Line[]): Line[] =>
  stack.filter(
    (line, i) =>
      numberOf(line) - numberOf(stack[i - 1]) === step ||
      numberOf(stack[i + 1]) - numberOf(line) === step,
  );

/** Every line may have its number, or every fifth. A list or a table numbers fewer of the rows. */
function numbersLines(stack: readonly Line[], rows: number): boolean {
  const [ones, fives] = [1, 5].map((step) => countingBy(step, stack).length);
  const counted = Math.max(ones, fives > 2 && fives < rows / 3 ? 5 * fives : 0);
  return counted >= Math.max(FEWEST_NUMBERED_LINES, 0.6 * rows);
}

function withoutNumber(line: Line): Line[] {
  const text = line.text.replace(NUMBER, "");
  const left = line.right - (widthOf(line) * text.length) / line.text.length;
  return text ? [{ ...line, text, left }] : [];
}

/** Full pages show where the numbers stand, for those that have only a few lines. */
export function withoutLineNumbers(pages: readonly PageText[]): PageText[] {
  const stacks = pages.map(({ lines }) => numberStacks(lines));
  const places = pages.flatMap(({ lines }, i) => {
    const rows = rowsOf(lines).length;
    return stacks[i].filter((stack) => numbersLines(stack, rows)).map(([{ left }]) => left);
  });
  const isInPlace = ([{ left, size }]: readonly Line[]): boolean =>
    places.some((place) => Math.abs(place - left) < size);
  const numbersIn = (stack: readonly Line[]): Line[] => [
    ...stack.filter(({ text }) => /^\d+$/.test(text)),
    ...countingBy(1, stack),
  ];
  return pages.map((page, i) => {
    const numbers = new Set(stacks[i].filter(isInPlace).flatMap(numbersIn));
    const lines = page.lines.flatMap((line) => (numbers.has(line) ? withoutNumber(line) : line));
    return { ...page, lines };
  });
}

interface Placed {
  readonly line: Line;
  readonly page: PageText;
  readonly zone: "margin" | "outer" | "inner";
}

function placedOn(page: PageText): Placed[] {
  const margin = MARGIN * (page.bottom - page.top);
  return rowsOf(page.lines).flatMap((row, i, { length }) =>
    row.map((line): Placed => {
      if (line.y < page.top + margin || line.y > page.bottom - margin)
        return { line, page, zone: "margin" };
      return { line, page, zone: Math.min(i, length - 1 - i) < OUTER_ROWS ? "outer" : "inner" };
    }),
  );
}

const formOf = ({ text }: Line): string => oneLine(text).replace(/\d+/g, "0");

/** Among lines of one form. "Q." or a speaker's name may open many pages, but is within them too. */
function headsAmong(same: readonly Placed[], pageCount: number): Placed[] {
  const isStamp = STAMP.test(formOf(same[0].line));
  if (!isStamp && same.some(({ zone }) => zone === "inner")) return [];
  const outer = same.filter(({ zone }) => zone !== "inner");
  const levels = groupBy(outer, ({ line, page }) => Math.round((line.y - page.top) / line.size));
  const isRegular = (level: readonly Placed[]): boolean =>
    unique(level.map(({ page }) => page)).length > Math.max(isStamp ? 1 : 2, pageCount / 2);
  const inMargins = same.filter(({ zone }) => zone === "margin");
  return [
    ...(isStamp || inMargins.length > 1 ? inMargins : []),
    ...[...levels.values()].filter(isRegular).flat(),
  ];
}

export function withoutRunningHeads(pages: readonly PageText[]): Line[][] {
  const forms = groupBy(
    pages.flatMap(placedOn),
    ({ line }) => `${formOf(line)} ${Math.round(line.size)}`,
  );
  const heads = new Set(
    [...forms.values()].flatMap((same) => headsAmong(same, pages.length)).map(({ line }) => line),
  );
  return pages.map(({ lines }) => lines.filter((line) => !heads.has(line)));
}
