/**
 * Finds the labels of a transcript's turns, in any layout, by what repeats. Openings of one shape
 * that recur and alternate are labels, and that shape then finds those who speak only once.
 */
import { groupBy, maxBy, sum } from "../collections";
import { fieldLabels } from "./fieldLabels";
import {
  type Candidate,
  type FoundLabel,
  isNamed,
  Layout,
  type Line,
  PLAIN_SHAPES,
  shareOf,
} from "./labelLayout";
import { labelName } from "./labelName";
import { secondsOf, timeIn, timeMarks } from "./margins";
import { openingsOf, type Shape, SHAPES } from "./openings";
import { wordSet } from "./words";

/** A court reporter's note that a witness takes the stand. */
export const SWORN =
  /\b(being|been|was) (first |previously )?(duly )?(sworn|affirmed)\b.*\btestified\b/i;
/** How importers state a turn: "[00:01:05] Ana Dov: " or "[Ana Dov]: ". */
const STATED = /^\[\d[\d:.]+\] [^:]+:( |$)|^\[[^:\]]+\]: (?!http)/;
/** Captions mark a new voice so, without saying whose. */
const NEW_VOICE = /^>>+\s*/;
const NEW_VOICE_WITHIN = /(?<=[.?!…—-] )>>+ /g;
/** The label for such a voice. Two turns that bear it need not be one person's. */
export const NOBODY = "Unknown";
const NAME_AND_COLON = /(?<= )(?:\p{Lu}[\p{L}'’-]{1,25} )?\p{Lu}[\p{L}'’-]{1,25}(?=: )/gu;
const FINISHED = /[.?!:…—–-]["'”’)\]*_]*$/;
const SHORT_LINE = 30;
const LONGEST_ROLE = 100;
const START_OF_TURN = 500;
/** The first or second person, or a question. */
export const TALK = /\b(i|you|we|my|your|our|me)[ '’.,]|\b(yes|yeah)\b|\?/i;
const QUOTATION = /["“][^"“”]*("|”|$)/g;
const REPORTED = /,["”’'] (\S+ ){0,5}?(said|says|told|added)\b|\b(said|says|wrote):? ["“]/;

/** Words that head a note or a fact box. */
const NOT_SPEAKERS = wordSet(`
  update updated updates note notes editor's correction clarification when where what who why how
  related read watch listen see more also photo photos video image source sources credit date time
  place venue location tickets price cost contact phone email website subject from to cc re sent
  warning breaking exclusive analysis opinion background context summary example tip fact facts
  claim verdict rating pros cons result results published posted gmt bst utc et est edt pt am pm
  p.s. step chapter part page title headline sot vo advertisement myth day text
`);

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
  const voices = Array.from(text.matchAll(NEW_VOICE_WITHIN), ({ index }) => index);
  const cuts = [...starts, ...voices, ...breaksWithin(text, starts.length)].sort((a, b) => a - b);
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
    return { ...line, isFresh, time: times[i - 1] ?? below };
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

const headsNote = ({ name }: Candidate): boolean =>
  NOT_SPEAKERS.has(name.words.at(0)?.replace("’", "'") ?? "");
const isStated = ({ shape, line }: Candidate): boolean =>
  shape === "colon" && STATED.test(line.text);
/** "Q." and "A." stand among labels of any shape. */
function questionsAndAnswers(candidates: readonly Candidate[]): Candidate[] {
  const found = candidates.filter(
    ({ name, head }) => /^[QA]$/.test(name.text) && head.end - head.start === 1,
  );
  return found.some(({ name }) => name.text === "Q") ? found : [];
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
function isTalk(turns: readonly string[]): boolean {
  const talks = (turn: string): boolean =>
    TALK.test(turn.slice(0, START_OF_TURN).replace(QUOTATION, ""));
  // A reply of a word or two shows nothing either way.
  const telling = turns.filter((turn) => talks(turn) || turn.trim().length > SHORT_LINE);
  return shareOf(telling, talks) >= 0.4;
}

/** A full name beside a time to the second, which no agenda or live report has. */
const isOfRecording = ({ name, time, line }: Candidate): boolean =>
  name.form === "title" && name.words.length > 1 && /:\d\d:\d\d/.test(time ?? line.time ?? "");

function isTranscript(text: string, labels: readonly Candidate[], lineCount: number): boolean {
  if (labels.length < 2) return false;
  const changes = labels.filter(({ name }, i) => name.key !== labels[i - 1]?.name.key);
  const turns = changes.map(({ line, words }, i) =>
    text.slice(line.start + words, changes.at(i + 1)?.line.start ?? line.end + START_OF_TURN),
  );
  const isTimed = labels.every(({ time }) => time);
  const arePhrases = !isTimed && shareOf(labels, ({ name }) => name.form === "phrase") > 0.4;
  if (arePhrases || isReport(labels, turns)) return false;
  if (labels.every(isOfRecording) && labels.length > lineCount / 5) return true;
  if (!isTalk(turns)) return false;

  const returns = returnsOf(labels);
  const areFullNames = shareOf(labels, (one) => isNamed(one) && one.name.words.length > 1) > 0.7;
  const isDialogue = returns.filter(Boolean).length > 1 && sum(returns) >= changes.length / 5;
  const isPressConference = areFullNames && sum(returns) >= Math.max(3, labels.length / 3);
  if (isDialogue || isPressConference) return true;

  // With few turns, the text must be nothing else.
  if (labels[0].index >= 5 || labels.length <= lineCount / 40) return false;
  if (isTimed) return true;
  const isEveryLine = labels.length > 3 && labels.length === lineCount;
  if (!sum(returns))
    return isEveryLine && shareOf(turns, (turn) => FINISHED.test(turn.trimEnd().slice(-6))) > 0.6;
  return areFullNames || (isEveryLine && PLAIN_SHAPES.includes(labels[0].shape));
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

function newVoices(lines: readonly Line[]): Candidate[] {
  return lines.flatMap((line, index) => {
    const end = NEW_VOICE.exec(line.text)?.[0].length;
    if (!end) return [];
    const name = { ...labelName(NOBODY), length: 1 };
    return { shape: "colon", head: { start: 0, end: 1 }, words: end, line, index, name };
  });
}

/** Whether the lines under a name start with one such as "Chief Engineer, Dam Trust". */
function opensWithRole([first, ...rest]: readonly Line[]): boolean {
  if (!rest.length || first.text.length > LONGEST_ROLE || FINISHED.test(first.text)) return false;
  const { form, runsOn } = labelName(first.text);
  return form === "title" && !runsOn;
}

function placed(
  labels: readonly Candidate[],
  lines: readonly Line[],
  isSure: boolean,
): FoundLabel[] {
  const turns = labels.map(({ index }, i) => lines.slice(index + 1, labels.at(i + 1)?.index));
  const hasRoles = shareOf(turns, opensWithRole) > 0.6;
  return labels.map(({ line, head, words, name, time }, i) => {
    const below = turns[i].at(hasRoles && opensWithRole(turns[i]) ? 1 : 0);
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
  const fields = fieldLabels(lines);
  if (fields.length > 1) return fields;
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
  if (isImported && stated.length >= (best?.length ?? 0) / 2)
    return placed(inOrder([...stated, ...newVoices(lines)]), lines, true);
  if (best) {
    const labels = inOrder([...best, ...strays(all, best), ...newVoices(lines)]);
    return placed(labels, lines, true);
  }
  const isPossible = (one: Candidate): boolean =>
    one.line.isFresh && isNamed(one) && (one.shape === "colon" || asked.includes(one));
  const possible = layouts[0].filter(isPossible);
  const isExchange = possible.length > Math.max(1, lines.length / 4);
  const voices = isExchange
    ? newVoices(lines).filter(({ index }) => index > possible[0].index)
    : [];
  if (voices.length) return placed(inOrder([...possible, ...voices]), lines, true);
  return placed(possible, lines, false);
}
