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
const STAMP = new RegExp(String.raw`(?:${DATE},?[ T])?${CLOCK}|\b\d+\.\d+s?\b`, "g");
/** Marks, times, the number of a turn or a question, a chat's "From", and WebVTT's "<v". */
const LEAD =
  /^(?:[^\p{L}\p{N}"“‘'+]|Q?\d{1,4}[.):\]]?\s+(?=[^\p{N}])|(?<=⏱\s+)From |(?<=<)v(?:\.[^\s>]*)? )*/u;
const GAP = /[^\p{L}\p{N}\p{M}]+|(?<=[\p{L}\p{N}\p{M}])$/gu;
/** As in "Dov: 10:30 suits me". */
const SPOKEN_TIME = /(?<=:[*_]*\s+)[$£€]?⏱{1,7}(?!⏱|\s\s|\t|\s*$)/u;
const ABBREVIATION = /(?:^|[\s.])(?:\p{L}|mrs?|ms|mx|dr|st|jr|sen|rep|gov|gen|prof|hon|rev|lt)$/iu;
const QUESTION_OR_ANSWER = /^[QA]$/;
/** The name in "The Minister for Ports (Ana Dov)" or "Speaker 2 (Ana Dov)". */
const OFFICE_HOLDER =
  /(?<=^(?:The|Madam|Speaker) [^(]+\()\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*)+$/u;

function shapeOf(lead: string, head: string, gap: string, endsLine: boolean): Shape | undefined {
  if (/:(?!\/)/.test(gap)) return "colon";
  if (/^[)\]]?[,?!]/.test(gap) && !gap.includes(MASK)) return undefined;
  const isStop = /^[*_)]*\.[*_—–]*(\s|$)/.test(gap);
  if (isStop && ABBREVIATION.test(head) && !QUESTION_OR_ANSWER.test(head)) return undefined;
  if (isStop) return "stop";
  if (gap.includes(MASK) || (endsLine && lead.includes(MASK))) return "time";
  if (/([[<(]|<v\S* )$/.test(lead) && /^[\]>)]/.test(gap) && !endsLine) return "bracket";
  // A name after a dash signs what is above it.
  if (endsLine) return /^[\s*_)\]#=]*$/.test(gap) && !/[—–]/.test(lead) ? "alone" : undefined;
  if (/\s[-–/]+\s|[—|>»•·=~→]/.test(gap)) return "dash";
  return /\t|\s\s|^(\*\*|__)\s/.test(gap) ? "space" : undefined;
}

/** Where a gap's part of the label ends. An opening mark, or a time that was spoken, is words. */
function labelPartOf(gap: string, endsLine: boolean): number {
  const spokenTime = SPOKEN_TIME.exec(endsLine ? gap : `${gap}.`);
  if (spokenTime) return spokenTime.index;
  return endsLine ? gap.length : (/(?<=[\s—:])[^\s—:]*$/.exec(gap)?.index ?? gap.length);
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
    const headEnd = lead.length + index;
    const endsLine = headEnd + gap.length === line.length;
    const shape = head && shapeOf(lead, head, gap, endsLine);
    if (!shape || found.has(shape)) continue;
    const words = headEnd + labelPartOf(gap, endsLine);
    const holder = OFFICE_HOLDER.exec(head);
    const closesBracket = !holder && gap.startsWith(")") && head.includes("(");
    found.set(shape, {
      shape,
      head: { start: lead.length + (holder?.index ?? 0), end: headEnd + Number(closesBracket) },
      words,
      time: timeIn(line.slice(0, words)),
    });
  }
  return [...found.values()];
}
