import * as vscode from "vscode";

/** Asking the editor is too slow to do for each of thousands of files. */
const known = new Map<string, unknown>();

export function setting<T>(name: string): T | undefined {
  if (!known.has(name)) known.set(name, vscode.workspace.getConfiguration().get(name));
  return known.get(name) as T | undefined;
}

/** It must be the first to listen, so that the other listeners read the new values. */
export const followSettings = (): vscode.Disposable =>
  vscode.workspace.onDidChangeConfiguration(() => known.clear());
