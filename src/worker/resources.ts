import fs from "node:fs";
import path from "node:path";
import type { Resources } from "../engine/engine";
import type { Gender } from "../engine/names/lexicon";
import { linearRanker, type Weights } from "../engine/quotes/ranker";
import { createNetwork } from "./network";
import { readTensors } from "./safetensors";

/** Loads the model and its tables from the package at `root`. */
export function loadResources(root: string): Resources {
  const read = (file: string): Buffer<ArrayBuffer> => fs.readFileSync(path.join(root, file));
  const givenNames = JSON.parse(read("model/given-names.json").toString()) as Record<
    Gender,
    string
  >;
  const kernel = new WebAssembly.Module(read("dist/kernel.wasm"));
  return {
    network: createNetwork(kernel, readTensors(read("model/tagger.safetensors"))),
    vocabulary: read("model/words.tsv"),
    places: read("dist/places.tsv"),
    givenNames: new Map(
      (["f", "m"] as const).flatMap((gender) =>
        givenNames[gender].split(" ").map((name) => [name, gender] as const),
      ),
    ),
    rank: linearRanker(JSON.parse(read("model/rankers.json").toString()) as Weights),
  };
}
