import * as vscode from "vscode";
import type { Citation } from "../../library/library";
import { isUnchecked, needsReview } from "../../library/review";
import type { Feature } from "../feature";
import { dropSelections } from "../prompts";
import { wholeLibrary } from "../status";
import { type Argument, identityFor, locate } from "../targets";
import { readString } from "../workspace/files";
import type { Workspace } from "../workspace/workspace";
import { reviewPage } from "./page";
import { type Agenda, ReviewSession } from "./session";

/** Review is one page beside the article, which holds the keyboard from before its first quote until the user closes it. */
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
    // The page itself says why there is no agenda.
    agenda.catch(() => undefined);
    const ended = new ReviewSession(workspace, panel, agenda).run();
    panel.webview.html = reviewPage(
      await readString(vscode.Uri.joinPath(extensionUri, "dist/review.js")),
    );
    await ended;
  };

  const inLibrary = async (wanted: (citation: Citation) => boolean): Promise<Agenda> => {
    const library = await wholeLibrary(workspace);
    const echoes = await library.echoes();
    return { citations: (await needsReview(library, echoes)).filter(wanted), echoes };
  };

  /** In text order, since one answer often settles the next. It does not wait for the other articles. */
  const inArticle = async (argument?: Argument): Promise<Agenda> => {
    const { library, article } = await locate(workspace, argument);
    const { echoes } = workspace;
    const citations = library
      .citationsIn(article.path)
      .filter((one) => !one.quote.furniture && isUnchecked(one, echoes?.of.get(one)));
    return { citations, echoes };
  };

  return {
    commands: {
      review: () => run("Review", inLibrary(Boolean)),
      reviewArticle: (argument?: Argument) => run("Review Article", inArticle(argument)),
      async reviewSpeaker(argument?: Argument) {
        const { identity } = await identityFor(workspace, argument);
        const agenda = inLibrary(({ speaker }) => speaker?.id === identity.id);
        await run(`Review ${identity.name}`, agenda);
      },
    },
    disposables: [{ dispose: () => void open?.dispose() }],
  };
}
