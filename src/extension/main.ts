/** Activation. It stays small, and loads the features only once there is work for them. */
import * as vscode from "vscode";
import { isArticlePath } from "../formats/articlePath";
import { offerTool } from "./assistant";
import type { Features } from "./features";
import { offerOnPaste } from "./pasting";
import { PAGE_KINDS, viewTypeOf } from "./pageKinds";

export interface Exports {
  /** Starts the features, if need be. For the extension's own tests; it is not a stable API. */
  start(): Promise<Features>;
}

interface Manifest {
  readonly contributes: {
    readonly commands: readonly { readonly command: string }[];
    readonly languageModelTools: readonly { readonly name: string }[];
    readonly views: {
      readonly newsmark: readonly { readonly id: string; readonly type?: string }[];
    };
  };
}

let features: Promise<Features> | undefined;

function isArticle({ uri, languageId }: vscode.TextDocument): boolean {
  const isOn = (name: string): boolean =>
    !!vscode.workspace.getConfiguration("newsmark.articles").get(name);
  if (languageId === "news") return true;
  return uri.scheme === "untitled"
    ? isOn("untitled")
    : isArticlePath(vscode.workspace.asRelativePath(uri, false), isOn("markdown"));
}

async function hasCorrections(uri: vscode.Uri): Promise<boolean> {
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  return (
    !!folder &&
    vscode.workspace.fs
      .stat(vscode.Uri.joinPath(folder.uri, ".newsmark"))
      .then(Boolean, () => false)
  );
}

export function activate(context: vscode.ExtensionContext): Exports {
  const { commands, languageModelTools, views } = (context.extension.packageJSON as Manifest)
    .contributes;
  const triggers: vscode.Disposable[] = [];
  const dropTriggers = (): void => {
    for (const trigger of triggers.splice(0)) trigger.dispose();
  };
  const start = (): Promise<Features> => {
    features ??= import("./features").then(({ startFeatures }) => {
      dropTriggers();
      return startFeatures(context);
    });
    return features;
  };
  const startForEditors = async (): Promise<void> => {
    for (const { document } of vscode.window.visibleTextEditors) {
      // A Markdown file may be a draft whose sources have been chosen.
      if (
        isArticle(document) ||
        (document.languageId === "markdown" && (await hasCorrections(document.uri)))
      )
        await start();
    }
  };
  const followRenames = async ({ files }: vscode.FileRenameEvent): Promise<void> => {
    if (features ?? (await hasCorrections(files[0].oldUri)))
      await (await start()).workspace.followRenames(files);
  };
  const isAnnotated = async (document: vscode.TextDocument): Promise<boolean> =>
    (await features)?.workspace.scope.includes(document) ?? isArticle(document);
  // Until then, a view that is opened asks this for its rows.
  const placeholder: vscode.TreeDataProvider<never> = {
    getTreeItem: (row) => row,
    getChildren() {
      start().catch(console.error);
      return [];
    },
  };
  triggers.push(
    vscode.window.onDidChangeVisibleTextEditors(startForEditors),
    vscode.workspace.onDidChangeConfiguration(startForEditors),
    vscode.languages.registerWorkspaceSymbolProvider({
      provideWorkspaceSymbols: async (query, token) => (await start()).findSymbols(query, token),
    }),
    ...views.newsmark
      .filter(({ type }) => !type)
      .map(({ id }) => vscode.window.registerTreeDataProvider(id, placeholder)),
  );
  context.subscriptions.push(
    { dispose: dropTriggers },
    vscode.workspace.onDidRenameFiles(followRenames),
    vscode.window.registerWebviewViewProvider(
      "newsmark.quotes",
      { resolveWebviewView: async (view) => (await start()).views.quotes.attach(view) },
      { webviewOptions: { retainContextWhenHidden: true } },
    ),
    ...PAGE_KINDS.map((kind) =>
      vscode.window.registerWebviewPanelSerializer(viewTypeOf(kind), {
        deserializeWebviewPanel: async (panel) => (await start()).pages.restore(kind, panel),
      }),
    ),
    offerOnPaste(context.globalState, isAnnotated, start),
    ...languageModelTools.map(({ name }) => offerTool(name, async () => (await start()).workspace)),
    ...commands.map(({ command }) =>
      vscode.commands.registerCommand(command, async (...args: unknown[]) =>
        (await start()).run(command, args),
      ),
    ),
  );
  // Until the features have looked, any folder may hold articles.
  const hasFolder = !!vscode.workspace.workspaceFolders?.length;
  vscode.commands.executeCommand("setContext", "newsmark.hasArticles", hasFolder);
  startForEditors().catch(console.error);
  return { start };
}

export async function deactivate(): Promise<void> {
  await (await features)?.workspace.close();
}
