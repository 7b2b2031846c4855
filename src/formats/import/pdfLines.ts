/** Joins the pieces of text that pdf.js finds on a page into lines, as a reader sees them. */
import { groupBy, maxBy, sum } from "../../engine/collections";
import { raised } from "./notes";

/** A line within one column, on the page turned upright. `y` is its baseline, counted down. */
export interface Line {
  readonly text: string;
  readonly left: number;
  readonly right: number;
  readonly y: number;
  readonly size: number;
  /** It opens with a label from the column beside it. */
  readonly isLabelled?: boolean;
}

export interface PageText {
  readonly lines: readonly Line[];
  /** The `y` of its upper and lower edges. */
  readonly top: number;
  readonly bottom: number;
}

export interface Piece {
  readonly str: string;
  readonly transform: readonly number[];
  readonly width: number;
}

/** In font sizes: a wider gap divides columns, a space divides words, and kerning overlaps less. */
const [GUTTER, SPACE, KERNING] = [1, 0.1, 0.15];
/** In font sizes: what a typewriter leaves after a sentence, at most. */
const TWO_SPACES = 1.5;
/** In quarter turns. A scan may be this crooked, and a watermark is more so. */
const SKEW = 0.1;
/** Watermarks and drop capitals are at least this many times the text's size. */
const ORNAMENT_SIZE = 2.5;

export const widthOf = ({ left, right }: Line): number => right - left;

export const endsSentence = ({ text }: Line): boolean => /[.?!:…—][⁰¹²³⁴-⁹"”’')\]]*$/.test(text);

export const runsOn = (above: Line, line: Line): boolean =>
  !endsSentence(above) && /^\p{Ll}/u.test(line.text);

/** A tab stands for a wide gap near the start, which may be all that sets a speaker's name apart. */
export function asOneLine(row: readonly Line[]): Line {
  const gapBefore = ({ left, size }: Line, i: number): string =>
    i < 3 && left - row[i - 1].right > TWO_SPACES * size ? "\t" : " ";
  const text = row.map((line, i) => (i ? gapBefore(line, i) : "") + line.text).join("");
  return { ...row[0], text, right: row[row.length - 1].right };
}

/** The size that most characters have. */
export function usualSize(lines: readonly Line[]): number {
  const bySize = groupBy(lines, ({ size }) => Math.round(size * 2));
  return maxBy(bySize.values(), (same) => sum(same.map(({ text }) => text.length)))?.[0].size ?? 0;
}

/** The lines that share a baseline, from the top and from the left. */
export function rowsOf(lines: readonly Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && line.y - row[0].y < Math.min(line.size, row[0].size) / 2) row.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left));
}

/** How many quarter turns from the horizontal a piece runs. Undefined for a slanting one. */
function turnsOf({ transform: [across, up] }: Piece): number | undefined {
  const turns = Math.atan2(up, across) / (Math.PI / 2);
  return Math.abs(turns - Math.round(turns)) < SKEW ? (Math.round(turns) + 4) % 4 : undefined;
}

/** A point of the PDF's own space, as one sees it who reads text with those turns. */
const upright = (x: number, y: number, turns: number): number[] =>
  [
    [x, -y],
    [y, x],
    [-x, y],
    [-y, -x],
  ][turns];

function lineOf({ str, transform, width }: Piece, turns: number): Line {
  const [, , lean, rise, ...origin] = transform;
  const [left, y] = upright(origin[0], origin[1], turns);
  return { text: str, left, right: left + width, y, size: Math.abs(turns % 2 ? lean : rise) || 1 };
}

/** How many of a piece's first characters are printed over the same ones at the line's end. */
function doubledIn(line: Line, piece: Line): number {
  const overlap = line.right - piece.left;
  if (overlap < KERNING * piece.size) return 0;
  const expected = (overlap / widthOf(piece)) * piece.text.length;
  const counts = Array.from({ length: piece.text.length }, (_, i) => i + 1).filter(
    (count) =>
      count > expected / 3 &&
      count < expected * 3 &&
      line.text.endsWith(piece.text.slice(0, count)),
  );
  return maxBy(counts, (count) => -Math.abs(count - expected)) ?? 0;
}

