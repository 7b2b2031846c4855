/** The engine's thread. It answers one order at a time; an error ends it, and the pool starts another. */
import path from "node:path";
import { parentPort } from "node:worker_threads";
import { Engine } from "../engine/engine";
import { pack } from "./packing";
import type { Order } from "./pool";
import { loadResources } from "./resources";

const engine = new Engine(loadResources(path.join(__dirname, "..")));

parentPort?.on("message", ({ request, packed }: Order) => {
  const analysis = engine.analyse(request);
  parentPort?.postMessage(packed ? pack(analysis) : analysis);
});
