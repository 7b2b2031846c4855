/**
 * Keeps the entries that could not be written in the editor's own state, so that they outlast the
 * window.
 */
import * as vscode from "vscode";
import { type Correction, type Entry } from "../../library/corrections/entries";
import { entryForRewrite } from "../../library/corrections/ledger";

export interface Unsaved {
  readonly folder: vscode.Uri;
  readonly entry: Entry;
  /** Why the last try failed; absent before the first. */
  readonly cause?: string;
}

const ENTRIES = "unsavedEntries";
/**
 * Format 1 rewrote or deleted a correction's file, and kept under this key what it had yet to do.
 */
const REWRITES = "unsavedCorrections";

interface Rewrite {
  readonly folder: string;
  readonly id: string;
  readonly correction?: Correction;
  readonly cause: string;
}

export function loadUnsaved(state: vscode.Memento): Unsaved[] {
  const entries = state.get<(Omit<Unsaved, "folder"> & { folder: string })[]>(ENTRIES, []);
  const rewrites = state
    .get<Rewrite[]>(REWRITES, [])
    .map(({ folder, id, correction, cause }) => ({
      folder,
      cause,
      entry: entryForRewrite(id, correction, Date.now()),
    }));
  return [...rewrites, ...entries].map((one) => ({ ...one, folder: vscode.Uri.parse(one.folder) }));
}

export async function saveUnsaved(
  state: vscode.Memento,
  unsaved: readonly Unsaved[],
): Promise<void> {
  const entries = unsaved.map((one) => ({ ...one, folder: one.folder.toString() }));
  await state.update(ENTRIES, entries);
  if (state.get(REWRITES)) await state.update(REWRITES, undefined);
}
