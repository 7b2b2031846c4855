/** Hands on the turns that a file states, in the form that the engine reads without guessing. */
import { labelName } from "../../engine/text/labelName";
import { oneLine } from "../../engine/text/words";

/** A stretch of one voice: a caption, a recogniser's segment, a table's row. */
export interface Utterance {
  /** As the file has it. Without one, the voice is that of the utterance before. */
  readonly speaker?: string;
  /** In seconds. */
  readonly start?: number;
  readonly text: string;
}

/** For a new voice that the file does not name. */
export const NOBODY = "Speaker";
/** In seconds: how often words are given their time, and how soon a new paragraph may start. */
const [TIME_MARK_STEP, PARAGRAPH_STEP] = [3, 40];

/** Reads "1:02:03.5", "02:03,500" and "0:4:7.5". */
export const secondsOf = (time: string): number =>
  time.split(":").reduce((total, part) => total * 60 + parseFloat(part.replace(",", ".")), 0);

const timeMark = (seconds: number): string =>
  `[${[seconds / 3600, (seconds / 60) % 60, seconds % 60]
    .map((part) => String(Math.floor(part)).padStart(2, "0"))
    .join(":")}]`;

function labelOf(speaker: string, start: number | undefined): string {
  const written = oneLine(speaker.replace(/[:[\]"“”?!]/g, " ")).slice(0, 80) || NOBODY;
  const { form, text } = labelName(written);
  const name = form === "phrase" || form === "lower" ? written : text;
  return start === undefined ? `[${name}]:` : `${timeMark(start)} ${name}:`;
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
  let [voice, above, begun, marked] = ["", "", 0, 0];
  for (const { speaker = voice ? undefined : NOBODY, start, text } of withWords(utterances)) {
    const words = oneLine(text);
    const now = start ?? marked;
    const isNew = speaker !== undefined && (speaker !== voice || speaker === NOBODY);
    const isLong = start === undefined || now - begun >= PARAGRAPH_STEP;
    if (isNew || (isLong && /[.?!]$/.test(above))) {
      voice = speaker ?? voice;
      // A second label for nobody would read as another voice.
      const goesOn = start === undefined ? "" : `${timeMark(start)}\n`;
      parts.push("\n\n", isNew || voice !== NOBODY ? `${labelOf(voice, start)} ` : goesOn);
      [begun, marked] = [now, now];
    } else if (Math.abs(now - marked) >= TIME_MARK_STEP) {
      parts.push(` ${timeMark(now)} `);
      marked = now;
    } else parts.push(" ");
    parts.push(words);
    above = words;
  }
  return parts.join("").trim();
}

const COLUMNS = {
  speaker: /^(speaker|voice|who|participant)( ?(name|label|id))?$/,
  text: /^(text|transcript|content|dialogue|utterance|speech|words|sentence)$/,
  start: /^(start|begin|from|in)( ?time(code)?)?$|^time( ?(code|stamp))?$/,
};

function fieldOf(row: object, column: RegExp): string | undefined {
  const found = Object.entries(row).find(
    ([name, value]) =>
      column.test(name.toLowerCase().replaceAll("_", " ").trim()) &&
      (typeof value === "string" || typeof value === "number"),
  );
  return found && String(found[1]).trim();
}

/**
 * The rows of a table or the segments of a recogniser, where they are a transcript: each has words,
 * and a time or a speaker.
 */
function transcriptOfRows(rows: readonly unknown[]): string | undefined {
  const records = rows.filter((row): row is object => !!row && typeof row === "object");
  const fields = records.map((row) => ({
    speaker: fieldOf(row, COLUMNS.speaker),
    time: fieldOf(row, COLUMNS.start)?.match(/^[[(]?(\d[\d:.,]*)s?(?:$|[\])\s])/)?.[1],
    text: fieldOf(row, COLUMNS.text),
  }));
  const spoken = fields.filter(({ text }) => text !== undefined);
  const isArticles = records.some((row) => fieldOf(row, /^(title|headline|url)$/) !== undefined);
  const hasSpeakers = spoken.some(({ speaker }) => speaker);
  const hasTimes = spoken.every(({ time }) => time) && records.every((row) => "end" in row);
  if (!spoken.length || isArticles || !(hasSpeakers || hasTimes)) return undefined;
  // Whole numbers that run on faster than speech can are milliseconds.
  const length = spoken.reduce((total, { text = "" }) => total + text.length, 0);
  const isFine = spoken.every(({ time = "0" }) => /^\d+$/.test(time));
  const unit = isFine && Number(spoken[spoken.length - 1].time) > 5 * length ? 1000 : 1;
  return transcriptText(
    spoken.map(({ speaker, time, text = "" }) => ({
      // A table leaves the cell empty where a speaker goes on. A recogniser leaves out whom it missed.
      speaker: numbered(speaker) ?? (hasSpeakers && speaker === undefined ? NOBODY : undefined),
      start: time === undefined ? undefined : secondsOf(time) / unit,
      text,
    })),
  );
}

/** A table whose first row names its columns, one of them the speakers'. */
export function transcriptOfTable([names = [], ...rows]: readonly (readonly string[])[]):
  string | undefined {
  const cellsOf = (row: readonly string[]): object =>
    Object.fromEntries(names.map((name, i) => [name, row[i] ?? ""]));
  // A row with more cells than the header has words that no column holds.
  const isRegular = rows.every((row) => !row.slice(names.length).join("").trim());
  const hasSpeakers = fieldOf(cellsOf(names), COLUMNS.speaker) !== undefined;
  return hasSpeakers && isRegular ? transcriptOfRows(rows.map(cellsOf)) : undefined;
}

/** Recognisers call their voices "0" or "A". */
const numbered = (speaker = ""): string | undefined =>
  /^(\d\d?|[A-P])$/.test(speaker) ? `${NOBODY} ${speaker}` : speaker || undefined;

/** WhisperX's JSON, and that of recognisers like it. */
export function transcriptOfJson(value: unknown, depth = 0): string | undefined {
  if (Array.isArray(value)) return transcriptOfRows(value);
  if (!value || typeof value !== "object" || depth > 1) return undefined;
  return Object.entries(value)
    .filter(([name]) =>
      /^(segments|utterances|turns|transcript|results?|audio_segments)$/.test(name),
    )
    .map(([, inner]) => transcriptOfJson(inner, depth + 1))
    .find(Boolean);
}
