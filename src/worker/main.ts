/** The engine's thread. */
import os from "node:os";
import path from "node:path";
import { workerData } from "node:worker_threads";
import { Engine } from "../engine/engine";
import type { ThreadOptions } from "./pool";
import { loadResources } from "./resources";
import { serve } from "./threads";

// Elsewhere this would lower the whole process, and not just this thread.
if ((workerData as ThreadOptions).yielding && process.platform === "linux")
  os.setPriority(Math.max(os.getPriority(), os.constants.priority.PRIORITY_BELOW_NORMAL));

serve(new Engine(loadResources(path.join(__dirname, ".."))));
