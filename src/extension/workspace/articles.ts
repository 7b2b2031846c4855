import os from "node:os";
import * as vscode from "vscode";
import type { TextCorrection } from "../../engine/corrections/presets";
import type { Request } from "../../engine/engine";
import { causeOf } from "../../formats/plainText";
import type { Article } from "../../library/article";
import { breathe } from "../../library/pace";
import { Pool } from "../../worker/pool";
import { Cache } from "./cache";
import { isMissing } from "./files";
import { analyseDocument, analyseFile, correctionsDigest } from "./reader";
import { libraryPath, type Scope } from "./scope";

/** The latest reading of one file or document. */
export interface Entry {
  readonly uri: vscode.Uri;
  readonly article?: Article;
  /** Why there is no article. */
  readonly problem?: string;
  /** The version of the open document that was read. */
  readonly documentVersion?: number;
  readonly corrections: string;
}

/** Files read at once. Most of the wait is for the file system, not the engine. */
const READERS = 12;
const REST_AFTER_MS = 5000;
const OPENING = 10_000;
/** So many characters take the engine a fraction of a second. */
const SHORT = 30_000;

const hasTab = (uri: vscode.Uri): boolean =>
  vscode.window.tabGroups.all.some(({ tabs }) =>
    tabs.some(
      ({ input }) =>
        input instanceof vscode.TabInputText && input.uri.toString() === uri.toString(),
    ),
  );

/** The document to read in place of a file. The editor also keeps hidden ones, which may be behind their files. */
export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  const document = vscode.workspace.textDocuments.find(
    (one) => !one.isClosed && one.uri.toString() === uri.toString(),
  );
  const isVisible = vscode.window.visibleTextEditors.some((editor) => editor.document === document);
  return document &&
    (isVisible || document.isDirty || (!vscode.workspace.getWorkspaceFolder(uri) && hasTab(uri)))
    ? document
    : undefined;
}

/** Keeps an analysis of every article. Open documents have a thread of their own, so they never wait for the rest. */
export class Articles implements vscode.Disposable {
  readonly entries = new Map<string, Entry>();
  readonly cache: Cache;
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly foreground: Pool;
  private readonly background: Pool;
  private readonly waiting = new Map<string, { uri: vscode.Uri; distrust: boolean }>();
  private readonly reading = new Map<
    string,
    { uri: vscode.Uri; done: Promise<void>; again: boolean }
  >();
  private readonly loaded: Promise<void>;
  private readers = 0;
  private restTimer?: NodeJS.Timeout;
  private isPaused = false;

  constructor(
    context: vscode.ExtensionContext,
    private readonly scope: Scope,
    private readonly correctionsFor: (uri: vscode.Uri) => readonly TextCorrection[],
  ) {
    const script = context.asAbsolutePath("dist/worker.js");
    this.foreground = new Pool(script);
    this.background = new Pool(script, os.availableParallelism() > 4 ? 2 : 1, { yielding: true });
    this.cache = new Cache(
      context.storageUri && vscode.Uri.joinPath(context.storageUri, "analyses").fsPath,
    );
    this.loaded = this.cache.load();
  }

  /** How many files are still to be read. */
  get pending(): number {
    return this.waiting.size + this.reading.size;
  }

  get busy(): boolean {
    return this.reading.size > 0 || (this.waiting.size > 0 && !this.isPaused);
  }

  get paused(): boolean {
    return this.isPaused;
  }

  set paused(paused: boolean) {
    this.isPaused = paused;
    this.work();
  }

  /** Every file that is known, read or not. One that is being read again comes twice. */
  *uris(): Generator<[key: string, uri: vscode.Uri]> {
    for (const known of [this.entries, this.waiting, this.reading])
      for (const [key, { uri }] of known) yield [key, uri];
  }

  /** Starts the engine on a document's opening while its file and corrections are still being fetched. */
  warmUp(document: vscode.TextDocument): void {
    if (this.scope.includes(document.uri, document))
      this.foreground
        .analyse({ text: document.getText().slice(0, OPENING) })
        .catch(() => undefined);
  }

  /** Reads a file in its turn. One that is gone, or is no longer an article, is dropped. */
  enqueue(uri: vscode.Uri, distrust = false): void {
    this.waiting.set(uri.toString(), {
      uri,
      distrust: distrust || !!this.waiting.get(uri.toString())?.distrust,
    });
    this.work();
  }

  /** Reads a file now. Calls that come while it is being read share one more reading. */
  read(uri: vscode.Uri, distrust = true): Promise<void> {
    const key = uri.toString();
    this.waiting.delete(key);
    const current = this.reading.get(key);
    if (current) {
      current.again = true;
      return current.done;
    }
    const job = { uri, done: Promise.resolve(), again: true };
    this.reading.set(key, job);
    job.done = (async () => {
      for (let first = true; job.again; first = false) {
        job.again = false;
        const entry = await this.entryFor(uri, distrust || !first);
        if (entry) this.entries.set(key, entry);
        else this.entries.delete(key);
        if (!entry?.article) this.cache.set(key, undefined);
        if (!(job.again as boolean)) this.reading.delete(key);
        this.changes.fire(uri);
      }
      if (!this.busy) this.restSoon();
    })();
    return job.done;
  }

  dispose(): void {
    this.isPaused = true;
    clearTimeout(this.restTimer);
    for (const part of [this.foreground, this.background, this.cache, this.changes]) part.dispose();
  }

  private async entryFor(uri: vscode.Uri, distrust: boolean): Promise<Entry | undefined> {
    const document = openDocument(uri);
    const hasFile = uri.scheme !== "untitled" && vscode.workspace.getWorkspaceFolder(uri);
    if (!this.scope.includes(uri, document) || !(document ?? hasFile)) return undefined;
    const corrections = this.correctionsFor(uri);
    const basis = {
      uri,
      documentVersion: document?.version,
      corrections: correctionsDigest(corrections),
    };
    try {
      if (!document) await this.loaded;
      const analysis = await (document
        ? analyseDocument(this.foreground, document, corrections)
        : analyseFile(
            (request) => this.poolFor(request).analyseAndPack(request),
            this.cache,
            uri,
            corrections,
            distrust,
          ));
      // Opening or saving a file changes nothing, and the same object tells the library so.
      const { article, corrections: applied } = this.entries.get(uri.toString()) ?? {};
      const isSame =
        article?.analysis.version === analysis.version &&
        article.path === libraryPath(uri) &&
        applied === basis.corrections &&
        !document?.isUntitled;
      return { ...basis, article: isSame ? article : { path: libraryPath(uri), analysis } };
    } catch (error) {
      return isMissing(error) ? undefined : { ...basis, problem: causeOf(error) };
    }
  }

  /** One short file borrows the documents' thread if that is there and free, since a thread costs 100 MB and a moment to start. */
  private poolFor({ text }: Request): Pool {
    return this.pending === 1 && text.length <= SHORT && this.foreground.hasIdleThread
      ? this.foreground
      : this.background;
  }

  private restSoon(): void {
    clearTimeout(this.restTimer);
    this.restTimer = setTimeout(() => {
      this.background.rest();
      void this.cache.save();
    }, REST_AFTER_MS);
  }

  private work(): void {
    const reader = async (): Promise<void> => {
      for (const { uri, distrust } of this.waiting.values()) {
        if (this.isPaused) break;
        await this.read(uri, distrust);
        await breathe();
      }
      this.readers--;
    };
    while (this.readers < READERS && this.waiting.size && !this.isPaused) {
      this.readers++;
      void reader();
    }
  }
}
