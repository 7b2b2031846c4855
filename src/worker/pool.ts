import PQueue from "p-queue";
import type { Analysis } from "../engine/analysis";
import type { Engine, Request } from "../engine/engine";
import { startThread, type Thread } from "./threads";

export interface ThreadOptions {
  /** Gives way to other work that wants the processor. */
  readonly yielding?: boolean;
}

type EngineThread = Thread<Pick<Engine, "analyse">>;

/** A small young generation keeps a thread's memory near its live size. */
const LIMITS = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 16 };

/** Runs the engine on threads, each started on first need. A failure costs only its own article. */
export class Pool {
  private readonly queue = new PQueue({ concurrency: 1 });
  private readonly threads = new Set<EngineThread>();
  private readonly idle: EngineThread[] = [];
  private isDisposed = false;

  constructor(
    private readonly script: string,
    private readonly options: ThreadOptions = {},
  ) {}

  /** The most threads that work at once. */
  get size(): number {
    return this.queue.concurrency;
  }

  set size(size: number) {
    this.queue.concurrency = size;
  }

  /** An urgent request goes before those that are waiting. */
  analyse(request: Request, isUrgent = false): Promise<Analysis> {
    return this.queue.add(() => this.run(request), { priority: Number(isUrgent) });
  }

  /** Frees the threads that have no work. The pool stays usable. */
  rest(): void {
    for (const thread of this.idle.splice(0)) this.stop(thread);
  }

  dispose(): void {
    this.isDisposed = true;
    for (const thread of this.threads) this.stop(thread);
  }

  private async run(request: Request): Promise<Analysis> {
    if (this.isDisposed) throw new Error("the analysis was stopped");
    const thread =
      this.idle.pop() ??
      startThread(this.script, {}, { resourceLimits: LIMITS, workerData: this.options });
    this.threads.add(thread);
    try {
      const analysis = await thread.remote.analyse(request);
      this.idle.push(thread);
      return analysis;
    } catch (error) {
      this.stop(thread);
      throw new Error(`the analysis failed (${(error as Error).message})`, { cause: error });
    }
  }

  private stop(thread: EngineThread): void {
    this.threads.delete(thread);
    thread.stop().catch(() => undefined);
  }
}
