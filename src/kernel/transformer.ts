/**
 * The reader's inner loops, in AssemblyScript. `worker/encoder.ts` owns the memory. Every `usize`
 * is a byte address, and every width is a multiple of 8.
 */
import { tanh, timesPlus } from "./maths";

const VECTOR = 16;
/** With weights up to 127, no row of 2,048 inputs can overflow a 32-bit sum. */
const RANGE: f32 = 8000;

function sumOf(lanes: v128): f32 {
  const low = f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1);
  return low + f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3);
}

function maxOf(lanes: v128): f32 {
  const low = max(f32x4.extract_lane(lanes, 0), f32x4.extract_lane(lanes, 1));
  return max(low, max(f32x4.extract_lane(lanes, 2), f32x4.extract_lane(lanes, 3)));
}

/** Turns rows of floats into 16-bit integers, and writes what a unit of each row is worth. */
export function quantize(
  integers: usize,
  units: usize,
  floats: usize,
  rows: i32,
  width: i32,
): void {
  for (let row = 0; row < rows; row++) {
    const source = floats + row * width * 4;
    let largest = f32x4.splat(1e-6);
    for (let at = 0; at < width * 4; at += VECTOR)
      largest = f32x4.pmax(largest, f32x4.abs(v128.load(source + at)));
    store<f32>(units + row * 4, maxOf(largest) / RANGE);
    const factor = f32x4.splat(RANGE / maxOf(largest));
    for (let at = 0; at < width * 4; at += VECTOR) {
      const whole = i32x4.trunc_sat_f32x4_s(
        f32x4.nearest(f32x4.mul(v128.load(source + at), factor)),
      );
      v128.store64_lane(integers + row * width * 2 + at / 2, i16x8.narrow_i32x4_s(whole, whole), 0);
    }
  }
}

function dot(total: v128, pair: v128, weights: v128): v128 {
  return i32x4.add(total, i32x4.dot_i16x8_s(pair, weights));
}

function finish(
  target: usize,
  bias: usize,
  scales: usize,
  unit: usize,
  left: v128,
  right: v128,
): void {
  const factor = v128.load32_splat(unit);
  const first = f32x4.mul(f32x4.convert_i32x4_s(left), f32x4.mul(factor, v128.load(scales)));
  const second = f32x4.mul(
    f32x4.convert_i32x4_s(right),
    f32x4.mul(factor, v128.load(scales, VECTOR)),
  );
  v128.store(target, f32x4.add(first, v128.load(bias)));
  v128.store(target, f32x4.add(second, v128.load(bias, VECTOR)), VECTOR);
}

/**
 * A linear layer on quantized rows, four at a time, so it may write up to three rows too many.
 * The 8-bit weights are in panels of 8 outputs, each as (pair of inputs, output, 2).
 */
export function linear(
  sums: usize,
  integers: usize,
  units: usize,
  rows: i32,
  weights: usize,
  scales: usize,
  bias: usize,
  inputs: i32,
  outputs: i32,
): void {
  const stride = inputs * 2;
  for (let row = 0; row < rows; row += 4) {
    for (let first = 0; first < outputs; first += 8) {
      let a = i32x4.splat(0);
      let b = a;
      let c = a;
      let d = a;
      let e = a;
      let f = a;
      let g = a;
      let h = a;
      let panel = weights + first * inputs;
      for (let at = integers + row * stride, end = at + stride; at < end; at += 4) {
        const left = v128.load8x8_s(panel);
        const right = v128.load8x8_s(panel, 8);
        let pair = v128.load32_splat(at);
        a = dot(a, pair, left);
        b = dot(b, pair, right);
        pair = v128.load32_splat(at + stride);
        c = dot(c, pair, left);
        d = dot(d, pair, right);
        pair = v128.load32_splat(at + 2 * stride);
        e = dot(e, pair, left);
        f = dot(f, pair, right);
        pair = v128.load32_splat(at + 3 * stride);
        g = dot(g, pair, left);
        h = dot(h, pair, right);
        panel += VECTOR;
      }
      const target = sums + (row * outputs + first) * 4;
      const ownBias = bias + first * 4;
      const ownScales = scales + first * 4;
      const unit = units + row * 4;
      finish(target, ownBias, ownScales, unit, a, b);
      finish(target + outputs * 4, ownBias, ownScales, unit + 4, c, d);
      finish(target + outputs * 8, ownBias, ownScales, unit + 8, e, f);
      finish(target + outputs * 12, ownBias, ownScales, unit + 12, g, h);
    }
  }
}

