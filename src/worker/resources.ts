import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import type { Resources } from "../engine/engine";
import type { Gender } from "../engine/names/lexicon";
import { linearRanker, type Weights } from "../engine/quotes/ranker";
import { FEATURES } from "../engine/tagger/features";

/** Loads the model and its tables from the package at `root`. */
export async function loadResources(root: string): Promise<Resources> {
  const read = (file: string): Buffer => fs.readFileSync(path.join(root, file));
  env.wasm.numThreads = 1;
  env.wasm.wasmPaths = { mjs: pathToFileURL(path.join(root, "dist/ort-wasm-simd-threaded.mjs")).href };
  env.wasm.wasmBinary = read("dist/ort-wasm-simd-threaded.wasm");
  const session = await InferenceSession.create(read("model/tagger.onnx"), { graphOptimizationLevel: "disabled" });
  env.wasm.wasmBinary = undefined;
  const givenNames = JSON.parse(read("model/given-names.json").toString()) as Record<Gender, string>;
  return {
    async network(features, lengths) {
      const shape = [features.length / lengths.length / FEATURES, lengths.length, FEATURES];
      const { chances } = await session.run({ features: new Tensor(features, shape), lengths: new Tensor(lengths) });
      return chances.data as Float32Array;
    },
    vocabulary: read("model/words.tsv").toString(),
    places: read("dist/places.tsv").toString(),
    givenNames: new Map((["f", "m"] as const).flatMap((gender) => givenNames[gender].split(" ").map((name) => [name, gender] as const))),
    rank: linearRanker(JSON.parse(read("model/rankers.json").toString()) as Weights),
  };
}
