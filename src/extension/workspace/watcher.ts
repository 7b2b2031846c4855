import * as vscode from "vscode";
import { isArticleFolder } from "../../formats/articlePath";
import { IGNORE_FILES } from "../../formats/ignoreFiles";
import { breathe, giveWay } from "../../library/pace";
import { type Articles, openDocument } from "./articles";
import { pathInFolder, type Scope } from "./scope";

const TYPING_PAUSE_MS = 20;
const HIGHLIGHTING_MS = 100;

const mayHoldArticles = (uri: vscode.Uri): boolean => isArticleFolder(`${pathInFolder(uri)}/`);

/** Tells `Articles` what to read, as files, documents, folders and settings change. */
export class Watcher implements vscode.Disposable {
  /** Folders that could not be listed, with the cause, by URI. */
  readonly unreadable = new Map<string, unknown>();
  /** When an article was last typed in. */
  typedAt = -Infinity;
  private readonly typing = new Map<string, NodeJS.Timeout>();
  private readonly gone = new Set<string>();
  private readonly subscriptions: vscode.Disposable[];
  private tasks = 0;

  constructor(
    private readonly articles: Articles,
    private readonly scope: Scope,
    private readonly onSettled: () => void,
  ) {
    const files = vscode.workspace.createFileSystemWatcher("**");
    const rescan = (): void => void this.track(this.scanAll());
    const changed = (uri: vscode.Uri): void => {
      if (IGNORE_FILES.some((name) => uri.path.endsWith(`/${name}`))) rescan();
      else if (scope.includes(uri)) articles.enqueue(uri, true);
    };
    const created = async (uri: vscode.Uri): Promise<void> => {
      changed(uri);
      const isFolder =
        mayHoldArticles(uri) &&
        (await vscode.workspace.fs.stat(uri).then(
          ({ type }) => type === vscode.FileType.Directory,
          () => false,
        ));
      if (isFolder) await this.track(this.scanUnder(uri));
    };
    const deleted = (uri: vscode.Uri): void => {
      changed(uri);
      if (mayHoldArticles(uri) && !articles.entries.has(uri.toString())) this.revisitUnder(uri);
    };
    const hidden = (uri: vscode.Uri): unknown =>
      articles.entries.get(uri.toString())?.documentVersion !== undefined && articles.read(uri);
    const closed = ({ uri }: vscode.TextDocument): void => {
      if (uri.scheme === "untitled") void scope.choose(uri, undefined);
      hidden(uri);
    };
    this.subscriptions = [
      files,
      files.onDidChange(changed),
      files.onDidCreate(created),
      files.onDidDelete(deleted),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.typed(document)),
      vscode.workspace.onDidSaveTextDocument((document) => this.typed(document)),
      vscode.workspace.onDidCloseTextDocument(closed),
      vscode.window.tabGroups.onDidChangeTabs((change) =>
        change.closed.forEach(
          ({ input }) => input instanceof vscode.TabInputText && hidden(input.uri),
        ),
      ),
      vscode.window.onDidChangeVisibleTextEditors(() => this.readVisible()),
      vscode.workspace.onDidOpenTextDocument(() => this.readVisible()),
      vscode.workspace.onDidChangeWorkspaceFolders(rescan),
      vscode.workspace.onDidChangeConfiguration(
        (change) =>
          ["newsmark.articles", "files.encoding"].some((name) =>
            change.affectsConfiguration(name),
          ) && rescan(),
      ),
    ];
  }

  get busy(): boolean {
    return this.tasks > 0 || this.typing.size > 0;
  }

  start(): Promise<void> {
    this.readVisible();
    return this.track(this.scanAll());
  }

  dispose(): void {
    for (const timer of this.typing.values()) clearTimeout(timer);
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private async track(task: Promise<void>): Promise<void> {
    this.tasks++;
    try {
      await task;
    } finally {
      this.tasks--;
      this.onSettled();
    }
  }

  private readVisible(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      if (
        !this.scope.includes(document.uri, document) ||
        this.articles.entries.get(document.uri.toString())?.documentVersion === document.version
      )
        continue;
      void this.track(
        this.scope.readIgnoreFilesFor(document.uri).then(() => this.articles.read(document.uri)),
      );
    }
  }

  private typed(document: vscode.TextDocument): void {
    const key = document.uri.toString();
    const wasTyped = this.articles.entries.get(key)?.documentVersion !== undefined;
    if (!this.scope.includes(document.uri, document) || !(wasTyped || openDocument(document.uri)))
      return;
    this.typedAt = performance.now();
    giveWay(HIGHLIGHTING_MS);
    clearTimeout(this.typing.get(key));
    const read = (): void => {
      this.typing.delete(key);
      void this.articles.read(document.uri);
    };
    this.typing.set(key, setTimeout(read, TYPING_PAUSE_MS));
  }

  /** Deleting a folder may fire one event, for the folder alone. Events come in batches, and each batch gets one pass. */
  private revisitUnder(folder: vscode.Uri): void {
    if (this.gone.add(folder.toString()).size > 1) return;
    queueMicrotask(() => {
      for (const [key, uri] of new Map(this.articles.uris())) {
        if ([...key.matchAll(/\//g)].some(({ index }) => this.gone.has(key.slice(0, index))))
          this.articles.enqueue(uri);
      }
      this.gone.clear();
    });
  }

  private async scanUnder(top: vscode.Uri, found = new Set<string>()): Promise<void> {
    for (const uri of await this.scope.scan(top, (folder, error) =>
      this.unreadable.set(folder.toString(), error),
    )) {
      found.add(uri.toString());
      this.articles.enqueue(uri);
      await breathe();
    }
  }

  private async scanAll(): Promise<void> {
    this.unreadable.clear();
    const found = new Set<string>();
    for (const { uri } of vscode.workspace.workspaceFolders ?? []) await this.scanUnder(uri, found);
    const known = new Map(this.articles.uris());
    for (const [key, uri] of known) if (!found.has(key)) this.articles.enqueue(uri);
    this.readVisible();
    for (const key of this.articles.cache.keys())
      if (!known.has(key)) this.articles.cache.set(key, undefined);
  }
}
