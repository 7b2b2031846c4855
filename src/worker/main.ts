/** The engine's thread. It answers one request at a time; an error ends it, and the pool starts another. */
import path from "node:path";
import { parentPort } from "node:worker_threads";
import { Engine, type Request } from "../engine/engine";
import { loadResources } from "./resources";

const engine = loadResources(path.join(__dirname, "..")).then((resources) => new Engine(resources));

/** A rejection alone would not end the thread under every host's flags. */
const crash = (error: unknown): unknown =>
  setImmediate(() => {
    throw error;
  });

parentPort?.on("message", (request: Request) => {
  engine.then(async (loaded) => parentPort?.postMessage(await loaded.analyse(request))).catch(crash);
});
