/**
 * All that a front end sees of the service. Arguments and results are plain data, so a method added
 * here can be called from the command line and, across its thread, from the editor.
 */
import type { Speaker } from "../engine/corrections/placement";
import type { EditedTable } from "../formats/editedTable";
import type { FilterFlags } from "../formats/filterOptions";
import type { Library } from "../index/library";
import type { Range } from "../index/paging";
import type { CheckedDraft } from "../library/check/draft";
import type { Quotation } from "../library/check/find";
import type { ArticleRef, Correction, NewEntry } from "../library/corrections/entries";
import type { Change, Direction } from "../library/corrections/history";
import { Aliasing, type Chosen } from "./aliasing";
import { type Applied, planTable } from "./applying";
import { Corrections, type CorrectionsState } from "./corrections";
import { type CheckOrder, Drafts, draftsOf, type FileCheckOrder } from "./drafts";
import { exportFrom, type ExportOrder } from "./exporting";
import { type Editor, folderFor, type FolderOrder, locate } from "./folder";
import type { Document } from "./indexer";
import { type Lookup, Lookups } from "./lookups";
import type { Request } from "./planner";
import * as queries from "./queries";
import { type Questions, questionsFor } from "./questions";
import { Service, type ServiceOptions, type Settings, type Status } from "./service";
import { isInStore } from "./store";
import { codeChanges, type CodeOrder, sampledChange, type SampledOrder } from "./studyChanges";

export type { CorrectionsState, Document, ExportOrder, FolderOrder, Lookup, Settings, Status };

export interface FacadeOptions extends Omit<ServiceOptions, "onStatus"> {
  readonly editor?: Editor;
  /** Though live, it stores no moves of articles among the corrections. */
  readonly isReadOnly?: boolean;
  /** For any news, and every so often during a long reading. Corrections come when they change. */
  readonly onNews?: (status: Status, corrections?: CorrectionsState) => void;
}

export class Facade {
  /** The editor has its own, on the other side of the thread. */
  readonly questions: Questions = questionsFor((name, args) => this.ask(name, args));
  private readonly service: Service;
  private readonly stores: Corrections;
  private readonly drafts: Drafts;
  private readonly lookups: Lookups;

  constructor(private readonly options: FacadeOptions) {
    this.service = new Service({ ...options, onStatus: (status) => this.report(status) });
    this.stores = new Corrections(this.service, !!options.editor);
    this.drafts = new Drafts(this.service);
    this.lookups = new Lookups(this.service);
  }

  // Inputs

  /** Starts reading these folders, with their corrections, in place of any before. */
  open(orders: readonly FolderOrder[], settings: Settings = {}): Promise<void> {
    const { service, options } = this;
    return this.stores.inTurn(async () => {
      const folders = orders.map((order) => folderFor(order, options.editor, service.folders));
      for (const { store } of folders) await store.load();
      service.open(folders, settings);
    });
  }

  /** Resolves once the index has the document; or without one, has gone back to the file. */
  setDocument(path: string, document?: Document): Promise<void> {
    return this.service.setDocument(path, document);
  }

  /** For files and folders that have been made, changed or deleted, corrections among them. */
  async revisit(paths: readonly string[]): Promise<void> {
    const places = paths.flatMap((path) => locate(this.service.folders, path) ?? []);
    const stored = places.filter(({ inner }) => isInStore(inner));
    if (stored.length < paths.length) this.service.revisit(paths);
    if (!stored.length) return;
    await this.stores.inTurn(async () => {
      for (const { folder, inner } of stored) await folder.store.load(inner);
    });
  }

  /** For a front end that watches no files: loads the corrections, and starts looking at the rest. */
  async refresh(): Promise<void> {
    await this.stores.inTurn(async () => {
      for (const { store } of this.service.folders) await store.load();
    });
    this.service.rescan();
  }

  pause(isPaused: boolean): void {
    this.service.pause(isPaused);
  }

  // Progress

  status(): Status {
    return this.service.status;
  }

  /** Resolves once the library shows every correction made so far. */
  async applied(): Promise<void> {
    await this.stores.idle();
    await this.service.applied();
  }

  /** Resolves once the library holds all that there is to read, short of what a pause holds back. */
  async settled(): Promise<void> {
    await this.stores.idle();
    await this.service.settled();
  }

  /** The files that are articles, read or not. */
  files(): string[] {
    return [...this.service.indexer.files];
  }

  /** The files and folders that cannot be read, with the causes, in path order. */
  problems(): [path: string, cause: string][] {
    return this.service.problems();
  }

  // Answers

  /** For `questionsFor`. A question whose flag is raised by the time of its turn is dropped. */
  async ask(name: keyof Questions, args: unknown[], cancelled?: Int32Array): Promise<unknown> {
    if (cancelled && Atomics.load(cancelled, 0)) return undefined;
    const answer = (library: Library): unknown =>
      name in queries
        ? Reflect.apply(queries[name as keyof typeof queries], undefined, [library, ...args])
        : Reflect.apply(Reflect.get(library, name) as () => unknown, library, args);
    // An editor shows what there is while a damaged index is rebuilt.
    if (this.options.isLive) return this.service.index.use(({ library }) => answer(library));
    return this.withLibrary(answer);
  }

  /**
   * For a front end on this thread that makes no change meanwhile, such as one that streams an
   * export. If the index proves damaged, it is rebuilt and the work starts again.
   */
  withLibrary<T>(work: (library: Library) => T | Promise<T>): Promise<T> {
    return this.service.onSoundIndex(() => this.service.index.read(({ library }) => work(library)));
  }

