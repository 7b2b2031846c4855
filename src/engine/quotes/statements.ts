import { groupBy } from "../collections";
import { decode, meanChance } from "../tagger/decode";
import type { Paragraph } from "../text/page";
import { countLeading, type Run } from "../text/span";
import { isWord } from "../text/tokens";
import { linkCue, linkSource, type Parts } from "./links";
import { splitNested } from "./nested";
import { isDenied } from "./qualifiers";
import { around, type Reading, type Statement, wordAt } from "./reading";
import { isSpeech } from "./speech";

const KINDS = { content: ["content", "otherContent"], cue: ["cue", "otherCue"], source: ["source", "otherSource"] } as const;
const EAGERNESS = 1.3;
/** The least share of speech, against belief or wish, that a paraphrase needs. */
const SPEECH_SHARE = 0.3;
const PRONOUN = /^(he|she|they|it)$/;

const overlaps = (a: Run, b: Run): boolean => a.from < b.to && b.from < a.to;

/** The stretches of a paragraph where `holds` is true, each cut where `breaks` is. */
function stretches({ from, to }: Run, holds: (i: number) => boolean, breaks: (i: number) => boolean): Run[] {
  const runs: { from: number; to: number }[] = [];
  for (let i = from; i < to; i++) {
    if (!holds(i)) continue;
    if (runs.at(-1)?.to === i && !breaks(i)) runs[runs.length - 1].to++;
    else runs.push({ from: i, to: i + 1 });
  }
  return runs;
}

/** Paraphrases as tagged, squared with the marks: a quotation is in or out whole, and always in if it is speech. */
function findContents({ page, chances }: Reading, paragraph: Paragraph, tagged: readonly Run[], spoken: readonly Run[]): Run[] {
  const { tokens } = page;
  const inside = new Uint8Array(paragraph.to - paragraph.from + 1);
  const paint = ({ from, to }: Run, value: number): unknown => inside.fill(value, Math.max(0, from - paragraph.from), to - paragraph.from);
  const isInside = (i: number): boolean => inside[i - paragraph.from] === 1;
  for (const run of tagged)
    if (meanChance(chances, run, "content") > SPEECH_SHARE * meanChance(chances, run, "content", "otherContent")) paint(run, 1);
  const spokenFrom = new Set(spoken.map(({ from }) => from));
  for (const { from, to } of paragraph.quotations)
    paint({ from: from - 1, to: to + 1 }, Number(spokenFrom.has(from) || isInside(from - 2)));
  const starts = new Set(tagged.map(({ from }) => from));
  const breaks = (i: number): boolean => starts.has(i) && !tokens[i].quoted && tokens[i].sentence !== tokens[i - 1].sentence;
  return stretches(paragraph, isInside, breaks).flatMap(({ from, to }) => {
    while (from < to && !isWord(tokens[from]) && tokens[from].text !== "“" && !tokens[from].quoted) from++;
    while (from < to && !isWord(tokens[to - 1]) && !/^[”%)]$/.test(tokens[to - 1].text) && !tokens[to - 1].quoted) to--;
    // Words wholly in marks are given without them.
    const whole = around(spoken, from, 1).find((run) => run.from - from <= 1 && run.from >= from && to - run.to <= 1 && run.to <= to);
    return whole ? [{ from: whole.from, to: whole.to }] : from < to ? [{ from, to }] : [];
  });
}

/** Names and pronouns that the tagger did not mark as sources, for a cue that has none. */
function spareSources({ page, cast }: Reading, paragraph: Paragraph, taken: readonly (readonly Run[])[]): Run[] {
  const spare: Run[] = [];
  for (let i = paragraph.from; i < paragraph.to; i++) {
    const name = cast.nameAt[i];
    const run = name?.from === i && name.type === "person" ? name : PRONOUN.test(wordAt(page, i)) ? { from: i, to: i + 1 } : undefined;
    if (run && !page.tokens[i].quoted && !taken.some((list) => around(list, i, 1).some((other) => overlaps(other, run)))) spare.push(run);
  }
  return spare;
}

/** A short line with no stop, such as: Clinic 'turns patients away'. Its marks are the editor's. */
function isSubheading({ page: { tokens } }: Reading, { from, to, role }: Paragraph): boolean {
  return (
    role === "body" && to - from < 14 && tokens[from].text !== "“" && !tokens.slice(from, to).some(({ text }) => /^[.?!:,]$/.test(text))
  );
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
  const cues = outside("cue");
  const spoken = paragraph.quotations.filter((quotation) => isSpeech(reading, quotation, cues));
  const contents = findContents(reading, paragraph, tagged.get("content") ?? [], spoken);
  if (!contents.length) return [];
  const sources = outside("source").filter(
    ({ from, to }) => to - from > 1 || (isWord(page.tokens[from]) && !/^(an?|the|of|and)$/.test(wordAt(page, from))),
  );
  const parts: Parts = {
    contents,
    cues,
    sources: [...sources, ...spareSources(reading, paragraph, [sources, cues, contents])].sort((a, b) => a.from - b.from),
  };
  // A stray word such as "which" is no paraphrase.
  const isStray = ({ from, to }: Run): boolean =>
    to - from === 1 && !page.tokens[from].quoted && /^(which|who|what|that|and|but|the|an?|to|of)$/.test(wordAt(page, from));
  const linked = contents.filter((content) => !isStray(content)).map((content) => ({ content, cue: linkCue(reading, parts, content) }));
  const statements = [...groupBy(linked, ({ content, cue }) => cue.value ?? content).values()].flatMap((group): Statement[] => {
    const cue = group[0].cue.value;
    const source = cue && linkSource(reading, parts, cue);
    const runs = group.map(({ content }) => content);
    const marked = runs.flatMap(({ from, to }) =>
      spoken.slice(
        countLeading(spoken, (run) => run.from < from),
        countLeading(spoken, (run) => run.from < to),
      ),
    );
    if (!cue && isSubheading(reading, paragraph)) return [];
    if ((cue && isDenied(page, cue, marked.length > 0)) || (!marked.length && !source?.value)) return [];
    const link = group.reduce((least, one) => Math.min(least, one.cue.chance), 1) * (source?.chance ?? 1);
    return splitNested(reading, { runs, marked, cue, source: source?.value, link });
  });
  return statements.sort((a, b) => a.runs[0].from - b.runs[0].from);
}

/** An article's reported speech in text order. A quotation left open at a paragraph's end is joined with its next part. */
export function findStatements(reading: Reading): Statement[] {
  const statements: Statement[] = [];
  let open: Statement | undefined;
  for (const paragraph of reading.page.paragraphs) {
    const own = readParagraph(reading, paragraph);
    const first = own.at(0);
    if (open && first && first.marked[0]?.from <= paragraph.from + 1 && !(open.source && first.source)) {
      if (first.source) Object.assign(open, { cue: first.cue, source: first.source, link: first.link });
      for (const run of first.runs) open.runs.push(run);
      for (const run of first.marked) open.marked.push(run);
      own[0] = open;
    }
    for (const statement of own) if (statement !== open) statements.push(statement);
    open = paragraph.role === "body" ? own.find(({ marked }) => marked.at(-1)?.to === paragraph.to) : undefined;
  }
  return statements;
}
