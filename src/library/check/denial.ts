/** Finds a denial that a quote leaves out from beside its words. */
import type { Run } from "../../engine/text/span";
import { wordSet } from "../../engine/text/words";
import { gapBefore, holdsClause, isSubject, leadInOf, SAYING, SUBJECTS } from "./sentence";
import { isNegatingPrefix, isNegation, isTelling, type SpokenWord } from "./spoken";
import { type Original, speechAt } from "./voices";

/** How far before a quote's first word a negation governs it, whatever lies between. */
const REACH_OF_NOT = 3;

const DENIALS = wordSet(`deny denies denied denying denial reject rejects rejected dispute disputes
  disputed refute refutes refuted refuse refuses refused doubt doubts doubted doubtful disagree
  disagrees false falsely untrue wrong wrongly myth lie lies nonsense rubbish absurd ridiculous
  unlikely unfair misleading misconception mistake impossible hesitate few`);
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
const AUXILIARIES = wordSet(`is are was were am will would can could shall should may might must do
  does did have has had im we're its thats theyre youre hes shes`);
/** "…, but that is simply not true", as keys. */
const DISOWNED = new RegExp(
  "^((but|and|well) )?((that|it|this|which|they) )?" +
    "((is|was|are|thats|its|theyre)( \\w+ly| just)? (not (true|so|the case)|false|untrue|nonsense|rubbish|" +
    "a (lie|myth)|wrong|absurd|ridiculous)|(isnt|wasnt) (true|so|the case))\\b",
);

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
  return link.some(({ key }, i) => {
    const next = link.at(i + 1);
    if (link[i - 1]?.key === "that") return false;
    if (key === "so") return !DEGREES.has(next?.key ?? "");
    return key === "and" || key === "yet" ? !next || isSubject(text, next) : NEW_CLAUSE.has(key);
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

/** The denial of the clause that starts at the word `first`. */
export function denialBefore(source: Original, first: number): number | undefined {
  if (isNegatingPrefix(source.text, source.words[first - 1])) return first - 1;
  return leadInOf(source, first).findLast((at) => governs(source, at, first));
}

/** Where a denial ends that follows these words. */
export function denialAfter(source: Original, { from: first, to }: Run): number | undefined {
  const { words } = source;
  const runsOn = !gapBefore(source, to).trim();
  if (runsOn && AUXILIARIES.has(words[to - 1].key) && /^(not|never)$/.test(words[to].key))
    return to + 1;

  // "Some say that the pier is unsafe. That is not true."
  const isReported = leadInOf(source, first).some(
    (at) => holdsClause(words[at]) || (at === first - 1 && words[at].key === "that"),
  );
  const next = words.slice(to, to + 10).map(({ key }) => key);
  const disowning = isReported ? DISOWNED.exec(next.join(" "))?.[0] : undefined;
  return disowning ? to + disowning.split(" ").length : undefined;
}
