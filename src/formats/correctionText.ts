/** Corrections in words, for lists and messages. */
import { unique } from "../engine/collections";
import type { QuoteCorrection } from "../engine/corrections/placement";
import { oneLine } from "../engine/text/words";
import type { LostArticle } from "../library/corrections/assignment";
import type { Correction, Entry } from "../library/corrections/entries";
import type { Effect } from "../library/corrections/history";
import type { Disagreement } from "../library/corrections/ledger";
import { count, shorten } from "./plainText";

const A_TYPE = { person: "a person", place: "a place", organization: "an organization" };

const oneOrMany = (names: readonly string[], noun: string): string =>
  unique(names).length === 1 ? names[0] : count(unique(names).length, noun);

/** What a correction is about. */
export function subjectOf(correction: Correction): string {
  switch (correction.kind) {
    case "name":
      return shorten(correction.anchor.exact, 60);
    case "quote":
    case "code":
    case "sampled":
      return shorten(correction.anchors.map(({ exact }) => exact).join(" "), 60);
    case "acceptance":
      return shorten(correction.words, 60);
    case "identity": {
      const { name, career, serial } = correction.from;
      return career || serial ? `${name} (${career ?? "a namesake"})` : name;
    }
    case "outlet":
      return correction.from;
    case "sources":
      return correction.draft;
    case "details":
      return oneOrMany(
        correction.rows.map(({ path }) => path || "the folder"),
        "path",
      );
    case "categories":
      return oneOrMany(
        correction.rows.map(({ speaker }) => speaker.name),
        "speaker",
      );
  }
}

function verdictOf({ verdict, speaker, note = "" }: QuoteCorrection): string {
  if (!verdict) return `note: ${shorten(oneLine(note), 60)}`;
  if (verdict === "rejected") return "not a quote";
  if (speaker === undefined) return "marked as a quote";
  return (
    `${verdict === "confirmed" ? "confirmed as" : "set to"} ` +
    `${speaker?.name ?? "unknown speaker"}`
  );
}

/** What a correction decides. */
export function decisionOf(correction: Correction): string {
  switch (correction.kind) {
    case "name": {
      const type = correction.type ? A_TYPE[correction.type] : "not a name";
      return correction.scope === "article" ? `${type}, throughout` : type;
    }
    case "quote":
      return verdictOf(correction);
    // The value is left out, since another coder may be looking.
    case "code":
      return `${correction.settles ? "settled" : "coded"} for ${correction.variable} by ${correction.coder}`;
    case "sampled":
      return `reviewed in the sample with seed ${correction.draw.seed}`;
    case "acceptance":
      return `accepted as it is in ${correction.draft}`;
    case "identity": {
      const { from, to } = correction;
      return to.serial && to.name === from.name ? `is one particular ${to.name}` : `is ${to.name}`;
    }
    case "outlet":
      return `is ${correction.to}`;
    case "sources":
      return `is checked against ${oneOrMany(
        correction.sources.map((path) => path || "the folder"),
        "source",
      )}`;
    case "details": {
      const stated = correction.rows.map(({ outlet, date }) =>
        [outlet, date].filter(Boolean).join(", "),
      );
      return `set to ${oneOrMany(stated.filter(Boolean), "value") || "what the articles say"}`;
    }
    case "categories":
      return `set to ${oneOrMany(
        correction.rows.map(({ category, value }) => `${category}: ${value || "none"}`),
        "value",
      )}`;
  }
}

/** Whether a correction's subject is words from a text. */
export const isAboutWords = ({ kind }: Correction): boolean =>
  ["name", "quote", "acceptance", "code", "sampled"].includes(kind);

export function describeEntry(entry: Entry): string {
  if (entry.kind === "removal") return "a removal";
  if (entry.kind === "move") return `the move of ${entry.from} to ${entry.article.path}`;
  const subject = isAboutWords(entry) ? `“${subjectOf(entry)}”` : subjectOf(entry);
  return `${subject} ${decisionOf(entry)}`;
}

export const describeDisagreement = ({ applied, overruled }: Disagreement): string =>
  `two corrections disagree. One applies (${describeEntry(applied)}), ` +
  `and not the other (${describeEntry(overruled)})`;

export function describeLoss({ path, candidates, corrections }: LostArticle): string {
  const cause = candidates.length
    ? `has moved, and could be ${candidates.join(" or ")}; choose under Needs Attention`
    : "is gone";
  return (
    `${path}: ${count(corrections.length, "correction")} not applied, ` +
    `since the article ${cause}`
  );
}

/** What a step did, for undo and redo. */
export function describeEffect({ added, replaced }: Effect<unknown>): string {
  const isRemoval = !added.length || (added[0].kind === "removal" && replaced.length > 0);
  if (!isRemoval) return describeEntry(added[0]);
  return `removing ${describeEntry(replaced.find(({ kind }) => kind !== "removal") ?? replaced[0])}`;
}
