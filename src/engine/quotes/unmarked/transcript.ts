/**
 * Finds the turns of a transcript, or of an excerpt from one: paragraphs that open with their
 * speaker's label.
 */
import { groupBy, unique } from "../../collections";
import { bare, genderOfWord, HONORIFICS, isRole } from "../../names/lexicon";
import { type Name, namesByToken, namesIn } from "../../names/mentions";
import { SWORN, TALK } from "../../text/labels";
import { type Label, openingOf, type Page, type Paragraph, phraseOf } from "../../text/page";
import type { Run } from "../../text/span";
import { fold } from "../../text/words";

export interface Turn {
  readonly label: Label;
  /** Who the label stands for. An answer's speaker is the person whom the interview introduces. */
  readonly kind: "name" | "initials" | "description" | "question" | "answer";
  /** For a name, without the titles before it. */
  readonly speaker: Run;
  readonly words: readonly Run[];
}

interface Labelled extends Omit<Turn, "words"> {
  readonly index: number;
  readonly key: string;
  /** Whether it is a speaker's even without the other labels around it. */
  readonly isPlain: boolean;
}

const DESCRIPTION =
  /^(the )?(speaker[ _]?\w{0,2}|(unidentified|unknown|unnamed)( \w+){0,2}|(fe)?male( voice)?|(wo)?man|host|moderator|interviewer|interviewee|reporter|caller|announcer|narrator|audience( member)?|crowd|voice|operator|translator|all|both)( \d+)?$/;
