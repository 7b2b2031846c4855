import * as vscode from "vscode";
import { digest } from "../../engine/text/offsets";
import { byAliasKey, chainFrom, type Naming, namingKey } from "../../library/aliases";
import type { Article } from "../../library/article";
import type { Echoes } from "../../library/echoes";
import type { Identity } from "../../library/identities";
import { Library } from "../../library/library";
import { breathe } from "../../library/pace";
import { Articles, openDocument } from "./articles";
import { Assigner } from "./assigner";
import { History } from "./history";
import { correctionsDigest, readText } from "./reader";
import { Scope } from "./scope";
import { Store, type Stored } from "./store";
import { Watcher } from "./watcher";

/** Changes this close together share one rebuild. */
const GATHER_MS = 30;
/** The wait between rebuilds while articles are being read. A reading from the cache outruns it, and so has one rebuild. */
const FILL = { ms: 1000, msPerArticle: 5 };
/** Typing must have stopped for as long as this many rebuilds take. */
const TYPING_REBUILDS = 3;
const TREES_FIRST_MS = 500;
const [SMALL_LIBRARY, LARGE_LIBRARY] = [100, 1000];

/**
 * V8 lets discarded libraries pile up to several times the live heap.
 * A large buffer makes it collect them now, in the background; never touched, the buffer itself takes no memory.
 */
const promptCollection = ({ articles }: Library): unknown =>
  articles.length > LARGE_LIBRARY && new ArrayBuffer(80e6);

/** The library of the workspace's articles, kept in step with files, edits and corrections. */
export class Workspace implements vscode.Disposable {
  readonly scope: Scope;
  readonly articles: Articles;
  readonly store: Store;
  readonly history: History;
  readonly assigner: Assigner;
  readonly watcher: Watcher;
  library = Library.empty;
  /** Those of `library`, once they are known. */
  echoes?: Echoes;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private uris = new Map<string, vscode.Uri>();
  private timer?: NodeJS.Timeout;
  /** When the library first fell behind; undefined while it is up to date. */
  private staleSince?: number = performance.now();
  private building = false;
  private echoing = false;
  private started = false;
  private buildMs = 0;
  /** How many hovers and commands are waiting for a document to reach the library. */
  private waiters = 0;

  constructor(context: vscode.ExtensionContext) {
    const invalidate = (): void => this.invalidate();
    this.scope = new Scope(context.workspaceState);
    this.articles = new Articles(context, this.scope, (uri) => this.assigner.correctionsFor(uri));
    for (const { document } of vscode.window.visibleTextEditors) this.articles.warmUp(document);
    this.store = new Store(context.workspaceState, () => {
      this.assigner.update(this.isListed);
      invalidate();
    });
    this.history = new History(this.store);
    this.assigner = new Assigner(this.store, this.articles);
    this.watcher = new Watcher(this.articles, this.scope, invalidate);
    this.articles.onDidChange(invalidate);
    void this.store.load().then(() => {
      this.started = true;
      return this.watcher.start();
    });
  }

  /** Whether the library holds all that there is to read, short of what a pause holds back. */
  get isSettled(): boolean {
    return (
      this.isListed &&
      this.staleSince === undefined &&
      !this.building &&
      !!this.echoes &&
      !this.articles.busy &&
      !this.store.busy
    );
  }

  /** Waits for the library to be settled, or for a lesser condition. */
  async settled(isEnough: () => boolean = () => false): Promise<Library> {
    while (!this.isSettled && !isEnough()) {
      await new Promise<void>((resolve) => {
        const listener = this.onDidChange(() => resolve(void listener.dispose()));
      });
    }
    return this.library;
  }

  /** A document's analysis as it now stands, without waiting for the library. Undefined for a document that is no article. */
  async articleIn(document: vscode.TextDocument): Promise<Article | undefined> {
    if (!this.scope.includes(document.uri, document)) return undefined;
    if (!this.isRead(document.uri)) await this.articles.read(document.uri);
    return this.articles.entries.get(document.uri.toString())?.article;
  }

  /** The library, once it has a document as it now stands. */
  async withDocument(
    document: vscode.TextDocument,
  ): Promise<{ library: Library; article: Article } | undefined> {
    const path = (await this.articleIn(document))?.path;
    if (path === undefined) return undefined;
    const isIn = (): boolean =>
      this.library.article(path) === this.articles.entries.get(document.uri.toString())?.article;
    this.waiters++;
    this.schedule();
    const library = await this.settled(
      () => !this.store.busy && this.isRead(document.uri) && isIn(),
    );
    this.waiters--;
    const article = library.article(path);
    return article && { library, article };
  }

  uriOf({ path }: Pick<Article, "path">): vscode.Uri {
    const uri = this.uris.get(path);
    if (!uri) throw new Error(`${path} is no longer among the articles.`);
    return uri;
  }

