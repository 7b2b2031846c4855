/** The order in which a page's lines are read. */
import { labelled } from "./pdfLabels";
import { asOneLine, type Line, rowsOf, widthOf } from "./pdfLines";

const MOST_CUTS = 50;
/** In font sizes. */
const [WIDE_GUTTER, WIDE_COLUMN] = [1.5, 12];

/** The widest stretch along one axis that no line crosses: its width, and where it ends. */
function widestGap(extents: readonly (readonly [number, number])[]): { width: number; at: number } {
  let [reach, best] = [Infinity, { width: 0, at: 0 }];
  extents
    .toSorted((a, b) => a[0] - b[0])
    .forEach(([start, end], i) => {
      if (i > 0 && start - reach > best.width) best = { width: start - reach, at: start };
      reach = i > 0 ? Math.max(reach, end) : end;
    });
  return best;
}

/** Beside a line or two, the gaps within a few short rows may meet by chance. */
function areColumns(left: readonly Line[], right: readonly Line[], gutter: number): boolean {
  const { size } = left[0];
  const isWide = left.some((line) => widthOf(line) > WIDE_COLUMN * size);
  return Math.min(left.length, right.length) > 2 || (isWide && gutter > WIDE_GUTTER * size);
}

const partedBy = (lines: readonly Line[], isFirst: (line: Line) => boolean): Line[][] => [
  lines.filter(isFirst),
  lines.filter((line) => !isFirst(line)),
];

/**
 * Cuts the page at a gutter where there is one, and otherwise at its widest gap between lines,
 * until each part is one column.
 */
export function inReadingOrder(lines: readonly Line[], cuts = 0): Line[] {
  const rows = rowsOf(lines);
  const hasNeighbours = rows.some(
    (row, i) => row.length > 1 || (i > 0 && row[0].y - rows[i - 1][0].y < row[0].size * 0.8),
  );
  if (!hasNeighbours || rows.length < 2 || cuts === MOST_CUTS) return rows.map(asOneLine);
  const gutter = widestGap(lines.map(({ left, right }) => [left, right]));
  const [before, after] = partedBy(lines, ({ left }) => left < gutter.at);
  const withLabels = gutter.width ? labelled(before, after) : undefined;
  if (withLabels) return withLabels;
  const gap = widestGap(lines.map(({ y, size }) => [y - size * 0.8, y]));
  const parts =
    gutter.width && areColumns(before, after, gutter.width)
      ? [before, after]
      : partedBy(lines, ({ y, size }) => y - size * 0.8 < gap.at);
  return parts.some(({ length }) => !length)
    ? rows.map(asOneLine)
    : parts.flatMap((part) => inReadingOrder(part, cuts + 1));
}
