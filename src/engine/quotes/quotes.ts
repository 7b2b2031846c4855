import type { Phrase, Quote, QuoteKind } from "../analysis";
import type { PlacedQuote } from "../corrections/placement";
import { applyDecisions } from "../corrections/quoteDecisions";
import { postOf } from "../names/roles";
import { furnitureAt, type Page, partsInFile, spanOf } from "../text/page";
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import { findHedge, findRelay } from "./qualifiers";
import type { Reading, Statement } from "./reading";
import { attribute } from "./speakers";
import { findStatements } from "./statements";
import type { Turn } from "./unmarked/transcript";
import { wordingOf } from "./wording";

export function phraseAt(page: Page, run: Run): Phrase {
  const { start, end } = spanOf(page, run);
  return { start, end, text: page.text.slice(start, end) };
}

function kindOf(page: Page, { runs, marked }: Statement): QuoteKind {
  if (!marked.length) return "indirect";
  const ownWords = new Set(marked.map(({ from, to }) => `${from} ${to}`));
  const isOwn = ({ from, to }: Run): boolean =>
    ownWords.has(`${from} ${to}`) ||
    page.tokens.slice(from, to).every((token) => token.quoted || !isWord(token));
  return runs.every(isOwn) ? "direct" : "mixed";
}

/** An article's quotes. Speakers that the text only describes are added to the cast. */
export function findQuotes(
  reading: Reading,
  turns: readonly Turn[],
  placed: readonly PlacedQuote[],
): Quote[] {
  const { page, cast } = reading;
  const { statements, decided } = applyDecisions(page, findStatements(reading, turns), placed);
  const chosen = new Map(
    [...decided].flatMap(([statement, { speaker }]) =>
      speaker === undefined ? [] : [[statement, speaker] as const],
    ),
  );
  const attributions = attribute(reading, statements, chosen);
  const indexOf = new Map(cast.actors.map((actor, index) => [actor, index]));
  const speakers = new Set(attributions.flatMap(({ speaker }) => speaker ?? []));
  const posts = new Map([...speakers].map((actor) => [actor, postOf(page, cast, actor)]));
  const phrase = (run: Run | undefined): Phrase | undefined => run && phraseAt(page, run);
  return statements.map((statement, i): Quote => {
    const { speaker, coSpeakers, confidence, candidates, source, evidence } = attributions[i];
    const preset = decided.get(statement);
    const status =
      preset?.verdict === "confirmed" || preset?.verdict === "corrected"
        ? preset.verdict
        : "automatic";
    const optional = {
      ...(speaker && posts.get(speaker)),
      hedge: phrase(findHedge(page, statement)),
      relay: phrase(findRelay(reading, statement)),
      furniture: furnitureAt(page, statement.runs[0].from),
      note: preset?.note,
      time: statement.time,
      coSpeakers: coSpeakers.length && coSpeakers.flatMap((actor) => indexOf.get(actor) ?? []),
    };
    const kind = kindOf(page, statement);
    const inFile = (runs: readonly Run[]): Run[] => runs.flatMap((run) => partsInFile(page, run));
    return {
      kind,
      statement: wordingOf(page, statement, kind),
      spans: inFile(statement.runs).map((run) => phraseAt(page, run)),
      marked: inFile(statement.marked).map((run) => spanOf(page, run)),
      cue: phrase(statement.cue) ?? null,
      source: phrase(source) ?? null,
      speaker: (speaker && indexOf.get(speaker)) ?? null,
      confidence: Math.round(confidence * 100) / 100,
      candidates: candidates.flatMap((actor) => indexOf.get(actor) ?? []),
      evidence: status === "corrected" && chosen.has(statement) ? "set by hand" : evidence,
      status,
      ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
    };
  });
}
