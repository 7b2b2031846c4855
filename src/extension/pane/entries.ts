import { caveats, count, describePost, KIND_LABELS } from "../../formats/plainText";
import { type Citation, outletOf, speakerNames, spotOf } from "../../library/article";
import { isDoubtful } from "../../library/doubt";
import type { Entry } from "../../webview/paneMessages";

const STATUS_MARKS = { automatic: "", confirmed: "✓ confirmed", corrected: "✎ corrected" };

export function entryOf(citation: Citation): Entry {
  const { id, article, quote, echo } = citation;
  const joined = (parts: readonly (string | false | undefined)[]): string =>
    parts.filter(Boolean).join(" · ");
  const hedges = caveats(quote).filter((caveat) => !/paraphrase|doubtful/.test(caveat));
  return {
    id,
    spot: spotOf(article, quote.spans[0]),
    statement: quote.statement,
    isParaphrase: quote.kind === "indirect",
    speaker: speakerNames(citation),
    role: citation.coSpeakers.length ? "" : describePost(quote),
    source: joined([
      outletOf(article),
      article.published ?? article.date,
      article.publisher && article.title,
    ]),
    facts: joined([KIND_LABELS[quote.kind], ...hedges, STATUS_MARKS[quote.status]]),
    evidence: quote.evidence,
    doubts: joined([
      isDoubtful(quote) && `Speaker doubtful: ${Math.round(quote.confidence * 100)}% sure`,
      echo?.disputed && "Outlets give these words to different people",
    ]),
    echo: echo && `also in ${count(echo.articles - 1, "other article")}`,
    note: quote.note,
    isConfirmed: quote.status === "confirmed",
  };
}
