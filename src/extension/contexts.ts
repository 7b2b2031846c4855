/** What is at the cursor and in the library, so that commands are offered only where they can act. */
import * as vscode from "vscode";
import { offsetAt } from "../engine/text/offsets";
import type { Feature } from "./feature";
import { setContext } from "./messages";
import { correctionIdsAt, mentionAt, quoteNear } from "./targets";
import type { Workspace } from "./workspace/workspace";

function atCursor(workspace: Workspace): Record<"atQuote" | "atName" | "atCorrection", boolean> {
  const editor = vscode.window.activeTextEditor;
  const isArticle = !!editor && workspace.scope.includes(editor.document);
  const entry = editor && workspace.documents.highlights.get(editor.document.uri.toString());
  // Until the text has been read, any of them may be there, and the command will say if it is not.
  if (!isArticle || !entry?.analysis || entry.documentVersion !== editor.document.version)
    return { atQuote: isArticle, atName: isArticle, atCorrection: isArticle };
  const { analysis } = entry;
  const offset = offsetAt(analysis, editor.selection.start);
  return {
    atQuote: !!quoteNear(analysis, offset),
    atName: !!mentionAt(analysis, offset),
    atCorrection: correctionIdsAt(analysis, offset).length > 0,
  };
}

/**
 * A context reaches the editor a moment after a click. So the keys stay bound on a page beside an
 * article, such as Review, and one that is pressed straight after a click into the article counts.
 */
function inFront({ scope }: Workspace): Record<"isArticle" | "takesKeys", boolean> {
  const { activeTextEditor: active, visibleTextEditors: visible } = vscode.window;
  const hasArticle = ({ document }: vscode.TextEditor): boolean => scope.includes(document);
  const isArticle = !!active && hasArticle(active);
  return { isArticle, takesKeys: active ? isArticle : visible.some(hasArticle) };
}

export function contexts(workspace: Workspace): Feature {
  const update = (): void => {
    const values = { ...inFront(workspace), ...atCursor(workspace) };
    for (const [key, value] of Object.entries(values)) setContext(key, value);
    const { isSettled, articles } = workspace.status;
    if (isSettled || articles) setContext("hasArticles", articles > 0);
  };
  update();
  return {
    disposables: [
      vscode.window.onDidChangeActiveTextEditor(update),
      vscode.window.onDidChangeVisibleTextEditors(update),
      vscode.window.onDidChangeTextEditorSelection(update),
      workspace.documents.onDidChange(update),
      workspace.onDidChange(update),
    ],
  };
}
