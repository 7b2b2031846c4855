import * as vscode from "vscode";
import { groupBy } from "../../engine/collections";
import type { TextCorrection } from "../../engine/corrections/presets";
import { digest } from "../../engine/text/offsets";
import type { Article } from "../../library/article";
import { assign, type Assignment, type Home, homeOf, type Sketches } from "../../library/corrections";
import type { Echoes } from "../../library/echoes";
import type { Alias } from "../../library/identities";
import { Library } from "../../library/library";
import { Articles, openDocument } from "./articles";
import { correctionsDigest, readText } from "./reader";
import { libraryPath, pathInFolder, Scope } from "./scope";
import { Store, type Stored } from "./store";
import { Watcher } from "./watcher";

const SHORTEST_DELAY_MS = 60;
/** While articles keep coming, the library is rebuilt this many times less often than it could be. */
const IDLE_SHARE = 4;
const SMALL_LIBRARY = 100;

/** The library of the workspace's articles, kept in step with files, edits and corrections. */
export class Workspace implements vscode.Disposable {
  readonly scope: Scope;
  readonly articles: Articles;
  readonly store: Store;
  readonly watcher: Watcher;
  library = Library.empty;
  /** Those of `library`, once they are known. */
  echoes?: Echoes;
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private uris = new Map<string, vscode.Uri>();
  private assignments = new Map<string, Assignment>();
  private timer?: NodeJS.Timeout;
  private builtAliases = "";
  private dueAt = 0;
  private stale = true;
  private building = false;
  private started = false;
  private buildMs = 0;

  constructor(context: vscode.ExtensionContext) {
    const invalidate = (): void => this.invalidate();
    this.scope = new Scope(context.workspaceState);
    this.articles = new Articles(context, this.scope, (uri) => this.correctionsFor(uri));
    this.store = new Store(context.workspaceState, () => {
      this.assignCorrections();
      invalidate();
    });
    this.watcher = new Watcher(this.articles, this.scope, invalidate);
    this.articles.onDidChange(invalidate);
    void this.store.load().then(() => {
      this.started = true;
      return this.watcher.start();
    });
  }

