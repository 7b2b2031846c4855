/**
 * Finds the labels of a transcript's turns, in any layout, by what repeats. Openings of one shape
 * that recur and alternate are labels, and that shape then finds those who speak only once.
 */
import { byFrequency, groupBy, maxBy, sum } from "../collections";
import { type LabelName, labelName } from "./labelName";
import { secondsOf, timeIn, timeMarks } from "./margins";
import { type Opening, openingsOf, type Shape, SHAPES } from "./openings";
import type { Span } from "./span";
import { wordSet } from "./words";

export interface FoundLabel extends Span {
  /** The name and what follows it, such as a role. The label's `end` is where its words start. */
  readonly head: Span;
  readonly name: LabelName;
  readonly time?: string;
  /** The text alone shows it. Otherwise it is a label only if it names a person. */
  readonly isSure: boolean;
}

interface Line extends Span {
  readonly text: string;
  /** Nothing runs on into it from the line above. */
  readonly isFresh: boolean;
  /** Whether it has a blank line above it, and whether it is indented. */
  readonly setting: string;
  /** That of a line beside it which holds only a time. */
  readonly time?: string;
}

interface Candidate extends Opening {
  readonly line: Line;
  readonly index: number;
  readonly name: LabelName;
}

/** A court reporter's note that a witness takes the stand. */
export const SWORN =
  /\b(being|been|was) (first |previously )?(duly )?(sworn|affirmed)\b.*\btestified\b/i;
