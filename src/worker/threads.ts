/** Calls between two threads. Arguments and results are plain data, and errors cross too. */
import { type MessagePort, parentPort, Worker, type WorkerOptions } from "node:worker_threads";
import { type BirpcReturn, createBirpc } from "birpc";

export type Remote<Functions extends object> = BirpcReturn<Functions, object>;

export interface Thread<Functions extends object> {
  readonly remote: Remote<Functions>;
  stop(): Promise<unknown>;
}

/** Cloning an error drops its codes, so they go beside it. birpc calls the error `e`. */
interface Message {
  readonly e?: NodeJS.ErrnoException;
  readonly codes?: Pick<NodeJS.ErrnoException, "code" | "errno">;
}

const withCodes = ({ e, ...message }: Message): Message =>
  e?.code ? { ...message, e, codes: { code: e.code, errno: e.errno } } : { ...message, e };

const connect = <Functions extends object>(
  port: Worker | MessagePort,
  own: object,
): Remote<Functions> =>
  createBirpc<Functions, object>(own, {
    post: (message: Message) => port.postMessage(withCodes(message)),
    on: (listener) => port.on("message", listener),
    deserialize: ({ e, codes, ...message }: Message) => ({
      ...message,
      e: e && Object.assign(e, codes),
    }),
    bind: "functions",
    timeout: -1,
  });

/** Starts a thread that `serve`s. If it dies, every call to it rejects. */
export function startThread<Functions extends object>(
  script: string,
  own: object = {},
  options: WorkerOptions = {},
): Thread<Functions> {
  const worker = new Worker(script, options);
  const remote = connect<Functions>(worker, own);
  worker.on("error", (error) => remote.$close(error));
  worker.on("exit", () => remote.$close(new Error("its thread ended")));
  return { remote, stop: () => worker.terminate() };
}

/** Offers functions to the thread that started this one, and gives that thread's own. */
export const serve = <Parent extends object>(own: object): Remote<Parent> =>
  connect(parentPort as MessagePort, own);
