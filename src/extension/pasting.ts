/** Offers to annotate prose that is pasted into an untitled file. It loads at activation. */
import * as vscode from "vscode";
import type { Features } from "./features";

const DECLINED = "neverOfferToAnnotate";
const [ANNOTATE, NEVER] = ["Annotate", "Don't Ask Again"];
const FEWEST_WORDS = 12;
const SAMPLE = 4000;
/** Of a news story's words, nearly all are letters with perhaps a mark at either end. */
const PLAIN_WORD = /^["“‘'(]*\p{L}[\p{L}'’-]*[.,;:?!"”’')]*$/u;
const PLAIN_SHARE = 0.8;

function isProse(text: string): boolean {
  const words = text.slice(0, SAMPLE).trim().split(/\s+/);
  const plain = words.filter((word) => PLAIN_WORD.test(word));
  return plain.length >= Math.max(FEWEST_WORDS, PLAIN_SHARE * words.length);
}

/** `isArticle` is true for a document that is annotated without being asked. */
export function offerOnPaste(
  state: vscode.Memento,
  isArticle: (document: vscode.TextDocument) => Promise<boolean>,
  start: () => Promise<Features>,
): vscode.Disposable {
  const offered = new WeakSet<vscode.TextDocument>();
  const offer = async (document: vscode.TextDocument): Promise<void> => {
    if (await isArticle(document)) return;
    const answer = await vscode.window.showInformationMessage(
      "Highlight the people, places and quotations in the pasted text?",
      ANNOTATE,
      NEVER,
    );
    if (answer === NEVER) await state.update(DECLINED, true);
    if (answer !== ANNOTATE || document.isClosed) return;
    const { workspace } = await start();
    await workspace.scope.choose(document.uri, true);
    await workspace.reopen();
  };
  return vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (document.uri.scheme !== "untitled" || offered.has(document) || state.get(DECLINED)) return;
    if (!contentChanges.some(({ text }) => isProse(text))) return;
    offered.add(document);
    offer(document).catch(console.error);
  });
}
