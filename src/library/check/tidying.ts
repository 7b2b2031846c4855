/** Tells what a transcriber may leave out (fillers, repeats and false starts) from a silent cut. */
import type { Run } from "../../engine/text/span";
import { wordSet } from "../../engine/text/words";
import { isNumber, isQuantity } from "./numbers";
import {
  isCapitalisedWithin,
  isNegatingPrefix,
  isNegation,
  isTelling,
  type SpokenWord,
} from "./spoken";

/** How a transcript shows that speech stopped after a word. */
const PAUSES = {
  /** "pow- the power" */
  broken: /^[-\u2010\u2011],?[ \t]/,
  /** "we were… we are", and a hyphen at a line's end, which may be a printer's. */
  trailing: /^ ?(--|–|…|\. ?\. ?\.)|^ - |^-\r?\n/,
  /** Writers use it too, around words that matter. */
  dash: /^ ?—/,
  comma: /^,|^\s(u[mh]|erm?)\b/,
  stop: /^["”’']?[.?!;:]/,
};
type Pause = keyof typeof PAUSES;

const LONGEST_TIDIED = 24;
const LONGEST_FALSE_START = 6;
/** How soon a speaker comes back to the words that they broke off. */
const REACH_OF_RESTART = 8;

/** These are fillers only between two pauses. */
const INTERJECTIONS = new Set([
  "well",
  "so",
  "oh",
  "ok",
  "yeah",
  "right",
  "you see",
  "kind of",
  "sort of",
]);
/** "As you know" and "I mean it" are meant. */
const BEFORE_MEANT_PHRASE = wordSet("as if do did dont didnt what all unless");
const SUBJECTS = wordSet("i we he she they");
const BEFORE_IDLE_OF = wordSet("off all both");
const OBJECTS = wordSet("me us him her them");
const AFTER_MEANT_PHRASE = wordSet("what how who why where that it no about well");
/** Before these, "like" is a verb or makes a comparison. */
const BEFORE_MEANT_LIKE = wordSet(`i we they would id we'd do dont didnt doesnt not never really
  look looks looked looking feel feels felt feeling sound sounds sounded seem seems seemed act acts
  acted acting behave behaved treated something nothing anything things more much exactly bit lot`);
const COPULAS = wordSet("is are was were be been being its thats hes shes theyre we're");
/** "It is like war" compares, and "it is like really hard" does not. */
const ADVERB = /^(very|super|just|not|\w+(?<!fami)ly)$/;
const DETERMINERS = wordSet("a an the this these those my your his our their");
const AFTER_MEANT_LIKE = wordSet("to that it");
/** No clause ends on these, so a pause after one shows that it was given up. */
const DANGLING =
  wordSet(`the a an my our your their i we they im ive weve we're were its thats theyre
  youre theres and or but when that`);
const CONDITIONS = wordSet("if unless");
/** "Re-read" is no stutter. */
const PREFIXES = wordSet("re co de ex in un");

/** A stretch of one voice, some of whose words a quote leaves out. */
class Speech {
  constructor(
    private readonly text: string,
    private readonly words: readonly SpokenWord[],
  ) {}

  /** Whether the run is made up of fillers, repeats and false starts alone. */
  isTidying({ from, to }: Run): boolean {
    const tidyFrom = [to];
    for (let start = to - 1; start >= from; start--) {
      const isPart = (end: number): boolean => {
        const part = { from: start, to: end };
        // What follows may be more of the stumble, or the words that are kept.
        const isGivenUp = (next: number): boolean =>
          this.isRepeat(part, next) || this.isFalseStart(part, next);
        return this.isFiller(part) || isGivenUp(end) || isGivenUp(to);
      };
      if (tidyFrom.some(isPart)) tidyFrom.push(start);
    }
    return tidyFrom.includes(from);
  }

  /** The runs whose loss leaves the same words: "[I,] I will" is also "I, [I] will". */
  equivalentsOf({ from, to }: Run): Run[] {
    const runs = [{ from, to }];
    for (let by = 1; by <= from && this.keyAt(from - by) === this.keyAt(to - by); by++)
      runs.push({ from: from - by, to: to - by });
    for (let by = 0; this.keyAt(from + by) === this.keyAt(to + by); by++)
      runs.push({ from: from + by + 1, to: to + by + 1 });
    return runs;
  }

  private keyAt(i: number): string {
    return i in this.words ? this.words[i].key : "";
  }

  private pauseAfter(i: number): Pause | undefined {
    if (i < 0) return "stop";
    const after = this.text.slice(this.words[i].end, this.words[i].end + 6);
    return (Object.keys(PAUSES) as Pause[]).find((pause) => PAUSES[pause].test(after));
  }

  private isFiller({ from, to }: Run): boolean {
    if (to - from > 2) return false;
    const phrase = to - from === 1 ? this.keyAt(from) : `${this.keyAt(from)} ${this.keyAt(to - 1)}`;
    const before = this.pauseAfter(from - 1) ? "" : this.keyAt(from - 1);
    const after = this.pauseAfter(to - 1) ? "" : this.keyAt(to);
    // It only strings one sentence to the next.
    if (phrase === "and") return SUBJECTS.has(after);
    if (phrase === "of") return BEFORE_IDLE_OF.has(before);
    if (phrase === "like") return !this.isMeantLike(from, before, after);
    if (phrase !== "you know" && phrase !== "i mean")
      return INTERJECTIONS.has(phrase) && !before && !after;
    return (
      !BEFORE_MEANT_PHRASE.has(before) && !AFTER_MEANT_PHRASE.has(after) && !OBJECTS.has(after)
    );
  }

  /** `before` and `after` are its neighbours, where no pause parts them from it. */
  private isMeantLike(at: number, before: string, after: string): boolean {
    if (!after) return BEFORE_MEANT_LIKE.has(before) && before !== "anything";
    const verb = before === "just" ? this.keyAt(at - 2) : before;
    const mayBeThing = isTelling({ key: after }) ? !ADVERB.test(after) : DETERMINERS.has(after);
    return (
      BEFORE_MEANT_LIKE.has(before) ||
      AFTER_MEANT_LIKE.has(after) ||
      OBJECTS.has(before) ||
      OBJECTS.has(after) ||
      (COPULAS.has(verb) && mayBeThing) ||
      (isTelling({ key: before }) && !!before && this.pauseAfter(at + 1) === "stop") ||
      isNumber({ key: after }) ||
      isCapitalisedWithin(this.text, this.words[at + 1])
    );
  }

  private isRepeat({ from, to }: Run, next: number): boolean {
    const part = this.words.slice(from, to);
    const [{ key, end }] = part;
    const isStutter = part.length === 1 && this.text[end] === "-" && !PREFIXES.has(key);
    if (isNumber(part[part.length - 1]) && !this.pauseAfter(to - 1)) return false;
    if (isStutter && !isNumber({ key }) && this.keyAt(next).startsWith(key)) return true;
    // "There, there's" is a repeat too.
    const isResaid = (word: SpokenWord, i: number): boolean =>
      word.key === this.keyAt(next + i) || word.key === this.uncontracted(next + i);
    return part.every(isResaid);
  }

  private uncontracted(i: number): string | undefined {
    const written = i in this.words ? this.text.slice(this.words[i].start, this.words[i].end) : "";
    return /^(\w+)['’](s|m|ve|re|ll|d)$/.exec(written.toLowerCase())?.[1];
  }

  /** Words that end in a pause, and say nothing that the speaker does not go on to say. */
  private isFalseStart({ from, to }: Run, next: number): boolean {
    const pause = this.pauseAfter(to - 1);
    if (!pause || pause === "stop" || to - from > LONGEST_FALSE_START) return false;
    const part = this.words.slice(from, to);
    const last = part[part.length - 1];
    const coming = this.words.slice(next, next + REACH_OF_RESTART).map(({ key }) => key);
    const unsaid = part.filter(({ key }) => !coming.includes(key));
    const spansSentences = part.some((_, i) => this.pauseAfter(from + i) === "stop");
    if (spansSentences || unsaid.some((word) => this.bearsOnSense(word))) return false;

    const lost = unsaid.filter((word) => isTelling(word) || OBJECTS.has(word.key));
    const restarts = this.keyAt(next).startsWith(part[0].key);
    if (pause === "comma")
      return !lost.length && (restarts || !unsaid.length || DANGLING.has(last.key));
    const isBrokenOff =
      pause === "broken" ||
      (pause === "trailing" && restarts) ||
      coming.some((key) => key.startsWith(last.key));
    return lost.every((word) => word === last && isBrokenOff);
  }

  private bearsOnSense(word: SpokenWord): boolean {
    return (
      isNegation(word) ||
      isNegatingPrefix(this.text, word) ||
      (isQuantity(word) && word.key !== "1") ||
      CONDITIONS.has(word.key)
    );
  }
}

/** Whether leaving out `dropped`, between the words on either side of it, only tidies the speech. */
export function isTidying(
  text: string,
  before: readonly SpokenWord[],
  dropped: readonly SpokenWord[],
  after: readonly SpokenWord[],
): boolean {
  if (dropped.length > LONGEST_TIDIED) return false;
  const speech = new Speech(text, [...before, ...dropped, ...after]);
  const run = { from: before.length, to: before.length + dropped.length };
  return speech.equivalentsOf(run).some((one) => speech.isTidying(one));
}
