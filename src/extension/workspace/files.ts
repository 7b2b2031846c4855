import fs from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import { draftName, replaceFile } from "../../disk/replace";

export const fileName = (uri: vscode.Uri): string => path.posix.basename(uri.path);

export const isMissing = (error: unknown): boolean =>
  /^(FileNotFound|FileNotADirectory|ENOENT|ENOTDIR)$/.test(
    (error as { code?: string } | undefined)?.code ?? "",
  );

// Each call of the editor's own file system is a round trip to its window, so these two keep it for virtual files.
export const readFile = async (uri: vscode.Uri): Promise<Uint8Array> =>
  uri.scheme === "file" ? fs.readFile(uri.fsPath) : vscode.workspace.fs.readFile(uri);

/** A folder with an article's name counts as a missing file. */
export async function stat(uri: vscode.Uri): Promise<Pick<vscode.FileStat, "size" | "mtime">> {
  if (uri.scheme === "file") {
    const local = await fs.stat(uri.fsPath);
    if (local.isFile()) return { size: local.size, mtime: local.mtimeMs };
  } else {
    const virtual = await vscode.workspace.fs.stat(uri);
    if (virtual.type & vscode.FileType.File) return virtual;
  }
  throw vscode.FileSystemError.FileNotFound(uri);
}

export const readString = async (uri: vscode.Uri): Promise<string> =>
  vscode.workspace.decode(await readFile(uri), { encoding: "utf8" });

export const exists = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/** Has `write` make a file or folder beside the target, then moves it into place, so that a failure leaves nothing behind. */
export async function replace(
  target: vscode.Uri,
  write: (draft: vscode.Uri) => Thenable<void>,
): Promise<void> {
  const draft = vscode.Uri.joinPath(target, "..", draftName());
  try {
    await write(draft);
    // The editor's own rename deletes the target first, which a crash could interrupt.
    if (target.scheme === "file") await fs.rename(draft.fsPath, target.fsPath);
    else await vscode.workspace.fs.rename(draft, target, { overwrite: true });
  } catch (error) {
    await vscode.workspace.fs.delete(draft, { recursive: true }).then(undefined, () => undefined);
    throw error;
  }
}

export const writeAtomically = (target: vscode.Uri, content: Uint8Array): Promise<void> =>
  target.scheme === "file"
    ? replaceFile(target.fsPath, content)
    : replace(target, (draft) => vscode.workspace.fs.writeFile(draft, content));
