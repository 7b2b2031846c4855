/** Finds where a quote's true words mislead, because of what was trimmed from beside them. */
import type { Run, Span } from "../../engine/text/span";
import { wordSet } from "../../engine/text/words";
import { denialAfter, denialBefore } from "./denial";
import { isNumber, isQuantity } from "./numbers";
import { gapBefore, isSubject, leadInOf, SAYING, sentenceEnd } from "./sentence";
import { wordsAsQuoted } from "./spoken";
import { type Original, speechAt } from "./voices";

/** Words of the source that the quote cannot do without. */
export interface Trim extends Run {
  /** A "frame" gives the words as somebody else's view. */
  readonly kind: "negation" | "number" | "condition" | "frame";
}

/** In characters: how much of a draft is read on each side of a quote. */
const DRAFT_REACH = 200;

/** These match keys, with a space between them. */
const BOUND_BEFORE =
  /\b(minus|(\w+ ?)than|up to|close to|at ?(least|most)|plusorminus|under|over|below|above|nearly|almost|about|around|roughly|approximately)$/;
const BOUND_AFTER = /^(percent|per cent|plus|or (so|more|less|fewer)|at (least|most))\b/;
const CONDITION = /^(only )?(if|unless|provided that|(as|so) long as|on condition)\b/;
/** These set no condition. */
const IDLE_CONDITION = /^even |^\S* if you (look|will|like|ask me|think about)\b/;
/** A clause that opens with one of these is not the outcome of a condition before it. */
const CONJUNCTIONS = wordSet("and but so if which");
/** The only frames that are known to assert a view: "I would just say", "it is fair to say". */
const OWN_FRAME =
  /\b(i|we|im|id|ive|i'll|we're|we'd|we'll|weve|let me|fair|safe|needless|having)( (am|are|was|do|did|have|had|been|will|would|can|must|should|to|want|wanted|like|going|goingto|got|need|all|just|also|still|always|often|\w+ly))*$/;
const THINKING = wordSet(`think thinks thought believe believes believed argue argues argued allege
  alleges alleged pretend pretends suppose assume assumes imagine`);
const HEARERS = wordSet("me us you him her them");

function keysOf({ words }: Original, from: number, to: number): string {
  const some = words.slice(Math.max(0, from), to);
  return some.map(({ key }) => key).join(" ");
}

const lengthOf = (match: RegExpExecArray): number => match[0].split(" ").length;

/** "3 to 5" or "3-5", from the number at `at`, in a direction. */
function isRange({ words }: Original, at: number, direction: 1 | -1): boolean {
  const [joint, other] = [at + direction, at + 2 * direction];
  return (
    other in words && isNumber(words[at]) && words[joint].key === "to" && isNumber(words[other])
  );
}

