import * as vscode from "vscode";
import type { Feature } from "./feature";
import { exists } from "./workspace/files";

/** Opens a copy of some samples, which keeps its corrections when the extension is updated. */
export function samples({ extensionUri, globalStorageUri }: vscode.ExtensionContext): Feature {
  const open = async (source: string, name: string): Promise<void> => {
    const copy = vscode.Uri.file(vscode.Uri.joinPath(globalStorageUri, name).fsPath);
    if (!(await exists(copy)))
      await vscode.workspace.fs.copy(vscode.Uri.joinPath(extensionUri, source), copy);
    const forceNewWindow = !!vscode.workspace.workspaceFolders?.length;
    await vscode.commands.executeCommand("vscode.openFolder", copy, { forceNewWindow });
  };
  return {
    commands: {
      openSamples: () => open("seeds", "Newsmark samples"),
      openSampleDraft: () => open("media/sample-draft", "Newsmark sample draft"),
    },
  };
}
