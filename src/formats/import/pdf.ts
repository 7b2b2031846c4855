/** A PDF's text layer, through pdf.js: columns in order, without running heads. */
import { getDocumentProxy } from "unpdf";
import { groupBy, maxBy } from "../../engine/collections";
import { countLeading } from "../../engine/text/span";
import { oneLine } from "../../engine/text/words";
import { type Story, titled } from "./record";

/** A line within one column. `y` is its baseline, counted down the page. */
interface Line {
  text: string;
  readonly left: number;
  right: number;
  readonly y: number;
  readonly size: number;
  readonly isInMargin: boolean;
}

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const MOST_PAGES = 500;
/** The share of a page's height, at its top and bottom, where running heads are. */
const MARGIN = 0.09;
/** In font sizes: a wider gap divides columns, and a longer step down divides paragraphs. */
const [GUTTER, PARAGRAPH_STEP] = [1, 1.6];
const MOST_CUTS = 50;

async function linesOn(pdf: Pdf, number: number): Promise<Line[]> {
  const page = await pdf.getPage(number);
  const height = page.view[3];
  const lines: Line[] = [];
  for (const item of (await page.getTextContent()).items) {
    if (!("str" in item) || !item.str.trim()) continue;
    const [, , , scale, left, bottom] = item.transform as number[];
    const [size, y, last] = [Math.abs(scale) || item.height, height - bottom, lines.at(-1)];
    const gap = last && Math.abs(last.y - y) < size / 2 ? (left - last.right) / size : Infinity;
    if (last && gap > -1 && gap < GUTTER) {
      last.text += (gap > 0.1 ? " " : "") + item.str;
      last.right = left + item.width;
    } else {
      lines.push({
        text: item.str,
        left,
        right: left + item.width,
        y,
        size,
        isInMargin: Math.min(y, bottom) < MARGIN * height,
      });
    }
  }
  return lines;
}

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

/**
 * Cuts the page at a gutter where there is one, and otherwise at its widest gap between lines,
 * until each part is one column.
 */
function inReadingOrder(lines: readonly Line[], cuts = 0): Line[] {
  const downwards = lines.toSorted((a, b) => a.y - b.y || a.left - b.left);
  const hasNeighbours = downwards.some(
    (line, i) => i > 0 && line.y - downwards[i - 1].y < line.size * 0.8,
  );
  if (!hasNeighbours || cuts === MOST_CUTS) return downwards;
  const gutter = widestGap(lines.map(({ left, right }) => [left, right]));
  const gap = widestGap(lines.map(({ y, size }) => [y - size * 0.8, y]));
  const isFirst = (line: Line): boolean =>
    gutter.width ? line.left < gutter.at : line.y - line.size * 0.8 < gap.at;
  const parts = [lines.filter(isFirst), lines.filter((line) => !isFirst(line))];
  return parts.some(({ length }) => !length)
    ? downwards
    : parts.flatMap((part) => inReadingOrder(part, cuts + 1));
}

function withoutRunningHeads(pages: readonly Line[][]): Line[][] {
  const formOf = ({ text }: Line): string => oneLine(text).replace(/\d+/g, "0");
  const inMargins = groupBy(
    pages.flatMap((lines) => lines.filter(({ isInMargin }) => isInMargin)),
    (line) => `${formOf(line)} ${Math.round(line.size)}`,
  );
  const isStamp = (line: Line): boolean =>
    /^(page )?0( ?(of|\/) ?0)?$|^https?:\S+$|^0\/0\/0, 0:0/i.test(formOf(line));
  const heads = new Set(
    [...inMargins.values()].filter((same) => same.length > 1 || isStamp(same[0])).flat(),
  );
  return pages.map((lines) => lines.filter((line) => !heads.has(line)));
}

/** A broken word keeps its hyphen and line end, for the analysis to mend. */
function paragraphsOf(lines: readonly Line[]): string[] {
  const widths = lines.map(({ left, right }) => right - left).sort((a, b) => a - b);
  const fullWidth = widths[Math.floor(widths.length * 0.75)];
  const steps = lines
    .slice(1)
    .map((line, i) => line.y - lines[i].y)
    .sort((a, b) => a - b);
  const firstDown = countLeading(steps, (step) => step <= 0);
  const usualStep = steps[firstDown + Math.floor((steps.length - firstDown) / 4)] ?? 0;
  const paragraphs: string[] = [];
  lines.forEach((line, i) => {
    const above = lines[i - 1] as Line | undefined;
    const step = above ? line.y - above.y : 0;
    const endsSentence = /[.?!:]["”’')]*$/.test(above?.text.trim() ?? "");
    const isShort = above && above.right - above.left < 0.8 * fullWidth;
    const isIndented = above && step > 0 && line.left - above.left > line.size / 2;
    const isSpaced =
      step > Math.max(line.size * 1.4, Math.min(usualStep * 1.3, line.size * PARAGRAPH_STEP * 1.5));
    const isNew =
      !above ||
      Math.abs(above.size - line.size) > 1 ||
      isSpaced ||
      (endsSentence && (isShort || isIndented));
    if (isNew) paragraphs.push(oneLine(line.text));
    else
      paragraphs[paragraphs.length - 1] +=
        (/\p{L}-$/u.test(above.text.trim()) ? "\n" : " ") + oneLine(line.text);
  });
  return paragraphs;
}

export async function readPdf(bytes: Uint8Array): Promise<Story> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch(
    (error: Error) => {
      throw new Error(
        error.name === "PasswordException" ? "it has a password" : "it is not a PDF, or is damaged",
        { cause: error },
      );
    },
  );
  try {
    if (pdf.numPages > MOST_PAGES)
      throw new Error(`it has ${pdf.numPages} pages, and the limit is ${MOST_PAGES}`);
    const pages: Line[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await linesOn(pdf, number));
    const lines = withoutRunningHeads(pages).flatMap((page) => inReadingOrder(page));
    if (!lines.length)
      throw new Error(
        "it is a scan, with no text in it; run it through character recognition (OCR) first",
      );
    const hasHeadline =
      maxBy(lines, ({ size }) => size) === lines[0] &&
      lines[0].size > lines[lines.length >> 1].size;
    const paragraphs = paragraphsOf(lines);
    return hasHeadline ? titled(paragraphs) : { text: paragraphs.join("\n\n") };
  } finally {
    await pdf.loadingTask.destroy();
  }
}