const opensClause = (source: Original, at: number): boolean =>
  isSubject(source.text, source.words[at]) ||
  /[,:—–"“]/.test(gapBefore(source, at)) ||
  /^(that|then|if|unless)$/.test(source.words[at - 1].key);

const opensCondition = (source: Original, at: number): boolean =>
  CONDITION.test(keysOf(source, at, at + 4)) &&
  !IDLE_CONDITION.test(`${keysOf(source, at - 1, at)} ${keysOf(source, at, at + 4)}`);

function boundBefore(source: Original, first: number): number | undefined {
  if (isRange(source, first, -1)) return first - 2;
  const bound = BOUND_BEFORE.exec(keysOf(source, first - 2, first));
  const applies = isQuantity(source.words[first]) || /^(almost|nearly)$/.test(bound?.[0] ?? "");
  return bound && applies ? first - lengthOf(bound) : undefined;
}

function boundAfter(source: Original, { to }: Run): number | undefined {
  if (isRange(source, to - 1, 1)) return to + 2;
  const bound = BOUND_AFTER.exec(keysOf(source, to, to + 2));
  return bound && isNumber(source.words[to - 1]) ? to + lengthOf(bound) : undefined;
}

function conditionBefore(source: Original, first: number): number | undefined {
  if (source.words[first - 1].key === "whether") return first - 1;
  if (!opensClause(source, first) || CONJUNCTIONS.has(source.words[first].key)) return undefined;
  const leadIn = leadInOf(source, first);
  const turn = leadIn.findLast((at) => source.words[at].key === "but") ?? -1;
  return leadIn.find((at) => at > turn && opensCondition(source, at));
}

const conditionAfter = (source: Original, { to }: Run): number | undefined =>
  opensCondition(source, to + Number(source.words[to].key === "but"))
    ? sentenceEnd(source, to)
    : undefined;

/** A speaker's "critics say" or "I used to think". A reporter's "she said" is no frame. */
function frameBefore(source: Original, first: number): number | undefined {
  const { words } = source;
  const leadIn = leadInOf(source, first);
  const verb = leadIn.findLast((at) => words[at].key !== "that" && !HEARERS.has(words[at].key));
  if (verb === undefined || !opensClause(source, first)) return undefined;
  const isView = SAYING.has(words[verb].key) || THINKING.has(words[verb].key);
  const isOwn = OWN_FRAME.test(keysOf(source, leadIn[0], verb));
  const isDenied = denialBefore(source, first) !== undefined;
  return isView && !isOwn && !isDenied && isSpoken(source, verb) ? leadIn[0] : undefined;
}

/** Whether a word is somebody's own, in a turn or within quotation marks. */
function isSpoken(source: Original, at: number): boolean {
  const { start } = source.words[at];
  const marked = speechAt(source, at)?.quote.marked ?? [];
  return marked.some((span) => span.start <= start && start < span.end);
}

const FINDERS_BEFORE = [
  ["number", boundBefore],
  ["negation", denialBefore],
  ["condition", conditionBefore],
  ["frame", frameBefore],
] as const;
const FINDERS_AFTER = [
  ["number", boundAfter],
  ["negation", denialAfter],
  ["condition", conditionAfter],
] as const;

/** What a quote that starts at the word `first` must not leave out before it. */
export function trimsBefore(source: Original, first: number): Trim[] {
  if (!leadInOf(source, first).length) return [];
  return FINDERS_BEFORE.flatMap(([kind, find]) => {
    const from = find(source, first);
    return from === undefined ? [] : { from, to: first, kind };
  });
}

/** What a quote of these words must not leave out after them. */
export function trimsAfter(source: Original, quoted: Run): Trim[] {
  if (quoted.to >= source.words.length) return [];
  const endsSentence = sentenceEnd(source, quoted.to) === quoted.to;
  return FINDERS_AFTER.flatMap(([kind, find]) => {
    // Only a denial reaches back from the next sentence.
    const to = endsSentence && kind !== "negation" ? undefined : find(source, quoted);
    return to === undefined ? [] : { from: quoted.to, to, kind };
  });
}

/** Whether a draft has what was trimmed in words of its own: Dov denied that “the pier is unsafe”. */
export function isKeptBy(draft: string, quote: Span, source: Original, trim: Trim): boolean {
  const start = Math.max(0, quote.start - DRAFT_REACH);
  const text = draft.slice(start, quote.end + DRAFT_REACH).replace(/["“”]/g, " ");
  const words = wordsAsQuoted(text, { start: 0, end: text.length });
  const own = { text, words, citationsAt: () => [] };
  const first = words.findIndex(({ end }) => start + end > quote.start);
  const to = words.findLastIndex((word) => start + word.start < quote.end) + 1;
  const leadIn = leadInOf(own, first);
  const trimmed = keysOf(source, trim.from, trim.to);
  const before = keysOf(own, leadIn.at(0) ?? first, first);
  const after = keysOf(own, to, sentenceEnd(own, to));
  switch (trim.kind) {
    case "negation":
      return leadIn.length > 0 && denialBefore(own, first) !== undefined;
    case "number":
      return before.endsWith(trimmed) || after.startsWith(trimmed);
    case "condition":
      return /\b(if|unless|whether|provided|long as|condition)\b/.test(`${before} ${after}`);
    case "frame":
      return before.endsWith(trimmed.split(" ").slice(-3).join(" "));
  }
}