  /** The very text that an article's analysis came from. */
  async textOf(article: Article, uri = this.uriOf(article)): Promise<string> {
    const text = await readText(uri, openDocument(uri));
    if (digest(text) !== article.analysis.version)
      throw new Error(`${article.path} has just changed. Try again.`);
    return text;
  }

  referTo(article: Article): ReturnType<Assigner["referTo"]> {
    return this.assigner.referTo(this.uriOf(article), article);
  }

  /** The corrections of an article's text, up to the very last. */
  correctionsIn(article: Article): ReturnType<Assigner["correctionsFor"]> {
    if (this.store.busy) this.assigner.update(this.isListed);
    return this.assigner.correctionsFor(this.uriOf(article));
  }

  /** The article that a correction now belongs to, as last read. */
  articleOf(stored: Stored): Article | undefined {
    return this.articles.entries.get(this.assigner.articleOf(stored)?.toString() ?? "")?.article;
  }

  /** The identity that the user's renames and merges have given a name, if they have. */
  identityNamed(naming: Naming): Identity | undefined {
    const final = chainFrom(naming, byAliasKey(this.assigner.aliases())).at(-1)?.to ?? naming;
    return this.library.identities.find(
      (identity) => identity.corrected && namingKey(identity) === namingKey(final),
    );
  }

  /** Has corrections follow the files that the editor has renamed. */
  async followRenames(files: vscode.FileRenameEvent["files"]): Promise<void> {
    await this.store.ready();
    await Promise.all(
      files.map(({ oldUri, newUri }) => this.assigner.followRename(oldUri, newUri)),
    );
  }

  pause(paused: boolean): void {
    this.articles.paused = paused;
    this.invalidate();
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const part of [this.watcher, this.store, this.articles, this.changes]) part.dispose();
  }

  private get isListed(): boolean {
    return this.started && !this.watcher.busy;
  }

  private isRead(uri: vscode.Uri): boolean {
    const entry = this.articles.entries.get(uri.toString());
    return (
      entry?.documentVersion === openDocument(uri)?.version &&
      entry?.corrections === correctionsDigest(this.assigner.correctionsFor(uri))
    );
  }

  private invalidate(): void {
    this.staleSince ??= performance.now();
    this.schedule();
  }

  private schedule(): void {
    if (this.building || this.staleSince === undefined) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(
      () => void this.rebuild(),
      Math.max(0, this.dueAt(this.staleSince) - performance.now()),
    );
  }

  /** A rebuild gives way to reading and to typing, unless someone is waiting for it. */
  private dueAt(staleSince: number): number {
    if (this.waiters) return staleSince;
    if (this.articles.busy)
      return staleSince + FILL.ms + FILL.msPerArticle * this.articles.entries.size;
    return Math.max(staleSince + GATHER_MS, this.watcher.typedAt + TYPING_REBUILDS * this.buildMs);
  }

  private async rebuild(): Promise<void> {
    [this.staleSince, this.building] = [undefined, true];
    const began = performance.now();
    try {
      this.assigner.update(this.isListed);
      if (this.isListed && !this.articles.pending && !this.store.busy) this.assigner.recordMoves();
      await breathe();
      const entries = [...this.articles.entries.values()];
      const library = await this.library.updated(
        entries.flatMap(({ article }) => article ?? []),
        this.assigner.aliases(),
      );
      const isSame = library === this.library;
      // A small library is shown once, with its echoes. A large one is shown first, and its echoes follow when reading is done.
      const echoes =
        library.articles.length < SMALL_LIBRARY
          ? await library.echoes()
          : isSame
            ? this.echoes
            : undefined;
      this.uris = new Map(
        entries.flatMap(({ uri, article }) => (article ? [[article.path, uri] as const] : [])),
      );
      [this.library, this.echoes] = [library, echoes];
      if (!isSame) this.buildMs = performance.now() - began;
      if (!isSame && this.articles.busy) promptCollection(library);
    } finally {
      this.building = false;
      this.schedule();
      this.changes.fire();
    }
    if (!this.echoes) setTimeout(() => void this.addEchoes(), TREES_FIRST_MS);
  }

  /** One search at a time, and none for a library that is already behind. The next rebuild does not wait for it. */
  private async addEchoes(): Promise<void> {
    while (
      !this.echoes &&
      !this.echoing &&
      !this.building &&
      this.staleSince === undefined &&
      !this.articles.busy
    ) {
      const { library } = this;
      this.echoing = true;
      const echoes = await library.echoes().finally(() => (this.echoing = false));
      promptCollection(library);
      if (library !== this.library) continue;
      this.echoes = echoes;
      this.changes.fire();
    }
  }
}
