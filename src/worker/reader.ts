/** The reader: it scores an excerpt's pieces, and sets those scores beside the ranker's chances. */
import { LRUCache } from "lru-cache";
import { sum } from "../engine/collections";
import type { Reader } from "../engine/quotes/reading";
import { createEncoder, floatsOf } from "./encoder";
import { pieceMaker } from "./pieces";
import type { Tensor } from "./safetensors";

/** An edit or a correction leaves most of an article's excerpts as they were. */
const REMEMBERED = 500;
const FLOOR = 1e-9;

function shares(weights: readonly number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

export function createReader(
  code: WebAssembly.Module,
  tensor: (name: string) => Tensor,
  vocabulary: object,
): Reader {
  const [encode, toPieces] = [createEncoder(code, tensor), pieceMaker(vocabulary)];
  const [rankerPower, readerPower] = floatsOf(tensor("powers"));
  const remembered = new LRUCache<string, number[]>({ max: REMEMBERED });
  return ({ excerpt, chances }) => {
    const pieces = toPieces(excerpt, chances.length - 1);
    const key = pieces.map(({ id, part, referent }) => `${id} ${part} ${referent}`).join();
    const scores = remembered.get(key) ?? encode(pieces);
    remembered.set(key, scores);
    const own = shares(
      chances.map((_, answer) =>
        sum(scores.filter((__, i) => pieces[i].answer === answer).map(Math.exp)),
      ),
    );
    return shares(
      chances.map(
        (chance, i) =>
          Math.max(chance, FLOOR) ** rankerPower * Math.max(own[i], FLOOR) ** readerPower,
      ),
    );
  };
}
