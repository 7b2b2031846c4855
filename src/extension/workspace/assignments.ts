import * as vscode from "vscode";
import type { ArticleHead } from "../../library/article";
import type { ArticleRef } from "../../library/corrections/entries";
import type { Assigned } from "../../service/assigner";
import type { RemoteService } from "./connection";
import { homeOf, pathInFolder, uriOf } from "./paths";
import type { Stored, StoreView } from "./store";

/** Which article has which corrections, by the editor's URIs. */
export class Assignments {
  constructor(
    private readonly store: StoreView,
    private readonly service: () => Promise<RemoteService>,
  ) {}

  /** For each folder that has corrections. */
  get all(): (Assigned & { readonly folder: vscode.Uri })[] {
    return this.store.state.assignments.map((one) => ({
      ...one,
      folder: vscode.Uri.parse(one.id),
    }));
  }

  correctionsFor(uri: vscode.Uri): NonNullable<ReturnType<Assigned["byPath"]["get"]>> {
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    return this.of(folder)?.byPath.get(pathInFolder(uri)) ?? [];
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
    const refs = await (await this.service()).referTo(articles.map(({ path }) => path));
    return articles.map(({ path }, i) => ({
      folder: homes[i].uri,
      ref: refs.get(path) as ArticleRef,
    }));
  }

  private of(folder: vscode.Uri | undefined): Assigned | undefined {
    return this.store.state.assignments.find(({ id }) => id === folder?.toString());
  }
}
