import * as vscode from "vscode";
import { correctionPath } from "../../formats/correctionFile";
import type { Correction } from "../../library/corrections/entries";
import { type Ledger, readLedger } from "../../library/corrections/ledger";
import type { CorrectionsState } from "../../service/corrections";

/** A standing correction, with its workspace folder. */
export interface Stored {
  readonly folder: vscode.Uri;
  readonly correction: Correction;
}

export const entryUri = (folder: vscode.Uri, id: string): vscode.Uri =>
  vscode.Uri.joinPath(folder, correctionPath(id));

const NO_ENTRIES = readLedger([]);

/** The service's corrections, as it last reported them. `History` has it change them. */
export class StoreView {
  state: CorrectionsState = { assignments: [], stores: [], standing: [] };

  /** Files that cannot be used, with the cause, by URI. */
  get damaged(): Map<string, string> {
    const uriOf = (folder: string, path: string): string =>
      vscode.Uri.joinPath(vscode.Uri.parse(folder), path).toString();
    return new Map(
      this.state.stores.flatMap(({ folder, damaged }) =>
        damaged.map(([path, cause]) => [uriOf(folder, path), cause]),
      ),
    );
  }

  ledgerOf(folder: vscode.Uri): Ledger {
    return this.state.assignments.find(({ id }) => id === folder.toString())?.ledger ?? NO_ENTRIES;
  }

  all(): Stored[] {
    return (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri: folder }) =>
      this.ledgerOf(folder).corrections.map((correction) => ({ folder, correction })),
    );
  }
}
