import { append } from "../collections";
import { countLeading, type Span } from "../text/span";
import { oneLine, type Word, words } from "../text/words";

/**
 * A place in a text, known by its words and their context. Line ends, marks, accents and case do
 * not count.
 */
export interface Anchor {
  readonly exact: string;
  /** The words on each side, folded; `^` and `$` are the text's ends. */
  readonly before: string;
  readonly after: string;
  /**
   * How many words of context must still agree: more than agreed at any other occurrence when it
   * was made, and none for long words that occurred once.
   */
  readonly needs: number;
}

const CONTEXT = 8;
const WIDEST_CONTEXT = 256;
/** Words this many need little context; fewer may turn up anywhere, with "said the" after them. */
const DISTINCTIVE = 6;
const [NEEDED_BY_LONG, NEEDED_BY_SHORT] = [2, 4];

const keysOf = (text: string): string[] => words(text).map(({ key }) => key);

/** A text, indexed for making and finding anchors. */
export class AnchorText {
  private readonly words: readonly Word[];
  private readonly positions = new Map<string, number[]>();

  constructor(private readonly text: string) {
    this.words = [
      { start: -1, end: -1, key: "^" },
      ...words(text),
      { start: Infinity, end: Infinity, key: "$" },
    ];
    this.words.forEach(({ key }, i) => append(this.positions, key, i));
  }

  /**
   * Undefined where the span holds no word, or cannot be told from a repeat of the same passage.
   */
  anchor(span: Span): Anchor | undefined {
    const [from, to] = [
      countLeading(this.words, (word) => word.end <= span.start),
      countLeading(this.words, (word) => word.start < span.end),
    ];
    if (from >= to) return undefined;
    const keys = (start: number, end: number): string[] =>
      this.words.slice(Math.max(0, start), end).map(({ key }) => key);
    const exact = oneLine(
      this.text.slice(
        Math.min(span.start, this.words[from].start),
        Math.max(span.end, this.words[to - 1].end),
      ),
    );
    const rivals = this.occurrences(keys(from, to)).filter((at) => at !== from);
    for (let width = CONTEXT; width <= WIDEST_CONTEXT; width *= 2) {
      const [before, after] = [keys(from - width, from), keys(to, to + width)];
      const context = { exact, before: before.join(" "), after: after.join(" ") };
      if (!rivals.length && to - from >= DISTINCTIVE) return { ...context, needs: 0 };
      const closest = rivals.reduce(
        (most, at) => Math.max(most, this.agreement(at, at + to - from, before, after)),
        0,
      );
      const needs = Math.max(
        closest + 1,
        Math.min(
          before.length + after.length,
          to - from < DISTINCTIVE ? NEEDED_BY_SHORT : NEEDED_BY_LONG,
        ),
      );
      // Leave room for an edit on one side.
      const roomy =
        needs + CONTEXT / 2 <= before.length + after.length ||
        width === WIDEST_CONTEXT ||
        width > this.words.length;
      if (roomy && needs <= before.length + after.length) return { ...context, needs };
    }
    return undefined;
  }

  /** Every occurrence of a name. "Will" is not the verb "will". */
  findAll(exact: string): Span[] {
    const keys = keysOf(exact);
    const isCapital = (letter: string): boolean => /\p{Lu}/u.test(letter);
    return this.occurrences(keys)
      .map((at) => this.spanAt(at, keys.length, exact))
      .filter(({ start }) => isCapital(this.text[start]) === isCapital(exact[0]));
  }

  /** Undefined where the words are gone, or where two occurrences fit equally. */
  find({ exact, before, after, needs }: Anchor): Span | undefined {
    const keys = keysOf(exact);
    const [left, right] = [before.split(" "), after.split(" ")];
    const fits = this.occurrences(keys).map((at) => ({
      at,
      score: this.agreement(at, at + keys.length, left, right),
    }));
    const [best, second] = fits.sort((a, b) => b.score - a.score) as Partial<typeof fits>;
    if (!best || best.score === second?.score) return undefined;
    const isFound =
      best.score >= needs ||
      (needs <= NEEDED_BY_SHORT && this.isPartedAtEdge(best.at, keys.length, left, right));
    return isFound ? this.spanAt(best.at, keys.length, exact) : undefined;
  }

  /**
   * Whether words are still at their end of the text, which gives them little context on that side,
   * and something has been put between them and the context on the other.
   */
  private isPartedAtEdge(
    from: number,
    length: number,
    before: readonly string[],
    after: readonly string[],
  ): boolean {
    const to = from + length;
    const [beforeAt, afterAt] = [this.occurrences(before), this.occurrences(after)];
    const isLast = after.at(-1) === "$" && afterAt.includes(to);
    const isFirst = before[0] === "^" && before.length === from && beforeAt.length > 0;
    return (
      (isLast && beforeAt.some((at) => at + before.length <= from)) ||
      (isFirst && afterAt.some((at) => at >= to))
    );
  }

  private occurrences(keys: readonly string[]): number[] {
    return (this.positions.get(keys[0]) ?? []).filter((at) =>
      keys.every((key, i) => this.words[at + i]?.key === key),
    );
  }

  private agreement(
    from: number,
    to: number,
    before: readonly string[],
    after: readonly string[],
  ): number {
    let [left, right] = [0, 0];
    while (
      left < before.length &&
      this.words[from - 1 - left]?.key === before[before.length - 1 - left]
    )
      left++;
    while (right < after.length && this.words[to + right]?.key === after[right]) right++;
    return left + right;
  }

  /** Takes in the punctuation that `exact` has at its edges, where the text still has it. */
  private spanAt(at: number, length: number, exact: string): Span {
    const plain = (character = ""): string => character.replace(/["'“”‘’«»]/, '"');
    const own = words(exact);
    let [start, end] = [this.words[at].start, this.words[at + length - 1].end];
    for (let i = own[0].start - 1; i >= 0 && plain(this.text[start - 1]) === plain(exact[i]); i--)
      start--;
    for (
      let i = own[own.length - 1].end;
      i < exact.length && plain(this.text[end]) === plain(exact[i]);
      i++
    )
      end++;
    return { start, end };
  }
}
