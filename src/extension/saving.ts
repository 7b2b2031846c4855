/** Asks where a result should go, and makes sure that it replaces no article. */
import { realpath } from "node:fs/promises";
import * as vscode from "vscode";
import { checkExportName } from "../formats/export/exports";
import { answered, prompts } from "./prompts";
import { libraryPath } from "./workspace/paths";
import type { Workspace } from "./workspace/workspace";

export async function askTarget(
  name: string,
  filters?: Record<string, string[]>,
): Promise<vscode.Uri> {
  const folder = vscode.workspace.workspaceFolders?.at(0)?.uri;
  const defaultUri = folder && vscode.Uri.joinPath(folder, name);
  return answered(await prompts().showSaveDialog({ defaultUri, filters, saveLabel: "Export" }));
}

export async function checkTarget(workspace: Workspace, target: vscode.Uri): Promise<void> {
  checkExportName(target.path);
  if (target.scheme === "file") checkExportName(await realpath(target.fsPath).catch(() => ""));
  if (await workspace.library.head(libraryPath(target))) throw new Error("it is an article");
}
