/** Runs the reader's transformer, as `model/training/reader.py` defines it, on `kernel/`. */
import { loadKernel } from "./kernel";
import { MOST_PIECES, type Piece } from "./pieces";
import type { Tensor } from "./safetensors";

type Loop = (...addressesAndCounts: number[]) => void;
type Kernel = Record<"quantize" | "linear" | "addAndNormalize" | "gelu" | "attend", Loop>;

const [LAYERS, WIDTH, INNER_WIDTH, HEAD_WIDTH] = [6, 384, 1536, 32];
const FLOAT = Float32Array.BYTES_PER_ELEMENT;
/** 16 MB holds the matrices and the longest excerpt. */
const PAGES = 240;

export const floatsOf = ({ bytes }: Tensor): Float32Array =>
  new Float32Array(Uint8Array.from(bytes).buffer);

/** Gives a score to each piece. */
export function createEncoder(
  code: WebAssembly.Module,
  tensor: (name: string) => Tensor,
): (pieces: readonly Piece[]) => number[] {
  const { kernel, floats, reserve, ...memory } = loadKernel<Kernel>(code, PAGES);
  const place = (name: string): number => memory.place(tensor(name).bytes);
  const rowsOf = (width: number): number => reserve(MOST_PIECES * width * FLOAT);
  const [state, added, wide, integers, units] = [WIDTH, WIDTH, INNER_WIDTH, INNER_WIDTH / 2, 1].map(
    rowsOf,
  );
  const scratch = rowsOf(2 * HEAD_WIDTH);

  const linear = (name: string, inputs: number, outputs: number) => {
    const [weights, scales, bias] = ["weights", "scales", "bias"].map((part) =>
      place(`${name}.${part}`),
    );
    return (target: number, source: number, rows: number): void => {
      kernel.quantize(integers, units, source, rows, inputs);
      kernel.linear(target, integers, units, rows, weights, scales, bias, inputs, outputs);
    };
  };
  const layers = Array.from({ length: LAYERS }, (_, i) => ({
    project: linear(`${i}.project`, WIDTH, 3 * WIDTH),
    combine: linear(`${i}.combine`, WIDTH, WIDTH),
    widen: linear(`${i}.widen`, WIDTH, INNER_WIDTH),
    narrow: linear(`${i}.narrow`, INNER_WIDTH, WIDTH),
    norms: [place(`${i}.first_norm`), place(`${i}.second_norm`)],
  }));
  const inputNorm = place("input_norm");
  const wordBytes = tensor("words.rows").bytes;
  const words = new Int8Array(wordBytes.buffer, wordBytes.byteOffset, wordBytes.length);
  const [wordScales, positions, parts, referents, head] = [
    "words.scales",
    "positions",
    "parts",
    "referents",
    "head",
  ].map((name) => floatsOf(tensor(name)));

  function embed({ id, part, referent }: Piece, position: number): void {
    for (let i = 0; i < WIDTH; i++) {
      const at = position * WIDTH + i;
      floats[state / FLOAT + at] = words[id * WIDTH + i] * wordScales[id];
      floats[added / FLOAT + at] =
        positions[at] + parts[part * WIDTH + i] + referents[referent * WIDTH + i];
    }
  }

  return (pieces) => {
    const rows = pieces.length;
    pieces.forEach(embed);
    kernel.addAndNormalize(state, added, inputNorm, rows, WIDTH);
    for (const { project, combine, widen, narrow, norms } of layers) {
      project(wide, state, rows);
      kernel.attend(added, wide, scratch, rows, WIDTH, HEAD_WIDTH);
      combine(added, added, rows);
      kernel.addAndNormalize(state, added, norms[0], rows, WIDTH);
      widen(wide, state, rows);
      kernel.gelu(wide, rows * INNER_WIDTH);
      narrow(added, wide, rows);
      kernel.addAndNormalize(state, added, norms[1], rows, WIDTH);
    }
    return pieces.map((_, row) =>
      head.reduce(
        (score, weight, i) => score + weight * floats[state / FLOAT + row * WIDTH + i],
        0,
      ),
    );
  };
}
