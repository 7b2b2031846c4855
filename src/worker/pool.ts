import { Worker } from "node:worker_threads";
import type { Analysis } from "../engine/analysis";
import type { Request } from "../engine/engine";
import type { Packed } from "./packing";

export interface ThreadOptions {
  /** Gives way to other work that wants the processor. */
  readonly yielding?: boolean;
}

export interface Order {
  readonly request: Request;
  readonly packed: boolean;
}

interface Job {
  readonly order: Order;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

/** A small young generation keeps a thread's memory near its live size. */
const LIMITS = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 16 };

/** Runs the engine on up to `size` threads, each started on first need. A thread that dies fails only its own article. */
export class Pool {
  private readonly waiting: Job[] = [];
  private readonly threads = new Map<Worker, Job | undefined>();

  constructor(
    private readonly script: string,
    private readonly size = 1,
    private readonly options: ThreadOptions = {},
  ) {}

  get hasIdleThread(): boolean {
    return [...this.threads.values()].includes(undefined);
  }

  analyse(request: Request): Promise<Analysis> {
    return this.order({ request, packed: false }) as Promise<Analysis>;
  }

  analyseAndPack(request: Request): Promise<Packed> {
    return this.order({ request, packed: true }) as Promise<Packed>;
  }

  /** Frees the threads that have no work. The pool stays usable. */
  rest(): void {
    for (const [thread, job] of this.threads) {
      if (job) continue;
      this.threads.delete(thread);
      void thread.terminate();
    }
  }

  dispose(): void {
    for (const job of this.waiting.splice(0)) job.reject(new Error("the analysis was stopped"));
    for (const thread of this.threads.keys()) void thread.terminate();
  }

  private order(order: Order): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ order, resolve, reject });
      this.dispatch();
    });
  }

  private dispatch(): void {
    const job = this.waiting.at(0);
    const thread =
      job &&
      ([...this.threads].find(([, current]) => !current)?.[0] ??
        (this.threads.size < this.size ? this.start() : undefined));
    if (!job || !thread) return;
    this.threads.set(thread, this.waiting.shift());
    thread.postMessage(job.order);
  }

  private start(): Worker {
    const thread = new Worker(this.script, { resourceLimits: LIMITS, workerData: this.options });
    let cause = "its thread ended";
    thread.on("message", (answer) => {
      this.threads.get(thread)?.resolve(answer);
      this.threads.set(thread, undefined);
      this.dispatch();
    });
    thread.on("error", (error) => (cause = error.message));
    thread.on("exit", () => {
      this.threads.get(thread)?.reject(new Error(`the analysis failed (${cause})`));
      this.threads.delete(thread);
      this.dispatch();
    });
    return thread;
  }
}
