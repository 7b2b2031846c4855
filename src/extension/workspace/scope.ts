import * as vscode from "vscode";
import { isArticlePath } from "../../formats/articlePath";
import { type ArticleRules, Discovery } from "../../service/discovery";
import { setting } from "../settings";
import { filesUnder } from "./files";
import { pathInFolder } from "./paths";

const CHOICES = "articleChoices";
/** Documents of these schemes are panels, or other versions of a file. */
const NOT_FILES = /^(output|git|debug|comment|search-editor|vscode-(?!remote|vfs|test-web).*)$/;

/** Decides which documents are articles. The service decides on files, by the same rules. */
export class Scope {
  /** By the folder's URI. Each knows the ignore files above the documents that have been seen. */
  private readonly discoveries = new Map<string, Discovery>();
  /** The user's own choices, by URI. */
  private readonly choices: Map<string, boolean>;

  constructor(private readonly state: vscode.Memento) {
    this.choices = new Map(state.get<[string, boolean][]>(CHOICES));
  }

  includes({ uri, languageId }: { uri: vscode.Uri; languageId?: string }): boolean {
    const choice = this.choices.get(uri.toString());
    if (choice !== undefined) return choice;
    if (NOT_FILES.test(uri.scheme)) return false;
    if (uri.scheme === "untitled")
      return languageId === "news" || !!setting("newsmark.articles.untitled");
    const folder = vscode.workspace.getWorkspaceFolder(uri);
    // Outside the workspace, a hidden folder on the way says nothing about the file.
    const path = folder ? pathInFolder(uri) : uri.path.replace(/\/\.[^/]*(?=\/)/g, "");
    if (folder && this.discoveries.get(folder.uri.toString())?.ignores(path)) return false;
    return languageId === "news" || isArticlePath(path, !!setting("newsmark.articles.markdown"));
  }

  rulesFor(folder: vscode.WorkspaceFolder): ArticleRules {
    const choices = [...this.choices]
      .map(([key, isArticle]) => ({ uri: vscode.Uri.parse(key), isArticle }))
      .filter(({ uri }) => vscode.workspace.getWorkspaceFolder(uri)?.index === folder.index);
    return {
      markdown: setting("newsmark.articles.markdown"),
      choices: new Map(choices.map(({ uri, isArticle }) => [pathInFolder(uri), isArticle])),
    };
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

  async readIgnoreFilesFor(uri: vscode.Uri): Promise<void> {
    const root = vscode.workspace.getWorkspaceFolder(uri)?.uri;
    if (!root) return;
    const discovery = this.discoveries.get(root.toString()) ?? new Discovery(filesUnder(root));
    this.discoveries.set(root.toString(), discovery);
    await discovery.readIgnoreFilesAbove(pathInFolder(uri));
  }
}
