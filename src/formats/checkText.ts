/** A check's findings in words. */
import { unique } from "../engine/collections";
import { type Difference, isFault, isMarked, type Stake } from "../library/check/differences";
import {
  type CheckedDraft,
  type CheckedQuote,
  isUnconfirmed,
  needsWork,
} from "../library/check/draft";
import type { Match } from "../library/check/match";
import type { NamelessTalk } from "../library/check/namelessTalk";
import type { OwnKind } from "../library/check/ownWork";
import type { Paraphrase } from "../library/check/paraphrases";
import { isTidied, type Verdict } from "../library/check/verdict";
import { count, shorten } from "./plainText";

const VERDICT_LABELS: Record<Verdict, string> = {
  verbatim: "Verbatim",
  altered: "Altered",
  "other-speaker": "Other speaker",
  "not-found": "Not found",
};

export const STAKE_LABELS: Record<Stake, string> = {
  negation: "a negation",
  number: "a number",
  name: "a name",
  remark: "words in round brackets",
  speaker: "another person's words",
};
const MOST_NAMED = 3;

const firstFew = (items: readonly string[]): readonly string[] =>
  items.length > MOST_NAMED
    ? [...items.slice(0, MOST_NAMED), `and ${items.length - MOST_NAMED} more`]
    : items;

/** The verdict, with what qualifies a "verbatim". */
export function verdictLabel(quote: CheckedQuote): string {
  if (quote.awaitsSource) return "Not checked";
  const caveats = [
    quote.verdict === "verbatim" && isTidied(quote) && "tidied",
    isUnconfirmed(quote) && "speaker not checked",
  ];
  return [VERDICT_LABELS[quote.verdict], ...caveats.filter(Boolean)].join(", ");
}

type PathMap = (path: string) => string;

const placeIn = ({ article, from, time }: Match, pathOf: PathMap): string =>
  `${pathOf(article.path)}:${from.line + 1}${time ? ` (${time})` : ""}`;

function describeDifference({ kind, quoted, source, stake, tidied }: Difference): string {
  const [ours, theirs] = [quoted, source].map((words) => `“${shorten(words, 60)}”`);
  if (kind === "stitched")
    return stake ? "it joins two people's words" : "it joins passages that lie apart";
  if (tidied) return `${theirs} is tidied away`;
  const what =
    { added: `${ours} is added`, cut: `${theirs} is cut` }[kind as string] ??
    `${ours} is ${theirs} in the source`;
  return stake ? `${what} (${STAKE_LABELS[stake]})` : what;
}

function describeFaults(
  { differences, elsewhere }: CheckedQuote,
  placeOf: (match: Match) => string,
): string {
  if (elsewhere) {
    const isTwoVoices = differences.some(({ stake }) => stake === "speaker");
    const what = isTwoVoices ? "it joins two people's words" : "it is stitched together";
    return `${what}, and “${shorten(elsewhere.text, 60)}” is from ${placeOf(elsewhere)}`;
  }
  const faults = differences.filter(isFault).sort((a, b) => Number(!a.stake) - Number(!b.stake));
  return firstFew(faults.map(describeDifference)).join("; ");
}

function describeTidying({ differences }: CheckedQuote): string {
  const dropped = differences
    .filter(({ tidied }) => tidied)
    .map(({ source }) => `“${shorten(source, 40)}”`);
  return dropped.length ? `, tidied of ${firstFew(unique(dropped)).join(", ")}` : "";
}

/** One or two sentences, which follow the verdict. */
export function describeFinding(
  quote: CheckedQuote,
  pathOf = (path: string): string => path,
): string {
  const { verdict, match, speakers, speaker, isFragment, isParaphrase } = quote;
  const placeOf = (passage: Match): string => placeIn(passage, pathOf);
  if (quote.awaitsSource) return "it was not checked, because a source is missing";
  if (verdict === "not-found" || !match) {
    const cause = isFragment
      ? "no source has these few words from this speaker"
      : "no source has these words";
    return match ? `${cause}. The nearest passage is at ${placeOf(match)}` : cause;
  }
  const contradiction = `gives these words to ${match.speaker ?? ""}, not ${speaker ?? ""}`;
  if (verdict === "other-speaker") return `${placeOf(match)} ${contradiction}`;
  const about = {
    same: "",
    other: `. The source ${contradiction}`,
    unchecked: ". The speaker could not be checked",
  }[speakers];
  if (verdict === "altered")
    return `${describeFaults(quote, placeOf)}. See ${placeOf(match)}${about}`;
  const caveat = isParaphrase ? ", which has the words in a paraphrase" : "";
  return `as in ${placeOf(match)}${caveat}${describeTidying(quote)}${about}`;
}

