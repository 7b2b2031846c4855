/** Shows words in an article without selecting them, so that no key can replace them. */
import * as vscode from "vscode";
import type { Span } from "../engine/text/span";
import type { Article } from "../library/article";
import { rangeOf } from "./targets";
import { uriOf } from "./workspace/paths";

let current: vscode.Disposable | undefined;

export function clearSpotlight(): void {
  current?.dispose();
  current = undefined;
}

/** The column in which to show an article, so that it does not cover a page. */
export const columnBeside = ({ viewColumn }: vscode.WebviewPanel): vscode.ViewColumn =>
  viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;

/**
 * The keyboard stays where it is. The outline stays until the next, or until the user clicks or
 * types. `lead` is brought into view too.
 */
export async function point(
  article: Pick<Article, "path" | "analysis">,
  spans: readonly Span[],
  { viewColumn, lead }: { viewColumn?: vscode.ViewColumn; lead?: Span } = {},
): Promise<void> {
  const ranges = spans.map((span) => rangeOf(article.analysis, span));
  const start = ranges.at(0)?.start;
  const selection = start && new vscode.Range(start, start);
  const editor = await vscode.window.showTextDocument(uriOf(article), {
    viewColumn,
    selection,
    preserveFocus: true,
  });
  clearSpotlight();
  if (!ranges.length) return;
  const outline = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
    outline: "1px solid",
    outlineColor: new vscode.ThemeColor("focusBorder"),
  });
  editor.setDecorations(outline, ranges);
  const shown = lead ? ranges[ranges.length - 1].union(rangeOf(article.analysis, lead)) : ranges[0];
  editor.revealRange(shown, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  const { Keyboard, Mouse } = vscode.TextEditorSelectionChangeKind;
  const moved = vscode.window.onDidChangeTextEditorSelection(
    ({ kind }) => (kind === Keyboard || kind === Mouse) && clearSpotlight(),
  );
  current = vscode.Disposable.from(outline, moved);
}
