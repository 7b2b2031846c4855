/** Between the editor's URIs and the library's paths. */
import * as vscode from "vscode";
import { isOutside, NO_HOME, OUTSIDE } from "../../formats/articlePath";

/** A path within its workspace folder. The folder's own is empty. */
export function pathInFolder(uri: vscode.Uri): string {
  const root = vscode.workspace.getWorkspaceFolder(uri)?.uri.path.replace(/\/$/, "");
  return root === undefined ? uri.path : uri.path.slice(root.length + 1);
}

/** With several folders, a path starts with its folder's name. */
export function prefixOf(folder: vscode.WorkspaceFolder): string {
  const all = vscode.workspace.workspaceFolders ?? [];
  if (all.length < 2) return "";
  const isNamesake = all.some(({ name, index }) => name === folder.name && index < folder.index);
  return isNamesake ? `${folder.name} (${folder.index + 1})/` : `${folder.name}/`;
}

export function libraryPath(uri: vscode.Uri): string {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  if (folder) return prefixOf(folder) + pathInFolder(uri);
  // The last part is the file's name, as lists show it.
  return `${OUTSIDE}${encodeURIComponent(uri.toString())}/${uri.path.split("/").at(-1) ?? ""}`;
}

export const folderAt = (path: string): vscode.WorkspaceFolder | undefined =>
  isOutside(path)
    ? undefined
    : vscode.workspace.workspaceFolders?.find((folder) => path.startsWith(prefixOf(folder)));

export function uriOf({ path }: { readonly path: string }): vscode.Uri {
  if (isOutside(path)) return vscode.Uri.parse(decodeURIComponent(path.split("/")[2]));
  const folder = folderAt(path);
  if (!folder) throw new Error(`${path} is no longer among the articles.`);
  return vscode.Uri.joinPath(folder.uri, path.slice(prefixOf(folder).length));
}

/** Where decisions about a file are stored. It throws where there is no such place. */
export function homeOf(uri: vscode.Uri): vscode.WorkspaceFolder {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  if (folder) return folder;
  throw new Error(NO_HOME);
}
