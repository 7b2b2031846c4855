/** What a hover says about a draft's quotes and paraphrases. */
import {
  describeFinding,
  describeParaphrase,
  sourceSideOf,
  verdictLabel,
} from "../../formats/checkText";
import { shorten } from "../../formats/plainText";
import { type Difference, isMarked } from "../../library/check/differences";
import { type CheckedQuote, isUnconfirmed, needsWork } from "../../library/check/draft";
import type { Match } from "../../library/check/match";
import type { Paraphrase } from "../../library/check/paraphrases";
import { commandLink, escapeMarkdown as text, paragraphs, row } from "../markup";
import { isNameless } from "./naming";

/** A place in a draft. Without one, a command means the cursor. */
export interface Place {
  readonly uri?: string;
  readonly line?: number;
  readonly character?: number;
}

function differenceText(difference: Difference): string {
  const [quoted, source] = [difference.quoted, sourceSideOf(difference, 200)].map(text);
  if (!isMarked(difference)) return quoted;
  return [source && `~~${source}~~`, quoted && `**${quoted}**`].filter(Boolean).join(" ");
}

const passageText = (match: Match): string =>
  paragraphs(
    `> ${text(match.before)} **${text(shorten(match.wording, 600))}** ${text(match.after)}`,
    row(
      text(match.speaker ?? "Speaker not known"),
      match.time && `at ${text(match.time)}`,
      text(match.evidence ?? ""),
    ),
  );

export function quoteText(quote: CheckedQuote, place: Place): string {
  const { match, differences, accepted } = quote;
  const sign = needsWork(quote) || isUnconfirmed(quote) ? "⚠" : "✓";
  return paragraphs(
    `${sign} **${verdictLabel(quote)}**: ${text(describeFinding(quote))}`,
    differences.some(isMarked) && differences.map(differenceText).filter(Boolean).join(" "),
    match && passageText(match),
    accepted !== undefined && text(`Accepted as it is. ${accepted}`),
    row(
      match && commandLink("Copy the source's wording", "copySourceWording", place),
      needsWork(quote) && commandLink("Accept as it is", "acceptQuote", place),
      isNameless(quote) && commandLink("Say who this speaker is", "nameSourceSpeaker", place),
    ),
  );
}

export const paraphraseText = (paraphrase: Paraphrase): string =>
  paragraphs(
    `**Paraphrase**: ${text(describeParaphrase(paraphrase))}`,
    paraphrase.closest && passageText(paraphrase.closest),
  );
