/** Passes on what happens to files, documents, folders and settings. */
import * as vscode from "vscode";
import { isArticleFolder } from "../../formats/articlePath";
import { isIgnoreFile } from "../../service/discovery";
import { inBackground } from "../messages";
import { type Documents, openDocument } from "./documents";
import { libraryPath, pathInFolder } from "./paths";
import type { Scope } from "./scope";

interface Listener {
  readonly scope: Scope;
  readonly documents: Documents;
  revisit(paths: readonly string[]): Promise<void>;
  reopen(): Promise<void>;
}

const SETTINGS = [
  "newsmark.articles",
  "newsmark.dateOrder",
  "files.encoding",
  "files.autoGuessEncoding",
];

export class Watcher implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable[];
  /** Events come in batches, and each batch is passed on as one. */
  private readonly touched = new Set<string>();

  constructor(private readonly listener: Listener) {
    const { scope, documents } = listener;
    const files = vscode.workspace.createFileSystemWatcher("**");
    const typed = (document: vscode.TextDocument): void => {
      const { uri } = document;
      if (documents.has(uri) || (scope.includes(document) && openDocument(uri)))
        documents.refresh(uri);
    };
    const closed = ({ uri }: vscode.TextDocument): void => {
      if (uri.scheme === "untitled") inBackground(scope.choose(uri, undefined));
      this.refreshKnown(uri);
    };
    const reopen = (): void => inBackground(listener.reopen());
    const readVisible = (): void => inBackground(this.readDocuments(false));
    this.subscriptions = [
      files,
      files.onDidChange((uri) => this.touch(uri, false)),
      files.onDidCreate((uri) => this.touch(uri, true)),
      files.onDidDelete((uri) => this.touch(uri, true)),
      vscode.workspace.onDidChangeTextDocument(({ document }) => typed(document)),
      vscode.workspace.onDidSaveTextDocument(typed),
      vscode.workspace.onDidCloseTextDocument(closed),
      vscode.window.tabGroups.onDidChangeTabs((change) => {
        for (const { input } of change.closed)
          if (input instanceof vscode.TabInputText) this.refreshKnown(input.uri);
      }),
      vscode.window.onDidChangeVisibleTextEditors(readVisible),
      vscode.workspace.onDidOpenTextDocument(readVisible),
      vscode.workspace.onDidChangeWorkspaceFolders(reopen),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (SETTINGS.some((name) => change.affectsConfiguration(name))) reopen();
      }),
    ];
  }

  /** Takes up the documents that have come into view, and lets go of those that have left it. */
  async readDocuments(haveRulesChanged: boolean): Promise<void> {
    const { scope, documents } = this.listener;
    for (const uri of documents.uris())
      if (haveRulesChanged || !openDocument(uri)) documents.refresh(uri);
    for (const { document } of vscode.window.visibleTextEditors) {
      const isRead =
        documents.highlights.get(document.uri.toString())?.documentVersion === document.version;
      if (!haveRulesChanged && (isRead || !scope.includes(document))) continue;
      await scope.readIgnoreFilesFor(document.uri);
      documents.refresh(document.uri);
    }
  }

  dispose(): void {
    for (const subscription of this.subscriptions) subscription.dispose();
  }

  private touch(uri: vscode.Uri, mayBeFolder: boolean): void {
    if (!vscode.workspace.getWorkspaceFolder(uri)) return;
    const path = pathInFolder(uri);
    const isRule = isIgnoreFile(path);
    const isStored = /^\.newsmark(\/|$)/.test(path);
    const mayHoldArticles = mayBeFolder && isArticleFolder(`${path}/`);
    if (isRule || isStored || mayHoldArticles || this.listener.scope.includes({ uri }))
      this.note(uri);
    if (isRule) inBackground(this.readDocuments(true));
    this.refreshKnown(uri);
  }

  private refreshKnown(uri: vscode.Uri): void {
    const { documents } = this.listener;
    if (documents.has(uri)) documents.refresh(uri);
  }

  private note(uri: vscode.Uri): void {
    if (this.touched.size === 0) {
      queueMicrotask(() => {
        inBackground(this.listener.revisit([...this.touched]));
        this.touched.clear();
      });
    }
    this.touched.add(libraryPath(uri));
  }
}
