/**
 * Quotations within a paraphrase that have a speaker of their own. The tagger gives them to whoever
 * passes them on.
 */
import type { Run } from "../text/span";
import { isWord } from "../text/tokens";
import { wordSet } from "../text/words";
import { type Reading, type Statement, wordAt } from "./reading";

const VERBS = wordSet(`
  said told wrote tweeted asked replied responded answered added shouted yelled screamed whispered
  warned declared
`);
const BEFORE_VERB = wordSet("had has once then later also reportedly allegedly");
const REACH = 8;
const SHORTEST_REST = 4;

interface Clause {
  readonly cue: Run;
  readonly source: Run;
}

const tokenAt = (from: number): Run => ({ from, to: from + 1 });

const covering = (...runs: Run[]): Run => ({
  from: Math.min(...runs.map(({ from }) => from)),
  to: Math.max(...runs.map(({ to }) => to)),
});

const without = ({ from, to }: Run, cut: Run): Run[] =>
  [
    { from, to: Math.min(to, cut.from) },
    { from: Math.max(from, cut.to), to },
  ].filter((run) => run.from < run.to);

function personAt({ page, cast }: Reading, index: number): Run | undefined {
  const name = cast.nameAt[index];
  if (name?.type === "person") return name;
  return /^s?he$/.test(wordAt(page, index)) ? tokenAt(index) : undefined;
}

/** In `"…," Dov said` and `"…," said Dov`. */
function clauseAfter(reading: Reading, { to }: Run): Clause | undefined {
  const { page } = reading;
  if (!/^[,?!]$/.test(wordAt(page, to - 1))) return undefined;
  const isInverted = VERBS.has(wordAt(page, to + 1));
  const source = personAt(reading, to + 1 + Number(isInverted));
  if (!source) return undefined;
  const verb = isInverted ? to + 1 : source.to + Number(BEFORE_VERB.has(wordAt(page, source.to)));
  return VERBS.has(wordAt(page, verb)) ? { cue: tokenAt(verb), source } : undefined;
}

/**
 * In `Dov had told him in March: "…"`. A pronoun there is as likely to be the one who recalls it.
 */
function clauseBefore({ page, cast }: Reading, { from }: Run): Clause | undefined {
  if (!/^[:,]$/.test(wordAt(page, from - 2))) return undefined;
  for (
    let verb = from - 3;
    verb > from - REACH && isWord(page.tokens[verb]) && !page.tokens[verb].quoted;
    verb--
  ) {
    if (!VERBS.has(wordAt(page, verb))) continue;
    const source = cast.nameAt[verb - 1 - Number(BEFORE_VERB.has(wordAt(page, verb - 1)))];
    return source?.type === "person" ? { cue: tokenAt(verb), source } : undefined;
  }
  return undefined;
}

/**
 * Gives each such quotation to its own speaker, with the statement's source as its relay. The rest
 * stays with that source.
 */
export function splitNested(reading: Reading, statement: Statement): Statement[] {
  const { page } = reading;
  const inner = statement.marked.flatMap((quotation): (Statement & Clause)[] => {
    const run = statement.runs.find(({ from, to }) => from <= quotation.from && quotation.to <= to);
    const clause = [clauseAfter(reading, quotation), clauseBefore(reading, quotation)].find(
      (one) => run && one && one.cue.from >= run.from && one.cue.to <= run.to,
    );
    if (!clause) return [];
    const { cue, source } = clause;
    return [
      {
        runs: [quotation],
        marked: [quotation],
        cue,
        source,
        relay: statement.source,
        link: statement.link,
      },
    ];
  });
  const last = inner.at(-1);
  if (!last) return [statement];
  // In '"…," Dov said, according to police. "…"', it is Dov who goes on.
  const outerCue = statement.cue?.from ?? 0;
  for (const quotation of statement.marked)
    if (last.cue.from < outerCue && outerCue < quotation.from)
      for (const list of [last.runs, last.marked]) list.push(quotation);
  const marked = statement.marked.filter(
    (quotation) => !inner.some(({ runs }) => runs.includes(quotation)),
  );
  const runs = inner
    .flatMap(({ runs: own, cue, source }) => [
      ...own.map(({ from, to }) => ({ from: from - 1, to: to + 1 })),
      covering(own[0], cue, source),
    ])
    .reduce((rest, cut) => rest.flatMap((run) => without(run, cut)), statement.runs)
    .filter(
      ({ from, to }) =>
        page.tokens.slice(from, to).filter(isWord).length >= SHORTEST_REST ||
        marked.some((quotation) => from <= quotation.from && quotation.to <= to),
    );
  return [...(runs.length ? [{ ...statement, runs, marked }] : []), ...inner].sort(
    (a, b) => a.runs[0].from - b.runs[0].from,
  );
}
