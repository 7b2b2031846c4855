/** A check's findings in words. */
import type { Difference, Stake } from "../library/check/differences";
import { isFault } from "../library/check/differences";
import { type CheckedDraft, type CheckedQuote, needsWork } from "../library/check/draft";
import type { Match } from "../library/check/match";
import { type Verdict, VERDICTS } from "../library/check/verdict";
import { count, shorten } from "./plainText";

export const VERDICT_LABELS: Record<Verdict, string> = {
  verbatim: "Verbatim",
  altered: "Altered",
  "other-speaker": "Other speaker",
  "not-found": "Not found",
};

export const STAKE_LABELS: Record<Stake, string> = {
  negation: "a negation",
  number: "a number",
  name: "a name",
};
const MOST_NAMED = 3;

function describeDifference({ kind, quoted, source, stake }: Difference): string {
  const [ours, theirs] = [quoted, source].map((words) => `“${shorten(words, 60)}”`);
  if (kind === "stitched") return "it joins passages that lie apart";
  const what =
    { added: `${ours} is added`, cut: `${theirs} is cut` }[kind as string] ??
    `${ours} is ${theirs} in the source`;
  return stake ? `${what} (${STAKE_LABELS[stake]})` : what;
}

function describeFaults(
  { differences, elsewhere }: CheckedQuote,
  placeOf: (match: Match) => string,
): string {
  if (elsewhere)
    return (
      "it is stitched together, " +
      `and “${shorten(elsewhere.text, 60)}” is from ${placeOf(elsewhere)}`
    );
  const faults = differences.filter(isFault).sort((a, b) => Number(!a.stake) - Number(!b.stake));
  const more = faults.length > MOST_NAMED ? [`and ${faults.length - MOST_NAMED} more`] : [];
  return [...faults.slice(0, MOST_NAMED).map(describeDifference), ...more].join("; ");
}

/** One or two sentences, which follow the verdict. */
export function describeFinding(
  quote: CheckedQuote,
  pathOf = (path: string): string => path,
): string {
  const { verdict, match, speakers, speaker, isFragment, isParaphrase } = quote;
  const placeOf = ({ article, from, time }: Match): string =>
    `${pathOf(article.path)}:${from.line + 1}${time ? ` (${time})` : ""}`;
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
  return (
    "as in " +
    `${placeOf(match)}${isParaphrase ? ", which has the words in a paraphrase" : ""}${about}`
  );
}

/** In the style of `git diff --word-diff`: [-the source's words-] and {+the quote's+}. */
export function wordDiff(differences: readonly Difference[]): string {
  const show = (difference: Difference): string => {
    const { quoted, source } = difference;
    if (!isFault(difference)) return quoted || (source && "…");
    return `${source && `[-${shorten(source, 200)}-]`}${quoted && `{+${quoted}+}`}`;
  };
  return differences.map(show).filter(Boolean).join(" ");
}

export function summariseCheck(drafts: readonly CheckedDraft[]): string {
  const quotes = drafts.flatMap((draft) => draft.quotes);
  const open = quotes.filter((quote) => quote.verdict === "verbatim" || needsWork(quote));
  const counts = [
    ...VERDICTS.map(
      (verdict) =>
        [
          open.filter((quote) => quote.verdict === verdict).length,
          VERDICT_LABELS[verdict].toLowerCase(),
        ] as const,
    ),
    [quotes.length - open.length, "accepted"] as const,
  ];
  const parts = counts.filter(([number]) => number).map((part) => part.join(" "));
  const notes = drafts.flatMap((draft) => draft.notes).length;
  return (
    `${count(quotes.length, "quote")}${parts.length ? `: ${parts.join(", ")}` : ""}; ` +
    `${count(notes, "note")}`
  );
}
