import * as vscode from "vscode";
import type { Filter, Sample } from "../../library/filter";
import { reviewPage } from "../../pages/review";
import type { Feature } from "../feature";
import { dropSelections } from "../prompts";
import { wholeLibrary } from "../status";
import { type Argument, identityFor, locate } from "../targets";
import type { Browsing } from "../views/browsing";
import { readString } from "../workspace/files";
import type { Workspace } from "../workspace/workspace";
import { codingCommands } from "./codingCommands";
import { ReviewSession } from "./session";
import { reviewing, reviewingSample, type Task } from "./tasks";

/**
 * Review is one page beside the article, which holds the keyboard from before its first quote until
 * the user closes it.
 */
export function review(
  workspace: Workspace,
  browsing: Browsing,
  extensionUri: vscode.Uri,
): Feature {
  let open: vscode.WebviewPanel | undefined;

  const run = async (title: string, task: Promise<Task>, isCoding = false): Promise<void> => {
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
    const ended = new ReviewSession(workspace, panel, task).run();
    panel.webview.html = reviewPage(
      await readString(vscode.Uri.joinPath(extensionUri, "dist/review.js")),
      isCoding,
    );
    await ended;
  };

  const inLibrary = async (filter: Filter): Promise<Task> =>
    reviewing(workspace, await (await wholeLibrary(workspace)).worklist(filter, "doubt"));

  const inSample = async (sample: Sample): Promise<Task> =>
    reviewingSample(workspace, await (await wholeLibrary(workspace)).sampleWorklist(sample));

  /** In text order, since one answer often settles the next. It waits for no other article. */
  const inArticle = async (argument?: Argument): Promise<Task> => {
    const { article } = await locate(workspace, argument);
    return reviewing(
      workspace,
      await workspace.library.worklist({ path: article.path }, "article"),
    );
  };

  return {
    commands: {
      ...codingCommands(workspace, browsing, (title, task) => run(title, task, true)),
      review() {
        const { sample } = browsing.filter;
        return sample ? run("Review the Sample", inSample(sample)) : run("Review", inLibrary({}));
      },
      reviewArticle: (argument?: Argument) => run("Review Article", inArticle(argument)),
      async reviewSpeaker(argument?: Argument) {
        const { identity } = await identityFor(workspace, argument);
        const worklist = inLibrary({ speakers: [identity.id] });
        await run(`Review ${identity.name}`, worklist);
      },
    },
    disposables: [{ dispose: () => open?.dispose() as unknown }],
  };
}
