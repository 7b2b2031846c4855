/** Calls between two threads. Arguments and results are plain data, and errors cross too. */
import { parentPort, Worker, type WorkerOptions } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";

export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

export interface Thread<Functions extends object> {
  readonly remote: Remote<Functions>;
  stop(): Promise<unknown>;
}

/** Starts a thread that `serve`s. If it dies, every call to it rejects. */
export function startThread<Functions extends object>(
  script: string,
  own: object = {},
  options: WorkerOptions = {},
): Thread<Functions> {
  const worker = new Worker(script, options);
  const remote = createBirpc<Functions, object>(own, {
    post: (message) => worker.postMessage(message),
    on: (listener) => worker.on("message", listener),
    timeout: -1,
  });
  worker.on("error", (error) => remote.$close(error));
  worker.on("exit", () => remote.$close(new Error("its thread ended")));
  return { remote, stop: () => worker.terminate() };
}

/** Offers functions to the thread that started this one, and gives that thread's own. */
export function serve<Parent extends object>(own: object): Remote<Parent> {
  return createBirpc<Parent, object>(own, {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on("message", listener),
    timeout: -1,
  });
}
