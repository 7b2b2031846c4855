import fs from "node:fs/promises";
import path from "node:path";
import * as vscode from "vscode";
import { type Files, isMissing } from "../../disk/files";
import { temporaryName, replaceFile } from "../../disk/replace";

export const ENCODING_REMEDY =
  "choose its encoding with the files.encoding setting, or with Reopen with Encoding";

export const fileName = (uri: vscode.Uri): string => path.posix.basename(uri.path);

/** The editor's own file system is a round trip to its window, so it is kept for virtual files. */
export const readFile = async (uri: vscode.Uri): Promise<Uint8Array> =>
  uri.scheme === "file" ? fs.readFile(uri.fsPath) : vscode.workspace.fs.readFile(uri);

export const readString = async (uri: vscode.Uri): Promise<string> =>
  vscode.workspace.decode(await readFile(uri), { encoding: "utf8" });

/** The editor refuses to decode what looks binary; this gives what a check then names as such. */
export const decode = async (
  bytes: Uint8Array,
  options: { uri: vscode.Uri } | { encoding: string },
): Promise<string> =>
  vscode.workspace.decode(bytes, options as { uri: vscode.Uri }).then(undefined, () => "\0");

/** The service decodes for itself where every kind of article is plain UTF-8. */
export function decodingIn(uri: vscode.Uri): { encoding: string; isDecodedByEditor: boolean } {
  const encodings = ["plaintext", "news", "markdown"].map((languageId) => {
    const settings = vscode.workspace.getConfiguration("files", { uri, languageId });
    return settings.get("autoGuessEncoding") ? "guessed" : settings.get("encoding", "utf8");
  });
  const encoding = [...new Set(encodings)].join();
  return { encoding, isDecodedByEditor: encoding !== "utf8" };
}

export const exists = (uri: vscode.Uri): Thenable<boolean> =>
  vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );

/** A folder on any file system that the editor has. */
export const filesUnder = (root: vscode.Uri): Files => ({
  async list(folder) {
    const entries = await vscode.workspace.fs.readDirectory(vscode.Uri.joinPath(root, folder));
    return entries.map(([name, type]) => ({
      name,
      isFolder: type === vscode.FileType.Directory,
      isLink: !!(type & vscode.FileType.SymbolicLink),
    }));
  },
  async stat(file) {
    try {
      const { type, size, mtime } = await vscode.workspace.fs.stat(vscode.Uri.joinPath(root, file));
      return {
        isFolder: !(type & vscode.FileType.File),
        size,
        changed: mtime,
        stamp: `${size} ${mtime}`,
      };
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  },
  read: (file) => readFile(vscode.Uri.joinPath(root, file)),
  write: (file, content) => writeAtomically(vscode.Uri.joinPath(root, file), content),
});

/** Has `write` make a file or folder beside the target, then moves that into place. */
export async function replace(
  target: vscode.Uri,
  write: (temporary: vscode.Uri) => Thenable<void>,
): Promise<void> {
  const temporary = vscode.Uri.joinPath(target, "..", temporaryName());
  try {
    await write(temporary);
    await vscode.workspace.fs.rename(temporary, target, { overwrite: true });
  } catch (error) {
    await vscode.workspace.fs
      .delete(temporary, { recursive: true })
      .then(undefined, () => undefined);
    throw error;
  }
}

/** The editor's own rename deletes the target first, so a local file is replaced without it. */
export const writeAtomically = (target: vscode.Uri, content: Uint8Array): Promise<void> =>
  target.scheme === "file"
    ? replaceFile(target.fsPath, [content])
    : replace(target, (temporary) => vscode.workspace.fs.writeFile(temporary, content));
