/** Times a check of 50 quotes against three hours of talk, made of a folder's sentences. */
import fs from "node:fs";
import path from "node:path";
import type { CheckResult } from "../../src/formats/annotations";
import { timeCommand, type Timing } from "./timing";

const SPEAKERS = ["Nora Quist", "Tomas Reed", "Ana Dov"];
const WORDS_A_SECOND = 2.7;
const SECONDS = 3 * 3600;
const QUOTES = 50;
const SENTENCES_A_TURN = 3;
const ROUNDS = 3;

const speakerOf = (sentence: number): string =>
  SPEAKERS[Math.floor(sentence / SENTENCES_A_TURN) % SPEAKERS.length];

/** Plain sentences, as many as take three hours to say, each with its time. */
function speechFrom(folder: string): { words: string; seconds: number }[] {
  const speech = [];
  let seconds = 0;
  for (const name of fs.readdirSync(folder).sort()) {
    const text = fs.readFileSync(path.join(folder, name), "utf8");
    for (const [words] of text.matchAll(/(?<=^|\. )[A-Z][\w ,'’-]{60,240}(?=\.\s)/gm)) {
      if (seconds > SECONDS) return speech;
      speech.push({ words, seconds });
      seconds += words.split(" ").length / WORDS_A_SECOND;
    }
  }
  throw new Error("the folder has too few articles for three hours of talk");
}

/** As said, with a word changed, with words cut, and in an order that nobody said. */
const CHANGES = [
  (words: string[]) => words,
  (words: string[]) => words.with(5, "remarkable"),
  (words: string[]) => words.toSpliced(4, 3),
  (words: string[]) => words.toReversed(),
];

export function checkFigures(folder: string, scratch: string): Record<string, string> {
  const speech = speechFrom(folder);
  const transcript = speech.map(({ words, seconds }, i) => {
    const time = new Date(seconds * 1000).toISOString().slice(11, 19);
    return i % SENTENCES_A_TURN ? ` ${words}.` : `\n\n[${time}] ${speakerOf(i)}: ${words}.`;
  });
  const draft = Array.from({ length: QUOTES }, (_, n) => {
    const i = Math.floor((n * speech.length) / QUOTES);
    const words = CHANGES[n % CHANGES.length](speech[i].words.split(" "));
    return `“${words.join(" ")},” ${speakerOf(i)} said.\n\n`;
  });
  const cwd = path.join(scratch, "check");
  fs.mkdirSync(cwd, { recursive: true });
  fs.writeFileSync(path.join(cwd, "talk.txt"), transcript.join("").trim());
  fs.writeFileSync(path.join(cwd, "draft.txt"), draft.join(""));

  const timed = (): Timing => {
    const [own, source] = ["draft.txt", "talk.txt"].map((name) => path.join(cwd, name));
    const timing = timeCommand(cwd, ["check", own, "--against", source, "--format", "json"]);
    const { length } = (JSON.parse(timing.output) as CheckResult).quotes;
    if (length !== QUOTES) throw new Error(`${length} quotes were checked, and not ${QUOTES}`);
    return timing;
  };
  const shown = ({ wall, processor }: Timing): string =>
    `${wall.toFixed(1)} s, and ${processor.toFixed(1)} s of processor time`;
  const first = timed();
  const later = Array.from({ length: ROUNDS }, timed).sort((a, b) => a.wall - b.wall);
  return {
    [`${QUOTES} quotes against a three-hour transcript, the first time`]: shown(first),
    "The same, once the transcript has been read": shown(later[ROUNDS >> 1]),
  };
}
