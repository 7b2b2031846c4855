/** Runs a BiLSTM and its head, as `model/training/export.py` writes them, on the loops of `kernel/lstm.ts`. */
import { sum } from "../engine/collections";
import { LONGEST_SEQUENCE, type Network } from "../engine/model";
import { loadKernel } from "./kernel";
import type { Tensor } from "./safetensors";

interface Kernel {
  readonly ONE: { readonly value: number };
  multiply(
    sums: number,
    base: number,
    values: number,
    rows: number,
    weights: number,
    scales: number,
    inputs: number,
    outputs: number,
  ): void;
  step(gates: number, cells: number, state: number, units: number): void;
}

export interface Shape {
  /** What its tensors' names begin with. */
  readonly name: string;
  readonly depth: number;
  /** The embedding table of each feature. */
  readonly tables: readonly string[];
  readonly outputs: number;
}

const [FIXED, FLOAT] = [Int16Array.BYTES_PER_ELEMENT, Float32Array.BYTES_PER_ELEMENT];
/** 16 MB holds the matrices and the longest sequence. */
const PAGES = 256;

export function createNetwork(
  code: WebAssembly.Module,
  tensor: (name: string) => Tensor,
  shape: Shape,
): Network {
  const { kernel, bytes, floats, reserve, place } = loadKernel<Kernel>(code, PAGES);
  const fixed = new Int16Array(bytes.buffer);
  const one = kernel.ONE.value;

  const load = (part: string): number => place(tensor(`${shape.name}.${part}`).bytes);
  const matrix = (name: string) => {
    const [panels, pairs, panel] = tensor(`${shape.name}.${name}.weights`).shape;
    const [inputs, outputs] = [2 * pairs, panels * panel];
    const [weights, scales] = [load(`${name}.weights`), load(`${name}.scales`)];
    const multiply = (sums: number, base: number, values: number, rows: number): void =>
      kernel.multiply(sums, base, values, rows, weights, scales, inputs, outputs);
    return { inputs, outputs, multiply };
  };
  const tables = shape.tables.map((name) => {
    const { shape: size, bytes: rows } = tensor(`${name}.rows`);
    return {
      width: size[1],
      rows: new Int8Array(rows.buffer, rows.byteOffset, rows.length),
      scale: tensor(`${name}.scale`).bytes.readFloatLE() * one,
    };
  });
  const layers = Array.from({ length: shape.depth }, (_, layer) => ({
    input: matrix(`${layer}.input`),
    bias: load(`${layer}.input.bias`),
    directions: [matrix(`${layer}.forward`), matrix(`${layer}.backward`)],
  }));
  const head = { ...matrix("head"), bias: load("head.bias") };
  const [width, units] = [layers[0].input.inputs, layers[0].directions[0].inputs];
  const valueWidth = width - sum(tables.map((table) => table.width));
  // A row of gates, like a row of states, has the forward half first.
  const gateRow = layers[0].input.outputs * FLOAT;
  const [inputs, states, both, gates] = [
    width * FIXED,
    2 * units * FIXED,
    head.inputs * FIXED,
    gateRow,
  ].map((row) => reserve(LONGEST_SEQUENCE * row));
  const cells = reserve(units * FLOAT);

  /** Fills `inputs`: each row's values, and then its features' embeddings. */
  function embed(features: Int32Array, values: Float32Array, length: number): void {
    for (let row = 0, at = inputs / FIXED; row < length; row++) {
      for (let i = row * valueWidth; i < (row + 1) * valueWidth; i++) fixed[at++] = values[i] * one;
      for (const [i, table] of tables.entries()) {
        const from = features[row * tables.length + i] * table.width;
        for (let j = from; j < from + table.width; j++) fixed[at++] = table.rows[j] * table.scale;
      }
    }
  }

  /** From `gates` to `states`. */
  function recur({ directions }: (typeof layers)[number], length: number): void {
    directions.forEach(({ multiply }, backward) => {
      bytes.fill(0, cells, cells + units * FLOAT);
      for (let count = 0, state = 0; count < length; count++) {
        const half = 2 * (backward ? length - 1 - count : count) + backward;
        const sums = gates + (half * gateRow) / 2;
        if (count) multiply(sums, sums, state, 1);
        state = states + half * units * FIXED;
        kernel.step(sums, cells, state, units);
      }
    });
  }

  /** The head reads each row's inputs beside its last states. */
  function readOut(length: number): Float32Array {
    const [inputRow, stateRow] = [width * FIXED, 2 * units * FIXED];
    for (let row = 0; row < length; row++) {
      const target = both + row * (inputRow + stateRow);
      bytes.copyWithin(target, inputs + row * inputRow, inputs + (row + 1) * inputRow);
      bytes.copyWithin(target + inputRow, states + row * stateRow, states + (row + 1) * stateRow);
    }
    head.multiply(gates, head.bias, both, length);
    const outputs = new Float32Array(length * shape.outputs);
    for (let row = 0; row < length; row++) {
      const from = gates / FLOAT + row * head.outputs;
      outputs.set(floats.subarray(from, from + shape.outputs), row * shape.outputs);
    }
    return outputs;
  }

  return (features, values = new Float32Array()) => {
    const length = features.length / tables.length;
    embed(features, values, length);
    for (const [i, layer] of layers.entries()) {
      layer.input.multiply(gates, layer.bias, i ? states : inputs, length);
      recur(layer, length);
    }
    return readOut(length);
  };
}
