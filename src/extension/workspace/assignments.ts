/** Hands the store's corrections to the service, and keeps what the service makes of them. */
import * as vscode from "vscode";
import type { TextCorrection } from "../../engine/corrections/placement";
import type { ArticleHead } from "../../library/article";
import type { ArticleRef, Correction, Draft } from "../../library/corrections/entries";
import type { Ledger } from "../../library/corrections/ledger";
import type { Assigned } from "../../service/assigner";
import type { RemoteService } from "./connection";
import { folderAt, homeOf, pathInFolder, prefixOf, uriOf } from "./paths";
import type { Store, Stored } from "./store";

const folders = (): readonly vscode.WorkspaceFolder[] => vscode.workspace.workspaceFolders ?? [];

export class Assignments {
  /** For each folder that has corrections. */
  all: readonly (Assigned & { readonly folder: vscode.Uri })[] = [];
  /** By the folder's URI. */
  private readonly sent = new Map<string, Ledger>();
  private sending: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly store: Store,
    private readonly service: () => Promise<RemoteService>,
  ) {}

  receive(assignments: readonly Assigned[]): void {
    this.all = assignments.flatMap((assigned) => {
      const folder = folderAt(assigned.prefix);
      return folder ? { ...assigned, folder: folder.uri } : [];
    });
  }

  /** The ledger that a folder is being opened with. */
  take(folder: vscode.Uri): Ledger {
    const ledger = this.store.ledgerOf(folder);
    this.sent.set(folder.toString(), ledger);
    return ledger;
  }

  /** Resolves once the service has applied every correction made so far. */
  async send(): Promise<void> {
    const result = this.sending.then(async () => {
      const service = await this.service();
      for (const folder of folders()) {
        if (this.sent.has(folder.uri.toString()) && !this.isSent(folder))
          await service.setLedger(prefixOf(folder), this.take(folder.uri));
      }
    });
    this.sending = result.catch(() => undefined);
    await result;
  }

  correctionsFor(uri: vscode.Uri): NonNullable<ReturnType<Assigned["byPath"]["get"]>> {
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    return this.of(folder)?.byPath.get(pathInFolder(uri)) ?? [];
  }

  /** An article's corrections, even those that are too new for the service to have applied. */
  madeFor(folder: vscode.Uri, path: string): (Correction & TextCorrection)[] {
    const assigned = this.of(folder);
    const known = new Set(assigned?.ledger.corrections.map(({ id }) => id));
    return this.store
      .ledgerOf(folder)
      .corrections.filter((one) => one.kind === "quote" || one.kind === "name")
      .filter(
        ({ id, article }) => (known.has(id) ? assigned?.pathOf.get(id) : article?.path) === path,
      );
  }

  /** The library's path of a stored correction's article, wherever that now is. */
  pathOf({ folder, correction }: Stored): string | undefined {
    const assigned = this.of(folder);
    const path = assigned?.pathOf.get(correction.id);
    return path === undefined ? undefined : `${assigned?.prefix ?? ""}${path}`;
  }

  /** Where a correction to each of some articles is stored, and how it knows the article. */
  async referTo(
    articles: readonly Pick<ArticleHead, "path">[],
  ): Promise<{ folder: vscode.Uri; ref: ArticleRef }[]> {
    const homes = articles.map((article) => homeOf(uriOf(article)));
    const refs = new Map<string, ArticleRef>();
    for (const home of new Set(homes)) {
      const paths = articles.filter((_, i) => homes[i] === home).map(({ path }) => path);
      (await (await this.service()).referTo(paths)).forEach((ref, i) => refs.set(paths[i], ref));
    }
    return articles.map(({ path }, i) => ({
      folder: homes[i].uri,
      ref: refs.get(path) as ArticleRef,
    }));
  }

  /** Records the moves that the service has worked out, unless the store has changed since. */
  async recordMoves(): Promise<void> {
    for (const folder of folders().filter(({ uri }) => this.of(uri))) {
      const ledger = this.sent.get(folder.uri.toString());
      const moves = await (await this.service()).movesSeen(prefixOf(folder));
      if (!this.store.busy && ledger === this.store.ledgerOf(folder.uri))
        await this.record(folder.uri, moves);
    }
  }

  /** For a file or folder that the editor itself has renamed. */
  async followRename(oldUri: vscode.Uri, newUri: vscode.Uri): Promise<void> {
    const [folder, other] = [oldUri, newUri].map((uri) => vscode.workspace.getWorkspaceFolder(uri));
    if (!folder || folder.index !== other?.index) return;
    await this.send();
    await this.record(
      folder.uri,
      await (
        await this.service()
      ).movesBy(prefixOf(folder), pathInFolder(oldUri), pathInFolder(newUri)),
    );
  }

  /** The entries that give corrections to an article which the user has pointed out. */
  async movesTo(
    folder: vscode.Uri,
    path: string,
    corrections: readonly Correction[],
  ): Promise<Draft[]> {
    return (await this.service()).movesTo(prefixOf(homeOf(folder)), path, corrections);
  }

  private isSent({ uri }: vscode.WorkspaceFolder): boolean {
    return this.sent.get(uri.toString()) === this.store.ledgerOf(uri);
  }

  private of(folder: vscode.Uri | undefined): Assigned | undefined {
    return this.all.find((one) => one.folder.toString() === folder?.toString());
  }

  /** A move that cannot be saved waits under Needs Attention, like any entry. */
  private async record(folder: vscode.Uri, moves: readonly Draft[]): Promise<void> {
    if (!moves.length) return;
    this.store.add(folder, moves);
    await this.store.save().catch(() => undefined);
  }
}
