/** Turns that are set out as fields: "Speaker: Ana Dov", perhaps a time, and "Text: We will." */
import type { FoundLabel, Line } from "./labelLayout";
import { labelName } from "./labelName";
import { timeIn } from "./margins";

const SPEAKER_FIELD = /^speaker(?: name)?:[ \t]*(?=\S.{0,80}$)/i;
const TEXT_FIELD = /^(?:text|transcript|content|dialogue|utterance):[ \t]*/i;
const OTHER_FIELD = /^(?:time(?: ?stamp| ?code)?|(?:start|end)(?: time)?|duration|confidence):/i;
const MOST_OTHER_FIELDS = 4;

/** The line at which the other fields stop, going from a speaker's line in a direction. */
function pastOtherFields(lines: readonly Line[], at: number, direction: 1 | -1): number {
  let next = at + direction;
  while (Math.abs(next - at) <= MOST_OTHER_FIELDS && OTHER_FIELD.test(lines[next]?.text ?? ""))
    next += direction;
  return next;
}

function labelAt(lines: readonly Line[], at: number): FoundLabel | undefined {
  const field = SPEAKER_FIELD.exec(lines[at].text)?.[0];
  if (!field) return undefined;
  const [first, last] = [pastOtherFields(lines, at, -1) + 1, pastOtherFields(lines, at, 1)];
  const opening = TEXT_FIELD.exec(lines.at(last)?.text ?? "")?.[0];
  if (!opening) return undefined;
  const fields = lines.slice(first, last).map(({ text }) => text);
  return {
    start: lines[first].start,
    end: lines[last].start + opening.length,
    head: { start: lines[at].start + field.length, end: lines[at].end },
    name: labelName(lines[at].text.slice(field.length)),
    time: timeIn(fields.join("\n")) ?? lines[at].time,
    isSure: true,
  };
}

export const fieldLabels = (lines: readonly Line[]): FoundLabel[] =>
  lines.flatMap((_, at) => labelAt(lines, at) ?? []);
