/** Which openings of one shape are labels, going by what those that recur have in common. */
import { groupBy } from "../collections";
import type { LabelName } from "./labelName";
import type { Opening, Shape } from "./openings";
import type { Span } from "./span";

export interface Line extends Span {
  readonly text: string;
  /** Nothing runs on into it from the line above. */
  readonly isFresh: boolean;
  /** That of a line beside it which holds only a time. */
  readonly time?: string;
}

export interface Candidate extends Opening {
  readonly line: Line;
  readonly index: number;
  readonly name: LabelName;
}

export interface FoundLabel extends Span {
  /** The name and what follows it, such as a role. The label's `end` is where its words start. */
  readonly head: Span;
  readonly name: LabelName;
  readonly time?: string;
  /** The text alone shows it. Otherwise it is a label only if it names a person. */
  readonly isSure: boolean;
}

/** Shapes that prose seldom has at the start of a line. */
export const PLAIN_SHAPES: readonly Shape[] = ["colon", "time", "bracket"];
/** In talk that has no labels, these stand where labels would. */
const SOUND =
  /\b(music|applause|laugh\w+|inaudible|crosstalk|silence|pause)\b|^(yeah|yes|no|okay|oh|right|[mh-]+)$/;

const isSound = ({ shape, name }: Candidate): boolean => shape !== "colon" && SOUND.test(name.key);
export const isNamed = ({ name }: Candidate): boolean =>
  name.form === "capitals" || name.form === "title";
export const shareOf = <T>(items: readonly T[], test: (item: T) => unknown): number =>
  items.filter(test).length / items.length;

/** How often the text has each word in lower case. */
type Usage = ReadonlyMap<string, readonly unknown[]>;

/** What the labels of one shape that recur have in common, to which the others are held. */
export class Layout {
  private readonly voices: Map<string, Candidate[]>;
  private readonly isShouted: boolean;
  private readonly isTimed: boolean;
  private readonly hasFullNames: boolean;
  private readonly isEveryLine: boolean;

  constructor(
    private readonly candidates: readonly Candidate[],
    lineCount: number,
    private readonly usage: Usage,
  ) {
    this.voices = groupBy(candidates, ({ name }) => name.key);
    const regulars = candidates.filter((one) => this.recurs(one) && this.isUnusual(one));
    const mostly = (test: (one: Candidate) => unknown): boolean => shareOf(regulars, test) > 0.8;
    this.isShouted = mostly(({ name }) => name.form === "capitals");
    this.isTimed = mostly(({ time }) => time);
    this.hasFullNames = mostly(({ name }) => name.words.length > 1);
    this.isEveryLine = candidates.length > 3 && candidates.length > 0.85 * lineCount;
  }

  labels(): Candidate[] {
    const found = this.candidates.filter((one) =>
      PLAIN_SHAPES.includes(one.shape) ? this.fitsPlain(one) : this.fitsFaint(one),
    );
    if (shareOf(found, isSound) > 0.25) return [];
    const fitting = found.filter((one) => !isSound(one));
    // What only ever stands just under a name on a line of its own is a role, or is words.
    const lines = new Set(fitting.map(({ index }) => index));
    const isUnder = ({ shape, index }: Candidate): boolean =>
      shape === "alone" && lines.has(index - 1);
    const speakers = new Set(fitting.filter((one) => !isUnder(one)).map(({ name }) => name.key));
    return fitting.filter(({ name }) => speakers.has(name.key));
  }

  private countOf({ name }: Candidate): number {
    return this.voices.get(name.key)?.length ?? 0;
  }

  private recurs(one: Candidate): boolean {
    return this.countOf(one) > 1;
  }

  /** Whether it has a word that the text does not use as an ordinary one. */
  private isUnusual(one: Candidate): boolean {
    const { form, words } = one.name;
    if (form === "phrase" || form === "capitals") return form === "capitals";
    const allowed = form === "lower" ? 1.5 * this.countOf(one) : 0;
    return words.some((word) => word.length > 1 && (this.usage.get(word)?.length ?? 0) <= allowed);
  }

  /** An opening that cannot be read as a name still counts, where it stands as the labels do. */
  private fitsPlain(one: Candidate): boolean {
    const { shape, name, line, time, words } = one;
    const isBrief = name.words.length <= 4 && name.length === one.head.end - one.head.start;
    // A time just after a line's first words may have been spoken.
    const isStamped = !!time && (shape !== "time" || words === line.text.length);
    if (isBrief && ((this.isTimed && isStamped) || this.isEveryLine)) return true;
    if (shape !== "colon")
      return this.isUnusual(one) && !name.runsOn && (isNamed(one) || this.recurs(one));
    if (name.runsOn && name.form !== "capitals" && !this.recurs(one) && !this.isUnusual(one))
      return false;
    if (isNamed(one)) return line.isFresh || name.words.length > 1 || this.isUnusual(one);
    if (name.form === "lower")
      return this.isUnusual(one)
        ? line.isFresh || this.recurs(one)
        : line.isFresh && !this.isShouted;
    return isBrief && line.isFresh && (this.recurs(one) || !/\p{L}{2} \p{Ll}/u.test(name.text));
  }

  /** Prose has these shapes too, so a label must look like a name, and like the other labels. */
  private fitsFaint(one: Candidate): boolean {
    const { shape, name, line } = one;
    if (!this.isUnusual(one) || name.runsOn) return false;
    const isSentence = shape === "stop" && one.words === line.text.length;
    if ((this.isShouted || isSentence) && name.form !== "capitals") return false;
    if (name.form === "lower")
      return shape !== "stop" && name.words.length === 2 && this.recurs(one);
    if (name.words.length > 1)
      return shape !== "stop" || name.form === "capitals" || line.isFresh || this.recurs(one);
    if (name.form === "capitals" && name.length > 3) return line.isFresh || this.recurs(one);
    return shape !== "stop" && (this.countOf(one) > 2 || (!this.hasFullNames && line.isFresh));
  }
}
