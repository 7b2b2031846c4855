/** Keeps the index in step with the folders, documents and corrections that the façade is given. */
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setImmediate, setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import PQueue from "p-queue";
import { clearCache, type Label, readingsFolder } from "../disk/cache";
import { causeOf } from "../formats/plainText";
import { inMemory, onDisk } from "../index/storage";
import type { DateOrder } from "../library/dates";
import { type Decisions, NO_DECISIONS } from "../library/links";
import { Pool } from "../worker/pool";
import { Readings } from "../worker/readings";
import { Assigner } from "./assigner";
import { foldersAbove, isIgnoreFile, type Report } from "./discovery";
import { type Folder, locate } from "./folder";
import { type Document, Indexer } from "./indexer";
import { RenewableIndex } from "./renewableIndex";

export interface ServiceOptions {
  /** The folder of the bundles. */
  readonly scripts: string;
  /** Without it, nothing is stored, and the index is in memory. */
  readonly cache?: Label;
  readonly jobs?: number;
  /** For an editor: results are kept fit to show while they are still coming in. */
  readonly isLive?: boolean;
  /** Called when there is news, and every so often during a long reading. */
  readonly onStatus?: (status: Status) => void;
}

export interface Settings {
  readonly dateOrder?: DateOrder;
}

export interface Status {
  /** It goes up with every change that a query could show. */
  readonly revision: number;
  readonly articles: number;
  readonly pending: number;
  readonly secondsLeft?: number;
  /** While folders are being listed, `pending` is too low. */
  readonly isListing: boolean;
  readonly isPaused: boolean;
  /** Whether the index holds all that there is to read, short of what a pause holds back. */
  readonly isSettled: boolean;
  readonly problems: number;
}

const STATUS_MS = 500;
/** A thread takes about as long to start as this many articles take to read. */
const ARTICLES_PER_THREAD = 10;
const MOST_THREADS = 8;
const REST_AFTER_MS = 20_000;
/** Linking that can wait leaves room for queries this often. */
const SLICE_MS = 30;
/** While articles are being read, linking takes no more than this share of the time. */
const LINKING_SHARE = 0.2;
/** Edited articles are indexed for searches once they have been left alone for this long. */
const QUIET_MS = 2000;

export class Service {
  readonly index: RenewableIndex;
  readonly pool: Pool;
  readonly readings?: Readings;
  readonly indexer = new Indexer(this);
  readonly assigner = new Assigner(this);
  folders: readonly Folder[] = [];
  decisions: Decisions = NO_DECISIONS;
  private settings: Settings = {};
  /** Folders that could not be listed, and names that lead nowhere, with the cause. */
  private readonly unlisted = new Map<string, string>();
  private readonly listings = new PQueue({ concurrency: 1 });
  private readonly applying = new PQueue({ concurrency: 1 });
  private settling?: Promise<void>;
  private changes = 0;
  /** It ends the quiet that the indexing of edits waits for. */
  private hurry = new AbortController();
  private linkAfter = 0;
  private isClosing = false;
  private resting?: NodeJS.Timeout;

  constructor(private readonly options: ServiceOptions) {
    const { scripts, cache, isLive = false } = options;
    const { model, build } = JSON.parse(
      fs.readFileSync(path.join(scripts, "digests.json"), "utf8"),
    ) as Record<"model" | "build", string>;
    this.readings = cache && new Readings(readingsFolder(model));
    this.index = new RenewableIndex(
      cache ? (isFirst) => onDisk(cache, build, isFirst) : inMemory,
      () => this.rescan(),
    );
    this.pool = new Pool(path.join(scripts, "worker.js"), { yielding: isLive });
  }

  get status(): Status {
    const { pending, secondsLeft, isPaused, problems } = this.indexer;
    return {
      revision: this.index.revision,
      articles: this.index.use(({ bases }) => bases.size),
      pending,
      secondsLeft,
      isListing: this.isListing,
      isPaused,
      isSettled: !this.settling,
      problems: problems.size + this.unlisted.size,
    };
  }

  private get isListing(): boolean {
    return this.listings.size + this.listings.pending > 0;
  }

  folder(id: string): Folder {
    const folder = this.folders.find((one) => one.id === id);
    if (!folder) throw new Error("That folder is no longer open.");
    return folder;
  }

  problems(): [path: string, cause: string][] {
    return [...this.indexer.problems, ...this.unlisted].sort();
  }

  open(folders: readonly Folder[], settings: Settings): void {
    this.folders = folders;
    this.settings = settings;
    this.rescan();
  }

  /** Gives the stores' corrections to the articles, and starts applying what has changed. */
  async assign(): Promise<void> {
    const changed = await this.assigner.update(!this.isListing);
    this.index.use((index) => index.setStudy(this.assigner.study()));
    const decisions = { ...this.assigner.decisions(), dateOrder: this.settings.dateOrder };
    if (changed.length || !isDeepStrictEqual(decisions, this.decisions)) {
      this.decisions = decisions;
      // `settle` meets the same failure, and passes it on.
      this.applying.add(() => this.apply(changed)).catch(() => undefined);
      this.wake();
    }
    this.report();
  }

  applied(): Promise<void> {
    return this.applying.onIdle();
  }

  /** Where the index fails or is cleared during some work, the work is done again once that has been rebuilt. */
  async onSoundIndex<T>(work: () => Promise<T>): Promise<T> {
    const { renewals } = this.index;
    const result = work();
    await Promise.allSettled([result]);
    if (renewals === this.index.renewals) return result;
    await this.settled();
    return this.onSoundIndex(work);
  }