export function describeParaphrase(
  { closest, isSpeakerChecked, speaker }: Paraphrase,
  pathOf: PathMap = (path) => path,
): string {
  if (!closest) return `not verified. No passage${speaker ? ` by ${speaker}` : ""} is close to it`;
  const place = placeIn(closest, pathOf);
  return isSpeakerChecked
    ? `not verified. The closest passage by ${speaker ?? ""} is at ${place}`
    : `not verified. The closest passage is at ${place}, and its speaker could not be checked`;
}

const LEFT_OUT_AS: Record<OwnKind, string> = {
  version: "a version of this draft",
  draft: "a draft too",
  results: "a page of Newsmark's results",
};

/** A sentence for each of the draft's omissions, in their order. */
export function describeOmissions(
  { omissions, quotes }: CheckedDraft,
  pathOf: PathMap = (path) => path,
): string[] {
  const waiting = quotes.filter(({ awaitsSource }) => awaitsSource).length;
  const effect = waiting ? `, so ${count(waiting, "quote")} could not be checked` : "";
  return omissions.map(({ path, kind }) =>
    kind === "missing"
      ? `The source ${pathOf(path) || "folder"} is missing or cannot be read${effect}.`
      : `${pathOf(path)} was left out of the sources, because it is ${LEFT_OUT_AS[kind]}.`,
  );
}

/** What to show of the source in a difference. Nothing lies between one turn and the next. */
export const sourceSideOf = ({ kind, source }: Difference, longest: number): string =>
  kind === "stitched" && !source ? "(another speaker)" : shorten(source, longest);

/** In the style of `git diff --word-diff`: [-the source's words-] and {+the quote's+}. */
export function wordDiff(differences: readonly Difference[]): string {
  const show = (difference: Difference): string => {
    const [quoted, source] = [difference.quoted, sourceSideOf(difference, 200)];
    if (!isMarked(difference)) return quoted || (source && "…");
    return `${source && `[-${source}-]`}${quoted && `{+${quoted}+}`}`;
  };
  return differences.map(show).filter(Boolean).join(" ");
}

const OUTCOMES = [
  "confirmed",
  "verbatim with the speaker not checked",
  "altered",
  "other speaker",
  "not found",
  "not checked for want of a source",
  "accepted",
] as const;

function outcomeOf(quote: CheckedQuote): string {
  if (quote.awaitsSource && needsWork(quote)) return "not checked for want of a source";
  if (quote.verdict !== "verbatim")
    return needsWork(quote) ? VERDICT_LABELS[quote.verdict].toLowerCase() : "accepted";
  return isUnconfirmed(quote) ? "verbatim with the speaker not checked" : "confirmed";
}

export function summariseCheck(drafts: readonly CheckedDraft[]): string {
  const quotes = drafts.flatMap((draft) => draft.quotes);
  const parts = OUTCOMES.flatMap((outcome) => {
    const own = quotes.filter((quote) => outcomeOf(quote) === outcome);
    const tidied = own.filter((quote) => quote.verdict === "verbatim" && isTidied(quote)).length;
    return own.length ? `${own.length} ${outcome}${tidied ? ` (${tidied} tidied)` : ""}` : [];
  });
  const paraphrases = drafts.flatMap((draft) => draft.paraphrases).length;
  return [
    `${count(quotes.length, "quote")}${parts.length ? `: ${parts.join(", ")}` : ""}`,
    ...(paraphrases ? [`${count(paraphrases, "paraphrase")}, not verified`] : []),
    count(drafts.flatMap((draft) => draft.notes).length, "note"),
  ].join("; ");
}

export function describeNamelessTalk(
  { path, labels }: NamelessTalk,
  pathOf: PathMap = (own) => own,
): string {
  const cause = labels.length
    ? `is a transcript whose speakers have no names (${shorten(labels.join(", "), 80)})`
    : "looks like a transcript, but its speakers were not recognised";
  const remedy = labels.length
    ? "Say who they are with Name a Source's Speaker, in the editor"
    : "Start each turn with a name and a colon";
  return `${pathOf(path)} ${cause}, so it cannot confirm who said what. ${remedy}.`;
}

/** Among the sources that left a quote's speaker unchecked, each once. */
export function namelessTalkOf(drafts: readonly CheckedDraft[]): NamelessTalk[] {
  const all = drafts
    .flatMap(({ quotes }) => quotes)
    .filter(({ verdict, speakers }) => verdict !== "not-found" && speakers === "unchecked")
    .flatMap(({ match }) => match?.namelessTalk ?? []);
  return [...new Map(all.map((talk) => [talk.path, talk])).values()];
}
