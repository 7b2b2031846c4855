import * as vscode from "vscode";
import type { Filter } from "../../library/filter";
import { reviewPage } from "../../pages/review";
import type { Agenda } from "../../service/queries";
import type { Feature } from "../feature";
import { dropSelections } from "../prompts";
import { wholeLibrary } from "../status";
import { type Argument, identityFor, locate } from "../targets";
import { readString } from "../workspace/files";
import type { Workspace } from "../workspace/workspace";
import { ReviewSession } from "./session";

/**
 * Review is one page beside the article, which holds the keyboard from before its first quote until
 * the user closes it.
 */
export function review(workspace: Workspace, extensionUri: vscode.Uri): Feature {
  let open: vscode.WebviewPanel | undefined;

  const run = async (title: string, agenda: Promise<Agenda>): Promise<void> => {
    dropSelections();
    const earlier = open;
    const options = { enableScripts: true, retainContextWhenHidden: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel(
      "newsmark.review",
      title,
      vscode.ViewColumn.Two,
      options,
    );
    open = panel;
    earlier?.dispose();
    const ended = new ReviewSession(workspace, panel, agenda).run();
    panel.webview.html = reviewPage(
      await readString(vscode.Uri.joinPath(extensionUri, "dist/review.js")),
    );
    await ended;
  };

  const inLibrary = async (filter: Filter): Promise<Agenda> =>
    (await wholeLibrary(workspace)).agenda(filter, "doubt");

  /** In text order, since one answer often settles the next. It waits for no other article. */
  const inArticle = async (argument?: Argument): Promise<Agenda> => {
    const { article } = await locate(workspace, argument);
    return workspace.library.agenda({ path: article.path }, "article");
  };

  return {
    commands: {
      review: () => run("Review", inLibrary({})),
      reviewArticle: (argument?: Argument) => run("Review Article", inArticle(argument)),
      async reviewSpeaker(argument?: Argument) {
        const { identity } = await identityFor(workspace, argument);
        const agenda = inLibrary({ speakers: [identity.id] });
        await run(`Review ${identity.name}`, agenda);
      },
    },
    disposables: [{ dispose: () => open?.dispose() as unknown }],
  };
}
