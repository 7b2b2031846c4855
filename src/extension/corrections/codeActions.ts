import * as vscode from "vscode";
import { offsetAt } from "../../engine/text/offsets";
import { ANY_DOCUMENT, type Feature } from "../feature";
import { correctionIdsAt, mentionAt, quoteAt } from "../targets";
import { libraryPath } from "../workspace/paths";
import type { Workspace } from "../workspace/workspace";

const QUOTE_ACTIONS = {
  setSpeaker: "Set speaker…",
  confirmQuote: "Confirm this quote",
  rejectQuote: "Not a quote",
  addNote: "Add a note…",
};
const NAME_ACTIONS = {
  changeName: "Change this name's type, or remove it…",
  renameSpeaker: "Rename in all articles…",
  mergeSpeakers: "Merge with another name…",
  splitSpeaker: "Someone else in this article…",
};
const SELECTION_ACTIONS = {
  markQuote: "Mark as quote",
  markPerson: "Mark as person",
  markPlace: "Mark as place",
  markOrganization: "Mark as organization",
};

/** The light bulb, and the context that shows Newsmark's menus and keys in articles alone. */
export function codeActions(workspace: Workspace): Feature {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, range) {
      const analysis =
        workspace.scope.includes(document) &&
        (await workspace.documents.current(document))?.analysis;
      if (!analysis) return [];
      const offset = offsetAt(analysis, range.start);
      const [quote, mention] = [quoteAt(analysis, offset), mentionAt(analysis, offset)];
      const titles = {
        ...(quote && QUOTE_ACTIONS),
        ...(mention && NAME_ACTIONS),
        ...(!range.isEmpty && SELECTION_ACTIONS),
        ...(correctionIdsAt(analysis, offset).length > 0 && {
          resetAnnotation: "Remove my correction",
        }),
      };
      const spot = { path: libraryPath(document.uri), version: analysis.version, offset };
      return Object.entries(titles).map(([name, title]) => ({
        title,
        kind: vscode.CodeActionKind.QuickFix,
        command: { title, command: `newsmark.${name}`, arguments: [{ spot }] },
      }));
    },
  };
  return {
    disposables: [
      vscode.languages.registerCodeActionsProvider(ANY_DOCUMENT, provider, {
        providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
      }),
    ],
  };
}
