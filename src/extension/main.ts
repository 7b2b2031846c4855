/** Activation. It stays this small, and loads the features only once there is an article or a command for them. */
import * as vscode from "vscode";
import { isArticlePath } from "../formats/articlePath";
import type { Features } from "./features";

export interface Exports {
  /** Starts the features, if need be. For the extension's own tests; it is not a stable API. */
  start(): Promise<Features>;
}

interface Manifest {
  readonly contributes: {
    readonly commands: readonly { readonly command: string }[];
    readonly views: { readonly newsmark: readonly { readonly id: string }[] };
  };
}

export function activate(context: vscode.ExtensionContext): Exports {
  const { commands, views } = (context.extension.packageJSON as Manifest).contributes;
  let features: Promise<Features> | undefined;
  const triggers: vscode.Disposable[] = [];
  const start = (): Promise<Features> =>
    (features ??= import("./features").then(({ startFeatures }) => {
      for (const trigger of triggers.splice(0)) trigger.dispose();
      return startFeatures(context);
    }));

  const startFor = (uris: readonly vscode.Uri[]): void => {
    const isOn = (name: string): boolean =>
      !!vscode.workspace.getConfiguration("newsmark.articles").get(name);
    const wanted = (uri: vscode.Uri): boolean =>
      uri.scheme === "untitled"
        ? isOn("untitled")
        : isArticlePath(vscode.workspace.asRelativePath(uri, false), isOn("markdown"));
    if (uris.some(wanted)) void start();
  };
  const startForEditors = (): void => {
    const documents = vscode.window.visibleTextEditors.map(({ document }) => document);
    if (documents.some(({ languageId }) => languageId === "news")) void start();
    else startFor(documents.map(({ uri }) => uri));
  };
  const followRenames = async ({ files }: vscode.FileRenameEvent): Promise<void> => {
    const folder = vscode.workspace.getWorkspaceFolder(files[0].oldUri);
    const hasCorrections =
      folder &&
      vscode.workspace.fs
        .stat(vscode.Uri.joinPath(folder.uri, ".newsmark"))
        .then(Boolean, () => false);
    if (features ?? (await hasCorrections)) await (await start()).workspace.followRenames(files);
  };
  // Until then, a view that is opened asks this for its rows.
  const placeholder: vscode.TreeDataProvider<never> = {
    getTreeItem: (row) => row,
    getChildren: () => (void start(), []),
  };
  triggers.push(
    vscode.window.onDidChangeVisibleTextEditors(startForEditors),
    vscode.workspace.onDidChangeConfiguration(startForEditors),
    vscode.languages.registerWorkspaceSymbolProvider({
      provideWorkspaceSymbols: async (query) => (await start()).findSymbols(query),
    }),
    ...views.newsmark.map(({ id }) => vscode.window.registerTreeDataProvider(id, placeholder)),
  );
  context.subscriptions.push(
    { dispose: () => triggers.forEach((trigger) => void trigger.dispose()) },
    vscode.workspace.onDidRenameFiles(followRenames),
    ...commands.map(({ command }) =>
      vscode.commands.registerCommand(command, async (...args: unknown[]) =>
        (await start()).run(command, args),
      ),
    ),
  );
  startForEditors();
  return { start };
}
