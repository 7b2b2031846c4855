/**
 * The labels that open a transcript's turns, by their form alone. Whether they are speakers is
 * decided later.
 */
import { wordSet } from "./words";

export interface LabelForm {
  /** Offsets in the line. */
  readonly name: readonly [start: number, end: number];
  /** Where the words start; the line's length where they are on the lines below. */
  readonly words: number;
  readonly time?: string;
  readonly isShouted: boolean;
}

const TIME = String.raw`(?:\d\d?:)?\d\d?:\d\d(?:[.,]\d{1,3})?`;
const WORD = String.raw`\p{Lu}[\p{L}.'’-]*`;
const NAME = String.raw`(?<name>${WORD}(?: +(?:${WORD}|de|van|von|al|bin|\d\d?(?!\d|:\d))){0,5}|SPEAKER_\d+)`;
const ROLE = String.raw`(?:,[^:?!"“\n]{1,90}| *\([^):\n]{1,90}\)(?:,[^:?!"“\n]{1,90})?)?`;
const stamp = (group: string): string => String.raw`[[(]?(?<${group}>${TIME})[\])]?`;

const FORMS = [
  String.raw`^(?:${stamp("time")}[ \t]*[-–—]?[ \t]*)?${NAME}(?:[ \t]+${stamp("later")}|${ROLE}):(?:\s+|$)(?:${stamp("last")}\s+)?`,
  String.raw`^${NAME}[ \t]+${stamp("time")}$`,
  String.raw`^${stamp("time")}[ \t]+(?:[-–—] )?${NAME}$`,
  String.raw`^(?<name>[QA])\. +`,
].map((source) => new RegExp(source, "du"));

/** Words that head a note or a fact box. */
const NOT_SPEAKERS = wordSet(`
  update updated updates note notes editor's correction clarification when where what who why how
  related read watch listen see more also photo photos video image source sources credit date time
  place venue location tickets price cost contact phone email website subject from to cc re sent
  warning breaking exclusive analysis opinion background context summary example tip fact facts
  claim verdict rating pros cons result results published posted gmt bst utc et est edt pt am pm
  p.s. step chapter part page by title headline sot vo advertisement
`);

/** A line such as "13:55 GMT", which opens an entry of a live report. */
export const isTimeStamp = (line: string): boolean =>
  new RegExp(`^${TIME}( ?[ap]\\.?m\\.?)?( [A-Z]{2,4})?$`, "i").test(line);

export function labelForm(line: string): LabelForm | undefined {
  const match = FORMS.map((form) => form.exec(line)).find(Boolean);
  const { name = "", time, later, last } = (match?.groups ?? {}) as Partial<Record<string, string>>;
  const words = name.toLowerCase().replace("’", "'").split(/ +/);
  const range = match?.indices?.groups?.name;
  if (!match || !range || NOT_SPEAKERS.has(words[0]) || NOT_SPEAKERS.has(words[words.length - 1]))
    return undefined;
  return {
    name: range,
    words: match[0].length,
    time: time ?? later ?? last,
    isShouted: !/\p{Ll}{2}/u.test(name),
  };
}
