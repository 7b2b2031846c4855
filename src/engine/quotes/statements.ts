import { groupBy } from "../collections";
import { PREPOSITIONS } from "../names/lexicon";
import { decode, meanChance } from "../tagger/decode";
import type { Page, Paragraph } from "../text/page";
import { countLeading, type Run } from "../text/span";
import { isCapitalised, isWord, type Token } from "../text/tokens";
import { linkCue, linkSource, type Parts } from "./links";
import { splitNested } from "./nested";
import { isDenied } from "./qualifiers";
import { around, type Reading, type Statement, wordAt, wordsOf } from "./reading";
import { isSpeech } from "./speech";
import { setOffStatements, withSignature } from "./unmarked/setOff";
import type { Turn } from "./unmarked/transcript";
import { spokenTurns } from "./unmarked/turns";

const KINDS = {
  content: ["content", "otherContent"],
  cue: ["cue", "otherCue"],
  source: ["source", "otherSource"],
} as const;
const EAGERNESS = 1.3;
/** The least share of speech, against belief or wish, that a paraphrase needs. */
const SPEECH_SHARE = 0.3;
const PREDICATE =
  /^(is|are|was|were|has|have|had|will|would|can|could|should|does|did|must)(n't)?$/;
/** The least chance of being content that the rest of a paraphrase's sentence needs. */
const GOES_ON = 0.03;
const PRONOUN = /^(he|she|they|it)$/;

const overlaps = (a: Run, b: Run): boolean => a.from < b.to && b.from < a.to;

/** The stretches of a paragraph where `holds` is true, each cut where `breaks` is. */
function stretches(
  { from, to }: Run,
  holds: (i: number) => boolean,
  breaks: (i: number) => boolean,
): Run[] {
  const runs: { from: number; to: number }[] = [];
  for (let i = from; i < to; i++) {
    if (!holds(i)) continue;
    if (runs.at(-1)?.to === i && !breaks(i)) runs[runs.length - 1].to++;
    else runs.push({ from: i, to: i + 1 });
  }
  return runs;
}

/**
 * Paraphrases as tagged, squared with the marks: a quotation is in or out whole, and always in if
 * it is speech.
 */
function findContents(
  { page, chances }: Reading,
  paragraph: Paragraph,
  tagged: readonly Run[],
  spoken: readonly Run[],
): Run[] {
  const { tokens } = page;
  const inside = new Uint8Array(paragraph.to - paragraph.from + 1);
  const paint = ({ from, to }: Run, value: number): unknown =>
    inside.fill(value, Math.max(0, from - paragraph.from), to - paragraph.from);
  const isInside = (i: number): boolean => inside[i - paragraph.from] === 1;
  for (const run of tagged)
    if (
      meanChance(chances, run, "content") >
      SPEECH_SHARE * meanChance(chances, run, "content", "otherContent")
    )
      paint(run, 1);
  const spokenFrom = new Set(spoken.map(({ from }) => from));
  for (const { from, to } of paragraph.quotations)
    paint({ from: from - 1, to: to + 1 }, Number(spokenFrom.has(from) || isInside(from - 2)));
  const starts = new Set(tagged.map(({ from }) => from));
  const reopened = new Set(
    paragraph.quotations.filter(({ goesOn }) => goesOn).map(({ from }) => from - 1),
  );
  const breaks = (i: number): boolean =>
    reopened.has(i) ||
    (starts.has(i) && !tokens[i].quoted && tokens[i].sentence !== tokens[i - 1].sentence);
  return stretches(paragraph, isInside, breaks).flatMap(({ from, to }) => {
    while (from < to && !isWord(tokens[from]) && tokens[from].text !== "“" && !tokens[from].quoted)
      from++;
    while (
      from < to &&
      !isWord(tokens[to - 1]) &&
      !/^[”%)]$/.test(tokens[to - 1].text) &&
      !tokens[to - 1].quoted
    )
      to--;
    if (
      wordAt(page, from) === "that" &&
      wordAt(page, from + 1) === "“" &&
      isCapitalised(tokens[from + 2])
    )
      from++;
    // Words wholly in marks are given without them.
    const whole = around(spoken, from, 1).find(
      (run) => run.from - from <= 1 && run.from >= from && to - run.to <= 1 && run.to <= to,
    );
    if (whole) return [{ from: whole.from, to: whole.to }];
    return from < to ? [{ from, to }] : [];
  });
}

