import { countLeading, type Span } from "./span";

export interface Edit extends Span {
  readonly text: string;
}

/** A text made from another by edits, which knows where each of its offsets came from. */
export class Edited {
  private constructor(
    readonly text: string,
    /** For each edit, where it lies in this text and in the one before. */
    private readonly edits: readonly { readonly here: Span; readonly before: Span }[] = [],
    private readonly source?: Edited,
  ) {}

  static of(text: string): Edited {
    return new Edited(text);
  }

  /** The edits must be in order, and must not overlap. */
  with(edits: readonly Edit[]): Edited {
    if (!edits.length) return this;
    const pieces: string[] = [];
    let [offset, length] = [0, 0];
    const placed = edits.map((edit) => {
      pieces.push(this.text.slice(offset, edit.start), edit.text);
      const start = length + edit.start - offset;
      [offset, length] = [edit.end, start + edit.text.length];
      return { here: { start, end: length }, before: edit };
    });
    return new Edited(pieces.join("") + this.text.slice(offset), placed, this);
  }

  /** Where the character at an offset starts in the first text. */
  startInFile(offset: number): number {
    if (!this.source) return offset;
    const edit = this.edits[countLeading(this.edits, ({ here }) => here.start <= offset) - 1] as
      (typeof this.edits)[number] | undefined;
    if (!edit) return this.source.startInFile(offset);
    return this.source.startInFile(
      offset < edit.here.end ? edit.before.start : edit.before.end + offset - edit.here.end,
    );
  }

  /** Where the character before an offset ends in the first text. */
  endInFile(offset: number): number {
    if (!this.source) return offset;
    const edit = this.edits[countLeading(this.edits, ({ here }) => here.start < offset) - 1] as
      (typeof this.edits)[number] | undefined;
    return this.source.endInFile(
      edit ? edit.before.end + Math.max(0, offset - edit.here.end) : offset,
    );
  }
}

/** An edit for each match for which `replace` gives something else. */
export function editsFor(
  text: string,
  pattern: RegExp,
  replace: (match: RegExpExecArray) => string,
): Edit[] {
  return Array.from(text.matchAll(pattern)).flatMap((match) => {
    const replacement = replace(match);
    return replacement === match[0]
      ? []
      : [{ start: match.index, end: match.index + match[0].length, text: replacement }];
  });
}
