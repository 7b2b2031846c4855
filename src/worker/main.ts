/**
 * The engine's thread. It answers one order at a time; an error ends it, and the pool starts
 * another.
 */
import os from "node:os";
import path from "node:path";
import { parentPort, workerData } from "node:worker_threads";
import { Engine, type Request } from "../engine/engine";
import type { ThreadOptions } from "./pool";
import { loadResources } from "./resources";

// Elsewhere this would lower the whole process, and not just this thread.
if ((workerData as ThreadOptions).yielding && process.platform === "linux")
  os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL));

const engine = new Engine(loadResources(path.join(__dirname, "..")));

parentPort?.on("message", (request: Request) => parentPort?.postMessage(engine.analyse(request)));
