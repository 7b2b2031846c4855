import * as vscode from "vscode";
import type { Feature } from "./feature";
import { exists } from "./workspace/files";

/** Opens a copy of the sample articles, which keeps its corrections when the extension is updated. */
export function samples({ extensionUri, globalStorageUri }: vscode.ExtensionContext): Feature {
  const openSamples = async (): Promise<void> => {
    const copy = vscode.Uri.file(vscode.Uri.joinPath(globalStorageUri, "Newsmark samples").fsPath);
    if (!(await exists(copy)))
      await vscode.workspace.fs.copy(vscode.Uri.joinPath(extensionUri, "seeds"), copy);
    await vscode.commands.executeCommand("vscode.openFolder", copy, {
      forceNewWindow: !!vscode.workspace.workspaceFolders?.length,
    });
  };
  return { commands: { openSamples } };
}
