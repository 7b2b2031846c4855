import * as vscode from "vscode";
import type { Alias } from "../../library/aliases";
import type { Article } from "../../library/article";
import { assign, type Assignment } from "../../library/corrections/assignment";
import type { ArticleRef, Correction, Draft } from "../../library/corrections/entries";
import type { Ledger } from "../../library/corrections/ledger";
import { movesBy, movesSeen, movesTo } from "../../library/corrections/moves";
import { referTo } from "../../library/corrections/similarity";
import type { Articles } from "./articles";
import { correctionsDigest } from "./reader";
import { libraryPath, pathInFolder } from "./scope";
import type { Store, Stored } from "./store";

interface Assigned extends Assignment {
  readonly folder: vscode.Uri;
  readonly ledger: Ledger;
}

/** A file that appears this soon before another goes may be that one, moved. */
const MOVING_MS = 5000;

const folderOf = (uri: vscode.Uri): vscode.Uri | undefined =>
  vscode.workspace.getWorkspaceFolder(uri)?.uri;

/** Gives each folder's corrections to its articles, wherever those now are, and records where they have moved. */
export class Assigner {
  /** By the folder's URI. */
  private assigned = new Map<string, Assigned>();
  /** When each file was first there with everything read, by URI. */
  private firstSeen = new Map<string, number>();

  constructor(
    private readonly store: Store,
    private readonly articles: Articles,
  ) {}

  /** For each folder that has corrections. */
  get assignments(): Assigned[] {
    return [...this.assigned.values()];
  }

  correctionsFor(uri: vscode.Uri): NonNullable<ReturnType<Assignment["byPath"]["get"]>> {
    if (!this.assigned.size) return [];
    return this.assigned.get(folderOf(uri)?.toString() ?? "")?.byPath.get(pathInFolder(uri)) ?? [];
  }

  aliases(): Alias[] {
    return this.assignments.flatMap(({ folder, aliases }) =>
      aliases.map((alias) => ({
        ...alias,
        article: alias.article && libraryPath(vscode.Uri.joinPath(folder, alias.article)),
      })),
    );
  }

  /** Where a stored correction's article now is. */
  articleOf({ folder, correction }: Stored): vscode.Uri | undefined {
    const path = this.assigned.get(folder.toString())?.pathOf.get(correction.id);
    return path === undefined ? undefined : vscode.Uri.joinPath(folder, path);
  }

  /** Where a correction to an article is stored, and how it knows the article. */
  referTo(uri: vscode.Uri, { analysis }: Article): { folder: vscode.Uri; ref: ArticleRef } {
    const folder = folderOf(uri);
    if (!folder)
      throw new Error(
        "Corrections are kept in the article's workspace folder. Save the article in a folder, and open that with File > Open Folder.",
      );
    return {
      folder,
      ref: referTo(
        [{ path: pathInFolder(uri), sketch: analysis.sketch }],
        this.sketchesIn(folder),
      )[0],
    };
  }

  /**
   * Assigns afresh, and has each article whose share changed read again.
   * Until the folders are listed, an article that has not turned up is taken to be where it was.
   */
  update(isListed: boolean): void {
    const before = this.assignments;
    this.assigned = new Map();
    for (const { uri: folder } of vscode.workspace.workspaceFolders ?? []) {
      const ledger = this.store.ledgerOf(folder);
      if (!ledger.corrections.length && !ledger.disagreements.length) continue;
      const sketches = this.sketchesIn(folder);
      const unlisted = isListed
        ? []
        : ledger.corrections.flatMap(({ article }) => article?.path ?? []);
      for (const path of unlisted) if (!sketches.has(path)) sketches.set(path, undefined);
      this.assigned.set(folder.toString(), { folder, ledger, ...assign(ledger, sketches) });
    }
    for (const { folder, byPath } of [...before, ...this.assignments]) {
      for (const uri of [...byPath.keys()].map((path) => vscode.Uri.joinPath(folder, path))) {
        const entry = this.articles.entries.get(uri.toString());
        if (entry && entry.corrections !== correctionsDigest(this.correctionsFor(uri)))
          void this.articles.read(uri);
      }
    }
  }

  /**
   * Records the moves that the last update worked out; everything must have been read by then.
   * A copy that stood beside its original stands in for it unrecorded, so the corrections go back if the original returns.
   */
  recordMoves(): void {
    const now = Date.now();
    this.firstSeen = new Map(
      [...this.articles.entries.keys()].map((key) => [key, this.firstSeen.get(key) ?? now]),
    );
    for (const assigned of this.assignments) {
      const { folder, ledger, pathOf } = assigned;
      if (
        ledger.corrections.every(
          ({ id, article }) => (pathOf.get(id) ?? article?.path) === article?.path,
        )
      )
        continue;
      const isNew = (path: string): boolean =>
        now - (this.firstSeen.get(vscode.Uri.joinPath(folder, path).toString()) ?? 0) < MOVING_MS;
      const moves = movesSeen(ledger.corrections, assigned, this.sketchesIn(folder)).filter(
        ({ article }) => isNew(article.path),
      );
      void this.record(folder, moves);
    }
  }

  /** For a file or folder that the editor itself has renamed. */
  async followRename(oldUri: vscode.Uri, newUri: vscode.Uri): Promise<void> {
    const assigned = this.assigned.get(folderOf(oldUri)?.toString() ?? "");
    if (!assigned || folderOf(newUri)?.toString() !== assigned.folder.toString()) return;
    const [from, to] = [pathInFolder(oldUri), pathInFolder(newUri)];
    const rename = (path: string): string =>
      `${path}/`.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
    const { folder } = assigned;
    const moves = movesBy(
      rename,
      this.store.ledgerOf(folder).corrections,
      assigned,
      this.sketchesIn(folder),
    );
    for (const move of moves) this.articles.enqueue(vscode.Uri.joinPath(folder, move.article.path));
    await this.record(folder, moves);
  }

  /** For an article that the user has pointed out. */
  moveTo(folder: vscode.Uri, path: string, corrections: readonly Correction[]): Promise<void> {
    return this.record(folder, movesTo(path, corrections, this.sketchesIn(folder)));
  }

  /** A move that cannot be saved waits under Needs Attention, like any entry. */
  private async record(folder: vscode.Uri, moves: readonly Draft[]): Promise<void> {
    if (!moves.length) return;
    this.store.add(folder, moves);
    await this.store.save().catch(() => undefined);
  }

  private sketchesIn(folder: vscode.Uri): Map<string, readonly number[] | undefined> {
    const [prefix, length] = [
      `${folder.toString().replace(/\/$/, "")}/`,
      folder.path.replace(/\/$/, "").length + 1,
    ];
    const sketches = new Map<string, readonly number[] | undefined>();
    for (const [key, uri] of this.articles.uris())
      if (key.startsWith(prefix))
        sketches.set(
          uri.path.slice(length),
          this.articles.entries.get(key)?.article?.analysis.sketch,
        );
    return sketches;
  }
}
