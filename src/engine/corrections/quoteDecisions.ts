/** Puts the user's decisions on the statements that the analysis found. */
import { maxBy, sum } from "../collections";
import type { Statement } from "../quotes/context";
import type { Page } from "../text/page";
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import type { QuoteCorrection, PlacedQuote } from "./placement";

export type Decided = Pick<QuoteCorrection, "verdict" | "speaker" | "note">;

const common = (as: readonly Run[], bs: readonly Run[]): number =>
  sum(
    as.flatMap((a) => bs.map((b) => Math.max(0, Math.min(a.to, b.to) - Math.max(a.from, b.from)))),
  );

const wordStarts = ({ tokens }: Page, runs: readonly Run[]): string =>
  runs
    .flatMap(({ from, to }) =>
      tokens.slice(from, to).flatMap((token) => (isWord(token) ? [token.start] : [])),
    )
    .join();

/** The quotations within the runs that a user marked, cut to them. */
function markedWithin(page: Page, runs: readonly Run[]): Run[] {
  return runs.flatMap(({ from, to }) =>
    page.paragraphs
      .slice(page.tokens[from].paragraph, page.tokens[to - 1].paragraph + 1)
      .flatMap(({ quotations }) =>
        quotations.map((one) => ({ from: Math.max(from, one.from), to: Math.min(to, one.to) })),
      )
      .filter((run) => run.from < run.to),
  );
}

/**
 * A statement of the user's runs, with the cue and source of the closest that it overlaps. Those
 * give up the runs that it touches.
 */
function redraw(
  page: Page,
  runs: readonly Run[],
  overlapped: readonly Statement[],
  closest: Statement | undefined,
): Statement {
  const isInParaphrase =
    closest?.marked.length === 0 && common(closest.runs, runs) === common(runs, runs);
  const redrawn = {
    chance: 1,
    ...closest,
    runs: [...runs],
    marked: isInParaphrase ? [] : markedWithin(page, runs),
  };
  for (const statement of overlapped) {
    statement.runs = statement.runs.filter((run) => !common([run], runs));
    statement.marked = statement.marked.filter((run) => common([run], statement.runs));
  }
  return redrawn;
}

/**
 * A statement whose words a correction leaves as they are is itself left as it is, so that those
 * around it are read as before.
 */
export function applyDecisions(
  page: Page,
  found: readonly Statement[],
  placed: readonly PlacedQuote[],
): { statements: Statement[]; decided: Map<Statement, Decided> } {
  const decided = new Map<Statement, Decided>();
  const statements = [...found];
  for (const { runs, verdict, speaker, note } of placed) {
    const overlapped = statements.filter((statement) => common(statement.runs, runs) > 0);
    const closest = maxBy(overlapped, (statement) => common(statement.runs, runs));
    const earlier = closest && decided.get(closest);
    const fits = closest && (!verdict || wordStarts(page, closest.runs) === wordStarts(page, runs));
    const statement = fits ? closest : redraw(page, runs, overlapped, closest);
    if (!fits) statements.push(statement);
    decided.set(statement, {
      verdict: verdict ?? earlier?.verdict,
      speaker: speaker === undefined ? earlier?.speaker : speaker,
      note: note ?? earlier?.note,
    });
  }
  const kept = statements.filter(
    (statement) => statement.runs.length && decided.get(statement)?.verdict !== "rejected",
  );
  return { statements: kept.sort((a, b) => a.runs[0].from - b.runs[0].from), decided };
}
