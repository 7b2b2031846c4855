/** Sources that are somebody's talk, but cannot say whose. No quote's speaker is checked by them. */
import { groupBy, sum, unique } from "../../engine/collections";
import { TALK } from "../../engine/text/labels";
import { timeMarks } from "../../engine/text/margins";
import { totalLength } from "../../engine/text/span";
import { oneLine } from "../../engine/text/words";
import type { Citation } from "../article";
import type { SourceText } from "./sourceText";
import { isTurn } from "./voices";

export interface NamelessTalk {
  readonly path: string;
  /** Those of its turns, such as "Speaker 2". None where no turns were found. */
  readonly labels: readonly string[];
}

/** The shares of a source that show it to have turns, and to have named speakers. */
const [IN_TURNS, NAMED] = [0.5, 0.1];
const FEWEST_SIGNS = 5;
const HESITATION = /\b(um|uh|erm|yeah|mm-hmm)\b/gi;
const QUOTATION = /["“][^"“”\n]*["”]?/g;

/** Whether most lines open with one of a few names. */
function hasRecurringOpenings(lines: readonly string[]): boolean {
  const openings = lines.flatMap((line) => /\p{Lu}\p{L}{2,}/u.exec(line.slice(0, 40))?.[0] ?? []);
  const ordinary = new Set(lines.join(" ").match(/\b\p{Ll}+/gu));
  const names = openings.filter((word) => !ordinary.has(word.toLowerCase()));
  const recurring = [...groupBy(names, (word) => word).values()]
    .map(({ length }) => length)
    .filter((count) => count > Math.max(2, lines.length / 10));
  return recurring.length > 1 && sum(recurring) > lines.length / 2;
}

/** Talk outside quotation marks, with times, hesitations, or something like labels. */
export function looksLikeTranscript(text: string): boolean {
  const unquoted = text.replace(QUOTATION, "");
  const lines = unquoted.split(/[\r\n]+/).filter((line) => /\p{L}/u.test(line));
  if (lines.filter((line) => TALK.test(line)).length <= lines.length / 6) return false;
  return (
    timeMarks(text).length >= FEWEST_SIGNS ||
    (unquoted.match(HESITATION)?.length ?? 0) >= FEWEST_SIGNS ||
    hasRecurringOpenings(lines)
  );
}

function judge({ article, written, text }: SourceText): NamelessTalk | undefined {
  const spoken = oneLine(text);
  const shareOf = (some: readonly Citation[]): number =>
    sum(some.map(({ quote }) => totalLength(quote.spans))) / spoken.length;
  const { path, citations } = article;
  const named = citations.filter(({ speaker }) => speaker && speaker.type !== "unnamed");
  if (shareOf(named) > NAMED) return undefined;
  const turns = citations.filter((citation) => isTurn(written, citation));
  if (shareOf(turns) < IN_TURNS)
    return looksLikeTranscript(written) ? { path, labels: [] } : undefined;
  const labels = turns.flatMap(({ speaker }) => (speaker?.type === "unnamed" ? speaker.name : []));
  return { path, labels: unique(labels) };
}

const judged = new WeakMap<SourceText, NamelessTalk | undefined>();

export function namelessTalkIn(source: SourceText): NamelessTalk | undefined {
  if (!judged.has(source)) judged.set(source, judge(source));
  return judged.get(source);
}