/** Two capitals, or three that make no syllable. */
const INITIALS = /^[a-z]{2}$|^[^aeiouy\W\d]{3}$/;
const STAGE_DIRECTION = /^[([][^()[\]]*[)\]]\.?$/;
const END_OF_CLIP = /^[([]end\b|^(END\b.{0,20}|End( of \w+)?\.?)$|^Transcribed by\b/i;
/** In an article, an excerpt's turns follow closely on each other. */
const EXCERPT_GAP = 3;
const LONGEST_INTRODUCTION = 8;

function readLabel(page: Page, label: Label, index: number, people: ReadonlySet<string>): Labelled {
  const written = fold(phraseOf(page, label.name));
  const base = { label, index, speaker: label.name, key: written, isPlain: true };
  if (/^(q|question)\.?\d*$/.test(written)) return { ...base, kind: "question" };
  if (/^(a|answer)\.?$/.test(written)) return { ...base, kind: "answer" };
  if (label.isShouted && INITIALS.test(written)) return { ...base, kind: "initials" };
  const words = page.tokens.slice(label.name.from, label.name.to).map(({ text }) => fold(text));
  const isTitle = (word: string): boolean =>
    isRole(word) || HONORIFICS.has(bare(word)) || /^(the|'s|by|pro|tempore)$/.test(word);
  const titles =
    words.findLastIndex((word, i) => isTitle(word) && (i < words.length - 1 || !people.has(word))) +
    1;
  const key = words[words.length - 1];
  const isUnreadable = label.form === "phrase" || /\d/.test(written);
  const isOffice =
    titles === words.length || (/^(of|for)$/.test(words[titles]) && !people.has(key));
  if (DESCRIPTION.test(written) || isOffice || isUnreadable)
    return { ...base, kind: "description", isPlain: DESCRIPTION.test(written) || !isUnreadable };
  const speaker = { from: label.name.from + titles, to: label.name.to };
  return {
    ...base,
    kind: "name",
    speaker,
    key,
    isPlain: people.has(key) && words.length - titles < 5,
  };
}

/** Whether a paragraph quotes someone as a reporter does. */
function isNarration(page: Page, { quotations }: Paragraph): boolean {
  const after = ({ to }: Run): string =>
    phraseOf(page, { from: to, to: Math.min(to + 6, page.tokens.length) });
  return quotations.some(
    (quotation) =>
      page.tokens[quotation.to - 1].text === "," && /\bsa(id|ys)\b/.test(after(quotation)),
  );
}

/**
 * A heading in a round-up looks like a label, but what follows it is about its subject, or is the
 * reporter's.
 */
function isHeading(page: Page, { index, label, kind, key }: Labelled): boolean {
  const paragraph = page.paragraphs[index];
  const opening = page.tokens
    .slice(label.words, Math.min(paragraph.to, label.words + 25))
    .filter(({ quoted }) => !quoted)
    .map(({ text }) => fold(text));
  const namesItsSubject =
    kind === "name" &&
    opening.includes(key) &&
    !opening.some((word) => /^(i|i'm|my|we|this)$/.test(word));
  return (
    !label.time &&
    (namesItsSubject || isNarration(page, paragraph) || paragraph.role === "headline")
  );
}

/**
 * Whether a few labels are an exchange, going by their names. A list of headlines such as "Dov: We
 * will win" has several voices too, but none returns and no sentence ends.
 */
function isExchange(page: Page, labels: readonly Labelled[]): boolean {
  const finished = labels.filter(({ index, label }) => {
    const { to } = page.paragraphs[index];
    return label.words === to || /^([.?!”—]|\.\.\.)$/.test(page.tokens[to - 1].text);
  });
  const headings = labels.filter((one) => isHeading(page, one));
  if (finished.length < 0.7 * labels.length || headings.length > labels.length / 4) return false;
  const talk = labels.filter(({ index }) =>
    TALK.test(openingOf(page, page.paragraphs[index], 300)),
  );
  if (talk.length < labels.length / 3) return false;
  const plain = labels.filter(({ isPlain }) => isPlain);
  const voices = unique(plain.map(({ key }) => key));
  const isAsked = labels.some(({ kind }) => kind === "question");
  const isShouted = labels.every(({ label }) => label.isShouted);
  const isDialogue = voices.length < plain.length || isAsked || isShouted;
  return voices.length > 1 && plain.length > labels.length / 2 && isDialogue;
}

function excerptsOf(labels: readonly Labelled[]): Labelled[][] {
  const excerpts: Labelled[][] = [];
  labels.forEach((label, i) => {
    if (i > 0 && label.index - labels[i - 1].index <= EXCERPT_GAP)
      excerpts[excerpts.length - 1].push(label);
    else excerpts.push([label]);
  });
  return excerpts;
}

/** Whether the text is a transcript, and not an article that quotes from one. */
function isWholeText(page: Page, labels: readonly Labelled[]): boolean {
  if (!labels.length) return false;
  const [first, last] = [labels[0], labels[labels.length - 1]];
  const body = page.paragraphs.slice(first.index);
  const isDense = labels.length >= body.length / 4;
  if (!first.label.isSure) return isDense && first.index <= LONGEST_INTRODUCTION;
  const narrated = body.filter((paragraph) => !paragraph.label && isNarration(page, paragraph));
  const covered = page.paragraphs[last.index].to - first.label.name.from;
  const opensText = first.index < EXCERPT_GAP && !narrated.length;
  return opensText || (covered > page.tokens.length / 2 && narrated.length <= body.length / 20);
}

/** A turn runs on until the next label, the end of a clip, or a reporter's own "said". */
function wordsOf(page: Page, { index, label }: Labelled, until: number): Run[] {
  const runs = [{ from: label.words, to: page.paragraphs[index].to }];
  for (const paragraph of page.paragraphs.slice(index + 1, until)) {
    const line = openingOf(page, paragraph, 200);
    if (isNarration(page, paragraph) || END_OF_CLIP.test(line) || SWORN.test(line)) break;
    if (paragraph.role === "body" && !STAGE_DIRECTION.test(line) && /\p{L}/u.test(line))
      runs.push({ from: paragraph.from, to: paragraph.to });
  }
  return runs.filter(({ from, to }) => from < to);
}

/** Some labels name nobody for certain, though each is still a change of speaker. */
function withoutDoubtfulNames(page: Page, labels: readonly Labelled[]): Labelled[] {
  const voices = groupBy(labels, ({ key }) => key);
  const byFirstWord = groupBy(labels, ({ speaker }) => fold(page.tokens[speaker.from].text));
  const genderOf = ({ label }: Labelled): string[] =>
    [genderOfWord(page.tokens[label.name.from].text) ?? []].flat();
  // Both a "Mr" and a "Ms" bear these surnames.
  const shared = new Set(
    [...voices].flatMap(([key, own]) => (unique(own.flatMap(genderOf)).length > 1 ? key : [])),
  );
  const isDoubtful = ({ key, speaker, label, isPlain }: Labelled): boolean => {
    const isBare = speaker.to - speaker.from === 1;
    if (isBare && shared.has(key)) return true;
    if (isPlain || voices.get(key)?.length !== 1) return false;
    const isChance = byFirstWord.get(key)?.length === 1 && !label.isShouted && !label.time;
    return !label.isSure || (isBare && isChance);
  };
  return labels.map((one) =>
    one.kind === "name" && isDoubtful(one)
      ? { ...one, kind: "description", speaker: one.label.name }
      : one,
  );
}

export function findTurns(page: Page, names: readonly Name[]): Turn[] {
  const people = new Set(
    names.filter(({ type }) => type === "person").map(({ to }) => fold(page.tokens[to - 1].text)),
  );
  const found = page.paragraphs.flatMap(({ label, role }, index) =>
    label && (role === "body" || role === "headline")
      ? [readLabel(page, label, index, people)]
      : [],
  );
  const spoken = found.at(0)?.label.isSure
    ? found
    : excerptsOf(found)
        .filter((excerpt) => isExchange(page, excerpt))
        .flat();
  const labels = withoutDoubtfulNames(page, spoken);
  const runsOn = isWholeText(page, labels);
  const groups = runsOn ? [labels] : excerptsOf(labels);
  return groups.flatMap((group) =>
    group.map((one, i) => {
      const isAlone = one.label.words === page.paragraphs[one.index].to;
      const last = runsOn ? page.paragraphs.length : one.index + 1 + Number(isAlone);
      return { ...one, words: wordsOf(page, one, group[i + 1]?.index ?? last) };
    }),
  );
}

/**
 * The names, with each turn's label a person's name or else none, whatever the tagger made of it.
 */
export function withSpeakers(
  page: Page,
  names: readonly Name[],
  turns: readonly Turn[],
): readonly Name[] {
  if (!turns.length) return names;
  const nameAt = namesByToken(page, names);
  const bodies = new Set(
    names.filter(({ type }) => type === "organization").map((name) => phraseOf(page, name)),
  );
  for (const { kind, speaker, label } of turns) {
    const isBody =
      nameAt[speaker.from]?.type === "organization" &&
      !label.time &&
      speaker.to - speaker.from === 1 &&
      bodies.has(phraseOf(page, speaker));
    if (isBody) continue;
    for (const name of unique(nameAt.slice(label.name.from, label.name.to)))
      if (name) nameAt.fill(undefined, name.from, name.to);
    if (kind === "name") nameAt.fill({ ...speaker, type: "person" }, speaker.from, speaker.to);
  }
  return namesIn(nameAt);
}
