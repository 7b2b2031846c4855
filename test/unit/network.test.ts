import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { LONGEST_PASSAGE } from "../../src/engine/tagger/features";
import { NAME_TAGS, TAGS } from "../../src/engine/tagger/tagger";
import { readTensors } from "../../src/worker/safetensors";
import { resources, ROOT } from "../support";

const tensor = readTensors(fs.readFileSync(path.join(ROOT, "model/tagger.safetensors")));
const TABLES = ["word", "hashed", "hashed", "hashed", "hashed", "hashed", "position", "place"];

const float = (name, index) => tensor(name).bytes.readFloatLE(4 * index);
const sigmoid = (x) => 1 / (1 + Math.exp(-x));

function times(name, values) {
  const { shape, bytes } = tensor(`${name}.weights`);
  const weight = (output, input) =>
    bytes.readInt16LE(
      2 * (((output >> 4) * shape[1] + (input >> 1)) * 32 + (output % 16) * 2 + (input % 2)),
    );
  return Array.from(
    { length: shape[0] * 16 },
    (_, output) =>
      values.reduce((sum, value, input) => sum + value * weight(output, input), 0) *
      8192 *
      float(`${name}.scales`, output),
  );
}

function lstm(layer, direction, rows) {
  const units = 2 * tensor(`${layer}.${direction}.weights`).shape[1];
  const first = direction === "forward" ? 0 : 4 * units;
  let [state, cells] = [Array(units).fill(0), Array(units).fill(0)];
  return rows.map((row) => {
    const [fromInput, fromState] = [
      times(`${layer}.input`, row),
      times(`${layer}.${direction}`, state),
    ];
    const gate = (kind, unit) =>
      fromInput[first + kind * units + unit] +
      fromState[kind * units + unit] +
      float(`${layer}.bias`, first + kind * units + unit);
    cells = cells.map(
      (cell, unit) =>
        sigmoid(gate(1, unit)) * cell + sigmoid(gate(0, unit)) * Math.tanh(gate(2, unit)),
    );
    return (state = cells.map((cell, unit) => sigmoid(gate(3, unit)) * Math.tanh(cell)));
  });
}

/** The network by the textbook, in floating point. */
function slowly(tokens) {
  let rows = tokens.map((features) =>
    TABLES.flatMap((name, i) => {
      const { shape, bytes } = tensor(`${name}.rows`);
      return Array.from(
        { length: shape[1] },
        (_, at) => bytes.readInt8(features[i] * shape[1] + at) * float(`${name}.scale`, 0),
      );
    }),
  );
  for (const layer of [0, 1]) {
    const backward = lstm(layer, "backward", rows.toReversed()).reverse();
    rows = lstm(layer, "forward", rows).map((row, i) => [...row, ...backward[i]]);
  }
  return rows.flatMap((row) => {
    const odds = times("head", row).map((score, tag) => Math.exp(score + float("head.bias", tag)));
    return [odds.slice(0, NAME_TAGS), odds.slice(NAME_TAGS, TAGS)].flatMap((head) =>
      head.map((one) => one / head.reduce((a, b) => a + b)),
    );
  });
}

describe("the network", () => {
  const token = fc.tuple(...TABLES.map((name) => fc.nat(tensor(`${name}.rows`).shape[0] - 1)));
  const run = (tokens) => resources().network(Int32Array.from(tokens.flat()));

  it("agrees with a plain LSTM on the same weights", () => {
    const agrees = (tokens) => {
      const chances = run(tokens);
      assert.ok(
        Math.max(...slowly(tokens).map((chance, i) => Math.abs(chance - chances[i]))) < 0.005,
      );
    };
    fc.assert(fc.property(fc.array(token, { minLength: 1, maxLength: 8 }), agrees), {
      seed: 7,
      numRuns: 6,
    });
  });

  it("gives a passage the same chances whatever it has read before", () => {
    const passages = fc.sample(
      fc.array(token, { minLength: LONGEST_PASSAGE, maxLength: LONGEST_PASSAGE }),
      { seed: 7, numRuns: 30 },
    );
    assert.deepEqual(passages.map(run), passages.toReversed().map(run).reverse());
  });
});
