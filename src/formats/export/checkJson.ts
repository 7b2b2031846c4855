/** A check's results, and a search's, as their JSON has them. */
import { outletOf } from "../../library/article";
import type { CheckedDraft } from "../../library/check/draft";
import type { Quotation } from "../../library/check/find";
import type { Match } from "../../library/check/match";
import { isTidied } from "../../library/check/verdict";
import type { CheckResult, FoundQuotation, SourcePassage } from "../annotations";
import { describeFinding } from "../checkText";

/** Gives a source's path as the reader of the result should see it. */
type PathMap = (path: string) => string;

function wireMatch(
  { article, codePoints, from, text, before, after, speaker, evidence, time }: Match,
  pathOf: PathMap,
): SourcePassage {
  const { publisher: outlet, published } = article;
  const place = { line: from.line + 1, column: from.character + 1 };
  return {
    path: pathOf(article.path),
    ...codePoints,
    ...place,
    text,
    before,
    after,
    speaker: speaker ?? null,
    evidence,
    time,
    outlet,
    published,
  };
}

export function toCheckResult(drafts: readonly CheckedDraft[], pathOf: PathMap): CheckResult {
  const quotes = drafts.flatMap(({ path, quotes: own }) =>
    own.map((quote) => ({
      path,
      ...quote.codePoints,
      line: quote.from.line + 1,
      column: quote.from.character + 1,
      text: quote.words,
      speaker: quote.speaker ?? null,
      verdict: quote.verdict,
      serious: quote.verdict === "altered" && quote.differences.some(({ stake }) => stake),
      tidied: quote.verdict !== "not-found" && isTidied(quote),
      speakerChecked: quote.verdict !== "not-found" && quote.speakers !== "unchecked",
      message: describeFinding(quote, pathOf),
      match: quote.match && quote.verdict !== "not-found" ? wireMatch(quote.match, pathOf) : null,
      nearest:
        quote.match && quote.verdict === "not-found" ? wireMatch(quote.match, pathOf) : undefined,
      elsewhere: quote.elsewhere && wireMatch(quote.elsewhere, pathOf),
      differences: [...quote.differences],
      accepted: quote.accepted,
    })),
  );
  const notes = drafts.flatMap(({ path, notes: own }) =>
    own.map(({ codePoints, from, rule, message }) => ({
      path,
      ...codePoints,
      line: from.line + 1,
      column: from.character + 1,
      rule,
      message,
    })),
  );
  return { version: 1, quotes, notes };
}

export const toFoundQuotation = ({
  match,
  closeness,
  differences,
  carriers,
}: Quotation): FoundQuotation => ({
  match: wireMatch(match, (path) => path),
  closeness: Math.round(closeness * 100) / 100,
  differences: [...differences],
  articles: carriers.map(({ article, speaker, from }) => ({
    path: article.path,
    line: from.line + 1,
    outlet: article.outlet && outletOf(article),
    published: article.published,
    speaker: speaker ?? null,
  })),
});
