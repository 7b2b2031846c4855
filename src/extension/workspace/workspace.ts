import * as vscode from "vscode";
import { isOutside } from "../../formats/articlePath";
import { byAliasKey, chainFrom, type Naming, namingKey } from "../../library/aliases";
import type { Article, ArticleHead } from "../../library/article";
import { DATE_ORDERS } from "../../library/dates";
import type { Identity } from "../../library/identities";
import type { CorrectionsState, Status } from "../../service/facade";
import type { Thread } from "../../worker/threads";
import { inBackground } from "../messages";
import { setting } from "../settings";
import {
  libraryOn,
  type RemoteLibrary,
  type RemoteService,
  type ServiceMethods,
  startService,
} from "./connection";
import { Documents } from "./documents";
import { decodingIn, ENCODING_REMEDY } from "./files";
import { History } from "./history";
import { libraryPath, prefixOf } from "./paths";
import { Scope } from "./scope";
import { StoreView } from "./store";
import { keepUnsaved, loadUnsaved } from "./unsaved";
import { Watcher } from "./watcher";

/** What the features work on: the service, kept in step with files, edits and corrections. */
export class Workspace {
  readonly scope: Scope;
  readonly documents: Documents;
  readonly store = new StoreView(() => this.service());
  readonly history: History;
  readonly library: RemoteLibrary;
  status: Status = {
    revision: -1,
    articles: 0,
    pending: 0,
    isListing: true,
    isPaused: false,
    isSettled: false,
    problems: 0,
  };
  private readonly changes = new vscode.EventEmitter<void>();
  /** For any news: of the articles, the corrections or the progress of reading. */
  readonly onDidChange = this.changes.event;
  private readonly thread: Thread<ServiceMethods>;
  private readonly watcher: Watcher;
  private opening?: Promise<void>;

  constructor(private readonly context: vscode.ExtensionContext) {
    const service = (): Promise<RemoteService> => this.service();
    this.scope = new Scope(context.workspaceState);
    this.documents = new Documents(context, this.scope, service, (uri) =>
      this.store.correctionsFor(uri),
    );
    this.thread = startService(context, (...news) => this.receive(...news));
    this.library = libraryOn(this.thread.remote);
    this.history = new History(this.store, service);
    this.watcher = new Watcher(this);
    inBackground(this.reopen());
  }

  /** The service, once it has the folders. */
  async service(): Promise<RemoteService> {
    await this.opening;
    return this.thread.remote;
  }

  /** The library, for questions that the token can cancel. */
  libraryUntil(token: vscode.CancellationToken): RemoteLibrary {
    return libraryOn(this.thread.remote, token);
  }

  /** Tells the service the folders and the settings. */
  async reopen(): Promise<void> {
    const unsaved = loadUnsaved(this.context.workspaceState);
    const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => ({
      id: folder.uri.toString(),
      prefix: prefixOf(folder),
      diskPath: folder.uri.scheme === "file" ? folder.uri.fsPath : undefined,
      rules: this.scope.rulesFor(folder),
      ...decodingIn(folder.uri),
      remedy: ENCODING_REMEDY,
      unsaved: unsaved.filter((one) => one.folder === folder.uri.toString()),
    }));
    const dateOrder = DATE_ORDERS.find((order) => order === setting("newsmark.dateOrder"));
    const opened = this.thread.remote.open(folders, { dateOrder });
    this.opening = opened.catch(() => undefined);
    await Promise.all([opened, this.watcher.readDocuments(true)]);
  }

  async revisit(paths: readonly string[]): Promise<void> {
    await (await this.service()).revisit(paths);
  }

  /** Waits until the library holds all that there is to read, short of what a pause holds back. */
  async settled(): Promise<RemoteLibrary> {
    await this.withCorrections();
    await this.documents.shareAll();
    await (await this.service()).settled();
    return this.library;
  }

  /** Resolves once the library shows every correction of an article's text made so far. */
  async withCorrections(): Promise<void> {
    await (await this.service()).applied();
  }

  /** A document as it now stands, among the other articles. Undefined if it is no article. */
  async articleIn(
    document: vscode.TextDocument,
    library = this.library,
  ): Promise<Article | undefined> {
    await this.scope.readIgnoreFilesFor(document.uri);
    if (!this.scope.includes(document)) return undefined;
    await this.withCorrections();
    await this.documents.share(document.uri);
    return library.article(libraryPath(document.uri));
  }

  /** The very text that an article's analysis came from. */
  async textOf({ path, version }: ArticleHead): Promise<string> {
    const [head, text] = await Promise.all([this.library.head(path), this.library.text(path)]);
    if (head?.version !== version || text === undefined)
      throw new Error(`${path} has just changed. Try again.`);
    return text;
  }

  /** Finds the identity that the user's renames and merges have given a name, if they have. */
  async renamedIdentities(): Promise<(naming: Naming) => Identity | undefined> {
    const aliases = byAliasKey(this.store.assignments.flatMap((assigned) => assigned.aliases));
    const corrected = aliases.size ? await this.library.correctedIdentities() : [];
    const byName = new Map(corrected.map((identity) => [namingKey(identity), identity]));
    return (naming) => byName.get(namingKey(chainFrom(naming, aliases).at(-1)?.to ?? naming));
  }

  /** Has corrections follow the files that the editor has renamed. */
  async followRenames(files: vscode.FileRenameEvent["files"]): Promise<void> {
    const service = await this.service();
    for (const { oldUri, newUri } of files) {
      const paths = [libraryPath(oldUri), libraryPath(newUri)] as const;
      if (!paths.some(isOutside)) await service.followRename(...paths);
    }
  }

  async close(): Promise<void> {
    for (const part of [this.watcher, this.documents, this.changes]) part.dispose();
    await this.thread.remote.close();
    await this.thread.stop();
  }

  private receive(status: Status, corrections?: CorrectionsState): void {
    this.status = status;
    if (corrections) {
      this.store.state = corrections;
      this.documents.followCorrections();
      inBackground(keepUnsaved(this.context.workspaceState, corrections));
    }
    this.changes.fire();
  }
}
