/** A check's results, and a search's, as their JSON has them. */
import { outletOf } from "../../library/article";
import type { CheckedDraft } from "../../library/check/draft";
import type { Quotation } from "../../library/check/find";
import type { Extent, Match } from "../../library/check/match";
import { isTidied } from "../../library/check/verdict";
import type { CheckResult, FilePlace, FoundQuotation, SourcePassage } from "../annotations";
import {
  describeFinding,
  describeNamelessTalk,
  namelessTalkOf,
  describeOmissions,
  describeParaphrase,
} from "../checkText";

/** Gives a source's path as the reader of the result should see it. */
type PathMap = (path: string) => string;

const placeOf = (path: string, { codePoints, from }: Extent): FilePlace => ({
  path,
  ...codePoints,
  line: from.line + 1,
  column: from.character + 1,
});

function wireMatch(match: Match, pathOf: PathMap): SourcePassage {
  const { article, text, before, after, speaker, evidence, time } = match;
  const { publisher: outlet, published } = article;
  return {
    ...placeOf(pathOf(article.path), match),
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
      ...placeOf(path, quote),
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
    own.map((note) => ({
      ...placeOf(path, note),
      rule: note.rule,
      message: note.message,
    })),
  );
  const paraphrases = drafts.flatMap(({ path, paraphrases: own }) =>
    own.map((one) => ({
      ...placeOf(path, one),
      text: one.words,
      speaker: one.speaker ?? null,
      message: describeParaphrase(one, pathOf),
      closest: one.closest ? wireMatch(one.closest, pathOf) : null,
      speakerChecked: one.isSpeakerChecked,
    })),
  );
  const omitted = drafts.flatMap((draft) => {
    const messages = describeOmissions(draft, pathOf);
    return draft.omissions.map(({ path, kind }, i) => ({
      path: draft.path,
      source: pathOf(path),
      kind,
      message: messages[i],
    }));
  });
  const warnings = namelessTalkOf(drafts).map((talk) => ({
    source: pathOf(talk.path),
    message: describeNamelessTalk(talk, pathOf),
  }));
  return { version: 1, quotes, paraphrases, omitted, warnings, notes };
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
