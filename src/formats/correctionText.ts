/** Corrections in words, for lists and messages. */
import { oneLine } from "../engine/text/words";
import type { LostArticle } from "../library/corrections/assignment";
import type { Correction, Entry } from "../library/corrections/entries";
import type { Disagreement } from "../library/corrections/ledger";
import { count, shorten } from "./plainText";

const A_TYPE = { person: "a person", place: "a place", organization: "an organization" };

/** What a correction is about. */
export function subjectOf(correction: Correction): string {
  if (correction.kind === "identity") return correction.from.name;
  return shorten(
    correction.kind === "name"
      ? correction.anchor.exact
      : correction.anchors.map(({ exact }) => exact).join(" "),
    60,
  );
}

/** What a correction decides. */
export function decisionOf(correction: Correction): string {
  if (correction.kind === "identity") return `is ${correction.to.name}`;
  if (correction.kind === "name") {
    const type = correction.type ? A_TYPE[correction.type] : "not a name";
    return correction.scope === "article" ? `${type}, throughout` : type;
  }
  const { verdict, speaker, note = "" } = correction;
  if (!verdict) return `note: ${shorten(oneLine(note), 60)}`;
  if (verdict === "rejected") return "not a quote";
  if (speaker === undefined) return "marked as a quote";
  return `${verdict === "confirmed" ? "confirmed as" : "set to"} ${speaker?.name ?? "unknown speaker"}`;
}

export function describeEntry(entry: Entry): string {
  if (entry.kind === "removal") return "a removal";
  if (entry.kind === "move") return `the move of ${entry.from} to ${entry.article.path}`;
  if (entry.kind === "identity") return `${subjectOf(entry)} ${decisionOf(entry)}`;
  return `“${subjectOf(entry)}” ${decisionOf(entry)}`;
}

export const describeDisagreement = ({ applied, overruled }: Disagreement): string =>
  `two corrections disagree. The later applies (${describeEntry(applied)}), and not the earlier (${describeEntry(overruled)})`;

export function describeLoss({ path, candidates, corrections }: LostArticle): string {
  const cause = candidates.length
    ? `has moved, and could be ${candidates.join(" or ")}; choose under Needs Attention`
    : "is gone";
  return `${path}: ${count(corrections.length, "correction")} not applied, since the article ${cause}`;
}
