/** The engine's thread. It answers one request at a time; an error ends it, and the pool starts another. */
import path from "node:path";
import { parentPort } from "node:worker_threads";
import { Engine, type Request } from "../engine/engine";
import { loadResources } from "./resources";

const engine = new Engine(loadResources(path.join(__dirname, "..")));

parentPort?.on("message", (request: Request) => parentPort?.postMessage(engine.analyse(request)));
