/** The tools for the editor's assistants. Activation loads this, so it imports nothing else. */
import * as vscode from "vscode";
import type { Workspace } from "./workspace/workspace";

/** The editor has one list of names for every extension's tools. */
const PREFIX = "newsmark_";
const SETTING = "newsmark.assistant.tools";

export function offerTool(name: string, start: () => Promise<Workspace>): vscode.Disposable {
  return vscode.lm.registerTool(name, {
    async invoke({ input }) {
      // The manifest's `when` only hides a tool from lists.
      if (!vscode.workspace.getConfiguration().get(SETTING))
        throw new Error(`Newsmark's tools are off. The user can turn them on with ${SETTING}.`);
      const [workspace, { useTool }] = await Promise.all([start(), import("../tools/tools")]);
      await workspace.withCorrections();
      await workspace.documents.shareAll();
      const result = await useTool(await workspace.service(), name.slice(PREFIX.length), input);
      return new vscode.LanguageModelToolResult([
        new vscode.LanguageModelTextPart(JSON.stringify(result)),
      ]);
    },
  });
}