/** Names and pronouns that the tagger did not mark as sources, for a cue that has none. */
function spareSources(
  { page, cast }: Reading,
  paragraph: Paragraph,
  taken: readonly (readonly Run[])[],
): Run[] {
  const spare: Run[] = [];
  for (let i = paragraph.from; i < paragraph.to; i++) {
    const name = cast.nameAt[i];
    const pronoun = PRONOUN.test(wordAt(page, i)) ? { from: i, to: i + 1 } : undefined;
    const run = name?.from === i && name.type === "person" ? name : pronoun;
    if (
      run &&
      !page.tokens[i].quoted &&
      !taken.some((list) => around(list, i, 1).some((other) => overlaps(other, run)))
    )
      spare.push(run);
  }
  return spare;
}

/** A short line with no stop, such as: Clinic 'turns patients away'. Its marks are the editor's. */
function isSubheading({ page: { tokens } }: Reading, { from, to, role }: Paragraph): boolean {
  return (
    role === "body" &&
    to - from < 14 &&
    tokens[from].text !== "“" &&
    !tokens.slice(from, to).some(({ text }) => /^[.?!:,]$/.test(text))
  );
}

/**
 * Any verb that stands between a quotation's closing comma and its subject is one of saying: '"…,"
 * fumed the grocer'.
 */
function withInvertedCues(
  { page }: Reading,
  { quotations }: Paragraph,
  cues: readonly Run[],
): Run[] {
  const hasCue = (at: number): boolean =>
    around(cues, at, 1).some(
      ({ from, to }) =>
        from < at + 12 && to > at && page.tokens[from].sentence === page.tokens[at].sentence,
    );
  const inverted = quotations
    .filter(
      ({ to }) =>
        wordAt(page, to - 1) === "," &&
        /^\p{Ll}{3,}ed$/u.test(page.tokens[to + 1]?.text ?? "") &&
        !hasCue(to + 1),
    )
    .filter(
      ({ from, to }) => isCapitalised(page.tokens[from]) && !PREPOSITIONS.has(wordAt(page, to + 2)),
    )
    .map(({ to }) => ({ from: to + 1, to: to + 2 }));
  return [...cues, ...inverted].sort((a, b) => a.from - b.from);
}

/** "Claimed the life of" and "repeated her attacks" report no words. */
function isNoStatement(page: Page, cue: Run, runs: readonly Run[]): boolean {
  const words = runs.flatMap((run) => wordsOf(page, run));
  if (
    /^claim/.test(wordAt(page, cue.to - 1)) &&
    words.slice(0, 6).some((word) => /^li(fe|ves)$/.test(word))
  )
    return !words.includes("that");
  return words.length <= 3 && /^(his|her|their|its)$/.test(words[0]);
}

/** In 'when the mayor left, he told them, "Stay."', the first clause is the reporter's own. */
function isSetting(page: Page, content: Run, cue: Run | undefined, contents: number): boolean {
  const { tokens } = page;
  if (!cue || contents < 2 || content.from > cue.from || tokens[content.from].quoted) return false;
  const opensQuotation = (token: Token, i: number): boolean =>
    token.text === "“" && /^[,:]$/.test(tokens[cue.to + i - 1].text);
  const opening = content.from + Number(wordAt(page, content.from) === "that");
  return (
    /^(when|while|after|before|as)$/.test(wordAt(page, opening)) &&
    tokens.slice(cue.to, cue.to + 6).some(opensQuotation)
  );
}

/**
 * A paraphrase does not stop in mid-phrase, and goes on through further predicates of its subject:
 * "is narrow, was found in May and is no danger".
 */
function completed({ page, chances }: Reading, parts: Parts, run: Run): Run {
  const next = run.to + Number(wordAt(page, run.to) === ",");
  const verb = next + Number(/^(and|but|or)$/.test(wordAt(page, next)));
  const last = run.to - 1 - Number(/ly$|^(not|also|never|still)$/.test(wordAt(page, run.to - 1)));
  const dangles =
    isWord(page.tokens[run.to]) &&
    (PREDICATE.test(wordAt(page, last)) || /^(the|an?|of|and|or)$/.test(wordAt(page, last)));
  const goesOn = verb > run.to && PREDICATE.test(wordAt(page, verb));
  if (page.tokens[run.from].quoted || !(dangles || goesOn)) return run;
  let to = verb;
  while (
    page.tokens[to]?.sentence === page.tokens[run.from].sentence &&
    !/^[.?!;“]$/.test(page.tokens[to].text)
  )
    to++;
  const rest = { from: run.to, to };
  const isFree = [parts.contents, parts.cues].every(
    (list) => !around(list, run.to, 1).some((other) => overlaps(other, rest)),
  );
  const followsCue = parts.cues.some((cue) => cue.to <= run.from && run.from - cue.to < 6);
  return to > verb &&
    isFree &&
    (dangles || (followsCue && meanChance(chances, rest, "content") > GOES_ON))
    ? { from: run.from, to }
    : run;
}

