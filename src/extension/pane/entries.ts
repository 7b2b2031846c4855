import { caveats, count, describeCodes, describePost, KIND_LABELS } from "../../formats/plainText";
import { type Citation, outletOf, speakerNames, spotOf } from "../../library/article";
import { isDoubtful } from "../../library/doubt";
import type { Filter } from "../../library/filter";
import { canBeCutShort, lineOf } from "../../library/sentences";
import type { Entry } from "../../webview/paneMessages";

const STATUS_MARKS = { automatic: "", confirmed: "✓ confirmed", corrected: "✎ corrected" };

const joined = (parts: readonly (string | false | undefined)[]): string =>
  parts.filter(Boolean).join(" · ");

/** `filter` is that of the list. Where it names the one speaker, the byline need not. */
export function entryOf(citation: Citation, filter: Filter, coder?: string): Entry {
  const { id, article, quote, echo, coSpeakers } = citation;
  const hedges = caveats(quote).filter((caveat) => !/paraphrase|doubtful/.test(caveat));
  const speaker = speakerNames(citation);
  const isSpeakerPlain = filter.speakers?.length === 1 && !coSpeakers.length;
  const post = coSpeakers.length ? "" : describePost(quote);
  return {
    id,
    spot: spotOf(article, quote.spans[0]),
    line: lineOf(citation),
    canBeCutShort: canBeCutShort(citation),
    speaker,
    byline: joined([
      !isSpeakerPlain && speaker,
      STATUS_MARKS[quote.status],
      ...hedges,
      outletOf(article),
      article.published ?? article.date,
    ]),
    doubts: joined([
      isDoubtful(quote) && `Attribution doubtful: ${Math.round(quote.confidence * 100)}% sure`,
      echo?.disputed && "Outlets give these words to different people",
    ]),
    details: [
      [speaker, post].filter(Boolean).join(", "),
      joined([
        KIND_LABELS[quote.kind],
        article.publisher && article.title,
        echo && `also in ${count(echo.articles - 1, "other article")}`,
      ]),
    ],
    note: quote.note,
    codes: describeCodes(citation, coder ?? ""),
    evidence: quote.evidence,
    hasVersions: !!echo,
    isConfirmed: quote.status === "confirmed",
  };
}
