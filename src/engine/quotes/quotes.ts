import type { Phrase, Quote, QuoteKind } from "../analysis";
import { maxBy, sum } from "../collections";
import type { QuotePreset } from "../corrections/presets";
import { furnitureAt, type Page, spanOf } from "../text/page";
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import { findHedge, findRelay } from "./qualifiers";
import type { Reading, Statement } from "./reading";
import { attribute } from "./speakers";
import { findStatements } from "./statements";

const common = (as: readonly Run[], bs: readonly Run[]): number =>
  sum(as.flatMap((a) => bs.map((b) => Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from)))));

export function phraseAt(page: Page, run: Run): Phrase {
  const { start, end } = spanOf(page, run);
  return { start, end, text: page.text.slice(start, end) };
}

/** The quotations within the runs that a user marked, cut to them. */
function markedWithin(page: Page, runs: readonly Run[]): Run[] {
  return runs.flatMap(({ from, to }) =>
    page.paragraphs
      .slice(page.tokens[from].paragraph, page.tokens[to - 1].paragraph + 1)
      .flatMap(({ quotations }) => quotations.map((one) => ({ from: Math.max(from, one.from), to: Math.min(to, one.to) })))
      .filter((run) => run.from < run.to),
  );
}

/** Puts the user's quotes in place of the runs that they overlap. Each keeps the cue and source of what it replaces. */
function applyPresets(
  page: Page,
  found: Statement[],
  presets: readonly QuotePreset[],
): { statements: Statement[]; presetOf: Map<Statement, QuotePreset> } {
  const presetOf = new Map<Statement, QuotePreset>();
  let statements = found;
  for (const preset of presets) {
    const replaced = statements.filter(({ runs }) => common(runs, preset.runs) > 0);
    const closest = maxBy(replaced, ({ runs }) => common(runs, preset.runs));
    const marked =
      closest?.marked.length === 0 && common(closest.runs, preset.runs) === common(preset.runs, preset.runs)
        ? []
        : markedWithin(page, preset.runs);
    const own: Statement = { link: 1, ...closest, runs: [...preset.runs], marked };
    for (const statement of replaced) {
      statement.runs = statement.runs.filter((run) => !common([run], preset.runs));
      statement.marked = statement.marked.filter((run) => common([run], statement.runs));
    }
    statements = statements.filter(({ runs }) => runs.length);
    // A colleague's note does not undo one's own speaker.
    const earlier = closest && presetOf.get(closest);
    const speaker = preset.speaker === undefined ? earlier?.speaker : preset.speaker;
    presetOf.set(own, { ...preset, speaker, verdict: preset.verdict ?? earlier?.verdict, note: preset.note ?? earlier?.note });
    if (preset.verdict !== "rejected") statements.push(own);
  }
  return { statements: statements.sort((a, b) => a.runs[0].from - b.runs[0].from), presetOf };
}

function kindOf(page: Page, { runs, marked }: Statement): QuoteKind {
  if (!marked.length) return "indirect";
  return runs.every(({ from, to }) => page.tokens.slice(from, to).every((token) => token.quoted || !isWord(token))) ? "direct" : "mixed";
}

/** An article's quotes. Speakers that the text only describes are added to the cast. */
export function findQuotes(reading: Reading, presets: readonly QuotePreset[]): Quote[] {
  const { page, cast } = reading;
  const { statements, presetOf } = applyPresets(page, findStatements(reading), presets);
  const chosen = new Map(
    [...presetOf].flatMap(([statement, { speaker }]) => (speaker === undefined ? [] : [[statement, speaker] as const])),
  );
  const attributions = attribute(reading, statements, chosen);
  const indexOf = new Map(cast.actors.map((actor, index) => [actor, index]));
  const phrase = (run: Run | undefined): Phrase | undefined => run && phraseAt(page, run);
  return statements.map((statement, i): Quote => {
    const { speaker, confidence, candidates, source, evidence } = attributions[i];
    const preset = presetOf.get(statement);
    const status = preset?.verdict === "confirmed" || preset?.verdict === "corrected" ? preset.verdict : "automatic";
    const optional = {
      hedge: phrase(findHedge(page, statement)),
      relay: phrase(findRelay(reading, statement)),
      furniture: furnitureAt(page, statement.runs[0].from),
      note: preset?.note,
      correction: preset?.id,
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
