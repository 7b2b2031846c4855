/** The quotes that Review's page goes through, for each of its tasks. */
import type { Phrase } from "../engine/analysis";
import { drawOf } from "../formats/studyText";
import type { Library } from "../index/library";
import type { Citation } from "../library/article";
import type { Filter, QuoteOrder, Sample } from "../library/filter";
import { type Draw, seriesOf } from "../library/study/accuracy";
import { type Answer, codesOf, isDisputed } from "../library/study/codes";

/** A quote, by its article and its first words. */
export interface WorklistItem {
  readonly path: string;
  readonly words: Phrase;
  /** For coding, the one that is asked about. */
  readonly variable?: string;
}

export interface Worklist {
  readonly total: number;
  /** The first few thousand, which is more than one sitting takes. */
  readonly items: readonly WorklistItem[];
}

const LONGEST_WORKLIST = 3000;

const itemOf = ({ article, quote }: Citation): WorklistItem => ({
  path: article.path,
  words: quote.spans[0],
});

/** What nobody has checked, and is unknown, doubtful or disputed. */
export function worklist(library: Library, filter: Filter, order: QuoteOrder): Worklist {
  const { items, total } = library.quotes(
    { ...filter, status: "unchecked" },
    { order, limit: LONGEST_WORKLIST },
  );
  return { total, items: items.map(itemOf) };
}

/**
 * What is left of a sample, in the order drawn. A quote that a verdict has put outside the sample's
 * filters still counts as one of it, and no other takes its place.
 */
export function sampleWorklist(
  library: Library,
  sample: Sample,
): Worklist & { readonly draw: Draw } {
  const draw = drawOf(library, sample);
  const done = library.reviewed().filter(({ entry }) => seriesOf(entry.draw) === seriesOf(draw));
  const ids = new Set(done.map(({ id }) => id));
  const room = Math.max(0, sample.size - done.length);
  const left = library
    .drawn(sample)
    .slice(0, done.length + LONGEST_WORKLIST)
    .map((key) => library.citation(key))
    .filter(({ id }) => !ids.has(id))
    .slice(0, room);
  return { draw, total: left.length, items: left.map(itemOf) };
}

/** An item for each variable that is open, quote by quote. */
function openQuestions(
  library: Library,
  filter: Filter,
  keys: readonly number[],
  isOpen: (answers: readonly Answer[], variable: string) => boolean,
): Worklist {
  const answers = new Map(library.coded(filter).map((one) => [one.key, one.answers]));
  const variables = library.codebook().map(({ name }) => name);
  const open = keys.flatMap((key) =>
    variables
      .filter((name) => isOpen(answers.get(key) ?? [], name))
      .map((variable) => ({ key, variable })),
  );
  const items = open
    .slice(0, LONGEST_WORKLIST)
    .map(({ key, variable }) => ({ ...itemOf(library.citation(key)), variable }));
  return { total: open.length, items };
}

/** A sample goes in the order drawn, so that whatever part of it has been coded is random too. */
export function codingWorklist(library: Library, filter: Filter, coder: string): Worklist {
  const passing = new Set(library.quoteKeys(filter));
  const keys = filter.sample
    ? library.drawn(filter.sample).filter((key) => passing.has(key))
    : [...passing];
  return openQuestions(
    library,
    filter,
    keys,
    (answers, name) => !codesOf(answers, coder).has(name),
  );
}

export function settlingWorklist(library: Library, filter: Filter): Worklist {
  const keys = library.coded(filter).map(({ key }) => key);
  return openQuestions(library, filter, keys, isDisputed);
}
