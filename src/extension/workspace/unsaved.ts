/** Entries that could not be written are kept in the editor's own state, to outlast the window. */
import type * as vscode from "vscode";
import { entryForRewrite } from "../../formats/firstCorrections";
import type { Correction } from "../../library/corrections/entries";
import type { CorrectionsState } from "../../service/corrections";
import type { Unsaved } from "../../service/store";

type Kept = Unsaved & { readonly folder: string };

const ENTRIES = "unsavedEntries";
/** Format 1 rewrote or deleted a correction's file, and kept here what it had yet to do. */
const REWRITES = "unsavedCorrections";

type Rewrite = Omit<Kept, "entry"> & { readonly id: string; readonly correction?: Correction };

export function loadUnsaved(state: vscode.Memento): Kept[] {
  const rewrites = state.get<Rewrite[]>(REWRITES, []).map(({ id, correction, ...rest }) => ({
    ...rest,
    entry: entryForRewrite(id, correction, Date.now()),
  }));
  return [...rewrites, ...state.get<Kept[]>(ENTRIES, [])];
}

/** Those of folders that are not open stay as they are. */
export async function keepUnsaved(
  state: vscode.Memento,
  { stores }: CorrectionsState,
): Promise<void> {
  const before = loadUnsaved(state);
  const kept = [
    ...before.filter((one) => !stores.some(({ folder }) => folder === one.folder)),
    ...stores.flatMap(({ folder, unsaved }) => unsaved.map((one) => ({ ...one, folder }))),
  ];
  if (before.length || kept.length)
    await Promise.all([state.update(ENTRIES, kept), state.update(REWRITES, undefined)]);
}
