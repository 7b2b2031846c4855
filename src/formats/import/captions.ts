/**
 * WebVTT, SRT and SBV, as a transcript. Recorders break these formats' rules, and a strict parser
 * drops the cues that do; here every line after a timing is kept.
 */
import { decodeHTML } from "entities";
import { groupBy } from "../../engine/collections";
import { labelName } from "../../engine/text/labelName";
import { oneLine } from "../../engine/text/words";
import type { Story } from "./record";
import { NOBODY, secondsOf, transcriptText, type Utterance } from "./transcript";

interface Cue {
  readonly start: number;
  /** Webex names the speaker in the cue's identifier. */
  readonly speaker?: string;
  readonly lines: string[];
}

const TIME = String.raw`\d+(?::\d+){1,2}(?:[.,]\d+)?`;
const TIMING = new RegExp(String.raw`^(${TIME})(?:\s*-{1,2}>\s*${TIME}|,${TIME}$)`);
const COMMENT = /^(NOTE|STYLE|REGION)(\s|$)/;
const VOICE = /<v(?:\.[^\s>]*)?\s([^>]{1,120})>/;
/** "Ana Dov:", "[SPEAKER_01]:" or "Ana Dov (she/her):". */
const LABEL = /^\[?([^:[\]"“?!]{1,100})\]?:(?: |$)/;
/** Captions mark a new voice so, without saying whose. */
const NEW_VOICE = /^(>>+|[-–](?![\d-]))\s*/;

const shown = (line: string): string =>
  oneLine(decodeHTML(line.replace(/<[^<>]{0,200}>|\{\\[^{}]{0,50}\}/g, "")));

function cuesOf(text: string): Cue[] {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const isWebVtt = lines[0].startsWith("WEBVTT");
  const cues: Cue[] = [];
  let isComment = false;
  lines.forEach((line, i) => {
    const timing = TIMING.exec(line);
    const opensBlock = !lines[i - 1];
    const isIdentifier = TIMING.test(lines[i + 1] ?? "") && (opensBlock || /^\d+$/.test(line));
    if (opensBlock) isComment = isWebVtt && COMMENT.test(line);
    if (timing)
      cues.push({
        start: secondsOf(timing[1]),
        speaker: /^\d+ "([^"]+)"/.exec(lines[i - 1] ?? "")?.[1],
        lines: [],
      });
    else if (shown(line) && !isComment && !isIdentifier) cues.at(-1)?.lines.push(line);
  });
  return cues.filter((cue) => cue.lines.length);
}

/**
 * Automatic captions show a line again as they roll up, or for each word that they highlight. A
 * line that was simply said twice stays.
 */
function withoutRepeats(cues: readonly Cue[]): Cue[] {
  const keyOf = (line: string): string => `${VOICE.exec(line)?.[1] ?? ""} ${shown(line)}`;
  const overlaps = cues.map(({ lines }, i) => {
    const [above, own] = [cues[i - 1]?.lines ?? [], lines].map((some) =>
      some.slice(0, 4).map(keyOf),
    );
    const repeats = (length: number): boolean =>
      above.slice(-length).join("\n") === own.slice(0, length).join("\n");
    return own.findLastIndex((_, at) => repeats(at + 1)) + 1;
  });
  const isRolling = overlaps.filter(Boolean).length > cues.length / 3;
  return cues.map((cue, i) => (isRolling ? { ...cue, lines: cue.lines.slice(overlaps[i]) } : cue));
}

/** Which of the openings with a colon are labels: all where most cues have one, or else names. */
function labelTest(cues: readonly Cue[]): {
  isLabel(opening: string): boolean;
  isEveryCue: boolean;
} {
  const openings = cues.flatMap(({ lines }) => {
    const line = lines.at(0) ?? "";
    return VOICE.exec(line)?.[1] ?? LABEL.exec(shown(line).replace(NEW_VOICE, ""))?.[1] ?? [];
  });
  const counts = groupBy(openings, (opening) => opening);
  const isEveryCue = openings.length > 0.8 * cues.length;
  return {
    isEveryCue,
    isLabel(opening) {
      const { form, words, runsOn } = labelName(opening);
      if (isEveryCue || (counts.get(opening)?.length ?? 0) > 1) return words.length <= 6;
      return !runsOn && (form === "capitals" || form === "title" || !/\p{L}/u.test(opening));
    },
  };
}

function utterancesOf(cues: readonly Cue[]): Utterance[] {
  const test = labelTest(cues);
  return cues.flatMap(({ start, speaker, lines }) => {
    const parts = lines.flatMap((line) => line.split(/(?=<v[\s.])|(?<=\s)(?=>>|&gt;&gt;)/));
    return parts.flatMap((part, i): Utterance[] => {
      const line = shown(part).replace(NEW_VOICE, "");
      const isNewVoice = NEW_VOICE.test(shown(part));
      const voice = VOICE.exec(part)?.[1] ?? (i ? undefined : speaker);
      if (voice) return [{ start, speaker: decodeHTML(voice).trim(), text: shown(part) }];
      const label = LABEL.exec(line);
      const mayOpenTurn = !i || isNewVoice || labelName(label?.[1] ?? "").form !== "phrase";
      if (label && mayOpenTurn && test.isLabel(label[1]))
        return [{ start, speaker: label[1], text: line.slice(label[0].length) }];
      const isUnnamed = isNewVoice || (test.isEveryCue && !i);
      return line ? [{ start, speaker: isUnnamed ? NOBODY : undefined, text: line }] : [];
    });
  });
}

export function readCaptions(text: string): Story {
  const transcript = transcriptText(utterancesOf(withoutRepeats(cuesOf(text))));
  if (!transcript) throw new Error("it has no captions");
  return { text: transcript };
}