  async setDocument(documentPath: string, document: Document | undefined): Promise<void> {
    if (document) this.indexer.documents.set(documentPath, document);
    else this.indexer.documents.delete(documentPath);
    this.wake();
    await this.indexer.read(documentPath);
    await this.link();
    this.report();
  }

  revisit(paths: readonly string[]): void {
    if (paths.some(isIgnoreFile)) return this.rescan();
    this.list(async () => {
      const { files } = this.indexer;
      // Deleting a folder may be reported for the folder alone.
      const folders = new Set(paths.filter((one) => !files.has(one)).map((one) => `${one}/`));
      const isInside = (one: string): boolean =>
        foldersAbove(one).some((folder) => folders.has(folder));
      for (const one of this.unlisted.keys()) if (isInside(`${one}/`)) this.unlisted.delete(one);
      const known = paths.filter((one) => files.has(one));
      const touched = folders.size ? [...known, ...[...files].filter(isInside)] : known;
      this.indexer.enqueue(touched);
      await this.indexer.forgetFilesGone(touched);
      for (const { folder, inner } of paths.flatMap((one) => locate(this.folders, one) ?? [])) {
        const found = await folder.articlesAt(inner, this.noteUnlisted(folder));
        const added = found.map((one) => folder.prefix + one);
        for (const one of added) files.add(one);
        this.indexer.enqueue(added);
      }
    });
  }

  clearCache(): number {
    let open = 0;
    this.index.clear(() => {
      open = clearCache().length;
    });
    return open;
  }

  pause(isPaused: boolean): void {
    this.indexer.isPaused = isPaused;
    this.indexer.enqueue([]);
    this.wake();
    this.report();
  }

  async settled(): Promise<void> {
    while (this.settling) {
      this.hurry.abort();
      await this.settling;
    }
  }

  async close(): Promise<void> {
    this.isClosing = true;
    this.indexer.isPaused = true;
    clearTimeout(this.resting);
    this.pool.dispose();
    await this.settled().catch(() => undefined);
    clearTimeout(this.resting);
    this.index.close();
  }

  /** How many threads are worth having for so many articles. */
  threadsFor(pending: number): number {
    // An editor keeps a core for itself.
    const cores = os.availableParallelism() - Number(!!this.options.isLive);
    return (
      this.options.jobs ??
      Math.max(1, Math.min(cores, MOST_THREADS, Math.ceil(pending / ARTICLES_PER_THREAD)))
    );
  }

  private noteUnlisted({ prefix }: Folder): Report {
    return (folder, error) => this.unlisted.set(prefix + folder, causeOf(error));
  }

  /** What the index has goes first, since most of it needs no reading. */
  rescan(): void {
    this.list(async () => {
      this.unlisted.clear();
      const found: string[] = [];
      for (const folder of this.folders)
        for (const inner of await folder.scan(folder.targets, this.noteUnlisted(folder)))
          found.push(folder.prefix + inner);
      const { files, problems, documents } = this.indexer;
      files.clear();
      for (const one of found) files.add(one);
      this.indexer.enqueue([
        ...documents.keys(),
        ...this.index.use(({ bases }) => [...bases.keys()]),
        ...problems.keys(),
        ...files,
      ]);
    });
  }

  private list(task: () => Promise<void>): void {
    this.listings.add(task).catch((error: unknown) => this.unlisted.set("", causeOf(error)));
    this.wake();
  }

  private async apply(changed: readonly string[]): Promise<void> {
    const { files, documents } = this.indexer;
    await Promise.all(
      changed
        .filter((one) => files.has(one) || documents.has(one))
        .map((one) => this.indexer.read(one)),
    );
    await this.link();
    this.report();
  }

  /** Says whether the index has been linked in full. */
  private async link(milliseconds = SLICE_MS): Promise<boolean> {
    let isLinked = false;
    await this.index.change((index) => {
      index.decide(this.decisions);
      isLinked = index.link(milliseconds);
    });
    return isLinked;
  }

  private report(): void {
    this.options.onStatus?.(this.status);
  }

  private async reportProgress(): Promise<void> {
    const began = performance.now();
    if (this.options.isLive && began >= this.linkAfter) {
      this.linkAfter = Infinity;
      await this.link(0).catch(() => undefined);
      this.linkAfter = began + (performance.now() - began) / LINKING_SHARE;
    }
    this.report();
  }

  private wake(): void {
    this.changes++;
    if (this.settling) return;
    clearTimeout(this.resting);
    this.hurry = new AbortController();
    const ticker = setInterval(() => {
      this.reportProgress().catch(() => undefined);
    }, STATUS_MS);
    this.settling = this.settle().finally(() => {
      clearInterval(ticker);
      this.settling = undefined;
      this.resting = globalThis.setTimeout(() => this.pool.rest(), REST_AFTER_MS);
      this.report();
    });
    // A failure reaches whoever waits for `settled`.
    this.settling.catch(() => undefined);
  }

  private async settle(): Promise<void> {
    for (let seen = 0; seen !== this.changes;) {
      seen = this.changes;
      await this.listings.onIdle();
      await this.indexer.idle();
      if (seen !== this.changes) continue;
      await this.assign();
      await this.applied();
      this.assigner.noteFiles();
      while (!this.isClosing && !(await this.link())) await setImmediate();
      const edited = this.index.use((index) => index.editedPaths());
      if (edited.length) await this.quiet();
      if (seen !== this.changes) continue;
      for (const one of edited) await this.index.change((index) => index.updateSearch(one));
      await this.index.change(({ storage }) => storage.seal());
      await this.readings?.prune();
    }
  }

  private async quiet(): Promise<void> {
    if (!this.options.isLive) return;
    this.report();
    await setTimeout(QUIET_MS, undefined, { signal: this.hurry.signal }).catch(() => undefined);
  }
}
