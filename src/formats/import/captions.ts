/**
 * WebVTT, SRT and SBV, as a transcript. Recorders break these formats' rules, and a strict parser
 * drops the cues that do; here every line after a timing is kept.
 */
import { decodeHTML } from "entities";
import { labelName } from "../../engine/text/labelName";
import { findLabels, NOBODY } from "../../engine/text/labels";
import { secondsOf } from "../../engine/text/margins";
import { oneLine } from "../../engine/text/words";
import type { Story } from "./record";
import { transcriptText, type Utterance } from "./transcript";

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
const MOST_WORDS_IN_LABEL = 6;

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

/** A cue's line, or as much of it as one voice says. */
interface Line {
  readonly start: number;
  /** The speaker that the markup gives. */
  readonly voice?: string;
  readonly opensCue: boolean;
  readonly isNewVoice: boolean;
  readonly text: string;
}

function linesOf({ start, speaker, lines }: Cue): Line[] {
  const parts = lines.flatMap((line) => line.split(/(?=<v[\s.])|(?<=\s)(?=>>|&gt;&gt;)/));
  return parts.map((part, i) => {
    const voice = VOICE.exec(part)?.[1] ?? (i ? undefined : speaker);
    return {
      start,
      voice: voice && decodeHTML(voice).trim(),
      opensCue: !i,
      isNewVoice: NEW_VOICE.test(shown(part)),
      text: shown(part).replace(NEW_VOICE, ""),
    };
  });
}

/** The labels that show by repeating, in any shape, each by its line and with the words after it. */
function repeatedLabels(lines: readonly Line[]): Map<Line, Omit<Utterance, "start">> {
  const whole = lines.map(({ text }) => text).join("\n");
  const labels = findLabels(whole).filter(({ isSure }) => isSure);
  const labelAt = new Map(labels.map((label) => [label.start, label]));
  const found = new Map<Line, Omit<Utterance, "start">>();
  let offset = 0;
  for (const line of lines) {
    const label = labelAt.get(offset);
    const speaker = label && whole.slice(label.head.start, label.head.end);
    if (label) found.set(line, { speaker, text: line.text.slice(label.end - offset) });
    offset += line.text.length + 1;
  }
  return found;
}

function utterancesOf(lines: readonly Line[]): Utterance[] {
  const repeated = repeatedLabels(lines);
  const firsts = lines.filter(({ opensCue }) => opensCue);
  const labelled = firsts.filter(
    (line) => line.voice ?? repeated.get(line) ?? LABEL.test(line.text),
  );
  const isEveryCue = labelled.length > 0.8 * firsts.length;

  /** Someone who speaks once, or in a file too short for anything to repeat. */
  const loneLabel = ({
    text,
    opensCue,
    isNewVoice,
  }: Line): Omit<Utterance, "start"> | undefined => {
    const label = LABEL.exec(text);
    if (!label) return undefined;
    const { form, words, runsOn } = labelName(label[1]);
    const isName = !runsOn && (form === "capitals" || form === "title");
    const isInPlace = isNewVoice || (opensCue && (isEveryCue || !/\p{L}/u.test(label[1])));
    const isLabel = isName || (isInPlace && words.length <= MOST_WORDS_IN_LABEL);
    return isLabel ? { speaker: label[1], text: text.slice(label[0].length) } : undefined;
  };
  return lines.map((line) => {
    const { start, voice, text, opensCue, isNewVoice } = line;
    if (voice) return { start, speaker: voice, text };
    const isUnnamed = isNewVoice || (isEveryCue && opensCue);
    const unlabelled = { speaker: isUnnamed ? NOBODY : undefined, text };
    return { start, ...(repeated.get(line) ?? loneLabel(line) ?? unlabelled) };
  });
}

export function readCaptions(text: string): Story {
  const transcript = transcriptText(utterancesOf(withoutRepeats(cuesOf(text)).flatMap(linesOf)));
  if (!transcript) throw new Error("it has no captions");
  return { text: transcript };
}