  /** Whether the library holds all that there is to read, short of what a pause holds back. */
  get isSettled(): boolean {
    return this.started && !this.stale && !this.building && !this.articles.busy && !this.watcher.busy && !this.store.busy;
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

  /** The library, once it has a document as it now stands. Undefined for a document that is no article. */
  async withDocument(document: vscode.TextDocument): Promise<{ library: Library; article: Article } | undefined> {
    if (!this.scope.includes(document.uri, document)) return undefined;
    const entry = (): ReturnType<Articles["entries"]["get"]> => this.articles.entries.get(document.uri.toString());
    const isRead = (): boolean =>
      entry()?.documentVersion === openDocument(document.uri)?.version &&
      entry()?.corrections === correctionsDigest(this.correctionsFor(document.uri));
    if (!isRead()) await this.articles.read(document.uri);
    const library = await this.settled(
      () => !this.store.busy && isRead() && this.library.article(libraryPath(document.uri)) === entry()?.article,
    );
    const article = library.article(libraryPath(document.uri));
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
    if (digest(text) !== article.analysis.version) throw new Error(`${article.path} has just changed. Try again.`);
    return text;
  }

  /** Where a correction to an article is stored, and how it knows the article. */
  homeOf(article: Article): { folder: vscode.Uri; home: Home } {
    const uri = this.uriOf(article);
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    if (!folder)
      throw new Error(
        "Corrections are kept in the article's workspace folder. Save the article in a folder, and open that with File > Open Folder.",
      );
    return { folder, home: homeOf(pathInFolder(uri), article.analysis.sketch, this.sketchesIn(folder)) };
  }

  /** Where a stored correction's article now is. */
  articleOf({ folder, id }: Stored): vscode.Uri | undefined {
    const path = this.assignments.get(folder.toString())?.pathOf.get(id);
    return path === undefined ? undefined : vscode.Uri.joinPath(folder, path);
  }

  aliases(): Alias[] {
    return [...this.assignments].flatMap(([folder, { aliases }]) =>
      aliases.map((alias) => ({
        ...alias,
        article: alias.article && libraryPath(vscode.Uri.joinPath(vscode.Uri.parse(folder), alias.article)),
      })),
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

  private correctionsFor(uri: vscode.Uri): readonly TextCorrection[] {
    if (!this.assignments.size) return [];
    return this.assignments.get(vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() ?? "")?.byPath.get(pathInFolder(uri)) ?? [];
  }

  private sketchesIn(folder: vscode.Uri): Sketches {
    const [prefix, length] = [`${folder.toString().replace(/\/$/, "")}/`, folder.path.replace(/\/$/, "").length + 1];
    const inside = [...this.articles.uris()].filter(([key]) => key.startsWith(prefix));
    return new Map(inside.map(([key, uri]) => [uri.path.slice(length), this.articles.entries.get(key)?.article?.analysis.sketch]));
  }

  /** Deals the corrections afresh, and has each article whose share changed read again. */
  private assignCorrections(): void {
    const before = this.assignments;
    const byFolder = groupBy(this.store.all(), ({ folder }) => folder.toString());
    this.assignments = new Map(
      [...byFolder].map(([key, stored]) => {
        const corrections = stored.map(({ correction }) => correction);
        const sketches = new Map(this.sketchesIn(stored[0].folder));
        // Until the folder has been listed, an article that has not turned up is taken to be where it was.
        if (!this.started || this.watcher.busy)
          for (const { article } of corrections) if (article && !sketches.has(article.path)) sketches.set(article.path, undefined);
        return [key, assign(corrections, sketches)];
      }),
    );
    for (const [folder, { byPath }] of [...before, ...this.assignments]) {
      for (const uri of [...byPath.keys()].map((path) => vscode.Uri.joinPath(vscode.Uri.parse(folder), path))) {
        const entry = this.articles.entries.get(uri.toString());
        if (entry && entry.corrections !== correctionsDigest(this.correctionsFor(uri))) void this.articles.read(uri);
      }
    }
  }

  private invalidate(): void {
    this.stale = true;
    if (this.building) return;
    const delay = SHORTEST_DELAY_MS + (this.articles.pending > 1 ? 300 + this.buildMs * IDLE_SHARE : 0);
    // A wait is only ever cut short, so a stream of changes cannot put the rebuild off.
    if (this.timer && this.dueAt <= performance.now() + delay) return;
    clearTimeout(this.timer);
    this.dueAt = performance.now() + delay;
    this.timer = setTimeout(() => void this.rebuild(), delay);
  }

  private async rebuild(): Promise<void> {
    [this.stale, this.building, this.timer] = [false, true, undefined];
    const began = performance.now();
    try {
      this.assignCorrections();
      const entries = [...this.articles.entries.values()];
      const [articles, aliases] = [entries.flatMap(({ article }) => article ?? []), this.aliases()];
      const isSame =
        JSON.stringify(aliases) === this.builtAliases &&
        articles.length === this.library.articles.length &&
        articles.every((article) => this.library.article(article.path) === article);
      const library = isSame ? this.library : await Library.build(articles, aliases);
      this.builtAliases = JSON.stringify(aliases);
      // A small library is shown once, with its echoes. A large one is shown first, and its echoes follow when reading is done.
      const echoes = library.articles.length < SMALL_LIBRARY ? await library.echoes() : isSame ? this.echoes : undefined;
      this.uris = new Map(entries.flatMap(({ uri, article }) => (article ? [[article.path, uri] as const] : [])));
      [this.library, this.echoes] = [library, echoes];
      if (!echoes) this.changes.fire();
      if (!this.stale && !this.articles.busy) this.echoes = await library.echoes();
    } finally {
      [this.buildMs, this.building] = [performance.now() - began, false];
      if (this.stale) this.invalidate();
      this.changes.fire();
    }
  }
}
