import * as vscode from "vscode";
import type { TextCorrection } from "../../engine/corrections/placement";
import { correctionPath } from "../../formats/correctionFile";
import type { ArticleHead } from "../../library/article";
import type { ArticleRef, Correction } from "../../library/corrections/entries";
import { type Ledger, readLedger } from "../../library/corrections/ledger";
import type { Assigned } from "../../service/assigner";
import type { CorrectionsState } from "../../service/corrections";
import type { RemoteService } from "./connection";
import { homeOf, pathInFolder, uriOf } from "./paths";

/** A standing correction, with its workspace folder. */
export interface Stored {
  readonly folder: vscode.Uri;
  readonly correction: Correction;
}

export const entryUri = (folder: vscode.Uri, id: string): vscode.Uri =>
  vscode.Uri.joinPath(folder, correctionPath(id));

const NO_ENTRIES = readLedger([]);

/** The service's corrections as it last reported them, by URIs. `History` has it change them. */
export class StoreView {
  state: CorrectionsState = { assignments: [], stores: [], standing: [] };

  constructor(private readonly service: () => Promise<RemoteService>) {}

  /** Files that cannot be used, with the cause, by URI. */
  get damaged(): Map<string, string> {
    const uriIn = (folder: string, path: string): string =>
      vscode.Uri.joinPath(vscode.Uri.parse(folder), path).toString();
    return new Map(
      this.state.stores.flatMap(({ folder, damaged }) =>
        damaged.map(([path, cause]) => [uriIn(folder, path), cause]),
      ),
    );
  }

  ledgerOf(folder: vscode.Uri): Ledger {
    return this.of(folder)?.ledger ?? NO_ENTRIES;
  }

  all(): Stored[] {
    return (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri: folder }) =>
      this.ledgerOf(folder).corrections.map((correction) => ({ folder, correction })),
    );
  }

  /** For each folder that has corrections. */
  get assignments(): (Assigned & { readonly folder: vscode.Uri })[] {
    return this.state.assignments.map((one) => ({ ...one, folder: vscode.Uri.parse(one.id) }));
  }

  correctionsFor(uri: vscode.Uri): readonly (Correction & TextCorrection)[] {
    const folder = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    return this.of(folder)?.byPath.get(pathInFolder(uri)) ?? [];
  }

  /** The library's path of a stored correction's article, wherever that now is. */
  pathOf({ folder, correction }: Stored): string | undefined {
    const assigned = this.of(folder);
    const path = assigned?.pathOf.get(correction.id);
    return assigned && path !== undefined ? assigned.prefix + path : undefined;
  }

  /** Where a correction to an article is stored, and how it knows the article. */
  async referTo({ path }: ArticleHead): Promise<{ folder: vscode.Uri; ref: ArticleRef }> {
    const folder = homeOf(uriOf({ path })).uri;
    const refs = await (await this.service()).referTo([path]);
    return { folder, ref: refs.get(path) as ArticleRef };
  }

  private of(folder: vscode.Uri | undefined): Assigned | undefined {
    return this.state.assignments.find(({ id }) => id === folder?.toString());
  }
}
