/** Which corrections of an article's text are about the same thing. */
import type { Placement } from "../../engine/analysis";
import type { AnchorText } from "../../engine/corrections/anchors";
import {
  type NameCorrection,
  type QuoteCorrection,
  spansOf,
  type TextCorrection,
} from "../../engine/corrections/placement";
import { overlap, type Span } from "../../engine/text/span";
import { wordKeys } from "../../engine/text/words";
import { namingKey } from "../aliases";
import { type ArticleRef, type Correction, type NewEntry, removalOf } from "./entries";
import type { Disagreement } from "./ledger";

type Decision = NameCorrection | QuoteCorrection;
type Made = Correction & TextCorrection;

interface Placed<T extends Decision> {
  readonly decision: T;
  readonly spans: readonly Span[];
}

/** Decisions on different topics combine. */
function topicOf(decision: Decision): string {
  if (decision.kind === "quote") return decision.verdict ? "verdict" : "note";
  return decision.scope === "here" ? "name" : `name ${wordKeys(decision.anchor.exact).join(" ")}`;
}

/** Undefined for one that only says "this is a quote". */
function answerOf(decision: Decision): string | undefined {
  if (decision.kind === "name") return String(decision.type);
  if (!decision.verdict) return decision.note;
  if (decision.verdict === "rejected") return decision.verdict;
  return decision.speaker === null ? "unknown" : decision.speaker && namingKey(decision.speaker);
}

function differ(a: Decision, b: Decision): boolean {
  const answers = [answerOf(a), answerOf(b)];
  return (
    answers[0] !== answers[1] && (!answers.includes(undefined) || answers.includes("rejected"))
  );
}

const spansAllOf = (later: Placed<Decision>, earlier: Placed<Decision>): boolean =>
  earlier.spans.length > 0 &&
  earlier.spans.every((span) => later.spans.some((other) => overlap(span, other)));

const covers = (later: Placed<Decision>, earlier: Placed<Decision>): boolean =>
  spansAllOf(later, earlier) && topicOf(later.decision) === topicOf(earlier.decision);

const noteOf = (decision: Decision): string | undefined =>
  decision.kind === "quote" && !decision.verdict ? decision.note : undefined;

/** The rejection that hides a note, where its maker had not seen that note. */
function rejectionHiding(noted: Placed<Made>, placed: readonly Placed<Made>[]): Made | undefined {
  const note = noteOf(noted.decision);
  if (!note) return undefined;
  const last = placed.findLast(
    (other) => topicOf(other.decision) === "verdict" && spansAllOf(other, noted),
  )?.decision;
  const isHidden = last?.kind === "quote" && last.verdict === "rejected";
  return isHidden && !last.notesSeen?.includes(note) ? last : undefined;
}

/**
 * The entry for a decision. It supersedes those of the article's corrections that it answers anew.
 * An empty note removes a note.
 */
export function entriesFor(
  decision: Decision,
  article: ArticleRef,
  text: AnchorText,
  made: readonly Made[],
): NewEntry[] {
  const own = { decision, spans: spansOf(decision, text) };
  const here = made
    .map((earlier) => ({ decision: earlier, spans: spansOf(earlier, text) }))
    .filter((earlier) => spansAllOf(own, earlier));
  const replaced = here.filter((earlier) => covers(own, earlier)).map((one) => one.decision);
  const entry = { ...decision, article, supersedes: replaced.map(({ id }) => id) };
  if (entry.kind === "name") return [entry];
  if (!entry.verdict && !entry.note) return replaced.length ? [removalOf(replaced)] : [];
  const notesSeen = here.flatMap((earlier) => noteOf(earlier.decision) ?? []);
  if (entry.verdict === "rejected" && notesSeen.length) return [{ ...entry, notesSeen }];
  const last = replaced.at(-1);
  const keepsSpeaker =
    entry.verdict === "corrected" && entry.speaker === undefined && last?.kind === "quote";
  return [keepsSpeaker ? { ...entry, speaker: last.speaker } : entry];
}

/** Among one article's corrections, in the order made. */
export function disagreementsIn(
  made: readonly Made[],
  placements: readonly Placement[],
): Disagreement[] {
  const spansById = new Map(placements.map(({ id, spans }) => [id, spans]));
  const placed = made.map((decision) => ({ decision, spans: spansById.get(decision.id) ?? [] }));
  return placed.flatMap((earlier) => {
    const latest = placed.findLast((other) => covers(other, earlier));
    const isOverruled = latest && differ(latest.decision, earlier.decision);
    const applied = isOverruled ? latest.decision : rejectionHiding(earlier, placed);
    return applied ? [{ applied, overruled: earlier.decision }] : [];
  });
}

/** Ends a disagreement in favour of one of its sides. */
export const settlement = (
  { applied, overruled }: Disagreement,
  kept: Disagreement["applied"],
): NewEntry => ({
  ...kept,
  supersedes: [applied.id, overruled.id],
});
