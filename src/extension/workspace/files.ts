import { randomUUID } from "node:crypto";
import { rename } from "node:fs/promises";
import * as vscode from "vscode";

export const fileName = (uri: vscode.Uri): string => uri.path.slice(uri.path.lastIndexOf("/") + 1);

export const exists = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/** Has `write` make a file or folder beside the target, then moves it into place, so that a failure leaves nothing behind. */
export async function replace(target: vscode.Uri, write: (draft: vscode.Uri) => Thenable<void>): Promise<void> {
  const draft = vscode.Uri.joinPath(target, "..", `.newsmark-${randomUUID()}`);
  try {
    await write(draft);
    // The editor's own rename deletes the target first, which a crash could interrupt.
    if (target.scheme === "file") await rename(draft.fsPath, target.fsPath);
    else await vscode.workspace.fs.rename(draft, target, { overwrite: true });
  } catch (error) {
    await vscode.workspace.fs.delete(draft, { recursive: true }).then(undefined, () => undefined);
    throw error;
  }
}

export const writeAtomically = (target: vscode.Uri, content: Uint8Array): Promise<void> =>
  replace(target, (draft) => vscode.workspace.fs.writeFile(draft, content));
