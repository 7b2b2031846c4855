/**
 * Turns an excerpt into the reader's input. Training takes its examples from here too, so that the
 * two cannot differ.
 */
import { Tokenizer } from "@huggingface/tokenizers";
import { type ExcerptWord, PARTS } from "../engine/quotes/reading";

export interface Piece {
  readonly id: number;
  readonly part: number;
  /**
   * Counts the candidates from 1 as they first appear, so that one person's mentions look alike.
   * Other words have 0.
   */
  readonly referent: number;
  /**
   * The answer that the piece stands for: a candidate's index, or for the first piece nobody's.
   * Other pieces have -1.
   */
  readonly answer: number;
}

export const MOST_PIECES = 256;
const PIECES_A_WORD = 6;
const [OPEN, CLOSE] = [101, 102];

export function pieceMaker(
  definition: object,
): (excerpt: readonly ExcerptWord[], nobody: number) => Piece[] {
  const tokenizer = new Tokenizer(definition, {});
  return (excerpt, nobody) => {
    const referents = [undefined, ...new Set(excerpt.flatMap(({ candidate }) => candidate ?? []))];
    const pieces = excerpt.flatMap(({ text, part, candidate }) =>
      tokenizer
        .encode(text.slice(0, 60), { add_special_tokens: false })
        .ids.slice(0, PIECES_A_WORD)
        .map((id) => ({
          id,
          part: PARTS.indexOf(part),
          referent: referents.indexOf(candidate),
          answer: candidate ?? -1,
        })),
    );
    return [
      { id: OPEN, part: 0, referent: 0, answer: nobody },
      ...pieces.slice(0, MOST_PIECES - 2),
      { id: CLOSE, part: 0, referent: 0, answer: -1 },
    ];
  };
}