/** Adds to each row of `state`, and normalises it. `norm` has the gains, and then the biases. */
export function addAndNormalize(
  state: usize,
  added: usize,
  norm: usize,
  rows: i32,
  width: i32,
): void {
  const size = width * 4;
  for (let start = 0; start < rows * size; start += size) {
    let total = f32x4.splat(0);
    let squares = total;
    for (let at = start; at < start + size; at += VECTOR) {
      const value = f32x4.add(v128.load(state + at), v128.load(added + at));
      v128.store(state + at, value);
      total = f32x4.add(total, value);
      squares = f32x4.add(squares, f32x4.mul(value, value));
    }
    const mean = sumOf(total) / f32(width);
    const factor = f32x4.splat(1 / sqrt(sumOf(squares) / f32(width) - mean * mean + 1e-12));
    for (let at = 0; at < size; at += VECTOR) {
      const value = f32x4.mul(f32x4.sub(v128.load(state + start + at), f32x4.splat(mean)), factor);
      v128.store(
        state + start + at,
        f32x4.add(f32x4.mul(value, v128.load(norm + at)), v128.load(norm + size + at)),
      );
    }
  }
}

/** The usual approximation by tanh, in place. */
export function gelu(values: usize, count: i32): void {
  for (let at = values; at < values + count * 4; at += VECTOR) {
    const x = v128.load(at);
    const inner = f32x4.mul(x, timesPlus(f32x4.mul(x, x), f32x4.splat(0.0356774), 0.7978846));
    v128.store(at, f32x4.mul(x, timesPlus(tanh(inner), f32x4.splat(0.5), 0.5)));
  }
}

/** For values up to 0: (1 + y + y²/2 + y³/6) to the 64th power, where y is x/64. */
function exp(x: v128): v128 {
  const y = f32x4.mul(f32x4.pmax(x, f32x4.splat(-30)), f32x4.splat(1 / 64.0));
  let power = timesPlus(timesPlus(timesPlus(y, f32x4.splat(1 / 6.0), 0.5), y, 1), y, 1);
  for (let i = 0; i < 6; i++) power = f32x4.mul(power, power);
  return power;
}

/** Turns scores into weights that are not yet divided by their sum, and gives that sum. */
function soften(scores: usize, count: i32): f32 {
  for (let i = count; i % 4; i++) store<f32>(scores + i * 4, -1e9);
  let highest = v128.load(scores);
  for (let at = 0; at < count * 4; at += VECTOR)
    highest = f32x4.pmax(highest, v128.load(scores + at));
  const shift = f32x4.splat(maxOf(highest));
  let total = f32x4.splat(0);
  for (let at = 0; at < count * 4; at += VECTOR) {
    const weight = exp(f32x4.sub(v128.load(scores + at), shift));
    v128.store(scores + at, weight);
    total = f32x4.add(total, weight);
  }
  return sumOf(total);
}

function plusTimes(total: v128, factor: v128, address: usize): v128 {
  return f32x4.add(total, f32x4.mul(factor, v128.load(address)));
}

/** Sets 16 floats to a weighted sum of `count` rows, which are `stride` bytes apart. */
function mix(
  target: usize,
  weights: usize,
  count: i32,
  rows: usize,
  stride: i32,
  factor: f32,
): void {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let i = 0, at = rows; i < count; i++, at += stride) {
    const weight = v128.load32_splat(weights + i * 4);
    a = plusTimes(a, weight, at);
    b = plusTimes(b, weight, at + VECTOR);
    c = plusTimes(c, weight, at + 2 * VECTOR);
    d = plusTimes(d, weight, at + 3 * VECTOR);
  }
  const scale = f32x4.splat(factor);
  v128.store(target, f32x4.mul(a, scale));
  v128.store(target, f32x4.mul(b, scale), VECTOR);
  v128.store(target, f32x4.mul(c, scale), 2 * VECTOR);
  v128.store(target, f32x4.mul(d, scale), 3 * VECTOR);
}

/**
 * Self-attention. Each row of `projected` has its queries, keys and values. A head's width is a
 * multiple of 16, and `scratch` has room for that many rows and one more, of `rows` + 16 floats.
 */
export function attend(
  target: usize,
  projected: usize,
  scratch: usize,
  rows: i32,
  width: i32,
  head: i32,
): void {
  const stride = 3 * width * 4;
  const span = (rows + 15) & ~15;
  const scores = scratch + head * span * 4;
  for (let first = 0; first < width; first += head) {
    const keys = projected + (width + first) * 4;
    for (let row = 0; row < rows; row++) {
      for (let i = 0; i < head; i++)
        store<f32>(scratch + (i * span + row) * 4, load<f32>(keys + row * stride + i * 4));
    }
    for (let row = 0; row < rows; row++) {
      const query = projected + row * stride + first * 4;
      for (let at = 0; at < span * 4; at += 4 * VECTOR)
        mix(scores + at, query, head, scratch + at, span * 4, 1 / sqrt(f32(head)));
      const factor = f32(1) / soften(scores, rows);
      for (let at = 0; at < head * 4; at += 4 * VECTOR) {
        mix(
          target + (row * width + first) * 4 + at,
          scores,
          rows,
          keys + width * 4 + at,
          stride,
          factor,
        );
      }
    }
  }
}
