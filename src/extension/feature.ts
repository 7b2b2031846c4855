import type * as vscode from "vscode";

/** Commands by id, without the `newsmark.` in front. Each is declared in `package.json`. */
export type Commands = Record<string, (...args: never[]) => unknown>;

export interface Feature {
  readonly commands?: Commands;
  readonly disposables?: readonly vscode.Disposable[];
}

/** Any document may be an article; each provider asks the workspace. */
export const ANY_DOCUMENT: vscode.DocumentSelector = { scheme: "*" };