function readParagraph(reading: Reading, paragraph: Paragraph): Statement[] {
  const { page, chances } = reading;
  const tagged = groupBy(decode(chances, paragraph, KINDS, EAGERNESS), ({ kind }) => kind);
  const outside = (kind: keyof typeof KINDS): Run[] =>
    (tagged.get(kind) ?? []).flatMap((run) =>
      stretches(
        run,
        (i) => !page.tokens[i].quoted && !/^[“”]$/.test(page.tokens[i].text),
        () => false,
      ).slice(0, 1),
    );
  const cues = withInvertedCues(reading, paragraph, outside("cue"));
  const spoken = paragraph.quotations.filter((quotation) => isSpeech(reading, quotation, cues));
  const contents = findContents(reading, paragraph, tagged.get("content") ?? [], spoken);
  if (!contents.length) return [];
  const sources = outside("source").filter(
    ({ from, to }) =>
      to - from > 1 ||
      (isWord(page.tokens[from]) && !/^(an?|the|of|and)$/.test(wordAt(page, from))),
  );
  const parts: Parts = {
    contents,
    cues,
    sources: [...sources, ...spareSources(reading, paragraph, [sources, cues, contents])].sort(
      (a, b) => a.from - b.from,
    ),
  };
  // A stray word such as "which" is no paraphrase.
  const isStray = ({ from, to }: Run): boolean =>
    to - from === 1 &&
    !page.tokens[from].quoted &&
    /^(which|who|what|that|and|but|the|an?|to|of)$/.test(wordAt(page, from));
  const linked = contents
    .filter((content) => !isStray(content))
    .map((content) => ({ content, cue: linkCue(reading, parts, content) }));
  const continued = new Set(
    paragraph.quotations.filter(({ goesOn }) => goesOn).map(({ from }) => from),
  );
  linked.forEach((one, i) => {
    if (i > 0 && continued.has(one.content.from)) one.cue = linked[i - 1].cue;
  });
  const statements = [
    ...groupBy(linked, ({ content, cue }) => cue.value ?? content).values(),
  ].flatMap((group): Statement[] => {
    const cue = group[0].cue.value;
    const source = cue && linkSource(reading, parts, cue);
    const runs = group
      .filter(({ content }) => !isSetting(page, content, cue, group.length))
      .map(({ content }) => completed(reading, parts, content));
    if (!runs.length) return [];
    const marked = runs.flatMap(({ from, to }) =>
      spoken.slice(
        countLeading(spoken, (run) => run.from < from),
        countLeading(spoken, (run) => run.from < to),
      ),
    );
    if (!cue && isSubheading(reading, paragraph)) return [];
    if ((cue && isDenied(page, cue, marked.length > 0)) || (!marked.length && !source?.value))
      return [];
    if (cue && !marked.length && isNoStatement(page, cue, runs)) return [];
    const link =
      group.reduce((least, one) => Math.min(least, one.cue.chance), 1) * (source?.chance ?? 1);
    return splitNested(reading, { runs, marked, cue, source: source?.value, link });
  });
  return statements.sort((a, b) => a.runs[0].from - b.runs[0].from);
}

/**
 * An article's reported speech in text order. A quotation left open at a paragraph's end is joined
 * with its next part.
 */
export function findStatements(reading: Reading, turns: readonly Turn[]): Statement[] {
  const { tokens } = reading.page;
  const spoken = spokenTurns(reading, turns);
  const unmarked = spoken.length ? spoken : setOffStatements(reading);
  const taken = new Set(
    unmarked.flatMap(({ runs }) => runs.map(({ from }) => tokens[from].paragraph)),
  );
  const statements: Statement[] = [];
  let open: Statement | undefined;
  for (const paragraph of reading.page.paragraphs) {
    const own = taken.has(tokens[paragraph.from].paragraph)
      ? []
      : readParagraph(reading, paragraph);
    const first = own.at(0);
    if (
      open &&
      first &&
      first.marked[0]?.from <= paragraph.from + 1 &&
      !(open.source && first.source)
    ) {
      if (first.source)
        Object.assign(open, { cue: first.cue, source: first.source, link: first.link });
      for (const run of first.runs) open.runs.push(run);
      for (const run of first.marked) open.marked.push(run);
      own[0] = open;
    }
    for (const statement of own) if (statement !== open) statements.push(statement);
    open =
      paragraph.role === "body"
        ? own.find(({ marked }) => marked.at(-1)?.to === paragraph.to)
        : undefined;
  }
  return [...statements.map((statement) => withSignature(reading, statement)), ...unmarked].sort(
    (a, b) => a.runs[0].from - b.runs[0].from,
  );
}
