import type { Phrase, Quote, QuoteKind } from "../analysis";
import type { PlacedQuote } from "../corrections/placement";
import { applyDecisions } from "../corrections/quoteDecisions";
import { furnitureAt, type Page, partsInFile, spanOf } from "../text/page";
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import { type Calibration, calibrated } from "./confidence";
import { findHedge } from "./hedge";
import type { Context, Statement } from "./context";
import { attribute } from "./speakers";
import { directWording, sentenceOf } from "./wording";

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
  context: Context,
  found: readonly Statement[],
  placed: readonly PlacedQuote[],
  calibration: Calibration,
): Quote[] {
  const { page, cast, posts } = context;
  const { statements, decided } = applyDecisions(page, found, placed);
  const chosen = new Map(
    [...decided].flatMap(([statement, { speaker }]) =>
      speaker === undefined ? [] : [[statement, speaker] as const],
    ),
  );
  const attributions = attribute(context, statements, chosen);
  const indexOf = new Map(cast.actors.map((actor, index) => [actor, index]));
  const phrase = (run: Run | undefined): Phrase | undefined => run && phraseAt(page, run);
  return statements.map((statement, i): Quote => {
    const { speaker, partner, chance, candidates, source, evidence } = attributions[i];
    const preset = decided.get(statement);
    const status =
      preset?.verdict === "confirmed" || preset?.verdict === "corrected"
        ? preset.verdict
        : "automatic";
    const optional = {
      role: speaker && posts.get(speaker)?.role,
      affiliation: speaker && posts.get(speaker)?.affiliation,
      hedge: phrase(findHedge(page, statement)),
      relay: phrase(statement.relay),
      furniture: furnitureAt(page, statement.runs[0].from),
      note: preset?.note,
      time: statement.time,
      coSpeakers: partner && [indexOf.get(partner)],
    };
    const confidence = statement.signature
      ? chance
      : calibrated(chance * statement.chance, calibration);
    const kind = kindOf(page, statement);
    const inFile = (runs: readonly Run[]): Run[] => runs.flatMap((run) => partsInFile(page, run));
    const runs = inFile(statement.runs);
    const sentence = sentenceOf(page, { runs, cue: statement.cue, source }, kind);
    return {
      kind,
      statement: kind === "direct" ? directWording(page, statement.marked) : sentence.text,
      sentence,
      spans: runs.map((run) => phraseAt(page, run)),
      marked: inFile(statement.marked).map((run) => spanOf(page, run)),
      cue: phrase(statement.cue) ?? null,
      source: phrase(source) ?? null,
      speaker: (speaker && indexOf.get(speaker)) ?? null,
      confidence: chosen.has(statement) ? 1 : Math.round(confidence * 100) / 100,
      candidates: candidates.flatMap((actor) => indexOf.get(actor) ?? []),
      evidence: status === "corrected" && chosen.has(statement) ? "set by hand" : evidence,
      status,
      ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
    };
  });
}
