/** The service on a thread of its own, as the editor has it. */
import { workerData } from "node:worker_threads";
import type { Label } from "../disk/cache";
import { serve } from "../worker/threads";
import { Facade, type FacadeOptions } from "./facade";
import type { Editor } from "./folder";

export type Host = Editor & Required<Pick<FacadeOptions, "onNews">>;

const facade: Facade = new Facade({
  scripts: __dirname,
  cache: workerData as Label | undefined,
  isLive: true,
  editor: { onFile: (...args) => host.onFile(...args), decode: (...args) => host.decode(...args) },
  onNews(...news) {
    host.onNews(...news).catch(() => undefined);
  },
});

const host = serve<Host>(facade);
