/**
 * The ways in which a line's opening could be a label. Nothing here says that it is one: that
 * depends on what the other lines do.
 */
import { CLOCK, timeIn } from "./margins";
import type { Span } from "./span";

/** What sets an opening apart from the words after it, the plainest first. */
export const SHAPES = ["colon", "time", "bracket", "alone", "space", "dash", "stop"] as const;
export type Shape = (typeof SHAPES)[number];

export interface Opening {
  readonly shape: Shape;
  /** Without the times, numbers and marks around it. */
  readonly head: Span;
  /** Where the words start; the line's length where it has none. */
  readonly words: number;
  readonly time?: string;
}

const LONGEST_OPENING = 160;
const LONGEST_HEAD = 110;
/** Stands for each character of a time. */
const MASK = "⏱";
const DATE = String.raw`\d{1,4}[-/.]\d\d?[-/.]\d{1,4}`;
const STAMP = new RegExp(String.raw`(?:${DATE},?[ T])?${CLOCK}|\b\d+(?:\.\d+)?s\b`, "g");
/** Marks, times, and the number of a turn or a question. */
const LEAD = /^(?:[^\p{L}\p{N}"“‘'+]|Q?\d{1,4}[.):\]]?\s+(?=[^\p{N}]))*/u;
const GAP = /[^\p{L}\p{N}\p{M}]+|(?<=[\p{L}\p{N}\p{M}])$/gu;
const ABBREVIATION = /(?:^|[\s.])(?:\p{L}|mrs?|ms|mx|dr|st|jr|sen|rep|gov|gen|prof|hon|rev|lt)$/iu;
const QUESTION_OR_ANSWER = /^[QA]$/;

function shapeOf(lead: string, head: string, gap: string, endsLine: boolean): Shape | undefined {
  if (/:[*_]*(\s|$)/.test(gap)) return "colon";
  if (/^[)\]]?[,?!]/.test(gap) && !gap.includes(MASK)) return undefined;
  const isStop = /^[*_)]*\.[*_]*(\s|$)/.test(gap);
  if (isStop && ABBREVIATION.test(head) && !QUESTION_OR_ANSWER.test(head)) return undefined;
  if (isStop) return "stop";
  if (gap.includes(MASK) || (endsLine && lead.includes(MASK))) return "time";
  if (/[[<(]$/.test(lead) && /^[\]>)]/.test(gap) && !endsLine) return "bracket";
  // A name after a dash signs what is above it.
  if (endsLine) return /^[\s*_)\]#=]*$/.test(gap) && !/[—–]/.test(lead) ? "alone" : undefined;
  if (/\s[-–|]+\s|—/.test(gap)) return "dash";
  return /\t|\s\s|^(\*\*|__)\s/.test(gap) ? "space" : undefined;
}

/** At most one for each shape. Offsets are in the line, which has no white space at its ends. */
export function openingsOf(line: string): Opening[] {
  const masked = line.slice(0, LONGEST_OPENING).replace(STAMP, (time) => MASK.repeat(time.length));
  const lead = LEAD.exec(masked)?.[0] ?? "";
  const rest = masked.slice(lead.length);
  const found = new Map<Shape, Opening>();
  for (const { 0: gap, index } of rest.matchAll(GAP)) {
    const head = rest.slice(0, index);
    if (index > LONGEST_HEAD || /^['‘]|["“?!:⏱]/.test(head)) break;
    const [headEnd, gapEnd] = [lead.length + index, lead.length + index + gap.length];
    const endsLine = gapEnd === line.length;
    const shape = head && shapeOf(lead, head, gap, endsLine);
    if (!shape || found.has(shape)) continue;
    // What follows the gap's last space, such as an opening mark, belongs to the words.
    const words = endsLine ? gapEnd : gapEnd - (/(?<=[\s—])[^\s—]*$/.exec(gap)?.[0].length ?? 0);
    const closesBracket = gap.startsWith(")") && head.includes("(");
    found.set(shape, {
      shape,
      head: { start: lead.length, end: headEnd + Number(closesBracket) },
      words,
      time: timeIn(line.slice(0, words)),
    });
  }
  return [...found.values()];
}
