import type { Span } from "./span";

interface Line extends Span {
  readonly text: string;
  readonly afterBlank: boolean;
  readonly isIndented: boolean;
}

const [NARROWEST_WRAP, WIDEST_WRAP] = [28, 135];
const SENTENCE_END = /[.?!:…]["'”’)\]]*$/;
const DANGLING = /(,|\b(a|an|the|of|to|in|and|for|that|with|by))$/;

function lines(text: string): Line[] {
  const found: Line[] = [];
  let blank = true;
  for (const match of text.matchAll(/([^\r\n\u2028\u2029]*)(?:\r\n|[\r\n\u2028\u2029]|$)/g)) {
    const trimmed = match[1].trim();
    const start = match.index + match[1].length - match[1].trimStart().length;
    if (trimmed)
      found.push({
        start,
        end: start + trimmed.length,
        text: trimmed,
        afterBlank: blank,
        isIndented: start - match.index > 1 || match[1][0] === "\t",
      });
    blank = !trimmed;
  }
  return found;
}

const breaksMidSentence = (line: Line, next: Line): boolean =>
  !next.afterBlank &&
  line.text.length >= NARROWEST_WRAP &&
  (/^\p{Ll}/u.test(next.text) || DANGLING.test(line.text.slice(-6)));

/** The column at which the text was hard-wrapped, or 0. */
function wrapWidth(all: readonly Line[]): number {
  const broken = all.filter((line, i) => i + 1 < all.length && breaksMidSentence(line, all[i + 1]));
  const lengths = broken
    .map(({ text }) => text.length)
    .filter((length) => length <= WIDEST_WRAP)
    .sort((a, b) => a - b);
  // A line that a long word has stretched says nothing of the rest.
  const usual = lengths[Math.floor(0.9 * (lengths.length - 1))];
  const width = lengths.findLast((length) => length <= 1.08 * usual || lengths.length < 10) ?? 0;
  const longer = all.filter((line) => line.text.length > width * 1.5).length;
  return longer < broken.length / 4 ? width : 0;
}

/** Whether each line of a hard-wrapped text has a blank one after it. */
export function isDoubleSpaced(text: string): boolean {
  const all = lines(text);
  const broken = all.filter(
    (line, i) =>
      i + 1 < all.length && breaksMidSentence(line, { ...all[i + 1], afterBlank: false }),
  );
  const spaced = all.filter(({ afterBlank }) => afterBlank);
  const long = all.filter((line) => line.text.length > WIDEST_WRAP);
  return (
    broken.length > Math.max(1, all.length / 5) &&
    spaced.length > 0.9 * all.length &&
    long.length < all.length / 20
  );
}

/** Whether paragraphs are marked as in wire copy, by indenting their first lines. */
function isIndentedStyle(all: readonly Line[]): boolean {
  const starts = [...all.keys()].filter((i) => all[i].isIndented);
  const afterStop = starts.filter((i) => i === 0 || SENTENCE_END.test(all[i - 1].text.slice(-6)));
  const flush = all.filter(
    (line, i) =>
      i > 0 &&
      !line.isIndented &&
      !line.afterBlank &&
      !SENTENCE_END.test(all[i - 1].text.slice(-6)),
  );
  return (
    afterStop.length > 1 &&
    afterStop.length >= 0.8 * starts.length &&
    flush.length >= starts.length / 2
  );
}

/** Splits at blank lines, and at every line end that is not a hard wrap. */
export function paragraphSpans(text: string): Span[] {
  const all = lines(text);
  const width = wrapWidth(all);
  const blankLinesDivide =
    all.filter((line) => line.afterBlank).length > Math.max(2, all.length / 15);
  const indentsDivide = isIndentedStyle(all);
  const wraps = (line: Line, next: Line): boolean => {
    if (indentsDivide) return !next.isIndented && !next.afterBlank;
    if (breaksMidSentence(line, next)) return true;
    if (next.afterBlank || !width) return false;
    const withNextWord = line.text.length + 1 + next.text.search(/\s|$/);
    const slack = blankLinesDivide || !SENTENCE_END.test(line.text.slice(-6)) ? 0.85 : 1;
    const newSpeaker =
      !blankLinesDivide && /[.?!]["'”’]$/.test(line.text.slice(-2)) && /^["“‘]/.test(next.text);
    return withNextWord > width * slack && !newSpeaker;
  };
  const spans: { start: number; end: number }[] = [];
  all.forEach((line, i) => {
    if (i > 0 && wraps(all[i - 1], line)) spans[spans.length - 1].end = line.end;
    else spans.push({ start: line.start, end: line.end });
  });
  return spans;
}
