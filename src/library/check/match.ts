/** A passage of a source, as plain data to show. */
import { byFrequency } from "../../engine/collections";
import { readFrontMatter } from "../../engine/text/frontMatter";
import { timeIn, timeMarks } from "../../engine/text/margins";
import { codePointAt, type LineAndColumn, positionAt } from "../../engine/text/offsets";
import type { Run, Span } from "../../engine/text/span";
import { oneLine } from "../../engine/text/words";
import type { ArticleHead, Citation } from "../article";
import type { Analysis } from "../../engine/analysis";
import { type NamelessTalk, namelessTalkIn } from "./namelessTalk";
import type { Passage } from "./passage";
import type { SourceText } from "./sourceText";
import { speechAt } from "./voices";

/** A span in each of the ways that a reader of it counts. */
export interface Extent extends Span {
  readonly codePoints: Span;
  readonly from: LineAndColumn;
  readonly to: LineAndColumn;
}

export interface Match extends Extent {
  readonly article: ArticleHead;
  readonly text: string;
  /** On one line, without labels, times or line numbers. */
  readonly wording: string;
  readonly before: string;
  readonly after: string;
  /** The source's quote that says whose the words are. */
  readonly citation?: Citation;
  readonly speaker?: string;
  /** The source's own words for a speaker who has no name, such as "Speaker 2". */
  readonly label?: string;
  /** Why the source is taken to give the words to that speaker. */
  readonly evidence?: string;
  /** In a recording. */
  readonly time?: string;
  readonly namelessTalk?: NamelessTalk;
}

const SURROUNDINGS = 160;
/** How far back a caption's time is looked for. */
const REACH_OF_TIME = 1500;

export const extentIn = (analysis: Analysis, { start, end }: Span): Extent => ({
  start,
  end,
  codePoints: { start: codePointAt(analysis, start), end: codePointAt(analysis, end) },
  from: positionAt(analysis, start),
  to: positionAt(analysis, end),
});

/** For each word that was found: the innermost quote that holds them all, or else its own. */
export function citationsAlong({ source, pairs }: Passage): (Citation | undefined)[] {
  const holdsAll = (citation: Citation): boolean =>
    pairs.every(([, j]) => source.citationsAt(j).includes(citation));
  const whole = source.citationsAt(pairs[0][1]).find(holdsAll);
  return pairs.map(([, j]) => whole ?? speechAt(source, j));
}

export const mainCitation = (passage: Passage): Citation | undefined =>
  byFrequency(citationsAlong(passage))[0];

function surroundings(text: string, start: number, end: number): Pick<Match, "before" | "after"> {
  const top = readFrontMatter(text).end;
  const [from, to] = [Math.max(top, start - SURROUNDINGS), end + SURROUNDINGS];
  const [before, after] = [text.slice(from, start), text.slice(end, to)].map((part) =>
    part.replace(/\s+/g, " "),
  );
  return {
    before: from > top ? before.replace(/^\S*/, "…") : before.trimStart(),
    after: to < text.length ? after.replace(/\S*$/, "…") : after.trimEnd(),
  };
}

/** The last time that the source gives before an offset: within the turn, or else the turn's own. */
function timeAt(text: string, offset: number, citation: Citation | undefined): string | undefined {
  const turn = citation?.quote.time ? citation.quote : undefined;
  const before = text.slice(turn?.spans[0].start ?? Math.max(0, offset - REACH_OF_TIME), offset);
  const mark = timeMarks(before).at(-1);
  return mark ? timeIn(before.slice(mark.start)) : turn?.time;
}

const labelOf = ({ entities }: Analysis, { quote, speaker }: Citation): string | undefined =>
  speaker?.type === "unnamed" && quote.speaker !== null ? entities[quote.speaker].name : undefined;

export function matchOf(passage: Passage, citation = mainCitation(passage)): Match {
  const { source, pairs } = passage;
  return matchAt(source, { from: pairs[0][1], to: pairs[pairs.length - 1][1] + 1 }, citation);
}

/** `citation` is the source's quote that says whose the words are. */
export function matchAt(source: SourceText, { from, to }: Run, citation?: Citation): Match {
  const { written: text, words, analysis } = source;
  const [{ start }, { end }] = [words[from], words[to - 1]];
  const { path, version, title, outlet, publisher, date, published, url } = source.article;
  return {
    ...extentIn(analysis, { start, end }),
    article: { path, version, title, outlet, publisher, date, published, url },
    text: text.slice(start, end),
    wording: oneLine(source.text.slice(start, end)),
    ...surroundings(text, start, end),
    citation,
    speaker: citation?.speaker && oneLine(citation.speaker.name),
    label: citation && labelOf(analysis, citation),
    evidence: citation?.speaker && citation.quote.evidence,
    time: timeAt(text, start, citation),
    namelessTalk: namelessTalkIn(source),
  };
}