  /** Like `withLibrary`, for items that are taken one at a time. None is given twice. */
  async *each<T>(itemsOf: (library: Library) => Iterator<T>): AsyncGenerator<T, void> {
    let current: { library: Library; items: Iterator<T> } | undefined;
    for (let given = 0; ; given++) {
      const next = await this.withLibrary((library) => {
        if (current?.library !== library) {
          current = { library, items: itemsOf(library) };
          for (let i = 0; i < given; i++) current.items.next();
        }
        return current.items.next();
      });
      if (next.done) return;
      yield next.value;
    }
  }

  export(order: ExportOrder): Promise<void> {
    const { service } = this;
    return service.onSoundIndex(() =>
      service.index.hold(({ library }) => exportFrom(library, order, service.decisions)),
    );
  }

  /** The real quotations that are closest to some words. Drafts are left out. */
  find(words: string): Promise<Quotation[]> {
    return this.questions.find(words, draftsOf(this.service));
  }

  /** A folder's files that could be the sources of a check. */
  possibleSources(prefix: string): Promise<string[]> {
    return this.drafts.sourcesAt(prefix, [""]);
  }

  /** Checks a draft of an open folder against sources in that folder. */
  check(order: CheckOrder): Promise<CheckedDraft & { problems: string[] }> {
    return this.service.onSoundIndex(() => this.drafts.check(order));
  }

  /** Checks a draft anywhere on the disk against the library. */
  checkFile(order: FileCheckOrder): Promise<CheckedDraft & { damaged: [string, string][] }> {
    return this.service.onSoundIndex(() => this.drafts.checkFile(order));
  }

  // Answers for an assistant, from the folders' own printed files. Each waits briefly for reading.

  lookUpSpeakers(flags: FilterFlags, range: Range): ReturnType<Lookups["speakers"]> {
    return this.lookups.speakers(flags, range);
  }

  lookUpQuotes(flags: FilterFlags, range: Range): ReturnType<Lookups["quotes"]> {
    return this.lookups.quotes(flags, range);
  }

  lookUpQuotation(words: string): Promise<Lookup<Quotation[]>> {
    return this.lookups.quotation(words);
  }

  checkText(text: string): Promise<Lookup<CheckedDraft>> {
    return this.lookups.check(text);
  }

  // Corrections. Folders go by their ids, and steps by their numbers.

  corrections(): CorrectionsState {
    return this.stores.state;
  }

  correct(changes: readonly Change<string>[]): Promise<number | undefined> {
    return this.stores.apply(() => changes);
  }

  /** Renames, merges or splits, as one step. It goes by the library as the steps before leave it. */
  identify(request: Request): Promise<number | undefined> {
    return this.stores.apply(async () => {
      await this.service.applied();
      return this.withAliasing((aliasing) => aliasing.carryOut(request));
    });
  }

  /** For a quote of an article, whose speaker has this `id` or was typed. It stores nothing. */
  async chooseSpeaker(path: string, speaker: Speaker, id?: string): Promise<Chosen> {
    await this.applied();
    return this.withAliasing((aliasing) => aliasing.choose(path, speaker, id));
  }

  reverse(direction: Direction, step?: number): Promise<string | undefined> {
    return this.stores.reverse(direction, step);
  }

  retrySave(): Promise<void> {
    return this.stores.inTurn(() => this.stores.save());
  }

  discardUnsaved(entry: string): Promise<void> {
    return this.stores.discard(entry);
  }

  /** How a correction knows each of some articles, by its path. */
  referTo(paths: readonly string[]): Map<string, ArticleRef> {
    return this.service.assigner.referTo(paths);
  }

  /** The entries that give corrections to an article which the user has pointed out. */
  movesTo(folder: string, path: string, corrections: readonly Correction[]): NewEntry[] {
    return this.service.assigner.movesTo(this.service.folder(folder), path, corrections);
  }

  /** Has corrections follow a file or folder that the editor itself has renamed. */
  followRename(from: string, to: string): Promise<void> {
    return this.stores.followRename(from, to);
  }

  // A study

  /** Stores a coder's answer, as one step. */
  code(order: CodeOrder): Promise<number | undefined> {
    return this.stores.apply(() => codeChanges(this.service, order));
  }

  /** The entry that counts a quote towards its sample's accuracy. Store it with the verdict. */
  sampled(order: SampledOrder): Promise<Change<string>> {
    return sampledChange(this.service, order);
  }

  /** Stores what has been changed in an exported table, as one step. */
  async applyTable(table: EditedTable, coder?: string, isDryRun = false): Promise<Applied> {
    await this.settled();
    const { changes, ...applied } = await this.withLibrary((library) =>
      planTable(this.service, library, table, coder),
    );
    if (!isDryRun) await this.correct(changes);
    return applied;
  }

  // Upkeep

  /** Empties the user's cache, and says how many indexes stay because others have them open. */
  clearCache(): number {
    return this.service.clearCache();
  }

  /** Frees the engine's threads until they are next needed. */
  rest(): void {
    this.service.pool.rest();
  }

  /** It leaves the index whole. One that a killed process leaves is checked at the next start. */
  async close(): Promise<void> {
    await this.stores.idle();
    await this.service.close();
  }

  private withAliasing<T>(work: (aliasing: Aliasing) => T): T {
    return this.service.index.use(({ library }) => work(new Aliasing(this.service, library)));
  }

  private report(status: Status): void {
    this.options.onNews?.(status, this.stores.changedState());
    if (this.options.isLive && !this.options.isReadOnly) this.stores.recordMovesSeen();
  }
}
