/**
 * Undoes what copying from a page, an e-mail or a PDF does to an article. Each step gives its edits
 * to the text before it.
 */
import { decodeHTMLStrict } from "entities";
import { type Edit, Edited, editsFor } from "./edited";
import type { FoundLabel } from "./labelLayout";
import { findLabels } from "./labels";
import { breakMarks, lineNumbers, timeMarks } from "./margins";
import { blank, JOINER } from "./markdown";
import { isDoubleSpaced } from "./paragraphs";
import { countLeading, type Span } from "./span";
import { wordKeys } from "./words";

/** A word's rank in English, commonest first; Infinity for an unknown one. */
export type RankOf = (word: string) => number;

const BREAK = String.raw`(?:\r\n|\r(?!\n)|\n)`;
const PAGE_NUMBER = String.raw`(?:page \d+(?: of \d+)?|\d+ ?(?:/|of) ?\d+|-? ?\d{1,3} ?-?)`;
/** Text taken from a PDF may have the next page's head glued to it. */
const PAGE_OF_PAGES = /^([Pp]age |PAGE )?\d+ (of|OF) \d+($|\p{Lu})/u;
const LONGEST_RUNNING_HEAD = 150;
const LONGEST_CARD = 800;
const COMMON_WORD = 20_000;
/** A text whose lines are longer than this has lost its paragraphs. */
const LONGEST_PARAGRAPH = 1500;
const SHORTEST_PARAGRAPH = 90;

const hiddenSyntax = (text: string): Edit[] =>
  editsFor(text, new RegExp(`${JOINER}+`, "g"), () => "");

const entities = (text: string): Edit[] =>
  editsFor(text, /&(?:amp;){0,2}(#?\w{2,10});/g, ([whole, name]) => {
    const decoded = decodeHTMLStrict(`&${name};`);
    return decoded === `&${name};` ? whole : decoded;
  });

const replyMarks = (text: string): Edit[] => editsFor(text, /^(?:[ \t]{0,3}>)+[ \t]?/gm, () => "");

/** A page break, with the page numbers and running heads on both sides of it. */
function pageBreaks(text: string): Edit[] {
  const lines = Array.from(text.matchAll(/[^\r\n\f]*[^\s][^\r\n\f]*/g), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    text: match[0].trim(),
  }));
  const gapBefore = (i: number): string => text.slice(lines[i - 1]?.end ?? 0, lines[i]?.start);
  const formOf = (i: number): string => lines[i].text.replace(/\d+/g, "0");
  const isNumbered = (i: number): boolean => PAGE_OF_PAGES.test(lines[i].text);
  const breaks = [...lines.keys()].filter(
    (i) => i > 0 && (gapBefore(i).includes("\f") || isNumbered(i - 1)),
  );
  const forms = breaks.flatMap((i) =>
    [i - 2, i - 1, i, i + 1].filter((near) => lines[near]).map(formOf),
  );
  const repeated = new Set(forms.sort().filter((form, i) => form === forms[i + 1]));
  const stamp = new RegExp(
    String.raw`^${PAGE_NUMBER}$|\bpage \d+\b|^https?:\S+( +\S+)?$|^\d\d?/\d\d?/\d+,? \d\d?:\d\d`,
    "i",
  );
  const isRunningHead = (i: number): boolean =>
    !!lines[i] &&
    lines[i].text.length <= LONGEST_RUNNING_HEAD &&
    (stamp.test(lines[i].text) || repeated.has(formOf(i)));
  const edits: Edit[] = [];
  for (const at of breaks) {
    let [first, last] = [at, at];
    while (at - first < 2 && isRunningHead(first - 1)) first--;
    while (last - at < 2 && isRunningHead(last)) last++;
    const [start, end] = [lines[first - 1]?.end ?? 0, lines[last]?.start ?? text.length];
    const isFinished = /[.?!:]["'”’)]*$/.test(lines[first - 1]?.text ?? ".");
    if (start >= (edits.at(-1)?.end ?? 0))
      edits.push({ start, end, text: isFinished ? "\n\n" : "\n" });
  }
  return edits;
}

