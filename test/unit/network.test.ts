import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { LONGEST_SEQUENCE } from "../../src/engine/model";
import { NODE_VECTORS } from "../../src/engine/resolver/nodes";
import { VECTOR } from "../../src/engine/tagger/tagger";
import { RESOLVER, TAGGER } from "../../src/worker/resources";
import { readTensors } from "../../src/worker/safetensors";
import { resources, ROOT } from "../support";

const tensor = readTensors(fs.readFileSync(path.join(ROOT, "model/weights.safetensors")));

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
      float(`${layer}.input.bias`, first + kind * units + unit);
    cells = cells.map(
      (cell, unit) =>
        sigmoid(gate(1, unit)) * cell + sigmoid(gate(0, unit)) * Math.tanh(gate(2, unit)),
    );
    return (state = cells.map((cell, unit) => sigmoid(gate(3, unit)) * Math.tanh(cell)));
  });
}

function embedding(table, row) {
  const { shape, bytes } = tensor(`${table}.rows`);
  return Array.from(
    { length: shape[1] },
    (_, at) => bytes.readInt8(row * shape[1] + at) * float(`${table}.scale`, 0),
  );
}

/** A network by the textbook, in floating point. */
function slowly({ name, depth, tables, outputs }, sequence) {
  const inputs = sequence.map(({ features, values }) => [
    ...values,
    ...tables.flatMap((table, i) => embedding(table, features[i])),
  ]);
  let rows = inputs;
  for (let layer = 0; layer < depth; layer++) {
    const backward = lstm(`${name}.${layer}`, "backward", rows.toReversed()).reverse();
    rows = lstm(`${name}.${layer}`, "forward", rows).map((row, i) => [...row, ...backward[i]]);
  }
  return rows.flatMap((row, i) =>
    times(`${name}.head`, [...inputs[i], ...row])
      .map((score, output) => score + float(`${name}.head.bias`, output))
      .slice(0, outputs),
  );
}

for (const [shape, width] of [
  [TAGGER, 0],
  [RESOLVER, NODE_VECTORS * VECTOR],
])
  describe(`the ${shape.name}'s network`, () => {
    const row = fc.record({
      features: fc.tuple(
        ...shape.tables.map((name) => fc.nat(tensor(`${name}.rows`).shape[0] - 1)),
      ),
      values: fc
        .nat(1000)
        .map((phase) => Array.from({ length: width }, (_, i) => Math.sin(phase * i))),
    });
    const run = (sequence) =>
      resources().model[shape.name](
        Int32Array.from(sequence.flatMap(({ features }) => features)),
        Float32Array.from(sequence.flatMap(({ values }) => values)),
      );

    it("agrees with a plain LSTM on the same weights", () => {
      const agrees = (sequence) => {
        const outputs = run(sequence);
        const errors = slowly(shape, sequence).map((output, i) => Math.abs(output - outputs[i]));
        assert.ok(Math.max(...errors) < 0.02, `out by ${Math.max(...errors)}`);
      };
      fc.assert(fc.property(fc.array(row, { minLength: 1, maxLength: 6 }), agrees), {
        seed: 7,
        numRuns: 4,
      });
    });

    it("gives the longest sequence the same outputs whatever it has read before", () => {
      const longest = fc.array(row, { minLength: LONGEST_SEQUENCE, maxLength: LONGEST_SEQUENCE });
      const sequences = fc.sample(longest, { seed: 7, numRuns: 3 });
      assert.deepEqual(sequences.map(run), sequences.toReversed().map(run).reverse());
    });
  });
