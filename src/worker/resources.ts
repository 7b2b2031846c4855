import fs from "node:fs";
import path from "node:path";
import type { Resources } from "../engine/engine";
import type { Model } from "../engine/model";
import type { Gender } from "../engine/names/lexicon";
import { NODE_OUTPUTS } from "../engine/resolver/resolver";
import { TOKEN_OUTPUTS } from "../engine/tagger/tagger";
import { createNetwork, type Shape } from "./network";
import { readTensors } from "./safetensors";

export const TAGGER: Shape = {
  name: "tagger",
  depth: 3,
  tables: ["word", "hashed", "hashed", "hashed", "hashed", "hashed", "position", "place"],
  outputs: TOKEN_OUTPUTS,
};
export const RESOLVER: Shape = {
  name: "resolver",
  depth: 2,
  tables: ["kind", "step", "count"],
  outputs: NODE_OUTPUTS,
};

function loadModel(kernel: WebAssembly.Module, weights: Buffer): Model {
  const tensor = readTensors(weights);
  const floats = (name: string): Float32Array =>
    new Float32Array(Uint8Array.from(tensor(name).bytes).buffer);
  return {
    tagger: createNetwork(kernel, tensor, TAGGER),
    resolver: createNetwork(kernel, tensor, RESOLVER),
    pair: floats("pair"),
    score: floats("score"),
  };
}

/** Loads the model and its tables from the package at `root`. */
export function loadResources(root: string): Resources {
  const read = (file: string): Buffer<ArrayBuffer> => fs.readFileSync(path.join(root, file));
  const parse = (file: string): unknown => JSON.parse(read(file).toString());
  const givenNames = parse("model/given-names.json") as Record<Gender, string>;
  const kernel = new WebAssembly.Module(read("dist/kernel.wasm"));
  return {
    model: loadModel(kernel, read("model/weights.safetensors")),
    vocabulary: read("model/words.tsv"),
    places: read("dist/places.tsv"),
    givenNames: new Map(
      (["f", "m"] as const).flatMap((gender) =>
        givenNames[gender].split(" ").map((name) => [name, gender] as const),
      ),
    ),
    calibration: parse("model/calibration.json") as Resources["calibration"],
  };
}
