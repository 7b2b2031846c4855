/** The engine's thread. */
import os from "node:os";
import path from "node:path";
import { workerData } from "node:worker_threads";
import { Engine } from "../engine/engine";
import type { ThreadOptions } from "./pool";
import { loadResources } from "./resources";
import { serve } from "./threads";

/** Half a share of a busy core. With much less, a correction would wait long for this thread. */
const NICENESS = 3;

// Elsewhere this would lower the whole process, and not just this thread.
if ((workerData as ThreadOptions).yielding && process.platform === "linux")
  os.setPriority(Math.max(os.getPriority(), NICENESS));

serve(new Engine(loadResources(path.join(__dirname, ".."))));
