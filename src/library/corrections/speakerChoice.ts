/** What is stored when a user picks a quote's speaker. */
import type { Entity } from "../../engine/analysis";
import type { QuoteCorrection, Speaker } from "../../engine/corrections/placement";
import type { Article, Citation } from "../article";
import type { Identity } from "../identities";

/** Either a verdict, with or without a speaker, or a note. */
export type Decision = Pick<QuoteCorrection, "verdict" | "speaker" | "note"> & {
  /** The id of the identity that was picked, which the speaker's name alone may not reach. */
  readonly identity?: string;
};

/**
 * The name is that of the article's `own` entity, which later renames and merges then apply to.
 * But a lone surname gives way to the full name that the user saw, since the surname may later be
 * taken for someone else's.
 */
export function speakerFor(identity: Identity, own?: Entity): Speaker {
  const title = identity.titles.at(0);
  if (!own) return { type: identity.type, name: identity.name, written: identity.name, title };
  const isSurname = own.type === "person" && !own.name.includes(" ") && !identity.corrected;
  return { type: own.type, name: isSurname ? identity.name : own.name, written: own.name, title };
}

export function confirmation({ analysis }: Article, { quote, speaker }: Citation): Decision {
  if (!speaker || quote.speaker === null) return { verdict: "confirmed", speaker: null };
  return { verdict: "confirmed", speaker: speakerFor(speaker, analysis.entities[quote.speaker]) };
}
