/** Finds where a quote's true words mislead, because of what was trimmed from beside them. */
import type { Run } from "../../engine/text/span";
import { wordSet } from "../../engine/text/words";
import { isNumber } from "./numbers";
import {
  isCapitalisedWithin,
  isNegatingPrefix,
  isNegation,
  isTelling,
  type SpokenWord,
  wordsAsQuoted,
} from "./spoken";
import { areTwoVoices, type Original, speechAt } from "./voices";

/** Words of the source that the quote cannot do without. */
export interface Trim extends Run {
  readonly stake: "negation" | "number";
}

const LONGEST_LEAD_IN = 24;
/** In characters. */
const DRAFT_LEAD_IN = 200;
/** How far before a quote's first word a negation governs it, whatever lies between. */
const REACH_OF_NOT = 3;

const DENIALS = wordSet(`deny denies denied denying denial reject rejects rejected dispute disputes
  disputed refute refutes refuted refuse refuses refused doubt doubts doubted doubtful disagree
  disagrees false falsely untrue wrong wrongly myth lie lies nonsense rubbish absurd ridiculous
  unlikely unfair misleading misconception mistake impossible hesitate few`);
/** Verbs of speech, after which a comma or colon leads on to what is said. */
const SAYING = wordSet(`say says said saying tell tells told telling claim claims claimed claiming
  suggest suggests suggested suggesting`);
/** Other words that hold a clause up to be believed. */
const HOLDING =
  wordSet(`think thinks thought thinking believe believes believed believing mean means
  meant imply implied implying argue argued arguing accept accepts accepted agree agreed admit
  admitted pretend pretending promise promised promising guarantee expect expects expected feel
  suppose assume imagine reckon conclude sure certain convinced clear true case evidence proof sign
  indication suggestion suggestions idea notion allegation allegations accusation reports rumour
  rumours rumor rumors way chance like`);
/** Whoever speaks of "the claim that…" does not make it. */
const DISTANCING = wordSet(`claim claims notion idea suggestion suggestions rumour rumours rumor
  rumors allegation allegations accusation accusations`);
/** "I don't deny", "it is no secret" and "not only" assert what follows. */
const AFFIRMING = wordSet(`deny denies denied denying doubt doubts question questions dispute
  disputes disputing mind afraid ashamed stress overstate secret surprise
  surprised surprising wonder coincidence accident forget mistake only realise realize
  realised realized lie matter`);
const NEW_CLAUSE = wordSet("but because although though while whereas until however");
/** After "so", these go on with the clause: "not so sure", "go so far as to say". */
const DEGREES = wordSet("sure certain far much clear that");
const SUBJECTS = wordSet("i we you he she they it there this the im ive its thats weve theyre");
const AUXILIARIES = wordSet(`is are was were am will would can could shall should may might must do
  does did have has had im its thats theyre youre hes shes`);
const ABBREVIATION = /^(mrs?|ms|dr|st|sen|rep|gov|\p{L})$/u;
/** "…, but that is simply not true", as keys. */
const DISOWNED = new RegExp(
  "^((but|and|well) )?((that|it|this|which|they) )?" +
    "((is|was|are|thats|its|theyre)( \\w+ly| just)? (not (true|so|the case)|false|untrue|nonsense|rubbish|" +
    "a (lie|myth)|wrong|absurd|ridiculous)|(isnt|wasnt) (true|so|the case))\\b",
);

/** What is written between a word and the one before it. */
const gapBefore = ({ text, words }: Original, at: number): string =>
  text.slice(words[at - 1].end, words[at].start);

const holdsClause = ({ key }: SpokenWord): boolean => SAYING.has(key) || HOLDING.has(key);

function startsSentence(source: Original, at: number): boolean {
  if (at === 0) return true;
  const [gap, before] = [gapBefore(source, at), source.words[at - 1]];
  if (/[?!]/.test(gap)) return true;
  if (/(?<!\.)\.(?!\.)/.test(gap)) return !ABBREVIATION.test(before.key);
  // A court's transcript has a blank line after every line.
  const mayEnd = isTelling(before) && !holdsClause(before) && !isNegation(before);
  return mayEnd && /\n\s*\n/.test(gap) && /\p{Lu}/u.test(source.text[source.words[at].start]);
}

/** The indexes of the words before one, back to the start of its sentence. */
function leadInOf(source: Original, first: number): number[] {
  let start = first;
  const opens = (at: number): boolean =>
    startsSentence(source, at) || areTwoVoices(source, at - 1, at);
  while (first - start < LONGEST_LEAD_IN && !opens(start)) start--;
  return Array.from({ length: first - start }, (_, i) => start + i);
}

/** The indexes of the words after a denial that have a pause before them. */
function pausesBetween(source: Original, denial: number, first: number): number[] {
  const { words } = source;
  return Array.from({ length: first - denial }, (_, i) => denial + 1 + i).filter((at) => {
    const [gap, before] = [gapBefore(source, at), words[at - 1]];
    if (words[at].key === before.key) return false;
    return /[,;:—–()]|\s-|-\s/.test(gap) || (/…|\.\./.test(gap) && !holdsClause(before));
  });
}

/**
 * The words between a denial and the quote, without a remark that is set off among them. Undefined
 * where a pause ends the denial's clause.
 */
