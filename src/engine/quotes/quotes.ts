import type { Phrase, Quote, QuoteKind } from "../analysis";
import type { QuotePreset } from "../corrections/presets";
import { applyPresets } from "../corrections/quotePresets";
import { postOf } from "../names/roles";
import { furnitureAt, type Page, spanOf } from "../text/page";
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import { findHedge, findRelay } from "./qualifiers";
import type { Reading, Statement } from "./reading";
import { attribute } from "./speakers";
import { findStatements } from "./statements";

export function phraseAt(page: Page, run: Run): Phrase {
  const { start, end } = spanOf(page, run);
  return { start, end, text: page.text.slice(start, end) };
}

function kindOf(page: Page, { runs, marked }: Statement): QuoteKind {
  if (!marked.length) return "indirect";
  return runs.every(({ from, to }) => page.tokens.slice(from, to).every((token) => token.quoted || !isWord(token))) ? "direct" : "mixed";
}

/** An article's quotes. Speakers that the text only describes are added to the cast. */
export function findQuotes(reading: Reading, presets: readonly QuotePreset[]): Quote[] {
  const { page, cast } = reading;
  const { statements, decided } = applyPresets(page, findStatements(reading), presets);
  const chosen = new Map(
    [...decided].flatMap(([statement, { speaker }]) => (speaker === undefined ? [] : [[statement, speaker] as const])),
  );
  const attributions = attribute(reading, statements, chosen);
  const indexOf = new Map(cast.actors.map((actor, index) => [actor, index]));
  const speakers = new Set(attributions.flatMap(({ speaker }) => speaker ?? []));
  const posts = new Map([...speakers].map((actor) => [actor, postOf(page, cast, actor)]));
  const phrase = (run: Run | undefined): Phrase | undefined => run && phraseAt(page, run);
  return statements.map((statement, i): Quote => {
    const { speaker, confidence, candidates, source, evidence } = attributions[i];
    const preset = decided.get(statement);
    const status = preset?.verdict === "confirmed" || preset?.verdict === "corrected" ? preset.verdict : "automatic";
    const optional = {
      ...(speaker && posts.get(speaker)),
      hedge: phrase(findHedge(page, statement)),
      relay: phrase(findRelay(reading, statement)),
      furniture: furnitureAt(page, statement.runs[0].from),
      note: preset?.note,
    };
    return {
      kind: kindOf(page, statement),
      spans: statement.runs.map((run) => phraseAt(page, run)),
      marked: statement.marked.map((run) => spanOf(page, run)),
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
