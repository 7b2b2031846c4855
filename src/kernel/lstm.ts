/**
 * The networks' two inner loops, in AssemblyScript, compiled to WebAssembly with SIMD.
 * `worker/network.ts` owns the memory. Values are 16-bit fixed point, sums are floats, and every
 * `usize` is a byte address.
 */
import { tanh, timesPlus } from "./maths";

/** What 1 is in fixed point. */
export const ONE: f32 = 8192;

const VECTOR = 16;
/**
 * A matrix is stored in panels of this many outputs, each as (pair of inputs, output, 2).
 * `export.py` lays it out.
 */
const PANEL = 16;

function dot(total: v128, pair: v128, weights: v128): v128 {
  return i32x4.add(total, i32x4.dot_i16x8_s(pair, weights));
}

function finish(sums: usize, base: usize, scales: usize, at: usize, total: v128): void {
  v128.store(
    sums + at,
    f32x4.add(
      v128.load(base + at),
      f32x4.mul(f32x4.convert_i32x4_s(total), v128.load(scales + at)),
    ),
  );
}

function finishPanel(
  sums: usize,
  base: usize,
  scales: usize,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
): void {
  finish(sums, base, scales, 0, a);
  finish(sums, base, scales, VECTOR, b);
  finish(sums, base, scales, 2 * VECTOR, c);
  finish(sums, base, scales, 3 * VECTOR, d);
}

/** One panel's outputs for a row of `size` bytes. */
function oneRow(
  sums: usize,
  base: usize,
  row: usize,
  size: i32,
  panel: usize,
  scales: usize,
): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let at = row; at < row + size; at += 8, panel += 8 * VECTOR) {
    let pair = v128.load32_splat(at);
    a = dot(a, pair, v128.load(panel));
    b = dot(b, pair, v128.load(panel, VECTOR));
    c = dot(c, pair, v128.load(panel, 2 * VECTOR));
    d = dot(d, pair, v128.load(panel, 3 * VECTOR));
    pair = v128.load32_splat(at, 4);
    a = dot(a, pair, v128.load(panel, 4 * VECTOR));
    b = dot(b, pair, v128.load(panel, 5 * VECTOR));
    c = dot(c, pair, v128.load(panel, 6 * VECTOR));
    d = dot(d, pair, v128.load(panel, 7 * VECTOR));
  }
  finishPanel(sums, base, scales, a, b, c, d);
}

/** The same for that row and the next, which share each load of weights. */
function twoRows(
  sums: usize,
  nextSums: usize,
  base: usize,
  row: usize,
  size: i32,
  panel: usize,
  scales: usize,
): void {
  let a = i32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  let g = a;
  let h = a;
  for (let at = row; at < row + size; at += 4, panel += 4 * VECTOR) {
    const pair = v128.load32_splat(at);
    const nextPair = v128.load32_splat(at + size);
    let weights = v128.load(panel);
    a = dot(a, pair, weights);
    e = dot(e, nextPair, weights);
    weights = v128.load(panel, VECTOR);
    b = dot(b, pair, weights);
    f = dot(f, nextPair, weights);
    weights = v128.load(panel, 2 * VECTOR);
    c = dot(c, pair, weights);
    g = dot(g, nextPair, weights);
    weights = v128.load(panel, 3 * VECTOR);
    d = dot(d, pair, weights);
    h = dot(h, nextPair, weights);
  }
  finishPanel(sums, base, scales, a, b, c, d);
  finishPanel(nextSums, base, scales, e, f, g, h);
}

/**
 * Sets each row of `sums` to `base` plus that row of `values` times the matrix. `inputs` must be a
 * multiple of 4.
 */
export function multiply(
  sums: usize,
  base: usize,
  values: usize,
  rows: i32,
  weights: usize,
  scales: usize,
  inputs: i32,
  outputs: i32,
): void {
  const size = inputs * 2;
  for (let first = 0; first < outputs; first += PANEL) {
    const panel = weights + first * size;
    const at = first * 4;
    for (let row = 0; row < rows; row += 2) {
      const target = sums + row * outputs * 4 + at;
      const source = values + row * size;
      if (row + 1 < rows)
        twoRows(target, target + outputs * 4, base + at, source, size, panel, scales + at);
      else oneRow(target, base + at, source, size, panel, scales + at);
    }
  }
}

function sigmoid(x: v128): v128 {
  const half = f32x4.splat(0.5);
  return timesPlus(tanh(f32x4.mul(x, half)), half, 0.5);
}

/**
 * One step of an LSTM, from the sums of its input, forget, cell and output gates. It updates
 * `cells` and writes `state`.
 */
export function step(gates: usize, cells: usize, state: usize, units: i32): void {
  const gate = units * 4;
  for (let at = 0; at < gate; at += VECTOR) {
    const added = f32x4.mul(sigmoid(v128.load(gates + at)), tanh(v128.load(gates + 2 * gate + at)));
    const cell = f32x4.add(
      f32x4.mul(sigmoid(v128.load(gates + gate + at)), v128.load(cells + at)),
      added,
    );
    v128.store(cells + at, cell);
    const output = f32x4.mul(sigmoid(v128.load(gates + 3 * gate + at)), tanh(cell));
    const fixed = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(output, f32x4.splat(ONE))));
    v128.store64_lane(state + at / 2, i16x8.narrow_i32x4_s(fixed, fixed), 0);
  }
}
