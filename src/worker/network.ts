/**
 * Runs the tagger's BiLSTM, as `model/training/student.py` defines it, on the loops of
 * `kernel/lstm.ts`.
 */
import { FEATURES, LONGEST_PASSAGE } from "../engine/tagger/features";
import { NAME_TAGS, type Network, TAGS } from "../engine/tagger/tagger";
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

/** The embedding table of each feature. */
const TABLES = ["word", "hashed", "hashed", "hashed", "hashed", "hashed", "position", "place"];
const [FIXED, FLOAT] = [Int16Array.BYTES_PER_ELEMENT, Float32Array.BYTES_PER_ELEMENT];
const SLOTS = 3000;
/** 19 MB holds the matrices, the slots and the longest passage. */
const PAGES = 300;

function softmax(scores: Float32Array, from: number, to: number): void {
  let [highest, total] = [-Infinity, 0];
  for (let i = from; i < to; i++) highest = Math.max(highest, scores[i]);
  for (let i = from; i < to; i++) {
    const weight = Math.exp(scores[i] - highest);
    scores[i] = weight;
    total += weight;
  }
  for (let i = from; i < to; i++) scores[i] /= total;
}

export function createNetwork(code: WebAssembly.Module, tensor: (name: string) => Tensor): Network {
  const { kernel, bytes, floats, reserve, place } = loadKernel<Kernel>(code, PAGES);
  const fixed = new Int16Array(bytes.buffer);

  const matrix = (name: string) => {
    const [panels, pairs, panel] = tensor(`${name}.weights`).shape;
    const [inputs, outputs] = [2 * pairs, panels * panel];
    const [weights, scales] = ["weights", "scales"].map((part) =>
      place(tensor(`${name}.${part}`).bytes),
    );
    const multiply = (sums: number, base: number, values: number, rows: number): void =>
      kernel.multiply(sums, base, values, rows, weights, scales, inputs, outputs);
    return { inputs, outputs, multiply };
  };
  const tables = TABLES.map((name) => {
    const { shape, bytes: rows } = tensor(`${name}.rows`);
    const scale = tensor(`${name}.scale`).bytes.readFloatLE() * kernel.ONE.value;
    return {
      width: shape[1],
      rows: new Int8Array(rows.buffer, rows.byteOffset, rows.length),
      scale,
    };
  });
  const layers = [0, 1].map((layer) => ({
    input: matrix(`${layer}.input`),
    bias: place(tensor(`${layer}.bias`).bytes),
    directions: [matrix(`${layer}.forward`), matrix(`${layer}.backward`)],
  }));
  const [first, second] = layers;
  const head = { ...matrix("head"), bias: place(tensor("head.bias").bytes) };
  const units = first.directions[0].inputs;
  // A token's row of gates, like its row of states, has the forward half first.
  const gateRow = first.input.outputs * FLOAT;
  const [gates, states] = [
    reserve(LONGEST_PASSAGE * gateRow),
    reserve(LONGEST_PASSAGE * 2 * units * FIXED),
  ];
  const [cells, embedded] = [reserve(units * FLOAT), reserve(first.input.inputs * FIXED)];
  const [slots, slotFeatures] = [
    reserve(SLOTS * gateRow),
    new Int32Array(SLOTS * FEATURES).fill(-1),
  ];

  function embed(token: Int32Array): void {
    let at = embedded / FIXED;
    tables.forEach(({ width, rows, scale }, feature) => {
      for (let from = token[feature] * width, to = from + width; from < to; from++)
        fixed[at++] = rows[from] * scale;
    });
  }

  /**
   * What a token adds to the first layer's gates needs no context, so it is kept until another
   * token takes its slot.
   */
  function firstGatesOf(token: Int32Array): number {
    const slot =
      token.reduce((hash, feature) => Math.imul(hash ^ feature, 0x9e3779b1) >>> 8, 0) % SLOTS;
    const row = slots + slot * gateRow;
    if (token.some((feature, i) => feature !== slotFeatures[slot * FEATURES + i])) {
      slotFeatures.set(token, slot * FEATURES);
      embed(token);
      first.input.multiply(row, first.bias, embedded, 1);
    }
    return row;
  }

  /** From `gates` to `states`. */
  function recur({ directions }: typeof first, tokens: number): void {
    directions.forEach(({ multiply }, backward) => {
      bytes.fill(0, cells, cells + units * FLOAT);
      for (let count = 0, state = 0; count < tokens; count++) {
        const half = 2 * (backward ? tokens - 1 - count : count) + backward;
        const sums = gates + (half * gateRow) / 2;
        if (count) multiply(sums, sums, state, 1);
        state = states + half * units * FIXED;
        kernel.step(sums, cells, state, units);
      }
    });
  }

  return (features) => {
    const tokens = features.length / FEATURES;
    for (let token = 0; token < tokens; token++) {
      const row = firstGatesOf(features.subarray(token * FEATURES, (token + 1) * FEATURES));
      bytes.copyWithin(gates + token * gateRow, row, row + gateRow);
    }
    recur(first, tokens);
    second.input.multiply(gates, second.bias, states, tokens);
    recur(second, tokens);
    head.multiply(gates, head.bias, states, tokens);
    const chances = new Float32Array(tokens * TAGS);
    for (let token = 0, at = 0; token < tokens; token++, at += TAGS) {
      for (let tag = 0; tag < TAGS; tag++)
        chances[at + tag] = floats[gates / FLOAT + token * head.outputs + tag];
      softmax(chances, at, at + NAME_TAGS);
      softmax(chances, at + NAME_TAGS, at + TAGS);
    }
    return chances;
  };
}
