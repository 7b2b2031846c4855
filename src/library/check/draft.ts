/** Checks a draft: a verdict for each marked quote, and notes on the draft itself. */
import type { Analysis, Entity, Quote } from "../../engine/analysis";
import { compareText, maxBy } from "../../engine/collections";
import type { Span } from "../../engine/text/span";
import { oneLine, wordKeys } from "../../engine/text/words";
import type { QuotedWord } from "./align";
import { type Extent, extentIn } from "./match";
import { type Note, notesOn, type RuleName } from "./notes/rules";
import { type OwnKind, OwnWork, type Writing } from "./ownWork";
import { type Paraphrase, traceParaphrase } from "./paraphrases";
import { quotedWords } from "./passage";
import type { Sources, SourceText } from "./sourceText";
import { type Acceptance, type Finding, isTidied, judge } from "./verdict";

export interface CheckedQuote extends Finding, Extent {
  /** The marked words. */
  readonly words: string;
  /** As the draft has it. */
  readonly speaker?: string;
  /** The user's note, where they have accepted it as it is. */
  readonly accepted?: string;
  /** It was not found, but a source is missing. */
  readonly awaitsSource?: boolean;
}

/** A file that the check went without. */
export interface Omission {
  readonly path: string;
  readonly kind: OwnKind | "missing";
}

export interface CheckedDraft {
  readonly path: string;
  /** In text order. */
  readonly quotes: readonly CheckedQuote[];
  readonly paraphrases: readonly Paraphrase[];
  readonly notes: readonly (Note & Extent)[];
  readonly omissions: readonly Omission[];
}

export interface CheckOptions {
  readonly acceptances?: readonly Acceptance[];
  readonly rulesOff?: readonly RuleName[];
  /** Dropped fillers, repeats and false starts are faults. */
  readonly strict?: boolean;
  /** The paths of sources that were asked for, and are gone or cannot be read. */
  readonly missing?: readonly string[];
  /** The paths of other drafts, which are no sources. */
  readonly drafts?: readonly string[];
}

/** A longer quotation is judged a piece at a time, which keeps the work in step with its length. */
const LONGEST_PIECE = 300;

/** The higher, the sooner a checker should look. */
export function urgency({ verdict, differences, isFragment, speakers }: Finding): number {
  const isSerious = speakers === "other" || differences.some(({ stake }) => stake);
  if (verdict === "not-found") return isFragment ? 1 : 3;
  return { verbatim: 0, altered: isSerious ? 5 : 2, "other-speaker": 4 }[verdict];
}

export const needsWork = ({ verdict, accepted }: CheckedQuote): boolean =>
  verdict !== "verbatim" && accepted === undefined;

/** The words are in a source, but nothing shows that they are this speaker's. */
export const isUnconfirmed = ({ verdict, speakers }: Finding): boolean =>
  verdict === "verbatim" && speakers === "unchecked";

/** Faults, then quotes whose speaker was not checked, then the rest. */
export function mostUrgentFirst(quotes: readonly CheckedQuote[]): CheckedQuote[] {
  const rank = (quote: CheckedQuote): number =>
    needsWork(quote) ? urgency(quote) : Number(isUnconfirmed(quote)) / 2;
  return quotes.toSorted((a, b) => rank(b) - rank(a));
}

/** Among pieces of equal urgency, the one that leaves most unconfirmed stands for the quote. */
const caveatsOf = (finding: Finding): number =>
  Number(isUnconfirmed(finding)) / 2 + Number(isTidied(finding)) / 4;

/** A direct quote is one passage. The marked parts of a paraphrase need not be near each other. */
function piecesOf(text: string, { kind, marked }: Quote): QuotedWord[][] {
  const groups: readonly (readonly Span[])[] =
    kind === "direct" ? [marked] : marked.map((span) => [span]);
  return groups.flatMap((spans) => {
    const words = quotedWords(text, spans);
    if (words.every(({ isAside }) => isAside)) return [];
    const length = Math.ceil(words.length / Math.ceil(words.length / LONGEST_PIECE));
    return Array.from({ length: Math.ceil(words.length / length) }, (_, i) =>
      words.slice(i * length, (i + 1) * length),
    );
  });
}

const accepts = (acceptance: Acceptance, { words, verdict, speaker }: CheckedQuote): boolean =>
  acceptance.verdict === verdict &&
  acceptance.speaker === speaker &&
  wordKeys(acceptance.words).join() === wordKeys(words).join();

function checkQuote(
  text: string,
  analysis: Analysis,
  quote: Quote,
  sources: Sources,
  strict?: boolean,
): CheckedQuote | undefined {
  const speaker = quote.speaker === null ? undefined : analysis.entities[quote.speaker];
  const findings = piecesOf(text, quote).map((words) =>
    judge({ text, words, speaker, strict }, sources),
  );
  const worst = maxBy(findings, (one) => urgency(one) + caveatsOf(one));
  if (!worst) return undefined;
  const { marked } = quote;
  return {
    ...worst,
    ...extentIn(analysis, { start: marked[0].start, end: marked[marked.length - 1].end }),
    words: oneLine(marked.map(({ start, end }) => text.slice(start, end)).join(" ")),
    speaker: speaker?.name,
  };
}

/** Gives the sources that pass a test. */
export type SourcesWhere = (admits: OwnWork["admits"]) => Sources;

/** Without sources, there are only notes. */
export function checkDraft(
  draft: Writing,
  sourcesWhere: SourcesWhere | undefined,
  { acceptances = [], rulesOff = [], missing = [], drafts = [], strict }: CheckOptions = {},
): CheckedDraft {
  const { path, text, analysis } = draft;
  const ownWork = new OwnWork([draft], (other) => drafts.includes(other));
  const sources = sourcesWhere?.(ownWork.admits);
  const consulted = new Set<SourceText>();
  const recording: Sources = {
    onTopic: (...query) => sources?.onTopic(...query) ?? [],
    likeliest(...query) {
      const found = sources?.likeliest(...query) ?? [];
      if (found.length) consulted.add(found[0]);
      return found;
    },
  };
  const statements = sources ? analysis.quotes : [];
  const quotes = statements
    .flatMap((quote) => checkQuote(text, analysis, quote, recording, strict) ?? [])
    .map((quote) => ({
      ...quote,
      accepted: acceptances.findLast((one) => accepts(one, quote))?.note,
      awaitsSource: quote.verdict === "not-found" && missing.length > 0,
    }));
  const paraphrases = statements.flatMap(
    (quote) => traceParaphrase(text, analysis, quote, recording) ?? [],
  );
  const matched = new Set(
    quotes.filter(({ verdict }) => verdict !== "not-found").map(({ match }) => match?.article.path),
  );
  const sourcePeople: Entity[] = [...consulted]
    .filter(({ article }) => matched.has(article.path))
    .flatMap((source) => source.analysis.entities.filter(({ type }) => type === "person"));
  const notes = notesOn({ text, analysis, sourcePeople, paraphrases }, rulesOff).map((note) => ({
    ...note,
    ...extentIn(analysis, note),
  }));
  const omissions: Omission[] = [
    ...missing.map((source) => ({ path: source, kind: "missing" as const })),
    ...Array.from(ownWork.leftOut, ([source, kind]) => ({ path: source, kind })).sort((a, b) =>
      compareText(a.path, b.path),
    ),
  ];
  return { path, quotes, paraphrases, notes, omissions };
}