/** How importers state a turn: "[00:01:05] Ana Dov: " or "[Ana Dov]: ". */
const STATED = /^\[\d[\d:.]+\] [^:]+:( |$)|^\[[^:\]]+\]: (?!http)/;
/** Captions mark a new voice so, without saying whose. */
const NEW_VOICE = /^>>+\s*/;
/** The label for such a voice. Two turns that bear it need not be one person's. */
export const NOBODY = "Unknown";
const NAME_AND_COLON = /(?<= )(?:\p{Lu}[\p{L}'’-]{1,25} )?\p{Lu}[\p{L}'’-]{1,25}(?=: )/gu;
const FINISHED = /[.?!:…—–-]["'”’)\]*_]*$/;
const SHORT_LINE = 30;
const START_OF_TURN = 300;
/** The first or second person, or a question. */
export const TALK = /\b(i|you|we|my|your|our|me)[ '’.,]|\b(yes|yeah)\b|\?/i;
const REPORTED = /,["”’'] (\S+ ){0,5}?(said|says|told|added)\b|\b(said|says|wrote):? ["“]/;
/** Shapes that prose seldom has at the start of a line. */
const PLAIN_SHAPES: readonly Shape[] = ["colon", "time", "bracket"];

/** Words that head a note or a fact box. */
const NOT_SPEAKERS = wordSet(`
  update updated updates note notes editor's correction clarification when where what who why how
  related read watch listen see more also photo photos video image source sources credit date time
  place venue location tickets price cost contact phone email website subject from to cc re sent
  warning breaking exclusive analysis opinion background context summary example tip fact facts
  claim verdict rating pros cons result results published posted gmt bst utc et est edt pt am pm
  p.s. step chapter part page title headline sot vo advertisement myth day text
`);
/** In talk that has no labels, these stand where labels would. */
const SOUND =
  /\b(music|applause|laugh\w+|inaudible|crosstalk|silence|pause)\b|^(yeah|yes|no|okay|oh|right|[mh-]+)$/;

/** A transcript that has lost its line ends has its labels within its lines. */
function breaksWithin(text: string, lineCount: number): number[] {
  const named = Array.from(text.matchAll(NAME_AND_COLON));
  const recurring = [...groupBy(named, ([name]) => name).values()].filter((own) => own.length > 1);
  const hasLostLines = recurring.length > 1 && recurring.flat().length > 2 * lineCount;
  return hasLostLines ? named.map(({ index }) => index) : [];
}

/** The lines that hold words. */
function linesOf(text: string): Line[] {
  const starts = [0, ...Array.from(text.matchAll(/[\r\n\u2028\u2029]+/g), ({ index }) => index)];
  const cuts = [...starts, ...breaksWithin(text, starts.length)].sort((a, b) => a - b);
  const all = cuts.flatMap((cut, i) => {
    const raw = text.slice(cut, cuts.at(i + 1));
    const start = cut + raw.length - raw.trimStart().length;
    return raw.trim() ? { start, end: start + raw.trim().length, text: raw.trim() } : [];
  });
  const times = all.map(({ text: own }) => {
    const mark = own.length < 2 * SHORT_LINE ? timeMarks(own).at(0) : undefined;
    return mark?.start === 0 && mark.end === own.length ? timeIn(own) : undefined;
  });
  const isBlankAbove = (i: number): boolean =>
    /\n[^\S\n]*\n|\r[ \t]*\r/.test(text.slice(all[i - 1]?.end, all[i]?.start));
  return all.flatMap((line, i) => {
    if (times[i]) return [];
    const above = all[i - 1]?.text ?? "";
    const isFresh = above.length < SHORT_LINE || FINISHED.test(above.slice(-6)) || isBlankAbove(i);
    const below = isBlankAbove(i + 1) ? undefined : times[i + 1];
    const isIndented = /[ \t]/.test(text[line.start - 1] ?? "");
    const setting = `${!i || isBlankAbove(i)} ${isIndented}`;
    return { ...line, isFresh, setting, time: times[i - 1] ?? below };
  });
}

function candidatesIn(lines: readonly Line[]): Candidate[] {
  return lines.flatMap((line, index) =>
    openingsOf(line.text).map((opening) => {
      const name = labelName(line.text.slice(opening.head.start, opening.head.end));
      return { ...opening, line, index, name };
    }),
  );
}

function headsNote({ name }: Candidate): boolean {
  const words = name.words.map((word) => word.replace("’", "'"));
  return NOT_SPEAKERS.has(words[0]);
}

const isSound = ({ shape, name }: Candidate): boolean => shape !== "colon" && SOUND.test(name.key);
const isNamed = ({ name }: Candidate): boolean => name.form === "capitals" || name.form === "title";
const isStated = ({ shape, line }: Candidate): boolean =>
  shape === "colon" && STATED.test(line.text);
const shareOf = <T>(items: readonly T[], test: (item: T) => unknown): number =>
  items.filter(test).length / items.length;

/** "Q." and "A." stand among labels of any shape. */
function questionsAndAnswers(candidates: readonly Candidate[]): Candidate[] {
  const found = candidates.filter(
    ({ name, head }) => /^[QA]$/.test(name.text) && head.end - head.start === 1,
  );
  return found.some(({ name }) => name.text === "Q") ? found : [];
}

/** How often the text has each word in lower case. */
type Usage = ReadonlyMap<string, readonly unknown[]>;

/** What the labels of one shape that recur have in common, to which the others are held. */
class Layout {
  private readonly voices: Map<string, Candidate[]>;
  private readonly isShouted: boolean;
  private readonly isTimed: boolean;
  private readonly hasFullNames: boolean;
  private readonly isEveryLine: boolean;
  private readonly setting?: string;

  constructor(
    private readonly candidates: readonly Candidate[],
    lineCount: number,
    private readonly usage: Usage,
  ) {
    this.voices = groupBy(candidates, ({ name }) => name.key);
    const regulars = candidates.filter((one) => this.recurs(one) && this.isUnusual(one));
    const mostly = (test: (one: Candidate) => unknown): boolean => shareOf(regulars, test) > 0.8;
    const [setting] = byFrequency(regulars.map(({ line }) => line.setting));
    this.isShouted = mostly(({ name }) => name.form === "capitals");
    this.isTimed = mostly(({ time }) => time);
    this.hasFullNames = mostly(({ name }) => name.words.length > 1);
    this.isEveryLine = candidates.length > 3 && candidates.length > 0.85 * lineCount;
    this.setting = mostly(({ line }) => line.setting === setting) ? setting : undefined;
  }

  labels(): Candidate[] {
    const found = this.candidates.filter((one) =>
      PLAIN_SHAPES.includes(one.shape) ? this.fitsPlain(one) : this.fitsFaint(one),
    );
    if (shareOf(found, isSound) > 0.25) return [];
    const fitting = found.filter((one) => !isSound(one));
    // What only ever stands just under a name on a line of its own is a role, or is words.
    const lines = new Set(fitting.map(({ index }) => index));
    const isUnder = ({ shape, index }: Candidate): boolean =>
      shape === "alone" && lines.has(index - 1);
    const speakers = new Set(fitting.filter((one) => !isUnder(one)).map(({ name }) => name.key));
    return fitting.filter(({ name }) => speakers.has(name.key));
  }

  private countOf({ name }: Candidate): number {
    return this.voices.get(name.key)?.length ?? 0;
  }

  private recurs(one: Candidate): boolean {
    return this.countOf(one) > 1;
  }

  /** Whether it has a word that the text does not use as an ordinary one. */
  private isUnusual(one: Candidate): boolean {
    const { form, words } = one.name;
    if (form === "phrase" || form === "capitals") return form === "capitals";
    const allowed = form === "lower" ? 1.5 * this.countOf(one) : 0;
    return words.some((word) => word.length > 1 && (this.usage.get(word)?.length ?? 0) <= allowed);
  }

  /** An opening that cannot be read as a name still counts, where it stands as the labels do. */
  private fitsPlain(one: Candidate): boolean {
    const { shape, name, line, time, words } = one;
    const isBrief = name.words.length <= 4 && name.length === one.head.end - one.head.start;
    // A time just after a line's first words may have been spoken.
    const isStamped = !!time && (shape !== "time" || words === line.text.length);
    if (isBrief && ((this.isTimed && isStamped) || this.isEveryLine)) return true;
    if (shape !== "colon")
      return this.isUnusual(one) && !name.runsOn && (isNamed(one) || this.recurs(one));
    if (name.runsOn && name.form !== "capitals" && !this.recurs(one) && !this.isUnusual(one))
      return false;
    if (isNamed(one)) return line.isFresh || name.words.length > 1 || this.isUnusual(one);
    if (name.form === "lower")
      return this.isUnusual(one)
        ? line.isFresh || this.recurs(one)
        : line.isFresh && !this.isShouted;
    return isBrief && line.isFresh && (this.recurs(one) || !/\p{L}{2} \p{Ll}/u.test(name.text));
  }

  /** Prose has these shapes too, so a label must look like a name, and like the other labels. */
  private fitsFaint(one: Candidate): boolean {
    const { shape, name, line, index } = one;
    if (!this.isUnusual(one) || name.runsOn) return false;
    const isSentence = shape === "stop" && one.words === line.text.length;
    if ((this.isShouted || isSentence) && name.form !== "capitals") return false;
    if (this.setting && line.setting !== this.setting && index > 0 && !this.recurs(one))
      return false;
    if (name.form === "lower")
      return shape !== "stop" && name.words.length === 2 && this.recurs(one);
    if (name.words.length > 1)
      return shape !== "stop" || name.form === "capitals" || line.isFresh || this.recurs(one);
    if (name.form === "capitals" && name.length > 3) return line.isFresh || this.recurs(one);
    return shape !== "stop" && (this.countOf(one) > 2 || (!this.hasFullNames && line.isFresh));
  }
}

/** How often each voice comes back after another has spoken. */
function returnsOf(labels: readonly Candidate[]): number[] {
  // A full name at first is often a surname after that.
  const voices = labels.map(({ name }) => name.words.at(-1));
  const changes = voices.filter((voice, i) => voice !== voices[i - 1]);
  return Array.from(groupBy(changes, (voice) => voice).values(), ({ length }) => length - 1);
}

const inOrder = (labels: readonly Candidate[]): Candidate[] =>
  [...groupBy(labels, ({ index }) => index).values()]
    .map(([first]) => first)
    .sort((a, b) => a.index - b.index);

/** A live report has names and times too, but it runs backwards, and its writers quote others. */
function isReport(labels: readonly Candidate[], turns: readonly string[]): boolean {
  const times = labels.flatMap(({ time }) => (time ? secondsOf(time) : []));
  const runsBackwards = times.filter((time, i) => time < times[i - 1]).length > times.length / 2;
  return runsBackwards || shareOf(turns, (turn) => REPORTED.test(turn)) > 0.3;
}

/** Headings and a form's fields can recur and alternate too, but what is under them is not talk. */
function isTranscript(text: string, labels: readonly Candidate[], lineCount: number): boolean {
  if (labels.length < 2) return false;
  const changes = labels.filter(({ name }, i) => name.key !== labels[i - 1]?.name.key);
  const turns = changes.map(({ line, words }, i) =>
    text.slice(line.start + words, changes.at(i + 1)?.line.start ?? line.end + 500),
  );
  if (isReport(labels, turns)) return false;
  const unquoted = turns.map((turn) =>
    turn.slice(0, START_OF_TURN).replace(/["“][^"“”]*("|”|$)/g, ""),
  );
  // A reply of a word or two shows nothing either way.
  const telling = unquoted.filter(
    (turn, i) => TALK.test(turn) || turns[i].trim().length > SHORT_LINE,
  );
  if (!telling.length || shareOf(telling, (turn) => TALK.test(turn)) < 0.4) return false;
  const returns = returnsOf(labels);
  const isTimed = labels.every(({ time }) => time);
  if (!isTimed && shareOf(labels, ({ name }) => name.form === "phrase") > 0.4) return false;
  if (returns.filter(Boolean).length > 1 && sum(returns) >= changes.length / 5) return true;
  const areFullNames = shareOf(labels, (one) => isNamed(one) && one.name.words.length > 1) > 0.7;
  // One voice answers many, as at a press conference.
  if (areFullNames && sum(returns) >= Math.max(3, labels.length / 3)) return true;
  // With few turns, the text must be nothing else.
  if (labels[0].index >= 5 || labels.length <= lineCount / 40) return false;
  const isPlain = labels.every(({ shape }) => PLAIN_SHAPES.includes(shape));
  const isEveryLine = labels.length > 3 && labels.length === lineCount;
  const areFinished = shareOf(turns, (turn) => FINISHED.test(turn.trimEnd().slice(-6))) > 0.6;
  return (
    isTimed ||
    (sum(returns) > 0 ? areFullNames || (isPlain && isEveryLine) : isEveryLine && areFinished)
  );
}

/** As in "Dov: Pier Will Open Again". */
function isHeadline({ line, index, time, words }: Candidate): boolean {
  if (index > 2 || time || STATED.test(line.text)) return false;
  const rest = line.text.slice(words).split(" ");
  const isTitleCase = shareOf(rest, (word) => /^\p{Lu}\p{Ll}/u.test(word)) > 0.6;
  return rest.length > 3 && isTitleCase && !FINISHED.test(line.text.slice(-6));
}

/** In a transcript, these mark a turn whatever the shape of its other labels. */
function strays(all: readonly Candidate[], labels: readonly Candidate[]): Candidate[] {
  const known = new Set(labels.map(({ name }) => name.key));
  return all.flatMap((one) => {
    const { shape, name, line } = one;
    if (shape !== "colon") return [];
    if (known.has(name.key)) return one;
    if (!line.isFresh || !isNamed(one)) return [];
    if (!headsNote(one)) return name.form === "capitals" ? one : [];
    // It may be somebody's surname, so its words are not those of the speaker before.
    const isAmongTurns = one.index > labels[0].index && one.words < line.text.length;
    return isAmongTurns ? { ...one, name: { ...name, form: "phrase" as const } } : [];
  });
}

function newVoices(lines: readonly Line[], labels: readonly Candidate[]): Candidate[] {
  if (!labels.some(({ line }) => NEW_VOICE.test(line.text))) return [];
  return lines.flatMap((line, index) => {
    const end = NEW_VOICE.exec(line.text)?.[0].length;
    if (!end) return [];
    const name = { ...labelName(NOBODY), length: 1 };
    return { shape: "colon", head: { start: 0, end: 1 }, words: end, line, index, name };
  });
}

function placed(
  labels: readonly Candidate[],
  lines: readonly Line[],
  isSure: boolean,
): FoundLabel[] {
  return labels.map(({ line, index, head, words, name, time }, i) => {
    const below = labels.at(i + 1)?.index === index + 1 ? undefined : lines.at(index + 1);
    return {
      start: line.start,
      end: words === line.text.length && below ? below.start : line.start + words,
      head: { start: line.start + head.start, end: line.start + head.end },
      name,
      time: time ?? line.time,
      isSure,
    };
  });
}

/** In text order. */
export function findLabels(text: string): FoundLabel[] {
  const lines = linesOf(text);
  const all = candidatesIn(lines).filter(
    (one) => !SWORN.test(one.line.text.slice(0, one.words)) && !isHeadline(one),
  );
  const stated = all.filter(isStated);
  const isImported = stated.some(({ index }) => index < 2) || stated.length > lines.length / 2;
  // "PRICE:" is no note where there is a "NED PRICE:".
  const fullNames = all.filter((one) => one.shape === "colon" && isNamed(one) && !headsNote(one));
  const surnames = new Set(fullNames.map(({ name }) => name.words.at(-1)));
  const candidates = all.filter((one) => !headsNote(one) || surnames.has(one.name.key));
  const usage = groupBy(text.match(/(?<![\p{L}'’])\p{Ll}[\p{Ll}'’]*/gu) ?? [], (word) => word);
  const asked = questionsAndAnswers(candidates);
  const byShape = groupBy(candidates, ({ shape }) => shape);
  const labelsOf = (shape: Shape): Candidate[] => {
    const labels = new Layout(byShape.get(shape) ?? [], lines.length, usage).labels();
    return inOrder([...labels, ...asked]);
  };
  const layouts = SHAPES.map(labelsOf);
  const transcripts = layouts.filter((labels) => isTranscript(text, labels, lines.length));
  const best = maxBy(transcripts, (labels) => sum(returnsOf(labels)));
  if (isImported && stated.length >= (best?.length ?? 0) / 2) return placed(stated, lines, true);
  if (best) {
    const labels = inOrder([...best, ...strays(all, best), ...newVoices(lines, best)]);
    return placed(labels, lines, true);
  }
  const isPossible = (one: Candidate): boolean =>
    one.line.isFresh && isNamed(one) && (one.shape === "colon" || asked.includes(one));
  return placed(layouts[0].filter(isPossible), lines, false);
}
