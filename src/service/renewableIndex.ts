import PQueue from "p-queue";
import { IndexFailure } from "../index/database";
import { Index } from "../index/index";
import { inMemory, type Storage } from "../index/storage";

/** An index that is replaced by an empty one when it fails: first on disk again, then in memory. */
export class RenewableIndex {
  private index: Index;
  /** How many times the index has been replaced, for whatever reason. */
  renewals = 0;
  /** How many times it has failed since it was last cleared. */
  private failures = 0;
  /** The revisions of the indexes that have been replaced. */
  private past = 0;
  private readonly turns = new PQueue({ concurrency: 1 });

  constructor(
    private readonly open: (isFirst: boolean) => Storage,
    private readonly onRenewed: () => void,
  ) {
    this.index = new Index(open(true));
  }

  /** It goes up with every change that a query could show. */
  get revision(): number {
    return this.past + this.index.revision;
  }

  /** Runs an action, again on a new index if need be. */
  use<T>(action: (index: Index) => T): T {
    try {
      return action(this.index);
    } catch (error) {
      this.recoverFrom(error);
      return this.use(action);
    }
  }

  /** Makes a change once the work that holds the index is done. */
  change(action: (index: Index) => void): Promise<void> {
    return this.turns.add(() => this.use(action));
  }

  /** Runs some work that cannot simply be repeated. If the index fails, so does the work. */
  async read<T>(work: (index: Index) => T | Promise<T>): Promise<T> {
    const { index } = this;
    try {
      return await work(index);
    } catch (error) {
      if (index === this.index) this.recoverFrom(error);
      throw error;
    }
  }

  /** Keeps changes out while some work reads the index over many turns of the event loop. */
  hold<T>(work: (index: Index) => Promise<T>): Promise<T> {
    return this.turns.add(() => this.read(work));
  }

  /** Deletes the index, and starts afresh on disk. `sweep` runs while none is open. */
  clear(sweep: () => void): void {
    this.failures = 0;
    this.renew(this.open, sweep);
  }

  close(): void {
    this.index.storage.close();
  }

  private recoverFrom(error: unknown): void {
    if (!(error instanceof IndexFailure) || this.failures >= 2) throw error;
    this.failures++;
    this.renew(this.failures === 1 ? this.open : inMemory);
  }

  private renew(open: typeof this.open, sweep?: () => void): void {
    this.renewals++;
    this.past = this.revision + 1;
    this.index.storage.discard();
    try {
      sweep?.();
    } finally {
      this.index = new Index(open(false));
      this.onRenewed();
    }
  }
}
