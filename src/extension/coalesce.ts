/**
 * Runs a task at most once at a time for each key. Calls that come meanwhile share one more run.
 */
export class Coalescer {
  private readonly running = new Map<string, { done: Promise<void>; next?: () => Promise<void> }>();

  /** Resolves once a run that began after this call has ended. */
  run(key: string, task: () => Promise<void>): Promise<void> {
    const current = this.running.get(key);
    if (current) {
      current.next = task;
      return current.done;
    }
    const job = { done: Promise.resolve(), next: task as typeof task | undefined };
    const repeat = async (): Promise<void> => {
      try {
        while (job.next) {
          const { next } = job;
          job.next = undefined;
          await next();
        }
      } finally {
        this.running.delete(key);
      }
    };
    this.running.set(key, job);
    job.done = Promise.resolve().then(repeat);
    return job.done;
  }

  async idle(): Promise<void> {
    while (this.running.size)
      await Promise.allSettled([...this.running.values()].map(({ done }) => done));
  }
}
