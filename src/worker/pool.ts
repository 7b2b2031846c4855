import { Worker } from "node:worker_threads";
import type { Analysis } from "../engine/analysis";
import type { Request } from "../engine/engine";

export interface ThreadOptions {
  /** Gives way to other work that wants the processor. */
  readonly yielding?: boolean;
}

interface Job {
  readonly request: Request;
  resolve(analysis: Analysis): void;
  reject(error: Error): void;
}

/** A small young generation keeps a thread's memory near its live size. */
const LIMITS = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 16 };

const STOPPED = "the analysis was stopped";

function stop(thread: Worker): void {
  thread.terminate().catch(() => undefined);
}

/**
 * Runs the engine on up to `size` threads, each started on first need. A thread that dies fails
 * only its own article.
 */
export class Pool {
  private readonly waiting: Job[] = [];
  private readonly threads = new Map<Worker, Job | undefined>();

  private isDisposed = false;
  size = 1;

  constructor(
    private readonly script: string,
    private readonly options: ThreadOptions = {},
  ) {}

  /** An urgent request goes before those that are waiting. */
  analyse(request: Request, isUrgent = false): Promise<Analysis> {
    return new Promise((resolve, reject) => {
      if (this.isDisposed) return reject(new Error(STOPPED));
      this.waiting.splice(isUrgent ? 0 : this.waiting.length, 0, { request, resolve, reject });
      this.dispatch();
    });
  }

  /** Frees the threads that have no work. The pool stays usable. */
  rest(): void {
    for (const [thread, job] of this.threads) {
      if (job) continue;
      this.threads.delete(thread);
      stop(thread);
    }
  }

  dispose(): void {
    this.isDisposed = true;
    for (const job of this.waiting.splice(0)) job.reject(new Error(STOPPED));
    for (const thread of this.threads.keys()) stop(thread);
  }

  private dispatch(): void {
    const job = this.waiting.at(0);
    const idle = [...this.threads].find(([, current]) => !current)?.[0];
    if (!job || (!idle && this.threads.size >= this.size)) return;
    const thread = idle ?? this.start();
    this.threads.set(thread, this.waiting.shift());
    thread.postMessage(job.request);
  }

  private start(): Worker {
    const thread = new Worker(this.script, { resourceLimits: LIMITS, workerData: this.options });
    let cause = "its thread ended";
    thread.on("message", (answer: Analysis) => {
      this.threads.get(thread)?.resolve(answer);
      this.threads.set(thread, undefined);
      this.dispatch();
    });
    thread.on("error", (error) => {
      cause = error.message;
    });
    thread.on("exit", () => {
      this.threads.get(thread)?.reject(new Error(`the analysis failed (${cause})`));
      this.threads.delete(thread);
      this.dispatch();
    });
    return thread;
  }
}