function linkBetween(source: Original, denial: number, first: number): SpokenWord[] | undefined {
  const { words } = source;
  const pauses = pausesBetween(source, denial, first);
  if (!pauses.length) return words.slice(denial + 1, first);
  const [opens, closes] = [pauses[0], pauses[pauses.length - 1]];
  const before = words[opens - 1];
  if (before.key === "no" || pauses.some((at) => gapBefore(source, at).includes(";")))
    return undefined;
  const isRemark = opens < closes || /,[^]*,/.test(gapBefore(source, opens));
  const resumes =
    opens - 1 === denial ||
    holdsClause(before) ||
    !isTelling(before) ||
    words[closes].key === "that";
  const leadsOn = isRemark ? resumes : SAYING.has(before.key);
  return leadsOn ? [...words.slice(denial + 1, opens), ...words.slice(closes, first)] : undefined;
}

/** Whether another clause starts within the words, or straight after them. */
function startsClause(text: string, link: readonly SpokenWord[]): boolean {
  const isSubject = (word?: SpokenWord): boolean =>
    !word || SUBJECTS.has(word.key) || isCapitalisedWithin(text, word);
  return link.some(({ key }, i) => {
    const next = link.at(i + 1);
    if (link[i - 1]?.key === "that") return false;
    if (key === "so") return !DEGREES.has(next?.key ?? "");
    return key === "and" || key === "yet" ? isSubject(next) : NEW_CLAUSE.has(key);
  });
}

/** Two denials make an assertion, and the "no" of "no we will sail" is only an answer. */
function isCancelled(
  words: readonly SpokenWord[],
  at: number,
  link: readonly SpokenWord[],
): boolean {
  if (!isNegation(words[at]))
    return words.slice(Math.max(0, at - REACH_OF_NOT), at).some(isNegation);
  const isAnswer = words[at].key === "no" && SUBJECTS.has(words[at + 1].key);
  const isAffirming = link.slice(0, REACH_OF_NOT).some(({ key }) => AFFIRMING.has(key));
  return isAnswer || isAffirming || link.at(0)?.key === "just";
}

/** Whether a negation or a word of denial governs the clause that starts at `first`. */
function governs(source: Original, at: number, first: number): boolean {
  const { text, words } = source;
  const denial = words[at];
  const isNot = isNegation(denial);
  const isMarkedOff = /["“]/.test(text.slice(denial.end, words[first].start));
  const isNarrated = isMarkedOff && speechAt(source, at)?.quote.kind !== "direct";
  if (DISTANCING.has(denial.key))
    return !isNarrated && first === at + 2 && words[at + 1].key === "that";
  const link = isNot || DENIALS.has(denial.key) ? linkBetween(source, at, first) : undefined;
  if (!link || startsClause(text, link) || isCancelled(words, at, link)) return false;

  // A reporter's "who was not named said" denies nothing, and "denied that" does.
  const isBare = link.every(
    (word) => holdsClause(word) || (!isTelling(word) && word.key !== "and"),
  );
  if (isNarrated && !isBare) return false;
  if (link.some(holdsClause) || link.at(-1)?.key === "that") return true;
  if (!isNot) return /^(den|doubt)/.test(denial.key) ? isBare : words[first].key === "that";
  const isResaid = words.slice(first, first + REACH_OF_NOT).some(({ key }) => key === denial.key);
  return !isResaid && (first - at <= REACH_OF_NOT || words[first].key === "that");
}

/** Whether a draft reports its quote as denied, as in: Dov denied that “the pier is unsafe”. */
export function isReportedAsDenied(draft: string, quote: SpokenWord): boolean {
  const text = draft
    .slice(Math.max(0, quote.start - DRAFT_LEAD_IN), quote.end)
    .replace(/["“]/g, " ");
  const words = wordsAsQuoted(text, { start: 0, end: text.length });
  const [source, first] = [{ text, words, citationsAt: () => [] }, words.length - 1];
  return first > 0 && leadInOf(source, first).some((at) => governs(source, at, first));
}

/** "3 to 5" or "3-5", from the number at `at`, in a direction. */
function isRange({ words }: Original, at: number, direction: 1 | -1): boolean {
  const [joint, other] = [at + direction, at + 2 * direction];
  return (
    other in words && isNumber(words[at]) && words[joint].key === "to" && isNumber(words[other])
  );
}

/** What a quote that starts at the word `first` must not leave out before it. */
export function trimBefore(source: Original, first: number): Trim | undefined {
  const leadIn = leadInOf(source, first);
  if (!leadIn.length) return undefined;
  const before = source.words[first - 1];
  if (before.key === "minus") return { from: first - 1, to: first, stake: "number" };
  if (isRange(source, first, -1)) return { from: first - 2, to: first, stake: "number" };
  if (isNegatingPrefix(source.text, before))
    return { from: first - 1, to: first, stake: "negation" };
  const denial = leadIn.findLast((at) => governs(source, at, first));
  return denial === undefined ? undefined : { from: denial, to: first, stake: "negation" };
}

/** What a quote of these words must not leave out after them. */
export function trimAfter(source: Original, { from: first, to }: Run): Trim | undefined {
  const { words } = source;
  if (to >= words.length) return undefined;
  if (isRange(source, to - 1, 1)) return { from: to, to: to + 2, stake: "number" };
  const runsOn = !gapBefore(source, to).trim();
  if (runsOn && AUXILIARIES.has(words[to - 1].key) && /^(not|never)$/.test(words[to].key))
    return { from: to, to: to + 1, stake: "negation" };

  // "Some say that the pier is unsafe. That is not true."
  const isReported = leadInOf(source, first).some(
    (at) => holdsClause(words[at]) || (at === first - 1 && words[at].key === "that"),
  );
  const next = words.slice(to, to + 10).map(({ key }) => key);
  const disowning = isReported ? DISOWNED.exec(next.join(" "))?.[0] : undefined;
  return disowning
    ? { from: to, to: to + disowning.split(" ").length, stake: "negation" }
    : undefined;
}