const NAME = String.raw`(?<!\p{L})\p{Lu}[\p{L}'’-]{0,30}\p{Ll}`;
const NAME_WORD = String.raw`(?:[\p{Lu}(]\S{0,20}\s)`;
/** Each ends where the card begins. Most cards have their first headline glued to the surname. */
const BEFORE_CARD = [
  String.raw`(${NAME})(?:\sJr\.)?(?=\s?${NAME_WORD}{1,5}\1(?!['’]s\b)[\p{Lu}\d'"‘“])`,
  String.raw`(${NAME})\s(${NAME})(?=\s\1\s${NAME_WORD}?\2\s)`,
].map((pattern) => new RegExp(pattern, "u"));

/**
 * A page's pop-up card on a person comes along as their full name, headlines and a link:
 * "Ana Dov[ Ana Maria DovCouncil votes on ferry MORE] said".
 */
function popUpCards(text: string): Edit[] {
  const links = Array.from(
    text.matchAll(/(?<!\p{Lu})MORE\b/gu),
    ({ index, 0: link }) => index + link.length,
  );
  return links.flatMap((end, i) => {
    const reach = text.slice(Math.max(links[i - 1] ?? 0, end - LONGEST_CARD), end);
    const paragraph = reach.split(/\n\s*\n/).at(-1) ?? "";
    const name = BEFORE_CARD.map((pattern) => pattern.exec(paragraph)).find(Boolean);
    if (!name) return [];
    return { start: end - paragraph.length + name.index + name[0].length, end, text: "" };
  });
}

const doubleSpacing = (text: string): Edit[] =>
  isDoubleSpaced(text) ? editsFor(text, new RegExp(`${BREAK}[ \t]*${BREAK}`, "g"), () => "\n") : [];

/**
 * A word that was broken at a line's end is made whole, and the line ends after it. A compound
 * keeps its hyphen. In talk, a word that is broken off has one too.
 */
function brokenWords(text: string, rankOf: RankOf, isTalk = false): Edit[] {
  const pattern = new RegExp(
    String.raw`[-\u00ad‐](?<=(?<!\p{L})(\p{L}{1,30}).)[ \t]*${BREAK}[ \t]*(?=(\p{L}{1,30})([^\s]{0,30})( ?))`,
    "gu",
  );
  const matches = Array.from(text.matchAll(pattern));
  const written = new Set(matches.length ? wordKeys(text) : []);
  let free = 0;
  return matches.flatMap(({ index, 0: gap, 1: head, 2: tail, 3: rest, 4: space }): Edit[] => {
    const whole = head + tail;
    if (index < free || (isTalk && rankOf(whole) > 3 * COMMON_WORD)) return [];
    const areWords =
      Math.max(rankOf(head), rankOf(tail)) < COMMON_WORD && rankOf(whole) > 3 * COMMON_WORD;
    const isCompound = /^\p{Lu}/u.test(tail) || (areWords && !written.has(whole.toLowerCase()));
    const after = index + gap.length + tail.length + rest.length;
    free = space ? after + 1 : 0;
    const joined = { start: index + Number(isCompound), end: index + gap.length, text: "" };
    return space ? [joined, { start: after, end: after + 1, text: "\n" }] : [joined];
  });
}

/**
 * News has a paragraph to every sentence or two. A quotation stays with the words that say whose it
 * is.
 */
