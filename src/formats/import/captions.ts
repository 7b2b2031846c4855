/** WebVTT and SRT, as a transcript: a paragraph for each turn, with its time and its speaker. */
import { decodeHTML } from "entities";
import { oneLine } from "../../engine/text/words";
import { splitAt, type Story } from "./record";

interface Turn {
  readonly time: string;
  readonly speaker: string;
  readonly lines: string[];
}

const TIMING = /^\s*((?:\d+:)?\d\d?:\d\d)[.,]\d+ +--> /;
const VOICE = /<v(?:\.[^\s>]*)? ([^>]{1,80})>/;
/** "Ana Dov:", "[Ana Dov]:" or "[SPEAKER_01]:". */
const NAME = /^\[?(\p{Lu}[\p{L}\d_.'’-]*(?: [\p{Lu}\d][\p{L}\d.'’-]*){0,3})\]?: /u;
/** Captions mark a new voice so, without saying whose. */
const NEW_VOICE = /^(>>+|-(?= ))\s*/;
const NOBODY = "Speaker";
/**
 * Past this, a turn starts a new paragraph at its next sentence, so that its time stays near its
 * words.
 */
const LINES_PER_PARAGRAPH = 8;

export function readCaptions(text: string): Story {
  const turns: Turn[] = [];
  let previous = "";
  for (const block of splitAt(text.split(/\r\n?|\n/), (line) => !line)) {
    const timing = block.findIndex((line) => TIMING.test(line));
    const time = TIMING.exec(block[timing] ?? "")?.[1];
    for (const raw of time ? block.slice(timing + 1) : []) {
      const shown = oneLine(decodeHTML(raw.replace(/<[^<>]{0,200}>|\{\\[^{}]{0,50}\}/g, "")));
      const line = shown.replace(NEW_VOICE, "");
      const named = NAME.exec(line);
      const words = line.slice(named?.[0].length);
      // Automatic captions show each line twice as they roll up.
      if (!words || (shown === previous && raw === block[timing + 1] && !VOICE.test(raw))) continue;
      previous = shown;
      const last = turns.at(-1);
      const isNewVoice = NEW_VOICE.test(shown);
      const speaker =
        VOICE.exec(raw)?.[1].trim() ?? named?.[1] ?? (isNewVoice || !last ? NOBODY : last.speaker);
      const isFull =
        last &&
        last.lines.length >= LINES_PER_PARAGRAPH &&
        /[.?!]$/.test(last.lines[last.lines.length - 1]);
      if (last?.speaker === speaker && !isNewVoice && !isFull) last.lines.push(words);
      else turns.push({ time: time ?? "", speaker, lines: [words] });
    }
  }
  if (!turns.length) throw new Error("it has no captions");
  return {
    text: turns
      .map(({ time, speaker, lines }) => `[${time}] ${speaker}: ${lines.join(" ")}`)
      .join("\n\n"),
  };
}
