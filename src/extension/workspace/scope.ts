import * as vscode from "vscode";
import { isArticleFolder, isArticlePath } from "../../formats/articlePath";
import { IGNORE_FILES, IgnoreFiles } from "../../formats/ignoreFiles";
import { breathe } from "../../library/pace";
import { setting } from "../settings";
import { isMissing, readString } from "./files";

const CHOICES = "articleChoices";
/** Documents of these schemes are panels, or other versions of a file. */
const NOT_FILES = /^(output|git|debug|comment|search-editor|vscode-(?!remote|vfs|test-web).*)$/;

/** A path within its workspace folder. */
export const pathInFolder = (uri: vscode.Uri): string =>
  vscode.workspace.asRelativePath(uri, false);

/** An article's path in the library: with several folders it starts with its folder's name, and outside them it is the whole URI. */
export function libraryPath(uri: vscode.Uri): string {
  const [folder, all = []] = [
    vscode.workspace.getWorkspaceFolder(uri),
    vscode.workspace.workspaceFolders,
  ];
  if (!folder) return uri.toString(true);
  const isNamesake = all.some(({ name, index }) => name === folder.name && index < folder.index);
  return isNamesake
    ? `${folder.name} (${folder.index + 1})/${pathInFolder(uri)}`
    : vscode.workspace.asRelativePath(uri);
}

/** Decides which files and documents are articles. */
export class Scope {
  private readonly ignoreFiles = new Map<string, IgnoreFiles>();
  /** The user's own choices, by URI. */
  private readonly choices: Map<string, boolean>;

  constructor(private readonly state: vscode.Memento) {
    this.choices = new Map(state.get<[string, boolean][]>(CHOICES));
  }

  includes(uri: vscode.Uri, document?: vscode.TextDocument): boolean {
    const choice = this.choices.get(uri.toString());
    if (choice !== undefined) return choice;
    if (NOT_FILES.test(uri.scheme)) return false;
    if (uri.scheme === "untitled")
      return document?.languageId === "news" || !!setting("newsmark.articles.untitled");
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    // Outside the workspace, a hidden folder on the way says nothing about the file.
    const path = folder ? pathInFolder(uri) : uri.path.replace(/\/\.[^/]*(?=\/)/g, "");
    if (folder && this.ignoreFiles.get(folder.uri.toString())?.ignores(path)) return false;
    return (
      document?.languageId === "news" ||
      isArticlePath(path, !!setting("newsmark.articles.markdown"))
    );
  }

  /** Undefined forgets the choice. */
  async choose(uri: vscode.Uri, isArticle: boolean | undefined): Promise<void> {
    if (isArticle === undefined) this.choices.delete(uri.toString());
    else this.choices.set(uri.toString(), isArticle);
    await this.state.update(
      CHOICES,
      [...this.choices].filter(([key]) => !key.startsWith("untitled:")),
    );
  }

  /** Reads a folder's own ignore files, and those above it, so that its files can be judged before any scan. */
  async readIgnoreFilesFor(uri: vscode.Uri): Promise<void> {
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    const parts = pathInFolder(uri).split("/");
    if (folder)
      await Promise.all(
        parts.map((_, depth) =>
          this.readIgnoreFile(
            folder,
            parts
              .slice(0, depth)
              .map((part) => `${part}/`)
              .join(""),
          ),
        ),
      );
  }

  /** The articles under a folder. It walks with `workspace.fs`, since a virtual file system may offer no search. */
  async scan(
    top: vscode.Uri,
    report: (folder: vscode.Uri, error: unknown) => void,
  ): Promise<vscode.Uri[]> {
    const folder = vscode.workspace.getWorkspaceFolder(top);
    if (!folder) return [];
    const found: vscode.Uri[] = [];
    const pending = [top];
    for (let next = pending.pop(); next; next = pending.pop()) {
      const inner =
        next.path.replace(/\/$/, "") === folder.uri.path.replace(/\/$/, "")
          ? ""
          : `${pathInFolder(next)}/`;
      if (
        !isArticleFolder(inner) ||
        (inner && this.ignoreFiles.get(folder.uri.toString())?.ignores(inner))
      )
        continue;
      const directory = next;
      const entries = await vscode.workspace.fs
        .readDirectory(directory)
        .then(undefined, (error: unknown) => (isMissing(error) || report(directory, error), []));
      await this.readIgnoreFile(
        folder,
        inner,
        entries.some(([name]) => IGNORE_FILES.includes(name)),
      );
      for (const [name, type] of entries) {
        const uri = vscode.Uri.joinPath(directory, name);
        if (type === vscode.FileType.Directory) pending.push(uri);
        else if (type & vscode.FileType.File && this.includes(uri)) found.push(uri);
        await breathe();
      }
    }
    return found;
  }

  private async readIgnoreFile(
    folder: vscode.WorkspaceFolder,
    inner: string,
    exists = true,
  ): Promise<void> {
    const files = this.ignoreFiles.get(folder.uri.toString()) ?? new IgnoreFiles();
    this.ignoreFiles.set(folder.uri.toString(), files);
    const read = (name: string): Promise<string> =>
      readString(vscode.Uri.joinPath(folder.uri, inner, name)).catch(() => "");
    files.add(inner, exists ? await Promise.all(IGNORE_FILES.map(read)) : []);
  }
}