function lostParagraphs(text: string): Edit[] {
  const lines = Array.from(text.matchAll(/[^\r\n]+/g));
  const longest = lines.reduce((most, [line]) => Math.max(most, line.length), 0);
  if (longest < Math.max(LONGEST_PARAGRAPH, 0.8 * text.trim().length)) return [];
  let [start, isQuoted] = [0, false];
  const edits: Edit[] = [];
  for (const { index, 0: found } of text.matchAll(
    /[“”"]|(?<=\p{Ll}{2}[.?!]["”]?) +(?=["“]?\p{Lu})/gu,
  )) {
    if (found.trim()) {
      isQuoted = found === "“" || (found === '"' && /[\s([]/.test(text[index - 1] ?? " "));
      continue;
    }
    const before = text.slice(Math.max(start, index - 120), index);
    const opensQuotation = /["“]/.test(text[index + found.length]);
    const isAbbreviation =
      /\b(Mrs?|Ms|Dr|Sens?|Reps?|Gov|Gen|Col|Sgt|Capt|Prof|Rev|Calif|Inc|Corp)\.$/.test(before);
    const goesOn = opensQuotation && /[,?!]["”] [^"“”.]{3,100}\.$/.test(before);
    const ends = isQuoted
      ? opensQuotation
      : !goesOn && (index - start > SHORTEST_PARAGRAPH || /["”]$/.test(before));
    if (!ends || isAbbreviation) continue;
    edits.push({ start: index, end: index + found.length, text: "\n\n" });
    start = index;
  }
  return edits;
}

const removal = (span: Span): Edit => ({ ...span, text: "" });

/** What a page adds around its lines. */
const MARGINS = [
  pageBreaks,
  (text: string): Edit[] => breakMarks(text).map((span) => ({ ...span, text: "\n" })),
  (text: string): Edit[] => lineNumbers(text).map(removal),
];

/** Whatever the layout, a turn becomes a paragraph that opens "Ana Dov: ". */
function labelEdits(text: string, { start, end, head, name, isSure }: FoundLabel): Edit[] {
  if (!isSure) return [{ start, end: start, text: "\n\n" }];
  const written = { start: head.start, end: head.start + name.length };
  const isRewritten = name.text !== text.slice(written.start, written.end);
  return [
    { start, end: head.start, text: "\n\n" },
    ...(isRewritten ? [{ ...written, text: name.text }] : []),
    { start: head.end, end, text: ": " },
  ];
}

function timesBetween(text: string, labels: readonly Span[]): Span[] {
  return timeMarks(text).filter(({ start, end }) => {
    const next = labels.at(countLeading(labels, (label) => label.end <= start));
    return !next || end <= next.start;
  });
}

/** A transcript's label, by its offsets in the file. */
export interface LabelInFile extends Pick<FoundLabel, "time" | "isSure"> {
  readonly name: Span;
  readonly words: number;
  readonly form: FoundLabel["name"]["form"];
}

type Step = (text: string, rankOf: RankOf) => Edit[];

const PROSE_STEPS: Step[] = [replyMarks, doubleSpacing, brokenWords, popUpCards, lostParagraphs];
const TALK_STEPS: Step[] = [replyMarks, (text, rankOf) => brokenWords(text, rankOf, true)];

export function cleanPasted(
  text: string,
  rankOf: RankOf,
): { prose: Edited; labels: LabelInFile[] } {
  const after = (first: Edited, steps: readonly Step[]): Edited =>
    steps.reduce((edited, step) => edited.with(step(edited.text, rankOf)), first);
  // Labels are looked for while the lines are still as they were written.
  const lined = after(Edited.of(text), [hiddenSyntax, entities, ...MARGINS]);
  const found = findLabels(lined.text);
  const isTalk = found.some(({ isSure }) => isSure);
  const edits = [
    ...found.flatMap((label) => labelEdits(lined.text, label)),
    ...(isTalk ? timesBetween(lined.text, found).map(removal) : []),
  ];
  const labelled = lined.with(edits.sort((a, b) => a.start - b.start));
  const labels = found.map(({ head, name, end, time, isSure }) => ({
    name: { start: lined.startInFile(head.start), end: lined.endInFile(head.start + name.length) },
    words: lined.startInFile(end),
    form: name.form,
    time,
    isSure,
  }));
  return { prose: after(labelled, isTalk ? TALK_STEPS : PROSE_STEPS), labels };
}

function blanked(text: string, spans: readonly Span[]): string {
  const edits = spans.map((span) => ({ ...span, text: blank(text.slice(span.start, span.end)) }));
  return Edited.of(text).with(edits).text;
}

/** Blanks what nobody said: running heads, line numbers, labels and times. Offsets stay. */
export function withoutMargins(text: string): string {
  const lined = MARGINS.reduce((rest, find) => blanked(rest, find(rest)), text);
  const labels = findLabels(lined).filter(({ isSure }) => isSure);
  return blanked(blanked(lined, labels), timeMarks(lined));
}
