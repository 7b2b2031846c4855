import * as vscode from "vscode";
import { byAliasKey, chainFrom, type Naming, namingKey } from "../../library/aliases";
import type { Article, ArticleHead } from "../../library/article";
import { DATE_ORDERS } from "../../library/dates";
import type { Identity } from "../../library/identities";
import type { Assigned } from "../../service/assigner";
import type { ServiceFunctions } from "../../service/editorThread";
import type { Status } from "../../service/service";
import type { Thread } from "../../worker/threads";
import { inBackground } from "../messages";
import { setting } from "../settings";
import { Assignments } from "./assignments";
import { libraryOn, type RemoteLibrary, type RemoteService, startService } from "./connection";
import { Documents } from "./documents";
import { ENCODING_REMEDY, encodingIn } from "./files";
import { History } from "./history";
import { libraryPath, prefixOf } from "./paths";
import { Scope } from "./scope";
import { Store } from "./store";
import { Watcher } from "./watcher";

/** What the features work on: the service, kept in step with files, edits and corrections. */
export class Workspace {
  readonly scope: Scope;
  readonly documents: Documents;
  readonly store: Store;
  readonly history: History;
  readonly assignments: Assignments;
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
  private readonly thread: Thread<ServiceFunctions>;
  private readonly watcher: Watcher;
  private opening: Promise<void> = Promise.resolve();

  constructor(context: vscode.ExtensionContext) {
    const service = (): Promise<RemoteService> => this.service();
    this.scope = new Scope(context.workspaceState);
    this.documents = new Documents(context, this.scope, service, (uri) =>
      this.assignments.correctionsFor(uri),
    );
    this.thread = startService(context, (status, assignments) => this.receive(status, assignments));
    this.library = libraryOn(this.thread.remote);
    this.store = new Store(context.workspaceState, () => {
      inBackground(this.assignments.send());
      this.changes.fire();
    });
    this.history = new History(this.store);
    this.assignments = new Assignments(this.store, service);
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
    const open = async (): Promise<void> => {
      await this.store.load();
      const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => ({
        prefix: prefixOf(folder),
        root: folder.uri.toString(),
        diskPath: folder.uri.scheme === "file" ? folder.uri.fsPath : undefined,
        rules: this.scope.rulesFor(folder),
        ledger: this.assignments.take(folder.uri),
        encoding: encodingIn(folder.uri),
        remedy: ENCODING_REMEDY,
      }));
      const dateOrder = DATE_ORDERS.find((order) => order === setting("newsmark.dateOrder"));
      await this.thread.remote.open(folders, { dateOrder });
    };
    const opened = this.opening.then(open);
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
    await this.opening;
    await this.store.ready();
    await this.assignments.send();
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
    const aliases = byAliasKey(this.assignments.all.flatMap((assigned) => assigned.aliases));
    const corrected = aliases.size ? await this.library.correctedIdentities() : [];
    const byName = new Map(corrected.map((identity) => [namingKey(identity), identity]));
    return (naming) => byName.get(namingKey(chainFrom(naming, aliases).at(-1)?.to ?? naming));
  }

  /** Has corrections follow the files that the editor has renamed. */
  async followRenames(files: vscode.FileRenameEvent["files"]): Promise<void> {
    await this.store.ready();
    for (const { oldUri, newUri } of files) await this.assignments.followRename(oldUri, newUri);
  }

  /** It leaves the index whole. One that a killed window leaves is checked at the next start. */
  async close(): Promise<void> {
    for (const part of [this.watcher, this.store, this.documents, this.changes]) part.dispose();
    await this.thread.remote.close();
    await this.thread.stop();
  }

  private receive(status: Status, assignments?: readonly Assigned[]): void {
    this.status = status;
    if (assignments) {
      this.assignments.receive(assignments);
      this.documents.followCorrections();
    }
    if (status.isSettled) inBackground(this.assignments.recordMoves());
    this.changes.fire();
  }
}
