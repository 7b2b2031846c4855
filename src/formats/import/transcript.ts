/** Hands on the turns that a file states, in the form that the engine reads without guessing. */
import { sum } from "../../engine/collections";
import { labelName } from "../../engine/text/labelName";
import { NOBODY } from "../../engine/text/labels";
import { secondsOf } from "../../engine/text/margins";
import { oneLine } from "../../engine/text/words";
import { isRecord } from "./fields";

export { NOBODY };

/** A stretch of one voice: a caption, a recogniser's segment, a table's row. */
export interface Utterance {
  /** As the file has it. Without one, the voice is that of the utterance before. */
  readonly speaker?: string;
  /** In seconds. */
  readonly start?: number;
  readonly text: string;
}

/** The label of a file's first voice, where it has none. */
const FIRST_VOICE = "Speaker";
/** In seconds: how often words are given their time, and how soon a new paragraph may start. */
const [TIME_MARK_STEP, PARAGRAPH_STEP] = [3, 40];

const timeMark = (seconds: number): string =>
  `[${[seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":")}]`;

function labelOf(speaker: string, time: string): string {
  const written = oneLine(speaker.replace(/[:[\]"“”?!]/g, " ")).slice(0, 80) || NOBODY;
  const { form, text } = labelName(written);
  const name = form === "phrase" || form === "lower" ? written : text;
  return time ? `${time}${name}: ` : `[${name}]: `;
}

/** A name with no words of its own is that of the words after it. */
function withWords(utterances: readonly Utterance[]): Utterance[] {
  return utterances.flatMap((one, i) => {
    const above = utterances[i - 1] as Utterance | undefined;
    const speaker = one.speaker ?? (above?.text.trim() ? undefined : above?.speaker);
    return one.text.trim() ? { ...one, speaker } : [];
  });
}

/** A paragraph for each turn, as in "[00:01:05] Ana Dov: We will [00:01:09] start on Monday." */
export function transcriptText(utterances: readonly Utterance[]): string {
  const parts: string[] = [];
  let [voice, paragraphBegun, lastMarked] = [FIRST_VOICE, 0, 0];
  for (const { speaker, start, text } of withWords(utterances)) {
    const now = start ?? lastMarked;
    const isNewTurn = !parts.length || speaker === NOBODY || (speaker ?? voice) !== voice;
    const isLong = start === undefined || now - paragraphBegun >= PARAGRAPH_STEP;
    voice = speaker ?? voice;
    if (isNewTurn || (isLong && /[.?!]$/.test(parts[parts.length - 1]))) {
      const time = start === undefined ? "" : `${timeMark(start)} `;
      // A second label for an unknown voice would read as another voice.
      parts.push("\n\n", isNewTurn || voice !== NOBODY ? labelOf(voice, time) : time);
      [paragraphBegun, lastMarked] = [now, now];
    } else if (Math.abs(now - lastMarked) >= TIME_MARK_STEP) {
      parts.push(` ${timeMark(now)} `);
      lastMarked = now;
    } else parts.push(" ");
    parts.push(oneLine(text));
  }
  return parts.join("").trim();
}

const SPEAKER = /^(speaker|voice|who|participant)( ?(name|label))?$/;
/** These stand for the speaker only in a row that has a time. */
const NAME = /^(name|speaker ?id)$/;
const TEXT = /^(text|transcript|content|body|dialogue|utterance|speech|words|sentence)$/;
const START = /^(start|begin|from|in)( ?time(code)?)?$|^time( ?(code|stamp))?$/;
const END = /^end( ?time)?$/;
/** A row with one of these is an article or a speech of its own. */
const OF_ARTICLE = /^(title|headline|url|date|outlet)$/;
const LISTS = /^(segments|utterances|turns|transcript|results?|audio_segments)$/;
const TIME = /^[[(]?(\d[\d:.,]*)s?(?:$|[\])\s])/;
/** Nobody speaks more slowly than so many seconds a letter. */
const SLOWEST_SPEECH = 5;

function fieldOf(row: object, column: RegExp): string | undefined {
  const found = Object.entries(row).find(
    ([name, value]) =>
      column.test(name.toLowerCase().replaceAll("_", " ").trim()) &&
      (typeof value === "string" || typeof value === "number"),
  );
  return found && String(found[1]).trim();
}

function segmentOf(row: object): Partial<Record<"speaker" | "time" | "end" | "text", string>> {
  const time = fieldOf(row, START)?.match(TIME)?.[1];
  const speaker = fieldOf(row, SPEAKER) ?? (time && fieldOf(row, NAME));
  // Recognisers call their voices "0" or "A".
  const named = speaker?.replace(/^(\d\d?|[A-P])$/, "Speaker $1");
  return { speaker: named, time, end: fieldOf(row, END), text: fieldOf(row, TEXT) };
}

/** Rows are a transcript where they have words, and either speakers or times for start and end. */
function transcriptOfRows(rows: readonly unknown[]): string | undefined {
  const records = rows.filter(isRecord);
  if (records.some((row) => fieldOf(row, OF_ARTICLE) !== undefined)) return undefined;
  const segments = records.map(segmentOf).filter(({ text }) => text !== undefined);
  const hasSpeakers = segments.some(({ speaker }) => speaker);
  const hasTimes = segments.length > 0 && segments.every(({ time, end }) => time && end);
  if (!hasSpeakers && !hasTimes) return undefined;
  const letters = sum(segments.map(({ text = "" }) => text.length));
  const areMilliseconds = Number(segments.at(-1)?.time) > SLOWEST_SPEECH * letters;
  // A table leaves the cell empty where a speaker goes on. A recogniser leaves out whom it missed.
  const missed = hasSpeakers ? NOBODY : "";
  return transcriptText(
    segments.map(({ speaker = missed, time, text = "" }) => ({
      speaker: speaker || undefined,
      start: time ? secondsOf(time) / (areMilliseconds ? 1000 : 1) : undefined,
      text,
    })),
  );
}

/** A table whose first row names its columns. */
export function transcriptOfTable(table: readonly (readonly string[])[]): string | undefined {
  const [names = [], ...rows] = table;
  // A row with more cells than the header has words that no column holds.
  if (rows.some((row) => row.slice(names.length).join("").trim())) return undefined;
  const filled = rows.filter((row) => row.join("").trim());
  return transcriptOfRows(
    filled.map((row) => Object.fromEntries(names.map((name, i) => [name, row[i] ?? ""]))),
  );
}

/** WhisperX's JSON, and that of recognisers like it. */
export function transcriptOfJson(value: unknown, depth = 0): string | undefined {
  if (Array.isArray(value)) return transcriptOfRows(value);
  if (!isRecord(value) || depth > 1) return undefined;
  return Object.entries(value)
    .filter(([name]) => LISTS.test(name))
    .map(([, inner]) => transcriptOfJson(inner, depth + 1))
    .find(Boolean);
}