const isRaisedBeside = (mark: Line, words: Line): boolean =>
  mark.size < 0.9 * words.size && words.y - mark.y > 0.15 * words.size;

/** The line with the piece at its end, or undefined where it is no part of it. */
function extended(line: Line, piece: Line, widestGap: number): Line | undefined {
  const size = Math.max(line.size, piece.size);
  const gap = (piece.left - line.right) / Math.min(line.size, piece.size);
  const isLevel = Math.abs(line.y - piece.y) < 0.6 * size;
  const opensWithMark = /^\d+$/.test(line.text) && isRaisedBeside(line, piece);
  const slack = opensWithMark || /[.?!:]$/.test(line.text.slice(-1)) ? TWO_SPACES : 1;
  if (!isLevel || gap >= widestGap * slack) return undefined;
  const doubled = doubledIn(line, piece);
  if (!doubled && gap <= -1) return undefined;
  const words = isRaisedBeside(piece, line) ? raised(piece.text) : piece.text;
  const start = opensWithMark ? raised(line.text) : line.text;
  return {
    ...(opensWithMark ? piece : line),
    text: start + (gap > SPACE || opensWithMark ? " " : "") + words.slice(doubled),
    left: line.left,
    right: Math.max(line.right, piece.right),
  };
}

/** Bold and shadows may be made by printing words again, a hair apart. */
const isPrintedOver = (line: Line, piece: Line): boolean =>
  Math.abs(line.y - piece.y) < line.size / 5 &&
  piece.left > line.left - KERNING * line.size &&
  piece.right < line.right + KERNING * line.size &&
  line.text.includes(piece.text);

function joined(pieces: readonly Line[], widestGap: number): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last && isPrintedOver(last, piece)) continue;
    const longer = last && extended(last, piece, widestGap);
    if (longer) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  return lines;
}

/**
 * Settles large letters. A level watermark, which has the text printed across it, goes. A drop
 * capital becomes the start of the first line beside it.
 */
function withoutOrnaments(pieces: readonly Line[]): Line[] {
  const largest = ORNAMENT_SIZE * usualSize(pieces);
  const text = pieces.filter(({ size }) => size < largest);
  return pieces.flatMap((large) => {
    if (large.size < largest) return large;
    const level = text.filter(({ y }) => y > large.y - 0.8 * large.size && y <= large.y + 1);
    const crosses = ({ left, right, size }: Line): boolean =>
      left < large.right - size && right > large.left + size;
    if (large.text.length > 1) return level.some(crosses) ? [] : large;
    const beside = level.filter(({ left, size }) => Math.abs(left - large.right) < size);
    const first = maxBy(beside, ({ y }) => -y);
    if (!first) return large;
    const isWord = /[AI]/.test(large.text);
    return { ...large, y: first.y, size: first.size, right: isWord ? large.right : first.left };
  });
}

/**
 * The page's text in each direction that it has, the main one first. Slanting text is a watermark.
 * `box` is the page's two corners.
 */
export function pageTexts(pieces: readonly Piece[], box: readonly number[]): PageText[] {
  const worded = pieces.filter(({ str }) => str.trim());
  const lengthOf = (own: readonly Piece[]): number => sum(own.map(({ str }) => str.length));
  return [...groupBy(worded, turnsOf)]
    .sort(([, a], [, b]) => lengthOf(b) - lengthOf(a))
    .flatMap(([turns, own]) => {
      if (turns === undefined) return [];
      // The order of printing keeps narrow columns apart. Then come pieces printed out of turn.
      const printed = joined(withoutOrnaments(own.map((one) => lineOf(one, turns))), GUTTER);
      const lines = rowsOf(printed).flatMap((row) => joined(row, GUTTER / 2));
      const edges = [upright(box[0], box[1], turns)[1], upright(box[2], box[3], turns)[1]];
      return { lines, top: Math.min(...edges), bottom: Math.max(...edges) };
    });
}
