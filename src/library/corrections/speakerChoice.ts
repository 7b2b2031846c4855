/** What is stored when a user picks a quote's speaker. */
import type { QuoteCorrection, Speaker } from "../../engine/corrections/presets";
import type { Article } from "../article";
import type { Identity } from "../identities";
import { entityOf } from "../linkage/member";
import type { Citation } from "../library";

/** Either a verdict, with or without a speaker, or a note. */
export type Decision = Pick<QuoteCorrection, "verdict" | "speaker" | "note">;

/**
 * The name is the article's own, which later renames and merges then apply to.
 * But a lone surname gives way to the full name that the user saw, since the surname may later be taken for someone else's.
 */
export function speakerFor(identity: Identity, article?: Article, entity?: number): Speaker {
  const member = identity.members.find(
    (one) => one.article === article && one.entity === (entity ?? one.entity),
  );
  const own = member && entityOf(member);
  const title = identity.titles.at(0);
  if (!own) return { type: identity.type, name: identity.name, written: identity.name, title };
  const isSurname = own.type === "person" && !own.name.includes(" ") && !identity.corrected;
  return { type: own.type, name: isSurname ? identity.name : own.name, written: own.name, title };
}

export function confirmation({ article, quote, speaker }: Citation): Decision {
  return {
    verdict: "confirmed",
    speaker: speaker && quote.speaker !== null ? speakerFor(speaker, article, quote.speaker) : null,
  };
}
