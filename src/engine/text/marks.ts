import type { Run } from "./span";
import { isWord, type Token } from "./tokens";

/** The tokens between a pair of outer quotation marks. */
export interface Quotation extends Run {
  /** False where the paragraph ends first, as it does when the speaker goes on in the next. */
  readonly closed: boolean;
  /**
   * Opened afresh after a sentence of an open quotation, as where a paragraph break has been lost.
   */
  readonly goesOn?: boolean;
}

interface Mark {
  readonly index: number;
  readonly double: boolean;
  /**
   * "apostrophe" may close a quotation or end a word such as "miners'"; "either" has no space to go
   * by.
   */
  readonly facing: "open" | "close" | "apostrophe" | "either";
}

const DOUBLE = /^(["“”„‟«»″＂]|''|``)$/;
const SINGLE = /^['‘’‚‹›`]$/;
const ELISION = /^(\d\ds?|em|tis|twas|til|n|cause|bout)$/i;
const DEEPEST = 3;

function readMark(tokens: readonly Token[], index: number): Mark | undefined {
  const [before, token, after] = [
    tokens[index - 1] as Token | undefined,
    tokens[index],
    tokens[index + 1] as Token | undefined,
  ];
  const double = DOUBLE.test(token.text);
  if (!double && !SINGLE.test(token.text)) return undefined;
  const isMark = (other: Token): boolean => DOUBLE.test(other.text) || SINGLE.test(other.text);
  const leansLeft = before?.end === token.start && !/^[([—/]$/.test(before.text);
  const leansRight = after?.start === token.end && !/^[.,;:?!)\]—]$/.test(after.text);
  const mark = (facing: Mark["facing"]): Mark => ({ index, double, facing });
  if (leansRight && !leansLeft)
    return !double && ELISION.test(after.text) ? undefined : mark("open");
  if (leansLeft && !leansRight)
    return mark(!double && /(s|in)$/i.test(before.text) && isWord(after) ? "apostrophe" : "close");
  if (!before) return mark("open");
  if (!after || (leansLeft && isMark(after))) return mark("close");
  if (leansLeft && isMark(before)) return mark("open");
  if (/^[“„«‘]$/.test(token.text) && double) return mark("open");
  if (/^[”»]$/.test(token.text)) return mark("close");
  return mark(double ? "either" : "apostrophe");
}

/** For each mark, the next one of each width, apostrophes aside. */
function lookAhead(marks: readonly Mark[]): { single?: Mark; double?: Mark }[] {
  const ahead = new Array<{ single?: Mark; double?: Mark }>(marks.length);
  let next = {};
  for (let i = marks.length - 1; i >= 0; i--) {
    ahead[i] = next;
    if (marks[i].facing !== "apostrophe")
      next = { ...next, [marks[i].double ? "double" : "single"]: marks[i] };
  }
  return ahead;
}

/**
 * Pairs one paragraph's quotation marks, and rewrites them in one style: “outer ‘inner’”.
 * `continued` says that the paragraph before left a quotation open.
 */
export function pairMarks(tokens: readonly Token[], continued: boolean): Quotation[] {
  const marks = tokens.flatMap((_, index) => readMark(tokens, index) ?? []);
  const ahead = lookAhead(marks);
  const lastCloser = marks.findLast((mark) => mark.double && mark.facing === "close")?.index ?? -1;
  const quotations: Quotation[] = [];
  const open: Mark[] = [];
  for (const token of tokens) if (SINGLE.test(token.text)) token.text = "'";

  const close = (depth: number, index: number): void => {
    const opener = open.splice(depth)[0];
    [tokens[opener.index].text, tokens[index].text] = depth ? ["‘", "’"] : ["“", "”"];
    if (!depth) quotations.push({ from: opener.index + 1, to: index, closed: true });
  };
  const leaveOpen = (to: number): void => {
    const opener = open.splice(0)[0];
    const introduced = opener.index === 0 || /^[:,.]$/.test(tokens[opener.index - 1].text);
    if (!opener.double && !(introduced && /^[.?!]$/.test(tokens[to - 1].text))) return;
    tokens[opener.index].text = "“";
    quotations.push({ from: opener.index + 1, to, closed: to < tokens.length });
  };

  marks.forEach((mark, i) => {
    const depth = open.findLastIndex((opener) => opener.double === mark.double);
    const punctuated = /^[.,?!]$/.test(tokens[mark.index - 1]?.text ?? "");
    if (mark.double) tokens[mark.index].text = '"';
    if (mark.facing === "open" || (mark.facing === "either" && depth < 0)) {
      // A second opening mark is nested only if a closing mark remains for each.
      const afterStop = /^[.?!]$/.test(tokens[mark.index - 1]?.text ?? "");
      const nested =
        !afterStop && ahead[i].double?.facing === "close" && ahead[i].double.index < lastCloser;
      if (depth === 0 && (mark.double ? !nested : open.length === 1)) leaveOpen(mark.index);
      if (open.length < DEEPEST) open.push(mark);
    } else if (mark.facing === "apostrophe") {
      const wholeParagraph =
        open[depth]?.index === 0 &&
        mark.index > 3 &&
        /^[.?!]$/.test(tokens[tokens.length - 1].text);
      if (depth >= 0 && ahead[i].single?.facing !== "close" && !wholeParagraph)
        close(depth, mark.index);
    } else if (depth >= 0) {
      close(depth, mark.index);
    } else if (
      open.length === 1 &&
      (mark.double ? ahead[i].single : ahead[i].double)?.facing !== "close" &&
      (mark.double || punctuated)
    ) {
      close(0, mark.index);
    } else if (mark.double && continued && !open.length && !quotations.length && punctuated) {
      tokens[mark.index].text = "”";
      quotations.push({ from: 0, to: mark.index, closed: true });
    }
  });
  if (open.length) leaveOpen(tokens.length);

  const worded = quotations
    .map((one, i) =>
      quotations[i - 1]?.to === one.from - 1 && /^[.?!]$/.test(tokens[one.from - 2].text)
        ? { ...one, goesOn: true }
        : one,
    )
    .filter(({ from, to }) => tokens.slice(from, to).some(isWord));
  for (const { from, to } of worded) for (let i = from; i < to; i++) tokens[i].quoted = true;
  return worded;
}
