import * as vscode from "vscode";
import { groupBy } from "../../engine/collections";
import type { TextCorrection } from "../../engine/corrections/presets";
import type { Article } from "../../library/article";
import { assign, type Assignment, type Home, homeOf } from "../../library/corrections";
import type { Alias } from "../../library/identities";
import type { Articles } from "./articles";
import { correctionsDigest } from "./reader";
import { libraryPath, pathInFolder } from "./scope";
import type { Store, Stored } from "./store";

/** Deals each folder's stored corrections to its articles, wherever those now are. */
export class Dealer {
  /** By the folder's URI. */
  private assignments = new Map<string, Assignment>();

  constructor(
    private readonly store: Store,
    private readonly articles: Articles,
  ) {}

  correctionsFor(uri: vscode.Uri): readonly TextCorrection[] {
    if (!this.assignments.size) return [];
    return this.assignments.get(vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() ?? "")?.byPath.get(pathInFolder(uri)) ?? [];
  }

  aliases(): Alias[] {
    return [...this.assignments].flatMap(([folder, { aliases }]) =>
      aliases.map((alias) => ({
        ...alias,
        article: alias.article && libraryPath(vscode.Uri.joinPath(vscode.Uri.parse(folder), alias.article)),
      })),
    );
  }

  /** Where a stored correction's article now is. */
  articleOf({ folder, id }: Stored): vscode.Uri | undefined {
    const path = this.assignments.get(folder.toString())?.pathOf.get(id);
    return path === undefined ? undefined : vscode.Uri.joinPath(folder, path);
  }

  /** Where a correction to an article is stored, and how it knows the article. */
  homeOf(uri: vscode.Uri, { analysis }: Article): { folder: vscode.Uri; home: Home } {
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    if (!folder)
      throw new Error(
        "Corrections are kept in the article's workspace folder. Save the article in a folder, and open that with File > Open Folder.",
      );
    return { folder, home: homeOf(pathInFolder(uri), analysis.sketch, this.sketchesIn(folder)) };
  }

  /**
   * Deals afresh, and has each article whose share changed read again.
   * Until the folders are listed, an article that has not turned up is taken to be where it was.
   */
  deal(isListed: boolean): void {
    const before = this.assignments;
    const byFolder = groupBy(this.store.all(), ({ folder }) => folder.toString());
    this.assignments = new Map(
      [...byFolder].map(([key, stored]) => {
        const corrections = stored.map(({ correction }) => correction);
        const sketches = this.sketchesIn(stored[0].folder);
        if (!isListed)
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

  private sketchesIn(folder: vscode.Uri): Map<string, readonly number[] | undefined> {
    const [prefix, length] = [`${folder.toString().replace(/\/$/, "")}/`, folder.path.replace(/\/$/, "").length + 1];
    const sketches = new Map<string, readonly number[] | undefined>();
    for (const [key, uri] of this.articles.uris())
      if (key.startsWith(prefix)) sketches.set(uri.path.slice(length), this.articles.entries.get(key)?.article?.analysis.sketch);
    return sketches;
  }
}
